"""Tell whether a dotted name in a docstring leads anywhere in the package around it."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Iterator

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import (
    Doubt,
    Module,
    Resolution,
    Resolver,
    module_of,
)
from sphinxext_opdoc.readers.python.linking.value_sets import ValueSets

_CLASS = re.compile(rb"class[ \t]+(\w+)")
_DEEPEST = 8
_WIDEST_INDENT = 200


class DottedNames:
    def __init__(self, files: SourceFiles, resolver: Resolver, ask_imported: bool) -> None:
        self._ask_imported = ask_imported
        self._files = files
        self._resolver = resolver
        self._answers: dict[tuple[str, str], str | None] = {}
        self._homes: dict[tuple[Module, str], str | None] = {}
        self._searches: dict[Module, tuple[Search, dict[str, str]]] = {}

    def missing_part(self, path: str, name: str) -> str | None:
        """Give `name` up to its first part that does not exist, or None if it may all exist."""
        if family_of(path) is not MODULES:
            return None
        root, home = module_of(path, self._files.packages.module_name(path))
        top = name.partition(".")[0]
        # A folder that was copied out of its package must not pass for a library of that name.
        if top != home.partition(".")[0] or not self._files.store.exists(
            f"{root}/{top}/__init__.py"
        ):
            return None
        if (root, name) not in self._answers:
            self._answers[root, name] = self._follow(Module(root, top), name.split("."))
        return self._answers[root, name]

    def value_set(self, path: str, name: str) -> ValueSet | None:
        """Give the values that a name stands for in a file."""
        file = self._files.get(path) if name and family_of(path) is MODULES else None
        return ValueSets(self._resolver).named(file, name) if file else None

    def deeper_home(self, path: str, missing: str) -> str | None:
        """Name the module that defines a class somewhere below the package that lacks it."""
        package, _, name = missing.rpartition(".")
        root, _ = module_of(path, self._files.packages.module_name(path))
        key = Module(root, package), name
        if key not in self._homes:
            self._homes[key] = self._home_of_class(*key)
        return self._homes[key]

    def _home_of_class(self, package: Module, name: str) -> str | None:
        if package not in self._searches:
            modules = dict(self._modules_below(package))
            self._searches[package] = Search(self._files.store, modules), modules
        search, modules = self._searches[package]
        # To its end, since an earlier file may come to define it too.
        holders = list(search.holding(name, r"class[ \t]+", r"\b"))
        homes = (path for path in holders if name in _class_names(search.contents[path]))
        return next((modules[path] for path in homes), None)

    def _modules_below(self, package: Module) -> Iterator[tuple[str, str]]:
        """Give each file with its module's name."""
        folder = package.stem
        for name in sorted(self._files.store.names_in(folder)):
            if name.endswith((".py", ".pyi", ".pyx")):
                module = f"{package.name}.{name.rpartition('.')[0]}"
                yield f"{folder}{os.sep}{name}", module.removesuffix(".__init__")
            elif name.isidentifier() and package.name.count(".") < _DEEPEST:
                yield from self._modules_below(Module(package.root, f"{package.name}.{name}"))

    def _follow(self, top: Module, parts: list[str]) -> str | None:
        found: Resolution = top
        for depth, part in enumerate(parts[1:], 2):
            if not isinstance(found, Module):
                return None  # Classes gain members in too many ways.
            found = self._resolver.member(found, part, set())
            if found is Doubt.MISSING:
                exists = self._ask_imported and exists_live(parts[:depth])
                return None if exists else ".".join(parts[:depth])
        return None


def _class_names(source: bytes) -> Iterator[str]:
    # A pattern that starts with plain text is many times faster than one that starts each line.
    for match in _CLASS.finditer(source):
        head = source[max(0, match.start() - _WIDEST_INDENT) : match.start()].rpartition(b"\n")[2]
        if head.lstrip(b" \t") in (b"", b"cdef "):
            yield match[1].decode()


def exists_live(parts: list[str]) -> bool:
    """Ask the modules that happen to be imported already, without running any of their code."""
    found: object = sys.modules.get(parts[0])
    for part in parts[1:]:
        found = inspect.getattr_static(found, part, None)
    return found is not None
