"""Seek a name in all the files of a package, parsing only those whose bytes have it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

from sphinxext_opdoc.files.search import shared_search
from sphinxext_opdoc.model.references import Parts
from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.python.linking.files import SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.homes import possible_homes

_DEEPEST = 8
_TARGET = rb"""(?:[\w.]+[\[(]["'])?([\w.]+)(?:["'][\])])?"""
_SETS = (
    re.compile(rb"""setattr\((?<![\w.]setattr\()\s*%b,\s*(?:["'](\w+)["'],)?""" % _TARGET),
    re.compile(rb"vars\(%b\)(?:\.update|\[.*\] = )()" % _TARGET),
    re.compile(rb"\n[ \t]*%b\.__dict__(?:\.update|\[.*\] = )()" % _TARGET),
)


@lru_cache(maxsize=1024)
def _settings(content: bytes) -> list[tuple[str, str]]:
    """List what code sets attributes on, each with the name, which is empty if it is computed."""
    found = (row for pattern in _SETS for row in pattern.findall(content))
    return [(target.decode(), name.decode()) for target, name in found]


class WordSearch:
    def __init__(self, files: SourceFiles, package: Module) -> None:
        self._files, self._store, self._package = files, files.store, package
        # A name that is found rests on one file. Only its absence rests on every folder.
        before, self._store.consulted = self._store.consulted, {}
        try:
            is_loose = "." not in package.name
            is_loose = is_loose and not self._store.exists(f"{package.stem}{os.sep}__init__.py")
            paths = (
                self._paths(package.root, 0) if is_loose else self._paths(package.stem, _DEEPEST)
            )
            # The files that are nearest to the top come first.
            in_order = sorted(paths, key=lambda path: path.count(os.sep))
            self._search = shared_search(self._store, in_order)
        finally:
            self._listings, self._store.consulted = self._store.consulted, before
        self._names: dict[str, bool] = {}

    def has(self, name: str) -> bool:
        if name not in self._names:
            found = any(self._is_in_code(path, name) for path in self._search.holding(name))
            if not found:
                self._store.consulted.update(self._listings)
                file, folder = f"{os.sep}{name}.", f"{os.sep}{name}{os.sep}"
                found = any(file in path or folder in path for path in self._search.contents)
            self._names[name] = found
        return self._names[name]

    def spells(self, holder: str, name: str, *, quoted: bool) -> bool:
        """Whether code imports or assigns a module's member, or if `quoted` names it in quotes."""
        self._store.consulted.update(self._listings)
        full, last = re.escape(f"{holder}.{name}"), re.escape(holder.rpartition(".")[2])
        forms = [rf"^[ \t]*(?:from|import) {full}\b", rf"\b{last}\.{re.escape(name)} = "]
        forms += [rf"""["']{full}["'.]"""] * quoted
        pattern = re.compile("|".join(forms).encode(), re.MULTILINE)
        paths = self._search.holding(f"{holder.rpartition('.')[2]}.{name}")
        return any(pattern.search(self._search.contents[path]) for path in paths)

    def fills(self, holder: str, name: str) -> bool:
        """Whether other code may put a name on a module, as ``setattr`` does."""
        self._store.consulted.update(self._listings)
        last = holder.rpartition(".")[2]
        imports = rf"import (?:\([^)]*?|[^\n(]*?)\b{re.escape(last)}\b(?!\.)(?: as (\w+))?"
        for path in self._setters:
            content = self._search.contents[path]
            if targets := {target for target, key in _settings(content) if key in (name, "")}:
                aliases = re.findall(imports.encode(), content) if last.encode() in content else []
                names = {one.decode() or last for one in aliases}
                if not targets.isdisjoint(names | ({holder} - {last})):
                    return True
        return False

    @cached_property
    def _setters(self) -> list[str]:
        signs = ("setattr(", "vars(", ".__dict__")
        holders = (self._search.holding(sign, after=r"(?!(?:self|cls)\b)") for sign in signs)
        paths = dict.fromkeys(chain.from_iterable(holders))
        return [path for path in paths if not os.path.split(path)[1].startswith("test_")]

    def files_with(self, word: str, after: str = r"\b") -> Iterator[SourceFile]:
        self._store.consulted.update(self._listings)
        return filter(None, map(self._files.get, self._search.holding(word, r"\b", after)))

    def home_of_class(self, name: str) -> str | None:
        self._store.consulted.update(self._listings)
        defines = re.compile(rf"(?m)^[ \t]*(?:cdef )?class[ \t]+{re.escape(name)}\b".encode())
        homes = [
            Path(path).relative_to(self._package.root).parts
            for path in self._search.holding(name, r"class[ \t]+", r"\b")
            if not path.endswith(".pxi") and defines.search(self._search.contents[path])
        ]
        return ".".join(min(homes)).rpartition(".")[0].removesuffix(".__init__") if homes else None

    def homes(self, name: str) -> list[Parts]:
        self._store.consulted.update(self._listings)
        return list(dict.fromkeys(possible_homes(self._search, self._package.root, name)))

    def _is_in_code(self, path: str, name: str) -> bool:
        file = self._files.get(path) if path.endswith((".py", ".pyi")) else None
        if file is None:
            return True
        summary = file.summary
        return (
            name in summary.names
            or name in summary.strings
            or name in summary.namespace.bindings
            or any(written.name == name for written in summary.definitions)
        )

    def _paths(self, folder: str, depth: int) -> Iterator[str]:
        for name in sorted(self._store.names_in(folder)):
            if name.lower().endswith((".py", ".pyi", ".pyx", ".pxi")):
                yield f"{folder}{os.sep}{name}"
            elif depth and name.isidentifier():
                yield from self._paths(f"{folder}{os.sep}{name}", depth - 1)
