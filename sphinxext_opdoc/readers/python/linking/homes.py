"""Find where in a package a name lives, which text may still seek in its old place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.model.references import Parts

# A name that many modules have says nothing of where one of them went.
_MOST_FILES = 8
_NO_API = re.compile(r"_|(?:tests?|conftest|examples?|benchmarks?)(?:_|$)")


def possible_homes(search: Search, root: str, name: str) -> Iterator[Parts]:
    """Give the public names that a definition or module of this name may go by."""
    paths = list(search.holding(name, r"(?:(?:\A|\n)(?:async )?(?:def|class)| as)[ \t]+", r"\b"))
    modules = [_module(path, root) for path in paths]
    everyone = (_module(path, root) for path in search.contents if name in path)
    modules += [module[:-1] for module in everyone if module[-1] == name]
    for module in modules if len(modules) <= _MOST_FILES else ():
        for depth, part in enumerate(module, 1):
            if depth > 1 and _NO_API.match(part):
                break
            yield *module[:depth], name


def _module(path: str, root: str) -> Parts:
    parts = PurePath(path).relative_to(root).with_suffix("").parts
    return parts[:-1] if parts[-1] == "__init__" and parts[1:] else parts
