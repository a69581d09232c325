"""Look up the names of examples and links in the source of the package around them."""

from __future__ import annotations

import ast
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.model.behaviour import ONE_VALUE
from sphinxext_opdoc.model.examples import INSTANCE
from sphinxext_opdoc.model.package import Absent, Package, Target
from sphinxext_opdoc.readers.languages import CYTHON, MODULES, family_of
from sphinxext_opdoc.readers.python.conventions import is_decorated
from sphinxext_opdoc.readers.python.linking.ancestry import is_inert
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.dotted_names import exists_live
from sphinxext_opdoc.readers.python.linking.exports import offered_names
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import (
    Doubt,
    Module,
    Resolution,
    Resolver,
    module_of,
)
from sphinxext_opdoc.readers.python.linking.signatures import SourceSignatures
from sphinxext_opdoc.readers.python.summary import Import, Written

_MAKE_MEMBERS = frozenset({"setattr", "__getattr__", "__getattribute__", "__dict__", "__new__"})
_DEEPEST = 8
Parts = tuple[str, ...]


class SourcePackage(Package):
    def __init__(self, files: SourceFiles, resolver: Resolver, ask_imported: bool) -> None:
        self._files = files
        self._store = files.store
        self._resolver = resolver
        self._ask_imported = ask_imported
        self._signatures = SourceSignatures(resolver, Decorators(resolver))
        self._found: dict[tuple[Module, Parts], Target | Absent | None] = {}
        self._searches: dict[Module, tuple[Search, dict[str, str]]] = {}
        self._names: dict[tuple[Module, str], bool] = {}
        self._homes: dict[str, Module | None] = {}

    def find(self, path: str, parts: Parts) -> Target | Absent | None:
        top = self._top(path)
        if top is None or parts[0] != top.name:
            return None
        if (top, parts) not in self._found:
            self._found[top, parts] = self._follow(path, top, parts)
        return self._found[top, parts]

    def full_name(self, path: str, name: str) -> Parts:
        home = self._home(path)
        file = self._files.get(path) if home else None
        if home is None or file is None:
            return ()
        parts = tuple(home.name.split("."))
        binding = file.summary.namespace.bindings.get(name)
        if isinstance(binding, Import):
            return (*file.absolute(binding).split("."), *filter(None, [binding.member]))
        if name in file.summary.namespace.bindings:
            return (*parts, name)
        for depth in range(1, len(parts)):
            above = Module(home.root, ".".join(parts[:depth]))
            found = self._resolver.member(above, name, set())
            if isinstance(found, Module):
                return tuple(found.name.split("."))
            if isinstance(found, Definition):
                return (*parts[:depth], name)
        return ()

    def may_have(self, path: str, name: str) -> bool:
        top = self._top(path)
        # A folder that cannot be imported may still lie in a package, which is not searched.
        if top is None or self._files.packages.package_of(Path(top.root).parent):
            return True
        if (top, name) not in self._names:
            self._names[top, name] = self._search(top, name)
        return self._names[top, name]

    def may_inherit(self, path: str, cls: str) -> bool:
        file = self._files.get(path) if self._home(path) else None
        return not (file and file.named(cls)) or self._is_open(file.named(cls)[-1])

    def _home(self, path: str) -> Module | None:
        if path not in self._homes:
            is_module = Path(path).is_absolute() and family_of(path) is MODULES
            name = self._files.packages.module_name(path) if is_module else ""
            self._homes[path] = module_of(path, name) if name else None
        return self._homes[path]

    def _top(self, path: str) -> Module | None:
        home = self._home(path)
        return Module(home.root, home.name.partition(".")[0]) if home else None

    def _follow(self, path: str, top: Module, parts: Parts) -> Target | Absent | None:
        found: Resolution = top
        on_instance = False
        for depth, part in enumerate(parts[1:], 1):
            if isinstance(found, Module):
                holder, found = found, self._resolver.member(found, part, set())
                if found is Doubt.MISSING and part != INSTANCE and not part.startswith("__"):
                    return self._absent(top, holder, parts[: depth + 1])
            elif not (isinstance(found, Definition) and found.written.shape):
                return None
            elif part == INSTANCE:
                if on_instance or any(one.member("__new__") for one in self._classes_of(found)):
                    return None
                on_instance = True
            elif member := self._member(found, part):
                found = member
                is_bound = {"classmethod", "staticmethod"} & {*member.written.decorator_names}
                is_read = any("propert" in name for name in member.written.decorator_names)
                if is_read or not (on_instance or is_bound):
                    return None
                on_instance = False
            elif self._is_open(found) or part.startswith("__") or self.may_have(path, part):
                return None
            else:
                members = (one.written.behaviour.defines for one in self._classes_of(found))
                return Absent(found.written.name, part, frozenset().union(*members), in_class=True)
        if isinstance(found, Module):
            return Target(found.name)
        return self._target(found) if isinstance(found, Definition) and not on_instance else None

    def _absent(self, top: Module, holder: Module, parts: Parts) -> Absent | None:
        if self._ask_imported and exists_live(list(parts)):
            return None
        offered = frozenset(offered_names(self._resolver, holder, set()))
        is_loose = not self._store.exists(f"{top.stem}{os.sep}__init__.py")
        return Absent(".".join(parts[:-1]), parts[-1], offered, in_loose_module=is_loose)

    def _classes_of(self, cls: Definition) -> list[Definition]:
        return [one for one in self._resolver.ancestry(cls) if isinstance(one, Definition)]

    def _member(self, cls: Definition, name: str) -> Definition | None:
        for base in self._resolver.ancestry(cls):
            if isinstance(base, Definition):
                if member := base.member(name):
                    return member
                if name in base.written.behaviour.names and base is not cls:
                    return None  # It may be assigned there.
            elif not is_inert(base):
                return None
        return None

    def _is_open(self, cls: Definition) -> bool:
        for base in self._resolver.ancestry(cls):
            if isinstance(base, str):
                if not is_inert(base):
                    return True
                continue
            if base.file.language is CYTHON:  # Its attributes may be declared in another file.
                return True
            written = base.written
            metaclasses = written.shape.metaclasses if written.shape else ()
            if (
                not _MAKE_MEMBERS.isdisjoint(written.behaviour.names | written.behaviour.defines)
                or any(not name.endswith("ABCMeta") for name in metaclasses)
                or is_decorated(written)
            ):
                return True
        return False

    def _target(self, found: Definition) -> Target:
        written = found.written
        decorated = is_decorated(written)
        if len(found.file.named(written.qualname)) > 1 and not _is_overloaded(found):
            return Target(found.identity)  # Which of them holds is decided at run time.
        if any("dispatch" in name for name in written.decorator_names):
            return Target(found.identity)  # Other implementations take other arguments.
        if written.shape:
            ancestors = frozenset(one.identity for one in self._classes_of(found)[1:])
            # __new__ may give something else, and then __init__ is never called.
            is_made = any(one.member("__new__") for one in self._classes_of(found))
            signature = None if is_made else self._signatures.of_class(found)
            return Target(found.identity, signature, decorated, ancestors=ancestors)
        counts = frozenset() if decorated else _result_counts(written)
        return Target(found.identity, self._signatures.of_function(found), decorated, counts)

    def _search(self, top: Module, name: str) -> bool:
        # A name that is found rests on one file. Only its absence rests on every folder.
        if top not in self._searches:
            before, self._store.consulted = self._store.consulted, {}
            try:
                self._searches[top] = Search(self._store, self._paths(top)), self._store.consulted
            finally:
                self._store.consulted = before
        search, listings = self._searches[top]
        if any(self._has(path, name) for path in search.holding(name)):
            return True
        self._store.consulted.update(listings)
        file, folder = f"{os.sep}{name}.", f"{os.sep}{name}{os.sep}"
        return any(file in path or folder in path for path in search.contents)

    def _has(self, path: str, name: str) -> bool:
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

    def _paths(self, top: Module) -> Iterator[str]:
        is_package = self._store.exists(f"{top.stem}{os.sep}__init__.py")
        pending = [(top.stem, _DEEPEST) if is_package else (top.root, 0)]
        while pending:
            folder, depth = pending.pop()
            for name in sorted(self._store.names_in(folder)):
                path = f"{folder}{os.sep}{name}"
                if name.lower().endswith((".py", ".pyi", ".pyx", ".pxi")):
                    yield path
                elif depth and name.isidentifier():
                    pending.append((path, depth - 1))


def _is_overloaded(found: Definition) -> bool:
    *forms, last = (one.written.decorator_names for one in found.file.named(found.written.qualname))
    return "overload" not in last and all("overload" in names for names in forms)


def _result_counts(written: Written) -> frozenset[int]:
    counts = written.behaviour.result_counts
    if written.behaviour.yields or not counts:
        return frozenset()
    if ONE_VALUE not in counts:
        return frozenset(count for count in counts if count)
    if counts != {ONE_VALUE} or not written.signature:
        return frozenset()
    with contextlib.suppress(SyntaxError, ValueError):
        match ast.parse(written.signature.returns, mode="eval").body:
            case ast.Subscript(ast.Name("tuple" | "Tuple"), ast.Tuple(members)):
                if not any(mark in written.signature.returns for mark in ("...", "*", "Unpack")):
                    return frozenset({len(members)})
    return frozenset()
