"""Follow names from one source file to another, as importing would, without importing."""

from __future__ import annotations

import os
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.readers.languages import CYTHON
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.summary import Import, Namespace

_MOST_HOPS = 30


class Doubt(Enum):
    #: It may exist, but what it is cannot be told from source.
    UNKNOWN = "unknown"
    MISSING = "missing"


class Module(NamedTuple):
    """A module or package below `root`, the folder that would be on ``sys.path``."""

    root: str
    name: str

    @property
    def stem(self) -> str:
        return self.root.rstrip(os.sep) + f".{self.name}".replace(".", os.sep)


Resolution = Definition | Module | Doubt


@lru_cache(maxsize=1024)
def module_of(path: str, name: str) -> Module:
    file = Path(path)
    package = name.split(".")[-2:-1]
    if file.suffix == ".pxi" and package:  # It may lie below the module that it is part of.
        file = next((one for one in (file, *file.parents) if [one.parent.name] == package), file)
    return Module(str(file.parents[name.count(".") + (file.stem == "__init__")]), name)


def same_project(one: str, other: str) -> bool:
    """Whether two modules share a top-level package, or one's is the other's private twin."""
    tops = {name.partition(".")[0].strip("_").rstrip("0123456789") for name in (one, other)}
    return len(tops) == 1


def _may_supply(namespace: Namespace, name: str, by_star: bool) -> bool:
    """Whether a module may have a name that it does not bind."""
    # A star import asks ``__getattr__`` only for what ``__all__`` lists.
    is_asked = not by_star or namespace.listed is None or name in namespace.listed
    return namespace.dynamic or (namespace.answers_all and is_asked)


class Resolver:
    def __init__(self, files: SourceFiles) -> None:
        self._files = files
        self._store = files.store
        self._parents: dict[Definition, list[Definition | str]] = {}
        self._sources: dict[Module, list[SourceFile] | None] = {}
        self._imported: dict[tuple[Module, SourceFile, str, int], Module | None] = {}
        self._meanings: dict[tuple[SourceFile, str], Resolution] = {}

    def in_file(self, file: SourceFile, name: str) -> Resolution:
        """Resolve a dotted name as code in `file` would see it."""
        if (file, name) not in self._meanings:
            first, *rest = name.split(".")
            found = self._bound(module_of(file.path, file.module), file, first, set())
            found = Doubt.UNKNOWN if found is Doubt.MISSING else found
            self._meanings[file, name] = self.below(found, rest)
        return self._meanings[file, name]

    def below(self, found: Resolution, parts: list[str]) -> Resolution:
        for part in parts:
            if isinstance(found, Module):
                found = self.member(found, part, set())
            elif isinstance(found, Definition):
                nested = found.file.named(f"{found.written.qualname}.{part}")
                found = nested[-1] if nested else Doubt.UNKNOWN
        return found

    def bases(self, cls: Definition) -> list[Definition | str]:
        """List a class's ancestors, nearest first; one that is out of reach by its name."""
        order: list[Definition | str] = []
        pending = list(self._direct_bases(cls))
        while pending and len(order) < 10 * _MOST_HOPS:
            order.append(base := pending.pop(0))
            if isinstance(base, Definition):
                pending[:0] = self._direct_bases(base)
        # A shared ancestor comes after all of its heirs.
        return list(dict.fromkeys(order[::-1]))[::-1]

    def ancestry(self, cls: Definition) -> list[Definition | str]:
        return [cls, *self.bases(cls)]

    def _direct_bases(self, cls: Definition) -> list[Definition | str]:
        if cls in self._parents:
            return self._parents[cls]
        found: list[Definition | str] = []
        for name in cls.written.shape.bases if cls.written.shape else ():
            base = self.in_file(cls.file, name) if name and not name.endswith(")") else None
            is_class = isinstance(base, Definition) and base.written.shape and base != cls
            found.append(base if isinstance(base, Definition) and is_class else name.rstrip("()"))
        self._parents[cls] = found
        return found

    def sources(self, module: Module) -> list[SourceFile] | None:
        """Give a module's code and stub, or None if one exists but cannot be read."""
        if module not in self._sources:
            stem = module.stem
            if not self._store.names_in(stem).isdisjoint(("__init__.py", "__init__.pyi")):
                stem += f"{os.sep}__init__"
            paths = filter(self._store.exists, (f"{stem}.py", f"{stem}.pyx", f"{stem}.pyi"))
            files = [self._files.get(path) for path in paths]
            readable = [file for file in files if file]
            self._sources[module] = readable if len(readable) == len(files) else None
        return self._sources[module]

    def member(
        self, module: Module, name: str, seen: set[tuple[str, str]], *, by_star: bool = False
    ) -> Resolution:
        child = Module(module.root, f"{module.name}.{name}")
        found: Resolution = Doubt.MISSING
        if (module.name, name) not in seen and len(seen) < 100 * _MOST_HOPS:
            seen.add((module.name, name))
            found = self._attribute(module, name, seen, by_star)
        # A star import may seem to bring along another module of the submodule's name.
        is_leak = isinstance(found, Module) and not self._binds(module, name)
        if (is_leak or isinstance(found, Doubt)) and self._store.has_stem(child.stem):
            return child
        return found

    def _binds(self, module: Module, name: str) -> bool:
        return any(name in file.summary.namespace.bindings for file in self.sources(module) or ())

    def _attribute(
        self, module: Module, name: str, seen: set[tuple[str, str]], by_star: bool
    ) -> Resolution:
        files = self.sources(module)
        if files is None or not (files or self._store.exists(module.stem)):
            return Doubt.UNKNOWN  # Compiled, generated, or not Python that can be parsed.
        results = [self._bound(module, file, name, seen) for file in files]
        for result in results:
            if not isinstance(result, Doubt):
                return result
        # A stub lists what a lazy loader provides.
        open_ended = len(files) == 1 and _may_supply(files[0].summary.namespace, name, by_star)
        open_ended = open_ended or any(file.language is CYTHON for file in files)
        return Doubt.UNKNOWN if Doubt.UNKNOWN in results or open_ended else Doubt.MISSING

    def _bound(
        self, module: Module, file: SourceFile, name: str, seen: set[tuple[str, str]]
    ) -> Resolution:
        if file.language is CYTHON:
            parts = self._files.parts_of(file)
            file = next((one for one in parts if name in one.summary.namespace.bindings), file)
        namespace = file.summary.namespace
        binding = namespace.bindings.get(name)
        if isinstance(binding, Import):
            source = self._source_of(binding, module, file)
            if source is None or binding.member is None:
                return source or Doubt.UNKNOWN
            found = self.member(source, binding.member, seen)
            return Doubt.UNKNOWN if found is Doubt.MISSING else found
        if name in namespace.bindings:
            return Definition(file, binding) if binding else Doubt.UNKNOWN
        verdict = Doubt.MISSING
        for star in reversed(namespace.stars):
            source = self._source_of(star, module, file)
            found = self.member(source, name, seen, by_star=True) if source else Doubt.UNKNOWN
            if not isinstance(found, Doubt):
                return found
            verdict = found if found is Doubt.UNKNOWN else verdict
        return verdict

    def _source_of(self, imported: Import, module: Module, file: SourceFile) -> Module | None:
        key = module, file, imported.module, imported.level
        if key not in self._imported:
            name = file.absolute(imported)
            self._imported[key] = self.reachable(module, name) or self._beside_script(file, name)
        return self._imported[key]

    def _beside_script(self, file: SourceFile, name: str) -> Module | None:
        """A file with no ``__init__`` beside it may be run, and then imports its neighbours."""
        folder = str(Path(file.path).parent)
        is_loose = name.isidentifier() and not self._store.has_stem(f"{folder}{os.sep}__init__")
        module = Module(folder, name)
        return module if is_loose and self._store.has_stem(module.stem) else None

    def reachable(self, importer: Module, name: str) -> Module | None:
        """Find a module that `importer` imports, if it is part of the same project."""
        module = Module(importer.root, name)
        loose = "." not in importer.name and "." not in name
        loose = loose and not self._store.names_in(importer.stem)
        if name and (loose or same_project(importer.name, name)):
            return module if self._store.has_stem(module.stem) else None
        return None
