"""Find the names that a manual declares by hand, so that links to them work without any code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.files.search import shared_search
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.scope import Module

_DEEPEST = 4
_KINDS = "class|data|exception|function|type"
_DIRECTIVE = re.compile(
    rf"^[ \t]*\.\. (?:py:)?(?:(?:current|auto)?(module)|{_KINDS})::[ \t]+([\w.]+)", re.MULTILINE
)


def is_declared(store: Store, package: Module, name: str) -> bool:
    root = root_of(Path(package.root))
    pages = (page for site in ("docs", "doc") for page in _pages(store, str(root / site), _DEEPEST))
    last = name.rpartition(".")[2]
    holders = shared_search(store, pages).holding(last, rf"(?:{_KINDS})::[ \t]+[\w.]*", r"\b")
    return any(name in _declared_in(store.text(page)) for page in holders)


def _declared_in(text: str) -> Iterator[str]:
    module = ""
    for is_module, name in _DIRECTIVE.findall(text):
        if is_module:
            module = name
        else:
            yield from (name, f"{module}.{name}")


def _pages(store: Store, folder: str, depth: int) -> Iterator[str]:
    for name in sorted(store.names_in(folder)):
        if name.endswith(".rst"):
            yield f"{folder}{os.sep}{name}"
        elif depth and "." not in name and not name.startswith("_"):
            yield from _pages(store, f"{folder}{os.sep}{name}", depth - 1)
