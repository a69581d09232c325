"""Answer for dotted names from source."""

from __future__ import annotations

import ast
import contextlib
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from sphinxext_opdoc.model.api import Absent, Answer, Api, Found, Parts, Unknown
from sphinxext_opdoc.model.behaviour import ONE_VALUE
from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.lineage import Lineage
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.references import INSTANCE
from sphinxext_opdoc.model.scope import Module, Scope
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.conventions import CONSTRUCTORS, RECEIVERS, is_decorated
from sphinxext_opdoc.readers.python.linking.aliases import Aliases
from sphinxext_opdoc.readers.python.linking.ancestry import call_of, has_new, lineage_of, member_of
from sphinxext_opdoc.readers.python.linking.declared import is_declared
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.exports import offered_names
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.keywords import Keywords
from sphinxext_opdoc.readers.python.linking.namespaces import Resolution, Resolver, module_of
from sphinxext_opdoc.readers.python.linking.reader import SourceReader
from sphinxext_opdoc.readers.python.linking.signatures import SourceSignatures
from sphinxext_opdoc.readers.python.linking.value_sets import ValueSets
from sphinxext_opdoc.readers.python.linking.visibility import is_hidden
from sphinxext_opdoc.readers.python.linking.word_search import WordSearch
from sphinxext_opdoc.readers.python.summary import Import, Written


class _FoundModule(Found):
    def __init__(self, module: Module, path: str | None) -> None:
        self.module, self.identity, self.kind = module, module.name, Kind.MODULE
        self.place = Place(path, 1) if path else None


class _FoundDefinition(Found):
    def __init__(self, found: Definition, resolver: Resolver, signatures: SourceSignatures) -> None:
        self.definition, self._resolver, self._signatures = found, resolver, signatures
        written = found.written
        self.identity, self.place = found.identity, written.place
        self.kind = Kind.CLASS if written.shape else Kind.METHOD if written.owner else Kind.FUNCTION
        # Which of several definitions or implementations holds is decided at run time.
        self._varies = any("dispatch" in name for name in written.decorator_names) or (
            len(found.file.named(written.qualname)) > 1 and not _is_overloaded(found)
        )
        self.decorated = is_decorated(written)
        if not (self._varies or self.decorated or written.shape):
            self.result_counts = _result_counts(written)

    @cached_property
    def signature(self) -> Signature | None:  # type: ignore[override]
        if self._varies or has_new(self._resolver.ancestry(self.definition)):
            return None
        if self.kind is Kind.METHOD and _lacks_receiver(self.definition.written):
            return None
        constructors = filter(None, map(self.definition.member, CONSTRUCTORS))
        if any("overload" in one.written.decorator_names for one in constructors):
            return None  # A call may take any of a stub's forms.
        if self.kind is Kind.CLASS:
            return self._signatures.of_class(self.definition)
        return self._signatures.of_function(self.definition)

    @cached_property
    def keywords(self) -> frozenset[str] | None:  # type: ignore[override]
        keywords = Keywords(self._resolver, Decorators(self._resolver), strict=True)
        followed = self.signature and keywords.follow(self.signature, self.definition)
        return followed.gathered if followed else None

    @cached_property
    def ancestors(self) -> frozenset[str]:  # type: ignore[override]
        bases = () if self._varies else self._resolver.bases(self.definition)
        return frozenset(base.identity for base in bases if isinstance(base, Definition))


class SourceApi(Api):
    def __init__(self, files: SourceFiles, resolver: Resolver, live: Api | None = None) -> None:
        """What `live` finds in a module is not absent, whatever the source says."""
        self._files, self._resolver, self._live = files, resolver, live or Api()
        self._signatures = SourceSignatures(resolver, Decorators(resolver))
        self._scopes: dict[str, Scope] = {}
        self._answers: dict[tuple[tuple[Module, ...], Parts], Answer] = {}
        self._searches: dict[Module, WordSearch] = {}
        self._aliases: dict[tuple[str, tuple[Module, ...]], Aliases] = {}
        self._usual: dict[tuple[Aliases, str], Parts] = {}

    def scope_of(self, document: Document) -> Scope:
        return document.scope or self.scope_of_file(document.place.path)

    def scope_of_file(self, path: str) -> Scope:
        if path not in self._scopes:
            is_module = Path(path).is_absolute() and family_of(path) is MODULES
            self._scopes[path] = Scope()
            if is_module and (name := self._files.packages.module_name(path)):
                top = Module(module_of(path, name).root, name.partition(".")[0])
                self._scopes[path] = Scope((top,), path)
        return self._scopes[path]

    def resolve(self, scope: Scope, parts: Parts) -> Answer:
        key = scope.packages, parts
        if key not in self._answers:
            answers = [self._follow(scope, top, parts) for top in _named(scope, parts[0])]
            # Several roots may have a package of the name, and then all must lack it.
            answers.sort(key=lambda one: (isinstance(one, Absent), isinstance(one, Unknown)))
            self._answers[key] = answers[0] if answers else Unknown()
        return self._answers[key]

    def members(self, found: Found) -> frozenset[str]:
        if isinstance(found, _FoundModule):
            return frozenset(offered_names(self._resolver, found.module))
        if isinstance(found, _FoundDefinition) and found.kind is Kind.CLASS:
            return lineage_of(self._resolver.ancestry(found.definition)).members
        return frozenset()

    def full_name(self, scope: Scope, name: str) -> Parts:
        if (file := self._file(scope)) is None:
            return self._known_to_pages(scope, name) if scope.root else ()
        parts, root = tuple(file.module.split(".")), module_of(file.path, file.module).root
        binding = file.summary.namespace.bindings.get(name)
        if isinstance(binding, Import):
            return (*file.absolute(binding).split("."), *filter(None, [binding.member]))
        if name in file.summary.namespace.bindings:
            return (*parts, name)
        for depth in range(1, len(parts)):
            found = self._resolver.member(Module(root, ".".join(parts[:depth])), name)
            if isinstance(found, Module):
                return tuple(found.name.split("."))
            if found:
                return (*parts[:depth], name)
        return ()

    def may_have(self, scope: Scope, name: str) -> bool:
        # A folder that cannot be imported may still lie in a package, which is not searched.
        return not scope.packages or any(
            self._files.packages.package_of(Path(top.root).parent) or self._search(top).has(name)
            for top in scope.packages
        )

    def may_supply(self, scope: Scope, absent: Absent, *, quoted: bool) -> bool:
        holder = absent.holder_name
        tops = _named(scope, holder.partition(".")[0])
        return any(self._search(top).spells(holder, absent.name, quoted=quoted) for top in tops)

    def is_declared(self, scope: Scope, name: str) -> bool:
        tops = _named(scope, name.partition(".")[0])
        return any(is_declared(self._files.store, top, name) for top in tops)

    def home_of_class(self, scope: Scope, package: str, name: str) -> str | None:
        tops = _named(scope, package.partition(".")[0])
        homes = (self._search(Module(top.root, package)).home_of_class(name) for top in tops)
        return next(filter(None, homes), None)

    def homes(self, scope: Scope, package: str, name: str) -> list[Parts]:
        homes = (home for top in _named(scope, package) for home in self._search(top).homes(name))
        return [home for home in homes if isinstance(self.resolve(scope, home), Found)]

    def overridden(self, op: Operator) -> Iterator[Operator]:
        file = self._file(self.scope_of(op))
        for one in file.named(op.identity.removeprefix(f"{file.module}."))[-1:] if file else ():
            cls = one if one.written.shape else one.owner
            is_of_class = op.kind in (Kind.CLASS, Kind.CONSTRUCTOR)
            names = CONSTRUCTORS if is_of_class else (one.written.name,)
            for base in self._resolver.bases(cls) if cls else ():
                if isinstance(base, Definition):
                    members = filter(None, map(base.member, names))
                    parts = (base, *members) if is_of_class else members
                    yield from filter(None, map(self._reader.operator, parts))

    @cached_property
    def _reader(self) -> SourceReader:
        return SourceReader(self._files)

    def lineage(self, scope: Scope, name: str) -> Lineage | None:
        file, parts = self._file(scope), name.split(".")
        if file and parts[0] in file.summary.namespace.bindings:
            found = [self._resolver.in_file(file, name)]
        else:
            found = [self._resolver.below(t, parts[parts[0] == t.name :]) for t in scope.packages]
        classes = (one for one in found if isinstance(one, Definition) and one.written.shape)
        return next((lineage_of(self._resolver.ancestry(cls)) for cls in classes), None)

    def overridden_parameters(self, document: Document) -> frozenset[str]:
        own = self._definition(document)
        cls = own and (own if own.written.shape else own.owner)
        if not (own and cls):
            return frozenset()
        names = CONSTRUCTORS if own is cls else (own.written.name,)
        bases = (base for base in self._resolver.bases(cls) if isinstance(base, Definition))
        methods = filter(None, (base.member(name) for base in bases for name in names))
        signatures = filter(None, (method.written.signature for method in methods))
        return frozenset(p.name for one in signatures for p in one.parameters if not p.variadic)

    def is_hidden(self, document: Document) -> bool:
        # Another name than its own is one that a package gave it.
        top = self._definition(document) if document.name == document.identity else None
        while top and top.owner:
            top = top.owner
        return top is not None and is_hidden(top, self._resolver, self._search)

    def _definition(self, document: Document) -> Definition | None:
        file = self._file(self.scope_of(document)) if document.is_written else None
        named = file.named(document.identity.removeprefix(f"{file.module}.")) if file else []
        return named[-1] if named else None

    def value_set(self, scope: Scope, name: str) -> ValueSet | None:
        file = self._file(scope) if name else None
        return ValueSets(self._resolver).named(file, name) if file else None

    def _known_to_pages(self, scope: Scope, name: str) -> Parts:
        if name in (imports := dict(scope.imports)) or not scope.packages:
            return imports.get(name, ())
        if (project := (scope.root, scope.packages)) not in self._aliases:
            self._aliases[project] = Aliases(self._files.store, scope)
        if (key := (self._aliases[project], name)) not in self._usual:
            parts = self._aliases[project].usual(name)
            found = self.resolve(scope, parts) if parts else None
            self._usual[key] = parts if isinstance(found, _FoundModule) else ()
        return self._usual[key]

    def _file(self, scope: Scope) -> SourceFile | None:
        return self._files.get(scope.module) if scope.module else None

    def _search(self, package: Module) -> WordSearch:
        if package not in self._searches:
            self._searches[package] = WordSearch(self._files, package)
        return self._searches[package]

    def _follow(self, scope: Scope, top: Module, parts: Parts) -> Answer:
        found: Resolution = top
        on_instance = False
        for depth, part in enumerate(parts[1:], 1):
            holder = found
            if isinstance(holder, Module):
                found = self._resolver.member(holder, part)
                if not found and self._lacks(scope, holder, parts[: depth + 1]):
                    is_loose = not self._files.store.exists(f"{top.stem}{os.sep}__init__.py")
                    return Absent(self._found(holder), ".".join(parts[:depth]), part, is_loose)
                continue
            if not (holder and holder.written.shape):
                return Unknown()
            ancestry = self._resolver.ancestry(holder)
            if part == INSTANCE:
                if on_instance or has_new(ancestry):
                    return Unknown()
                on_instance = True
            elif found := call_of(ancestry) if part == "__call__" else member_of(ancestry, part):
                is_bound = {"classmethod", "staticmethod"} & {*found.written.decorator_names}
                is_read = any("propert" in name for name in found.written.decorator_names)
                if is_read or not (on_instance or is_bound):
                    if depth + 1 < len(parts):
                        return Unknown()
                    member = self._found(found)  # Its signature does not say how to call it here.
                    member.signature, member.result_counts = None, frozenset()
                    return member
                on_instance = False
            elif (
                lineage_of(ancestry).is_open or part.startswith("__") or self.may_have(scope, part)
            ):
                return Unknown()
            else:
                return Absent(self._found(holder), holder.written.name, part)
        return self._found(found) if found and not on_instance else Unknown()

    def _lacks(self, scope: Scope, holder: Module, parts: Parts) -> bool:
        name = parts[-1]
        if name == INSTANCE or name.startswith("__") or not self._resolver.lacks(holder, name):
            return False
        top = Module(holder.root, holder.name.partition(".")[0])
        if self._search(top).fills(holder.name, name):
            return False
        return not isinstance(self._live.resolve(scope, parts), Found)

    def _found(self, found: Definition | Module) -> Found:
        if isinstance(found, Module):
            return _FoundModule(found, next(iter(self._resolver.paths(found)), None))
        return _FoundDefinition(found, self._resolver, self._signatures)


def _named(scope: Scope, name: str) -> list[Module]:
    return [package for package in scope.packages if package.name == name]


def _lacks_receiver(method: Written) -> bool:
    """Whether it may only declare how it is called, as the methods of an interface do."""
    names = method.signature.names if method.signature else RECEIVERS
    return not method.decorators and RECEIVERS.isdisjoint(names)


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
