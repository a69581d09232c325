"""Read live functions, methods, classes and other callables."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Members, Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.signature import Passing, Signature, Status
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.assemble import (
    Declaration,
    assemble,
    documented_attributes,
    module_document,
    override,
)
from sphinxext_opdoc.readers.python.inheritance import texts_relied_on
from sphinxext_opdoc.readers.python.linking.ancestry import Ancestry
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFiles
from sphinxext_opdoc.readers.python.linking.keywords import Keywords
from sphinxext_opdoc.readers.python.linking.members import TORCH_MODULES, MemberFinder
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.linking.records import Records
from sphinxext_opdoc.readers.python.linking.signatures import (
    SourceSignatures,
    with_decorated_function,
)
from sphinxext_opdoc.readers.python.runtime.alignment import align
from sphinxext_opdoc.readers.python.runtime.attached_docs import AttachedDocs
from sphinxext_opdoc.readers.python.runtime.compiled import CompiledObjects
from sphinxext_opdoc.readers.python.runtime.generated import boilerplate_of
from sphinxext_opdoc.readers.python.runtime.locations import (
    Locator,
    Origin,
    file_of,
    wrapping_chain,
)
from sphinxext_opdoc.readers.python.runtime.ownership import foreign_owner
from sphinxext_opdoc.readers.python.runtime.proxies import is_unbound_proxy
from sphinxext_opdoc.readers.python.runtime.signatures import (
    callable_signature,
    class_signature,
    is_native,
)
from sphinxext_opdoc.readers.python.runtime.targets import (
    PROPERTIES,
    Target,
    function_of,
    is_mocked,
    own_doc,
)


class LiveReader:
    def __init__(
        self, files: SourceFiles, checked_files: Callable[[], Sequence[Path]] = tuple
    ) -> None:
        """The sources of compiled objects are sought among `checked_files`."""
        self._files, self._locator = files, Locator(files)
        self.compiled = CompiledObjects(files, self._locator, checked_files)
        self._attached = AttachedDocs(files)
        self._boilerplate_of = functools.cache(boilerplate_of)
        self._resolver = Resolver(files)
        self._decorators = decorators = Decorators(self._resolver)
        self._keywords = Keywords(self._resolver, decorators)
        self._members = MemberFinder(files, self._resolver)
        self._written_signatures = SourceSignatures(self._resolver, decorators)

    def read(self, target: Target, *, constructor: bool = True) -> Reading:
        """Read one object. A class gives its own docstring and its constructor's."""
        reading = Reading()
        try:
            reading.add(r for r in self._results(target) if constructor or _is_named(r, target))
        except Exception as error:  # Any attribute of a user's object may run code.
            place = Place(str(file_of(target.module) or target.module))
            return Reading(unreadable=[unreadable(target.name, place, describe_error(error))])
        return reading

    def read_module(self, name: str) -> Reading:
        """Read a module's own docstring, where its source has one."""
        path, doc = file_of(name), getattr(sys.modules.get(name), "__doc__", None)
        file = self._files.get(path) if path and family_of(path) is MODULES else None
        if file is None or not isinstance(doc, str):
            return Reading()
        written = file.summary.docstring
        text = align(doc, written.text, written.text.position(0))
        return Reading(
            documents=[module_document(name, written._replace(text=text, template=False))]
        )

    def signatures_of(self, target: Target) -> tuple[tuple[Signature, ...], frozenset[Ignored]]:
        """Give each way to call an object, whatever its docstring, and what its comments ignore."""
        obj = target.obj
        if inspect.isclass(obj):
            definition = self._locator.definition(obj)
            signature = self._class_signature(obj, definition)
        else:
            signature = self._signature(target)
            definition = self._locator.definition(wrapping_chain(function_of(obj))[-1])
        signatures = (signature,) if signature else self.compiled.signatures(target)
        return signatures, definition.written.ignored_rules if definition else frozenset()

    def _results(self, target: Target) -> Iterator[Operator | Skip]:
        obj = target.obj
        if is_mocked(obj):
            yield Skip(target.name, Reason.MOCKED)
        elif is_unbound_proxy(obj):
            yield Skip(target.name, Reason.UNBOUND_PROXY)
        elif compiled := self.compiled.read(target):
            yield from compiled
        elif inspect.isclass(obj):
            yield from self._class(target, obj)
        elif isinstance(obj, functools.partial) and obj.__doc__ == type(obj).__doc__:
            yield from self._results(target._replace(obj=obj.func))
        elif _shares_class_doc(obj) and target.shown is None:
            yield self._instance(target)
        elif target.shown is not None or own_doc(obj) or own_doc(function_of(obj)):
            yield self._callable(target)
        else:
            yield from self._inherited(target)

    def _callable(self, target: Target) -> Operator | Skip:
        function = function_of(target.obj)
        doc = target.shown or own_doc(target.obj) or own_doc(function) or ""
        origin = self._locator.origin(function, doc, target.module)
        if skip := self._foreign(target, function, origin):
            return skip
        kind, provenance = _kind(target), _provenance(origin, is_native(function))
        signature = None if kind is Kind.PROPERTY else self._signature(target)
        if signature and provenance is Provenance.GENERATED:
            signature = signature.marking(self._boilerplate_of(target.module), Status.STOCK)
        declaration = _declaration(target, function, origin, kind, provenance, signature)
        declaration = self._attached.adopted(declaration, origin, doc, target.module)
        if name := _name_at_home(target):
            declaration = declaration._replace(
                name=name, aliases=(*declaration.aliases, target.name)
            )
        if kind is Kind.CONSTRUCTOR:
            declaration = _with_partners(declaration, _texts(origin, target.owner), target.owner)
        return assemble(declaration)

    def _signature(self, target: Target) -> Signature | None:
        member = target.obj
        if target.owner is not None:
            member = inspect.getattr_static(target.owner, target.last_name, member)
        function = function_of(target.obj)
        signature = callable_signature(function)
        if signature is None:
            return None
        if isinstance(member, functools.singledispatchmethod):
            member = member.func
        static = isinstance(member, staticmethod) and target.last_name != "__new__"
        binds = target.owner is not None and hasattr(type(member), "__get__") and not static
        if inspect.ismethod(target.obj) or (binds and not inspect.isbuiltin(function)):
            signature = conventions.without_receiver(signature)
        else:
            signature = conventions.with_loose_receiver(signature)
        definition = self._locator.definition(wrapping_chain(function)[-1])
        if definition is None:
            return signature
        signature = self._with_notes(signature, definition)
        signature = with_decorated_function(signature, definition)
        return self._followed(signature, definition, target.owner)

    def _with_notes(self, signature: Signature, definition: Definition) -> Signature:
        signature = conventions.with_source_notes(signature, definition.written)
        return signature.with_presets(self._decorators.effect(definition).presets)

    def _followed(
        self, signature: Signature | None, definition: Definition, cls: type | None
    ) -> Signature | None:
        if signature and not signature.takes(Passing.VAR_KEYWORD):
            return signature
        return self._keywords.follow(signature, definition, self._ancestry(cls) if cls else None)

    def _ancestry(self, cls: type) -> Ancestry:
        ancestry: list[Definition | str] = []
        for one in cls.__mro__:
            name = f"{one.__module__}.{one.__qualname__}".removeprefix("builtins.")
            is_known = name in TORCH_MODULES or one.__module__ in ("builtins", "abc", "typing")
            ancestry.append(name if is_known else self._locator.definition(one) or name)
        return ancestry

    def _members_of(self, cls: type, definition: Definition, text: Text) -> Members | None:
        listed = documented_attributes(text)
        if not listed:
            return None
        ancestry = self._resolver.ancestry(definition)
        if not Records(self._resolver).is_record(ancestry):
            ancestry = [definition, *self._ancestry(cls)[1:]]
        return self._members.of(ancestry, listed, {name for c in cls.__mro__ for name in vars(c)})

    def _inherited(self, target: Target) -> Iterator[Operator | Skip]:
        """Read the docstring that an override shows, against both of its signatures."""
        for base in target.owner.__mro__[1:] if target.owner else ():
            member = vars(base).get(target.last_name)
            if member is None or not own_doc(function_of(member)):
                continue
            original = self._callable(target._replace(obj=member, owner=base))
            yield original
            signature = self._signature(target)
            definition = self._locator.definition(wrapping_chain(function_of(target.obj))[-1])
            if isinstance(original, Operator) and definition:
                identity, written = definition.identity, definition.written
                yield from override(original, target.name, identity, written, signature)
            return
        yield Skip(target.name, Reason.NO_DOCSTRING)

    def _class(self, target: Target, cls: type) -> Iterator[Operator | Skip]:
        described = self._class_doc(target, cls)
        constructor = self._constructor(target, cls)
        if isinstance(described, Declaration):
            partners = (constructor.doc.text,) if constructor else ()
            yield assemble(_with_partners(described, partners, cls))
        elif constructor is None:
            yield described
        if constructor:
            yield constructor

    def _class_doc(self, target: Target, cls: type) -> Declaration | Skip:
        doc = target.shown or own_doc(cls)
        origin = self._locator.origin(cls, doc or "", target.module)
        if skip := self._foreign(target, cls, origin):
            return skip
        # Dataclasses and named tuples make up a docstring that is only their signature.
        made_up = doc and "\n" not in doc and doc.startswith(f"{cls.__name__}(")
        if not doc or (made_up and not origin.text.anchors[0].exact):
            return Skip(target.name, Reason.NO_DOCSTRING)
        written = origin.definition
        signature = self._class_signature(cls, written)
        members = self._members_of(cls, written, origin.text) if written else None
        provenance = _provenance(origin, native=True)
        calls = tuple(filter(None, map(callable_signature, _call_methods(cls))))
        declaration = _declaration(target, cls, origin, Kind.CLASS, provenance, signature)
        declaration = declaration._replace(calls=calls, members=members)
        return self._attached.adopted(declaration, origin, doc, target.module)

    def _class_signature(self, cls: type, written: Definition | None) -> Signature | None:
        signature = class_signature(cls)
        for part in (cls, inspect.unwrap(cls.__init__)):  # type: ignore[misc]
            if signature and (definition := self._locator.definition(part)):
                signature = self._with_notes(signature, definition)
        if written is None:
            return signature
        signature = self._written_signatures.of_other_record(written) or signature
        return self._followed(signature, written, cls)

    def _constructor(self, target: Target, cls: type) -> Operator | None:
        for name in conventions.CONSTRUCTORS:
            owner = next((base for base in cls.__mro__ if name in vars(base)), object)
            method = vars(owner).get(name)
            if own_doc(function_of(method)) and not is_native(function_of(method)):
                inner = Target(method, f"{target.name}.{name}", target.module, owner)
                found = self._callable(inner)
                return None if isinstance(found, Skip) else found
        return None

    def _instance(self, target: Target) -> Operator | Skip:
        """Read a callable object that shows its class's docstring, which may describe either."""
        described = self._class_doc(target, type(target.obj))
        if isinstance(described, Skip):
            return described
        op, call = assemble(described), callable_signature(target.obj)
        built = op.signature.names if op.signature else frozenset()
        if call is None or call.hidden or op.doc.documented_names & built:
            return op
        return assemble(described._replace(kind=Kind.FUNCTION, signature=call, calls=()))

    def _foreign(self, target: Target, obj: object, origin: Origin) -> Skip | None:
        holder = getattr(obj, "__objclass__", obj)
        if origin.definition and not origin.definition.written.is_local:
            links = [*wrapping_chain(obj)[::-1], obj]
            holder = next(x for x in links if self._locator.definition(x) == origin.definition)
        elif origin.text.anchors[-1].exact:
            return None
        module = getattr(holder, "__module__", None)
        if not isinstance(module, str):
            return None
        if module == getattr(type(holder), "__module__", None) and not _is_member(holder, module):
            return None  # The name of the module only comes from its type.
        owner = foreign_owner(module, target.module)
        return Skip(target.name, Reason.FOREIGN, owner) if owner else None


def _name_at_home(target: Target) -> str | None:
    """Name a compiled method after its own class, if it was copied to one that is no heir."""
    home = getattr(target.obj, "__objclass__", None)
    if not (target.owner and inspect.isclass(home)) or home in target.owner.__mro__:
        return None
    return f"{home.__module__}.{home.__qualname__}.{target.last_name}"


def _is_member(obj: object, module: str) -> bool:
    return any(one is obj for one in getattr(sys.modules.get(module), "__dict__", {}).values())


def _is_named(result: Operator | Skip, target: Target) -> bool:
    return target.name in (result.name, *(result.aliases if isinstance(result, Operator) else ()))


def _declaration(
    target: Target,
    obj: object,
    origin: Origin,
    kind: Kind,
    provenance: Provenance,
    signature: Signature | None,
) -> Declaration:
    identity = _identity(target, obj, origin)
    written = origin.definition.written if origin.definition else None
    return Declaration(
        target.name, identity, kind, provenance, origin.place, origin.text, signature, written
    )


def _provenance(origin: Origin, native: bool) -> Provenance:
    if origin.definition:
        return Provenance.WRITTEN
    return Provenance.COMPILED if native else Provenance.GENERATED


def _texts(origin: Origin, obj: object) -> tuple[Text, ...]:
    doc = own_doc(obj)
    return (Text.at(doc, origin.place, exact=False),) if doc else ()


def _with_partners(
    declaration: Declaration, partners: tuple[Text, ...], cls: type | None
) -> Declaration:
    """Add the other docstrings that answer for a class's parameters."""
    bases = cls.__mro__[1:-1] if cls else ()
    parts = (p for b in bases for p in (b, *map(vars(b).get, conventions.CONSTRUCTORS)))
    docs = filter(None, (own_doc(part) for part in parts if part is not None))
    of_bases = (Text.at(doc, declaration.place, exact=False) for doc in docs)
    relied_on = texts_relied_on((declaration.text, *partners), of_bases, declaration.signature)
    return declaration._replace(partner_texts=partners + relied_on)


def _kind(target: Target) -> Kind:
    if isinstance(target.obj, PROPERTIES):
        return Kind.PROPERTY
    if target.owner is None:
        return Kind.FUNCTION
    return Kind.CONSTRUCTOR if target.last_name in conventions.CONSTRUCTORS else Kind.METHOD


def _shares_class_doc(obj: object) -> bool:
    if inspect.isroutine(obj) or isinstance(obj, PROPERTIES) or not callable(obj):
        return False
    return own_doc(obj) is not None and own_doc(obj) == own_doc(type(obj))


def _call_methods(cls: type) -> Iterator[object]:
    for name in conventions.CALL_METHODS:
        if inspect.isfunction(method := inspect.getattr_static(cls, name, None)):
            yield method


def _identity(target: Target, obj: object, origin: Origin) -> str:
    if origin.definition and not origin.definition.written.is_local:
        literal = origin.definition.written.docstring
        # An alias with a docstring of its own is another operator.
        if getattr(obj, "__name__", None) == origin.definition.written.name or (
            literal and origin.text.value == literal.value
        ):
            return origin.definition.identity
    if target.owner is not None:
        return f"{target.owner.__module__}.{target.owner.__qualname__}.{target.last_name}"
    name = getattr(obj, "__name__", None)
    for module in (getattr(obj, "__module__", None), target.module):
        if isinstance(name, str) and getattr(sys.modules.get(str(module)), name, None) is obj:
            return f"{module}.{name}"
    return target.name
