"""Hold a binding's hand-written signature against the arguments that it binds."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.siblings.kinship import is_called_by_position, own_name
from sphinxext_opdoc.model.operator import Operator, StatedSignature
from sphinxext_opdoc.model.signature import Parameter, Passing, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate, same_value
from sphinxext_opdoc.rules.rule import Fault, Flaw


def stated_signature_faults(op: Operator) -> Iterator[Fault]:
    """Give the first thing that is wrong with each signature, which is corrected as a whole."""
    for stated in op.stated_signatures:
        if fault := min(_faults(op, stated), key=lambda fault: fault.hint, default=None):
            assert isinstance(fault.span, Span)
            place, message = stated.text.place(fault.span), f"the signature {fault.message}"
            yield fault._replace(span=place, message=message)


def _faults(op: Operator, stated: StatedSignature) -> Iterator[Fault]:
    name, ours = stated.line.name, op.name.rpartition(".")[2]
    if name.text not in (ours, own_name(op), *op.registered_aliases):
        yield Fault(name.span, f"is that of {name.text}; write '{ours}'")
    forms = (stated.bound, *stated.others)
    if all(form and not form.unread for form in forms):
        by_position = is_called_by_position(op)
        found = [list(_against(f, stated, by_position=by_position)) for f in forms if f]
        yield from found[0] if all(found) else ()


def _against(bound: Signature, stated: StatedSignature, *, by_position: bool) -> Iterator[Fault]:
    line = stated.line
    shown = line.signature
    pairs = _paired(shown, bound)
    for parameter, span in zip(shown.parameters, line.parameter_spans, strict=True):
        name, real = parameter.name, pairs.get(parameter.name)
        if real is None:
            if not _may_be_gathered(parameter, bound):
                yield Fault(span, f"has '{name}', which is not bound; remove it or bind it", name)
            continue
        by_keyword = parameter.passing is not Passing.POSITIONAL_ONLY and not by_position
        if real.name and real.name != name:
            message = f"has '{name}', but that argument is bound as '{real.name}'; use one name"
            yield Fault(span, message, name)
        elif by_keyword and real.passing is Passing.POSITIONAL_ONLY:
            message = f"lets '{name}' be passed by keyword, but it is bound by position only;"
            hint = not any(p.name for p in bound.parameters) and not parameter.annotation
            yield Fault(span, f"{message} name it with arg(), or put '/' after it", name, hint)
        elif parameter.positional and real.passing is Passing.KEYWORD_ONLY:
            message = f"shows '{name}' as positional, but it is keyword-only; put '*' before it"
            yield Fault(span, message, name)
        if problem := _default_problem(parameter, real, is_overload=stated.is_overload):
            yield Fault(span, problem, name)
    order = [p.name for p in bound.parameters if p.positional and p.name in shown.names]
    listed = [p.name for p in shown.parameters if p.positional and p.name in order]
    if listed != [name for name in order if name in listed]:
        yield Fault(line.span, f"is out of order; it is bound as {', '.join(order)}")
    if not (stated.is_overload or shown.unread or shown.variadics):
        used = {id(real) for real in pairs.values()}
        omitted = [
            p.name for p in bound.parameters if id(p) not in used and p.ordinary and not p.variadic
        ]
        if omitted := [name for name in omitted if not name.startswith("_")]:
            names = ", ".join(repr(name) if name else "a nameless argument" for name in omitted)
            yield Fault(line.span, f"leaves out {names}; complete it", omitted[0], flaw=Flaw.UNTIDY)


def _may_be_gathered(shown: Parameter, bound: Signature) -> bool:
    if shown.passing is Passing.KEYWORD_ONLY:
        return bound.takes(Passing.VAR_KEYWORD)
    return bool(bound.variadics)


def _paired(shown: Signature, bound: Signature) -> dict[str, Parameter]:
    """Pair the parameters by name, and then those that are left by their place."""
    real = [p for p in bound.parameters if not p.variadic]
    by_name = {p.name: p for p in real}
    pairs = {}
    for index, parameter in enumerate(p for p in shown.parameters if not p.variadic):
        if parameter.name in by_name:
            pairs[parameter.name] = by_name[parameter.name]
        elif index < len(real) and real[index].name not in shown.names:
            pairs[parameter.name] = real[index]
    return pairs


def _default_problem(shown: Parameter, real: Parameter, *, is_overload: bool) -> str | None:
    name = shown.name
    if shown.default and real.may_be_given(evaluate(shown.default.text)):
        return None
    if real.default is None:
        problem = f"gives '{name}' a default, but it is bound with none; remove it or bind it"
        return problem if shown.default else None
    if shown.default is None:
        # One of several forms may well need it, and a line with no types may be a mere sketch.
        is_owed = bool(shown.annotation) and not is_overload
        return f"shows '{name}' as required, but it has a default; add it" if is_owed else None
    stated = evaluate(shown.default.text)
    actual = evaluate(real.default.text) if real.default.literal else UNKNOWN
    if stated is UNKNOWN or actual is UNKNOWN or actual is None or same_value(stated, actual):
        return None
    return f"gives '{name}' the default {stated!r}, but it is bound with {actual!r}"
