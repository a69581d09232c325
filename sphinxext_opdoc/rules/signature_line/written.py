"""Hold the signatures that a page writes by hand against the real object."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sphinxext_opdoc.analysis.parameters.pairing import similarity
from sphinxext_opdoc.analysis.siblings.kinship import is_called_by_position
from sphinxext_opdoc.model.description import Description, WrittenForm
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Parameter, Passing, Signature, Status, merged
from sphinxext_opdoc.model.values import (
    SENTINEL_STRINGS,
    UNKNOWN,
    evaluate,
    same_value,
    stands_for_nothing,
)
from sphinxext_opdoc.rules.rule import Fault, Flaw


def written_signature_faults(op: Operator, description: Description) -> Iterator[Fault]:
    """Give the first thing that is wrong with each form, which is corrected as a whole."""
    forms = description.forms
    if absence := description.absence:
        advice = f"did you mean '{absence.nearest}'?" if absence.nearest else "correct or remove it"
        yield Fault(op.place, f"the page describes it, but there is no {absence.name}; {advice}")
    elif forms and op.kind is Kind.PROPERTY:
        yield Fault(op.place, "the page shows a call, but it is a property; use py:property")
    elif real := op.signature:
        by_position = is_called_by_position(op)
        against = partial(_Comparison, description=description, by_position=by_position)
        faults = []
        for form in forms:
            outcomes = (list(against(one).faults(form)) for one in _meant_by(form, op.signatures))
            mildest = min(
                outcomes, key=lambda found: sorted(not fault.hint for fault in found)[::-1]
            )
            faults += sorted(mildest, key=lambda fault: fault.hint)[:1]
        warnings = [fault for fault in faults if not fault.hint]
        yield from warnings or list(against(real).omission()) or faults


def _meant_by(form: WrittenForm, overloads: tuple[Signature, ...]) -> list[Signature]:
    """Give the overloads that have all of a form's names, or else any that it may stand for."""
    # One form may show several, with what only some of them take as optional.
    shared = frozenset.intersection(*(one.names for one in overloads))
    each = [one.marking(one.names - shared, Status.IN_SOME_FORMS) for one in overloads]
    fitting = [one for one in each if one.names >= form.line.signature.names]
    return fitting or [merged(overloads), *each]


class _Comparison:
    def __init__(self, real: Signature, description: Description, *, by_position: bool) -> None:
        self._real = real
        self._forms = description.forms
        self._is_partial = description.is_partial
        self._is_deprecated = description.is_deprecated
        self._is_only_form = len(self._forms) == 1 and not description.is_partial
        self._by_position = by_position
        self._by_name = {p.name: p for p in real.parameters if not p.variadic}
        self._positional = [p for p in real.parameters if p.positional]
        self._shown = {name for form in self._forms for name in form.line.signature.names}

    def faults(self, form: WrittenForm) -> Iterator[Fault]:
        written, pairs = form.line.signature, self._pairs(form)
        unshown = [p.name for p in self._unshown()]
        for parameter, span in zip(written.parameters, form.line.parameter_spans, strict=True):
            name, place = parameter.name, form.text.place(span)
            if real := pairs.get(name):
                for message, hint in self._details(parameter, real):
                    yield Fault(place, f"the written signature {message}", name, hint)
            elif not self._is_accepted(parameter, written):
                meant = max(unshown, key=lambda other: similarity(name, other), default=None)
                advice = f"did you mean '{meant}'?" if meant else "remove it"
                message = f"the written signature has '{name}', which is no parameter; {advice}"
                yield Fault(place, message, name)
        ours = [pairs[p.name] for p in written.parameters if p.positional and p.name in pairs]
        order = [p for p in self._positional if p in ours]
        if [p for p in ours if p in order] != order:
            message = f"the written signature is out of order; it is {_listed(order)}"
            yield Fault(form.text.place(form.line.span), message, flaw=Flaw.UNTIDY)

    def omission(self) -> Iterator[Fault]:
        """Report what no form shows."""
        written = [form.line.signature for form in self._forms]
        if self._is_partial or not written or any(one.unread for one in written):
            return
        omitted = self._unshown()
        if any(one.takes(Passing.VAR_KEYWORD) for one in written):
            omitted = [p for p in omitted if p.passing is Passing.POSITIONAL_ONLY]
        if any(one.takes(Passing.VAR_POSITIONAL) for one in written):
            omitted = [p for p in omitted if not p.positional]
        if omitted:
            form = max(self._forms, key=lambda form: len(form.line.signature.parameters))
            message = f"the written signature leaves out {_listed(omitted)}; complete it"
            # Nobody should start to use the options of what is on its way out.
            hint = self._is_deprecated and not any(p.required for p in omitted)
            place = form.text.place(form.line.span)
            yield Fault(place, message, omitted[0].name, hint, flaw=Flaw.UNTIDY)

    def _unshown(self) -> list[Parameter]:
        paired = {real.name for form in self._forms for real in self._pairs(form).values()}
        paired.update(name for form in self._forms for name in form.line.signature.receivers)
        owed = (p for p in self._by_name.values() if p.ordinary and not p.name.startswith("_"))
        return [p for p in owed if p.name not in paired]

    def _pairs(self, form: WrittenForm) -> dict[str, Parameter]:
        """Pair the parameters by name, or by place where a name only stands for a position."""
        written = form.line.signature
        pairs = {name: self._by_name[name] for name in written.names if name in self._by_name}
        ours = (p for p in written.parameters if p.positional)
        for index, (parameter, real) in enumerate(zip(ours, self._positional, strict=False)):
            if parameter.name in pairs or real.name in written.names:
                continue
            is_nameless = Passing.POSITIONAL_ONLY in (parameter.passing, real.passing)
            # Each of several forms may name an argument after what it is there.
            varies = not self._is_only_form and (index == 0 or real.name not in self._shown)
            varies = varies and any(
                parameter.name not in f.line.signature.names for f in self._forms
            )
            if is_nameless or self._by_position or (varies and parameter.required):
                pairs[parameter.name] = real
        return pairs

    def _is_accepted(self, parameter: Parameter, written: Signature) -> bool:
        real = self._real
        if real.unread or parameter.name in real.other_names or parameter.name in real.names:
            return True
        if parameter.variadic:  # It may abbreviate the parameters that are not spelled out.
            return bool(real.variadics or real.names - written.names)
        if parameter.positional and real.takes(Passing.VAR_POSITIONAL):
            return True
        return real.takes(Passing.VAR_KEYWORD) and real.gathered is None

    def _details(self, written: Parameter, real: Parameter) -> Iterator[tuple[str, bool]]:
        """Give each message, and whether it is only a hint."""
        name = written.name
        if written.default and real.required and real.ordinary:
            yield f"shows '{name}' as optional, but it is required; correct it", False
        elif written.default and real.default and real.default.literal:
            stated, actual = evaluate(written.default.text), evaluate(real.default.text)
            if UNKNOWN not in (stated, actual) and not same_value(stated, actual):
                # Behind None or a sentinel, the page may state the outcome.
                is_sentinel = actual is None or (
                    isinstance(actual, str)
                    and (actual in SENTINEL_STRINGS or stands_for_nothing(actual, stated))
                )
                yield f"gives '{name}' the default {stated!r}, but it is {actual!r}", is_sentinel
        elif real.default and not written.default and self._is_only_form:
            yield f"shows '{name}' as required, but it has a default; add it", True
        if written.positional and real.passing is Passing.KEYWORD_ONLY:
            yield f"shows '{name}' as positional, but it is keyword-only; put '*' before it", False


def _listed(parameters: list[Parameter]) -> str:
    return ", ".join(repr(parameter.name) for parameter in parameters)
