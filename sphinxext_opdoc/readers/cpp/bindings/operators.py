"""Make operators of bindings, each with its overloads and its class in view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator, StatedSignature
from sphinxext_opdoc.model.signature import Form, Parameter, Passing, Signature, Status
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.bindings.binding import Binding
from sphinxext_opdoc.readers.cpp.bindings.stated import read_stated, split_doc

_MOST_OVERLOADS = 50


def operators_of(bindings: Sequence[Binding]) -> Iterator[Operator | Skip]:
    by_name: dict[tuple[str, str], list[Operator]] = defaultdict(list)
    by_text: dict[object, list[Operator]] = defaultdict(list)
    made = []
    for binding in bindings:
        op, is_whole = _operator(binding)
        by_name[op.name, op.place.path].append(op)
        by_text[op.doc.text].append(op)
        made.append(op)
        skip = partial(Skip, path=op.place.path)
        if binding.unread_doc:
            # A skip under the name of a checked operator would not be counted.
            yield skip(f"the docstring of {op.name}", Reason.UNREAD_DOCSTRING, binding.unread_doc)
        elif not _says_something(op):
            yield skip(op.name, Reason.NO_DOCSTRING)
        if not is_whole:
            yield skip(f"the signature of {op.name}", Reason.UNREAD_SIGNATURE)
    for op in filter(_says_something, made):
        path = op.place.path
        if op.kind is Kind.CLASS:
            yield _with_constructors(op, by_name[f"{op.name}.__init__", path][:_MOST_OVERLOADS])
            continue
        if op.kind is Kind.CONSTRUCTOR:
            op = _with_partners(op, by_name[op.name.rpartition(".")[0], path][:1])
        overloads = by_name[op.name, path][:_MOST_OVERLOADS]
        silent = [one for one in overloads if not one.doc.text.value.strip()]
        sharers = by_text[op.doc.text][:_MOST_OVERLOADS]
        # The overloads of a compiled object all have one place.
        own = op.place, op.signatures
        yield _speaking_for(op, [o for o in (*silent, *sharers) if (o.place, o.signatures) != own])


def _says_something(op: Operator) -> bool:
    return bool(op.doc.text.value.strip() or op.stated_signatures)


def _operator(binding: Binding) -> tuple[Operator, bool]:
    """Give the operator, and whether all of its hand-written signatures could be read."""
    text = binding.doc or Text.at("", binding.place)
    read = [read_stated(one) for one in binding.stated]
    if binding.kind is not Kind.PROPERTY:
        names = binding.name.split(".")[-2 if binding.kind is Kind.CONSTRUCTOR else -1 :]
        text, in_doc = split_doc(text, names)
        read += in_doc
    stated = tuple(filter(None, read))
    doc = parse_docstring(text)
    op = Operator(
        binding.name,
        binding.identity,
        binding.kind,
        Provenance.BOUND,
        binding.place,
        doc,
        _signatures(binding, stated, doc),
        registered_aliases=binding.aliases,
        ignored_rules=binding.ignored_rules,
        stated_signatures=tuple(one._replace(bound=_bound(binding, one)) for one in stated),
    )
    return op, all(read)


def _bound(binding: Binding, stated: StatedSignature) -> Signature | None:
    """Give the bound parameters, trusting a line on ``*args`` where C++'s were not seen."""
    bound, shown = binding.signature, stated.line.signature
    if bound is None or binding.is_closed or not shown.variadics:
        return bound
    plain = [p for p in bound.parameters if p.name not in {v.name for v in shown.variadics}]
    return bound._replace(parameters=(*plain, *shown.variadics))


def _signatures(
    binding: Binding, stated: Sequence[StatedSignature], doc: Docstring
) -> tuple[Signature, ...]:
    """Give what the entries are held against."""
    whole = next((one for one in stated if not one.is_overload), None)
    bound = _bound(binding, whole) if whole else binding.signature
    forms = [one.line.signature for one in stated]
    if bound is None or (forms and bound.variadics and not any(p.name for p in _plain(bound))):
        # Only the lines tell what it takes.
        return tuple(form._replace(receivers=frozenset({"self"})) for form in forms)
    if whole:
        bound = _as_shown(bound, whole.line.signature, doc)
    bound = bound.also_taking({name for f in forms if bound.variadics for name in f.names})
    bound = bound.also_taking({n for s in stated if s.is_overload for n in s.line.signature.names})
    return (_named_by_entries(bound, doc),)


def _plain(signature: Signature) -> list[Parameter]:
    return [parameter for parameter in signature.parameters if not parameter.variadic]


def _as_shown(bound: Signature, shown: Signature, doc: Docstring) -> Signature:
    """Add what only the line tells: types, and the names of nameless parameters.

    Where the line and the entries agree on a name that is not bound, the mistake is the line's.
    """
    by_name = {p.name: p for p in shown.parameters}
    parameters = []
    for index, real in enumerate(bound.parameters):
        twin = by_name.get(real.name)
        in_place = shown.parameters[index] if index < len(shown.parameters) else None
        if twin is None and in_place and in_place.name not in bound.names:
            is_kept = real.name in doc.documented_names or in_place.variadic != real.variadic
            twin = None if is_kept else in_place
        if twin is None:
            parameters.append(real)
            continue
        default = real.default
        if default and not default.literal and twin.default:
            default = twin.default
        parameters.append(
            real._replace(
                name=twin.name, annotation=twin.annotation or real.annotation, default=default
            )
        )
    named = bound._replace(parameters=tuple(parameters), returns=shown.returns)
    # A parameter that the line and the entries both leave out, or both make up, is one mistake too.
    hidden = named.names - shown.names - doc.documented_names
    others = (shown.names | bound.names) - named.names - {""}
    return named.marking(hidden, Status.STOCK).also_taking(others)


def _named_by_entries(bound: Signature, doc: Docstring) -> Signature:
    """Let the entries call nameless parameters what they like."""
    nameless = [index for index, p in enumerate(bound.parameters) if not p.name]
    if not nameless:
        return bound
    known = bound.names | bound.other_names
    spare = [n.text for e in doc.parameter_entries for n in e.names if n.text not in known]
    fits = len(spare) == len(nameless) or (len(spare) > len(nameless) < len(bound.parameters))
    parameters = list(bound.parameters)
    for count, index in enumerate(nameless):
        name, status = (spare[count], Status.ORDINARY) if fits else (f"arg{index}", Status.STOCK)
        parameters[index] = parameters[index]._replace(name=name, status=status)
    unread = bound.unread or (Reason.UNKNOWN_SIGNATURE if spare and not fits else None)
    return bound._replace(parameters=tuple(parameters), unread=unread)


def _speaking_for(op: Operator, others: list[Operator]) -> Operator:
    """Let a docstring speak for the overloads that have none, and for all that share its text."""
    silent = [one.signature for one in others]
    if not silent or len(op.signatures) != 1:
        return op
    own = op.signatures[0]
    forms = [form for form in silent if form]
    stated = op.stated_signatures
    if not any(one.stated_signatures for one in others):
        stated = tuple(one._replace(is_overload=True, others=tuple(silent)) for one in stated)
    parameters = (
        p._replace(default_known=False)
        if p.required and any(p.name not in _required(form) for form in forms)
        else p
        for p in own.parameters
    )
    presets = [(p.name, p.default) for form in forms for p in form.parameters if p.default]
    own = own._replace(parameters=tuple(parameters)).with_presets(presets)
    own = own.also_taking({name for form in forms for name in form.names})
    if len(forms) < len(silent) or any(_takes_any(form) for form in forms):
        own = own._replace(unread=own.unread or Reason.UNKNOWN_SIGNATURE)
    return replace(op, signatures=(own,), stated_signatures=stated)


def _required(signature: Signature) -> set[str]:
    return {p.name for p in signature.parameters if p.required}


def _takes_any(signature: Signature) -> bool:
    """Whether an entry of any name may be meant for one of its parameters."""
    return any(
        p.variadic or (p.passing is Passing.POSITIONAL_ONLY and not p.ordinary)
        for p in signature.parameters
    )


def _with_constructors(cls: Operator, constructors: list[Operator]) -> Operator:
    forms = [one.signature for one in constructors]
    cls = _with_partners(cls, constructors)
    if not (forms and all(forms)):
        return cls
    known = [form for form in forms if form]
    if any(map(_takes_any, known)):
        known = [form._replace(unread=Reason.UNKNOWN_SIGNATURE) for form in known]
    if cls.stated_signatures:
        # The entries are held against the lines, and the lines against these.
        stated = (
            one._replace(bound=known[0], others=tuple(known[1:])) for one in cls.stated_signatures
        )
        return replace(cls, stated_signatures=tuple(stated))
    if len(known) > 1:
        known = [form._replace(form=Form.OVERLOAD) for form in known]
    return replace(cls, signatures=tuple(known))


def _with_partners(op: Operator, partners: list[Operator]) -> Operator:
    names = frozenset[str]().union(*(one.doc.documented_names for one in partners))
    texts = tuple(one.doc.text for one in partners if one.doc.text.value)
    return replace(op, documented_elsewhere=names, partner_texts=texts)
