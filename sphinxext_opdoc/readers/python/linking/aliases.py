"""Learn what a project usually imports under a name, from a sample of its files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.references import Parts
from sphinxext_opdoc.model.scope import Scope

_IMPORT = re.compile(rb"import ([\w., ]{1,200})")
_LEAD = re.compile(rb'[\s>"]*(?:from ([\w.]+) )?')
_PAGE_FOLDERS = ("docs", "doc", "examples", "tutorials")
_SAMPLE = 60
_VOTES = 4


class Aliases:
    def __init__(self, store: Store, scope: Scope) -> None:
        self._store = store
        readmes = (name for name in sorted(store.names_in(scope.root)) if name.startswith("README"))
        samples = (
            (f"{scope.root}{os.sep}{name}" for name in readmes),
            self._files([f"{scope.root}{os.sep}{name}" for name in _PAGE_FOLDERS]),
            self._files([package.stem for package in scope.packages]),
        )
        paths = chain.from_iterable(islice(sample, _SAMPLE) for sample in samples)
        self._imports = {
            path: _imports_in(content) for path, content in Search(store, paths).contents.items()
        }

    def usual(self, name: str) -> Parts:
        """Give what the first few files that import the name agree on."""
        voters = [path for path, imports in self._imports.items() if name in imports][:_VOTES]
        for path in voters:
            self._store.consult(path)
        if len(voters) < _VOTES:
            others = (path for path in self._imports if path not in voters)
            self._store.note_lacking(others, rf"import [\w., ]*\b{re.escape(name)}\b")
        meanings = {meaning for path in voters for meaning in self._imports[path][name]}
        return meanings.pop() if len(meanings) == 1 else ()

    def _files(self, folders: list[str]) -> Iterator[str]:
        """Give those that are nearest to the top first."""
        for folder in islice(folders, _SAMPLE):
            for name in sorted(self._store.names_in(folder)):
                if name.endswith((".py", ".md", ".rst")):
                    yield f"{folder}{os.sep}{name}"
                elif "." not in name and not name.startswith("_"):
                    folders.append(f"{folder}{os.sep}{name}")


@lru_cache(maxsize=4 * _SAMPLE)
def _imports_in(content: bytes) -> dict[str, set[Parts]]:
    imports: dict[str, set[Parts]] = {}
    for match in _IMPORT.finditer(content):
        before = content[max(match.start() - 200, 0) : match.start()].rpartition(b"\n")[2]
        if not (lead := _LEAD.fullmatch(before)) or (lead[1] or b"").startswith(b"."):
            continue
        module = lead[1].decode().split(".") if lead[1] else []
        for item in match[1].decode().split(","):
            name, _, alias = item.strip().partition(" as ")
            if alias or "." not in name:
                imports.setdefault(alias or name, set()).add((*module, *name.split(".")))
    return imports
