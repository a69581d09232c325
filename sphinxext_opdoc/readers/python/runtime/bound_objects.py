"""Read the live objects of pybind11 and nanobind, from their source where that is found."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from dataclasses import replace

from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Signature, Status
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.cpp.bindings.binding import Binding
from sphinxext_opdoc.readers.cpp.bindings.operators import operators_of
from sphinxext_opdoc.readers.python.assemble import documented_names
from sphinxext_opdoc.readers.python.runtime.alignment import align, filled_lines
from sphinxext_opdoc.readers.python.runtime.bound_docs import split_overloads
from sphinxext_opdoc.readers.python.runtime.bound_sources import BoundSources
from sphinxext_opdoc.readers.python.runtime.locations import Locator, file_of
from sphinxext_opdoc.readers.python.runtime.targets import Target, function_of, own_doc

_NANOBIND = "nanobind"
_LIBRARIES = ("pybind11_builtins", _NANOBIND)
_ENUM_MARKS = ("__nb_enum__", "__pybind11_native_enum__")
#: What pybind11 adds to an enum's docstring, if no member has a text.
_BARE_MEMBERS = re.compile(r"(?:\A|\n\n)Members:(?:\n\n  \w+)*\Z")


def is_bound_function(obj: object) -> bool:
    function = _unwrapped(obj)
    if not inspect.isbuiltin(function):
        return type(function).__module__ == _NANOBIND and not inspect.isclass(function)
    record = type(function.__self__)  # A capsule before pybind11 3.
    is_capsule = record.__name__ == "PyCapsule"
    return is_capsule or record.__name__.startswith("pybind11_detail_function_record")


def _unwrapped(obj: object) -> object:
    function = function_of(obj)
    is_method = type(function).__name__ in ("instancemethod", "nb_bound_method")
    return getattr(function, "__func__", function) if is_method else function


def _is_bound_class(cls: type) -> bool:
    has_metaclass = any(meta.__module__ in _LIBRARIES for meta in inspect.getmro(type(cls)))
    return has_metaclass or any(mark in vars(cls) for mark in _ENUM_MARKS)


class BoundObjects:
    def __init__(self, locator: Locator, sources: BoundSources) -> None:
        self._locator = locator
        self._sources = sources

    def module_of(self, target: Target) -> str | None:
        obj = target.obj
        if not (_is_bound_class(obj) if inspect.isclass(obj) else is_bound_function(obj)):
            return None
        if isinstance(obj, (type, property)):  # Python can derive these, or give them their text.
            origin = self._locator.origin(obj, own_doc(obj) or "", target.module)
            if origin.definition or any(anchor.exact for anchor in origin.text.anchors):
                return None
        module = getattr(_holder(target) or _unwrapped(obj), "__module__", None)
        return module if isinstance(module, str) else target.module

    def read(self, target: Target, module: str) -> list[Operator | Skip]:
        place = Place(str(file_of(module) or file_of(target.module) or module))
        overloads = list(_overloads(target, module, place))
        if constructor := _constructor(target, module):
            overloads += _overloads(constructor, module, place)
        found: list[Operator | Skip] = []
        built, superseded = [], set()
        for live in overloads:
            source = self._sources.source_of(live)
            built.append(_placed(live, source) if source else live)
            if source and not _says_more(live, source) and (op := self._sources.operator(source)):
                found.append(op)
                superseded.add(built[-1].place)
        for one in operators_of(built):
            if isinstance(one, Skip):
                found += [one] if one.reason is Reason.UNREAD_SIGNATURE else []
            elif one.place not in superseded:
                found.append(_as_built(one))
        return list(dict.fromkeys(found)) or [Skip(target.name, Reason.NO_DOCSTRING)]

    def signatures(self, target: Target, module: str) -> tuple[Signature, ...]:
        """Give those of all overloads, with or without a text."""
        called = _constructor(target, module) or target
        forms = [one.signature for one in _overloads(called, module, Place(module))]
        return tuple(_named_by_place(form) for form in forms if form) if all(forms) else ()


def _constructor(target: Target, module: str) -> Target | None:
    if inspect.isclass(cls := target.obj) and is_bound_function(init := vars(cls).get("__init__")):
        return Target(init, f"{target.name}.__init__", module, cls)
    return None


def _named_by_place(signature: Signature) -> Signature:
    parameters = (
        p if p.name else p._replace(name=f"arg{index}", status=Status.STOCK)
        for index, p in enumerate(signature.parameters)
    )
    return signature._replace(parameters=tuple(parameters))


def _holder(target: Target) -> type | None:
    """Give the class that binds a member, which may be a base of the one that shows it."""
    if target.owner is None or inspect.isclass(target.obj):
        return None
    holder = next((c for c in target.owner.__mro__ if target.last_name in vars(c)), target.owner)
    return holder if isinstance(target.obj, property) or _is_bound_class(holder) else None


def _overloads(target: Target, module: str, place: Place) -> Iterator[Binding]:
    obj, function, holder = target.obj, _unwrapped(target.obj), _holder(target)
    if inspect.isclass(obj):
        name = f"{module}.{obj.__qualname__}"
        doc = _BARE_MEMBERS.sub("", own_doc(obj) or target.shown or "")
        yield Binding(name, name, Kind.CLASS, place, frozenset(), (), doc=_text(doc, place))
        return
    own = getattr(function, "__name__", "")
    name = ".".join([module, *([holder.__qualname__] if holder else []), own or target.last_name])
    if isinstance(obj, property):
        kind, doc = Kind.PROPERTY, own_doc(obj) or own_doc(function) or ""
    else:
        kind = Kind.CONSTRUCTOR if own == "__init__" else Kind.METHOD if holder else Kind.FUNCTION
        doc = own_doc(function) or ""
    may_be_renamed = type(function).__module__ == _NANOBIND
    overloads = split_overloads(doc, None if may_be_renamed else own)
    for signature, text in overloads:
        if target.shown and len(overloads) == 1:
            text = target.shown
        signature = None if kind is Kind.PROPERTY else signature
        yield Binding(name, name, kind, place, frozenset(), (), signature, True, _text(text, place))


def _text(value: str, place: Place) -> Text | None:
    return Text.at(value, place, exact=False) if value.strip() else None


def _says_more(live: Binding, source: Binding) -> bool:
    """Whether the source's text is out of sight, or code has since added the parameters to it."""
    if live.doc is None or source.doc is None:
        return live.doc is not None
    if documented_names(source.doc) or not documented_names(live.doc):
        return False
    return set(filled_lines(source.doc.value)) <= set(filled_lines(live.doc.value))


def _placed(live: Binding, source: Binding) -> Binding:
    """Keep the live text, with the place and the ignore comments of its binding."""
    doc = align(live.doc.value, source.doc, source.place) if live.doc else None
    return replace(live, place=source.place, ignored_rules=source.ignored_rules, doc=doc)


def _as_built(op: Operator) -> Operator:
    """Let a hand-written signature hide an option: only a comment could tell that it is retired."""
    stated = []
    for one in op.stated_signatures:
        if bound := one.bound:
            hidden = {p.name for p in bound.parameters if p.default} - one.line.signature.names
            one = one._replace(
                bound=bound.marking(hidden - op.doc.documented_names, Status.DEPRECATED)
            )
        stated.append(one)
    return replace(op, provenance=Provenance.BUILT, stated_signatures=tuple(stated))
