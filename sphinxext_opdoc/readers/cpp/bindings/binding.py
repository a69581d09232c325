"""Read one call that binds something: its name, its parameters and its texts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.signature import Parameter, Passing, Signature, Status
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.cpp.bindings import parameters
from sphinxext_opdoc.readers.cpp.bindings.code import Run
from sphinxext_opdoc.readers.cpp.bindings.scan import Maker, Site
from sphinxext_opdoc.readers.cpp.bindings.scopes import Links, Scope
from sphinxext_opdoc.readers.cpp.bindings.texts import Texts
from sphinxext_opdoc.readers.cpp.comments import ignored_around
from sphinxext_opdoc.readers.cpp.macros import MalformedError
from sphinxext_opdoc.readers.cpp.tokens import spelling

#: The annotations that bear on neither the parameters nor the text.
_POLICIES = frozenset(
    """return_value_policy rv_policy keep_alive call_guard call_policy is_operator is_method
    is_final is_flag is_arithmetic is_implicit is_generic is_weak_referenceable is_setter prepend
    sibling scope name arithmetic dynamic_attr buffer_protocol module_local multiple_inheritance
    metaclass custom_type_setup type_slots type_slots_callback supplement intrusive_ptr lock_self
    for_setter never_destruct release_gil_before_calling_cpp_dtor""".split()  # noqa: SIM905
)
_KINDS = {
    Maker.CLASS: Kind.CLASS,
    Maker.FIELD: Kind.PROPERTY,
    Maker.GETTER_AND_SETTER: Kind.PROPERTY,
}
_RETIRED = re.compile(r"deprecat|legacy|obsolete|backwards?\b|\bcompat", re.IGNORECASE)
LONGEST_LABEL = 60
_MOST_ARGUMENTS = 500


@dataclass(eq=False)
class Binding:
    """One overload of one name."""

    #: With as many modules as the files read show.
    name: str
    #: Rests on the binding's own file, so that it is the same whichever files are read.
    identity: str
    kind: Kind
    place: Place
    ignored_rules: frozenset[Ignored]
    #: The other names that a conditional chooses among.
    aliases: tuple[str, ...]
    #: A parameter that is bound without a name has an empty one.
    signature: Signature | None = None
    #: All of its C++ parameters were seen, so it has no unseen ``*args``.
    is_closed: bool = False
    doc: Text | None = None
    #: The expression that seems to be its docstring, if that could not be read.
    unread_doc: str = ""
    #: What ``nb::sig`` says.
    stated: list[Text] = field(default_factory=list)


class BindingReader:
    def __init__(self, links: Links, texts: Texts) -> None:
        self._links = links
        self._texts = texts

    def read(self, site: Site, functions: Mapping[str, list[int]]) -> Binding | Skip:
        code, arguments = site.code, site.arguments
        if len(arguments) > _MOST_ARGUMENTS:
            raise MalformedError(f"it is bound with over {_MOST_ARGUMENTS} arguments")
        lineage = self._links.lineage(site.scope)
        path = [scope.name for scope in lineage]
        own = [*site.namespaces, *(s.name for s in lineage if s.file is code.file)]
        in_class = _is_class(lineage[-1]) if lineage else False
        kind = _KINDS.get(site.maker, Kind.METHOD if in_class else Kind.FUNCTION)
        makes_instance = parameters.is_constructor(code, arguments[0])
        *aliases, name = ["__new__", "__init__"] if makes_instance else self._names(site) or [""]
        if kind is Kind.CLASS:
            path, own, name = path[:-1], own[:-1], path[-1]
        if not name.isidentifier():
            label = spelling(code[arguments[0]][:LONGEST_LABEL])[:LONGEST_LABEL]
            is_operator = code.words[parameters.callee(code, arguments[0])] in ("self", "pickle")
            reason = Reason.NO_DOCSTRING if is_operator else Reason.UNREAD_NAME
            return Skip(".".join([*path, label]), reason)
        if name == "__init__":
            kind = Kind.CONSTRUCTOR
        if kind not in (Kind.CLASS, Kind.FUNCTION) and not in_class:
            path.append("<class>")
        if kind not in (Kind.CLASS, Kind.FUNCTION) and own[-1:] != path[-1:]:
            own.append(path[-1])
        start, end = code.written(site.head).start, code.written(code.partner[site.opening]).end
        binding = Binding(
            ".".join([*path, name]),
            ".".join([*own, name]),
            kind,
            code.file.place(code.written(site.named).start),
            ignored_around(code.file, start, end),
            tuple(aliases),
        )
        leading = 1 if makes_instance or kind is Kind.CLASS else 2
        leading += site.maker is Maker.GETTER_AND_SETTER
        annotations, complete = self._take_extras(site, arguments[leading:], binding)
        if kind not in (Kind.CLASS, Kind.PROPERTY) and len(arguments) >= leading:
            has_self = kind is not Kind.FUNCTION and site.maker is Maker.FUNCTION
            called = arguments[leading - 1]
            taken = parameters.cpp_parameters(code, called, functions, has_self=has_self)
            if not (has_self or lineage or _is_module(site.scope) or annotations):
                taken = None  # Its first parameter may be the instance.
            _set_signature(binding, annotations, taken, complete=complete)
        return binding

    def _names(self, site: Site) -> list[str]:
        tokens = site.code.expanded(site.arguments[0])
        is_call = tokens and tokens[0].kind == "name" and tokens[-1].text == ")"
        return [] if is_call else [text.value for text in self._texts.alternatives(tokens)]

    def _take_extras(
        self, site: Site, extras: list[Run], binding: Binding
    ) -> tuple[list[Parameter], bool]:
        """Give the annotated parameters, and whether no more can hide in what was not read."""
        code = site.code
        annotations: list[Parameter] = []
        unread = []
        by_keyword = retired = False
        for run in extras:
            head = parameters.callee(code, run)
            word = code.words[head]
            if parameter := parameters.annotated(code, run):
                passing = Passing.KEYWORD_ONLY if by_keyword else parameter.passing
                above, beside = code.comments_around(run)
                retired = bool(_RETIRED.search(above)) or (retired and not above.strip())
                if parameter.default and (retired or _RETIRED.search(beside)):
                    parameter = parameter._replace(status=Status.DEPRECATED)
                annotations += [parameter._replace(passing=passing)] * (parameter.name != "self")
            elif word in ("kw_only", "kwonly"):
                by_keyword = True
            elif word == "pos_only":
                annotations = [p._replace(passing=Passing.POSITIONAL_ONLY) for p in annotations]
            elif not _POLICIES.isdisjoint(code.words[run.start : head + 1]):
                continue
            elif "sig" in code.words[head : head + 5] and binding.kind in _KINDS.values():
                pass  # It shows a class's bases, or a getter.
            elif (text := self._texts.of(code.expanded(run))) is None:
                unread.append(spelling(code[run][:LONGEST_LABEL])[:LONGEST_LABEL])
            elif word == "sig":
                binding.stated.append(text)
            else:
                binding.doc = text  # As in both libraries, the last one counts.
        if unread and binding.doc is None:
            binding.unread_doc = unread.pop()
        return annotations, not unread


def _set_signature(
    binding: Binding,
    annotations: list[Parameter],
    taken: list[Parameter] | None,
    *,
    complete: bool,
) -> None:
    if annotations or (taken is not None and complete):
        unread = None if complete else Reason.UNREAD_REGISTRATION
        found = tuple(parameters.combined(annotations, taken))
        binding.signature = Signature(found, receivers=frozenset({"self"}), unread=unread)
        binding.is_closed = taken is not None


def _is_class(scope: Scope) -> bool:
    return scope.name[:1].isupper() if scope.is_class is None else scope.is_class


def _is_module(scope: Scope | None) -> bool:
    return scope is not None and scope.is_class is False
