"""Follow names from one source file to another, as importing would, without importing."""

from __future__ import annotations

import os
import re
from collections.abc import Generator
from functools import lru_cache
from pathlib import Path

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.languages import CYTHON
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.questions import Questions
from sphinxext_opdoc.readers.python.summary import Import, Namespace

_MOST_ANCESTORS = 300
_STAR = r"[\s\\]*\*"
#: These match wherever a name may be bound to a definition or a module, and in some other places.
#: Apart, each opens with a literal, which is many times quicker to seek.
_BINDS = (
    r"def[\s\\]+{0}\b",
    r"class[\s\\]+{0}\b",
    r"{0}[ \t]*(?::.*)?=",
    r"import\b(?:[ \t]*\((?:[^)#]|#[^\r\n]*[\r\n])*?|(?:\\\r?\n|.)*?)\b{0}\b(?! as )",
)

#: None where there is no telling. Only `Resolver.lacks` says that a name is absent.
Resolution = Definition | Module | None
_Member = tuple[Module, str]
_Lookup = Generator[_Member, Resolution, Resolution]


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
        self._searches: dict[Module, Search | None] = {}
        self._members: Questions[_Member, Resolution] = Questions(self._member, None)
        self._doubts = Questions(self._may_have, False)

    def in_file(self, file: SourceFile, name: str) -> Resolution:
        """Resolve a dotted name as code in `file` would see it."""
        first, *rest = name.split(".")
        lookup, found = self._bound(module_of(file.path, file.module), file, first), None
        try:
            while True:
                found = self._members.answer(lookup.send(found))
        except StopIteration as done:
            return self.below(done.value, rest)

    def below(self, found: Resolution, parts: list[str]) -> Resolution:
        for part in parts:
            if isinstance(found, Module):
                found = self.member(found, part)
            elif isinstance(found, Definition):
                nested = found.file.named(f"{found.written.qualname}.{part}")
                found = nested[-1] if nested else None
        return found

    def bases(self, cls: Definition) -> list[Definition | str]:
        """List a class's ancestors, nearest first; one that is out of reach by its name."""
        order: list[Definition | str] = []
        pending = list(self._direct_bases(cls))
        while pending and len(order) < _MOST_ANCESTORS:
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
            files = [self._files.get(path) for path in self.paths(module)]
            readable = [file for file in files if file]
            self._sources[module] = readable if len(readable) == len(files) else None
        return self._sources[module]

    def paths(self, module: Module) -> list[str]:
        stem = module.stem
        if not self._store.names_in(stem).isdisjoint(("__init__.py", "__init__.pyi")):
            stem += f"{os.sep}__init__"
        return list(filter(self._store.exists, (f"{stem}.py", f"{stem}.pyx", f"{stem}.pyi")))

    def member(self, module: Module, name: str) -> Resolution:
        return self._members.answer((module, name))

    def lacks(self, module: Module, name: str) -> bool:
        """Whether a name that `member` did not find is known to be absent."""
        return not self._doubts.answer((module, name, False))

    def _member(self, question: _Member) -> _Lookup:
        module, name = question
        files = (self.sources(module) or ()) if self._may_bind(module, name) else ()
        found = None
        for file in files:
            found = found or (yield from self._bound(module, file, name))
        is_bound = any(name in file.summary.namespace.bindings for file in files)
        # A star import may seem to bring along another module of the submodule's name.
        if found is None or (isinstance(found, Module) and not is_bound):
            child = Module(module.root, f"{module.name}.{name}")
            if self._store.has_stem(child.stem):
                is_hidden = not found and any(self._hides(module, one, name) for one in files)
                return None if is_hidden else child
        return found

    def _hides(self, module: Module, file: SourceFile, name: str) -> bool:
        """Whether an import, such as ``from .pool import pool`` or ``*``, hides that submodule."""
        binding = file.summary.namespace.bindings.get(name)
        if isinstance(binding, Import) and binding.member:
            return file.absolute(binding) != module.name
        starred = (self._source_of(star, module, file) for star in file.summary.namespace.stars)
        return any(
            name in (namespace := one.summary.namespace).bindings
            and namespace.bindings[name] is None
            and (not namespace.listed or name in namespace.listed)
            for source in starred
            if source and self._may_bind(source, name)
            for one in self.sources(source) or ()
        )

    def _may_bind(self, module: Module, name: str) -> bool:
        """Tell from the bytes, since star imports can lead to every file of a package."""
        if module in self._sources or not name.isascii():
            return True
        if module not in self._searches:
            paths = self.paths(module)
            bytes_of = Search(self._store, paths)
            # Cython may include other files.
            includes = any(path.endswith(".pyx") for path in paths)
            leads_on = includes or any(bytes_of.holding("import", after=_STAR))
            self._searches[module] = None if leads_on else bytes_of
        search = self._searches[module]
        return search is None or any(
            re.search(binds.format(re.escape(name)).encode(), search.contents[path])
            for path in search.holding(name)
            for binds in _BINDS
        )

    def _bound(self, module: Module, file: SourceFile, name: str) -> _Lookup:
        if file.language is CYTHON:
            parts = self._files.parts_of(file)
            file = next((one for one in parts if name in one.summary.namespace.bindings), file)
        namespace = file.summary.namespace
        binding = namespace.bindings.get(name)
        if isinstance(binding, Import):
            source = self._source_of(binding, module, file)
            return (yield source, binding.member) if source and binding.member else source
        if name in namespace.bindings:
            return Definition(file, binding) if binding else None
        for star in reversed(namespace.stars):
            source = self._source_of(star, module, file)
            if source and (found := (yield source, name)):
                return found
        return None

    def _may_have(
        self, question: tuple[Module, str, bool]
    ) -> Generator[tuple[Module, str, bool], bool, bool]:
        module, name, by_star = question
        files = self.sources(module)
        if files is None or not (files or self._store.exists(module.stem)):
            return True  # Compiled, generated, or not Python that can be parsed.
        # A stub lists what a lazy loader provides.
        if len(files) == 1 and _may_supply(files[0].summary.namespace, name, by_star):
            return True
        for file in files:
            namespace = file.summary.namespace
            if file.language is CYTHON or namespace.fills_itself or name in namespace.bindings:
                return True
            for star in namespace.stars:
                source = self._source_of(star, module, file)
                if source is None or (yield source, name, True):
                    return True
        return False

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
