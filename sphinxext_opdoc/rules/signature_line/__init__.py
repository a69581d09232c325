"""The rule on signatures that are written out in a docstring."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.claims.remarks import LabelledSignature, labelled_signature
from sphinxext_opdoc.analysis.parameters.pairing import similarity
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import own_name, related
from sphinxext_opdoc.model.docstring import SignatureLine
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Passing, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate, same_value
from sphinxext_opdoc.rules.each_form import each_form_trusting_stubs
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit, matching_witnesses
from sphinxext_opdoc.rules.signature_line.bound import stated_signature_faults
from sphinxext_opdoc.rules.signature_line.written import written_signature_faults


@each_form_trusting_stubs
def signature_line(op: Operator, project: Project) -> Iterator[Fault]:
    '''A ``name(args)`` or ``Signature:`` line disagrees with the operator, or is a sibling's.

    Sphinx renders such a line in place of the real signature. Signatures that are written by hand
    in a binding or a page are checked too.

    Bad::

        def blend(start, stop, weight):
            """blend(start, stop, ratio)

            Interpolate between two tensors.
            """

    Good::

        def blend(start, stop, weight):
            """blend(start, stop, weight)

            Interpolate between two tensors.
            """
    '''
    if op.description:
        yield from written_signature_faults(op, op.description)
    yield from stated_signature_faults(op)
    lines, labelled = op.doc.signature_lines, labelled_signature(op.doc)
    if op.attachment and (garbled := _garbled(op, lines[0].span if lines else op.doc.summary)):
        yield garbled
        return
    if not (lines or labelled):
        return
    names = {own_name(op), *op.identity.split(".")[-2:], "__init__", *op.registered_aliases}
    if own_name(op).startswith("__"):
        return  # "x.__add__(y) <==> x + y" shows an operator, with names of its own.
    for line in lines:
        if line.name.text not in names:
            yield from _siblings_line(op, line, project.derived(Index))
        elif len(lines) == 1 and op.signature and op.signature.declared:
            faults = _disagreement(op, op.signature, line)
            # "D.get(k[, d])" is a builtin's line, whose names only stand for positions.
            receiver = op.doc[Span(line.span.start, line.name.span.start)]
            is_borrowed = len(receiver) == 2 and receiver.isupper()
            yield from (fault._replace(hint=fault.hint or is_borrowed) for fault in faults)
    if labelled:
        yield from _labelled_line(op, labelled, project)


def _garbled(op: Operator, line: Span) -> Fault | None:
    """Of a compiled object, the line may be all that readers see of the signature."""
    text = op.doc[line]
    for opening, closing in ("()", "[]") if text.startswith(f"{own_name(op)}(") else ():
        if text.count(opening) != text.count(closing):
            message = f"in the signature line, '{opening}' and '{closing}' do not pair; correct it"
            return Fault(line, message, flaw=Flaw.UNTIDY)
    return None


def _siblings_line(op: Operator, line: SignatureLine, index: Index) -> Iterator[Fault]:
    name, ours = line.name.text, own_name(op)
    other = index.defined.get(name)
    if name.replace("_", "").lower() == ours.replace("_", "").lower():
        return
    if other and related(op, other):
        return
    if name in op.behaviour.mentioned:
        return
    # A formula may open a docstring too, so the other name must be a near one, or be taken.
    if witnesses := matching_witnesses(_WITNESSES, op, name, other):
        cited = (Related(other.place, f"the definition of {name}"),) if other else ()
        message = f"the signature line is that of {name}; write '{ours}'"
        source = (name,) if other else ()
        yield Fault(line.name.span, message, related=cited, witnesses=witnesses, written_for=source)


def name_is_near(op: Operator, name: str, other: Operator | None) -> bool:
    ours = own_name(op)
    return len(name) > 3 and name not in ours and ours not in name and similarity(name, ours) >= 0.8


def name_is_taken(op: Operator, name: str, other: Operator | None) -> bool:
    return other is not None and not op.doc.summary.empty


_WITNESSES = (name_is_near, name_is_taken)


def _hidden(name: str) -> Habit:
    def could_show(op: Operator) -> bool:
        # An heir only repeats the line of its base's constructor.
        is_heir = op.kind is Kind.CLASS and op.is_written and "__init__" not in op.behaviour.defines
        return bool(op.doc.signature_lines) and name in op.parameter_names and not is_heir

    return Habit(f"signature lines without '{name}'", could_show, is_chosen=True)


def _disagreement(op: Operator, real: Signature, line: SignatureLine) -> Iterator[Fault]:
    """Give the first thing that is wrong with a line, which is corrected as a whole."""
    written = line.signature
    documented = op.doc.documented_names
    listed = [
        p.name for p in real.parameters if p.ordinary and not p.variadic and p.name[:1] != "_"
    ]
    if real.takes(Passing.VAR_KEYWORD):
        # Without code to ask, the entries are trusted.
        taken = real.names | op.behaviour.keys if op.is_written else documented
        entries = [e for e in op.doc.parameter_entries if all(n.text in taken for n in e.names)]
        listed += [
            n.text for e in entries for n in e.names if not n.stars and n.text not in real.names
        ]
        if op.behaviour.keys & written.names:  # A line that shows some of the keys owes the rest.
            listed += sorted(key for key in op.behaviour.keys - {*listed} if key[:1].islower())
    is_open = written.unread or any(p.variadic for p in written.parameters)
    omitted = [] if is_open else [name for name in listed if name not in written.names]
    if written.receivers and not real.other_names:
        omitted = [name for name in omitted if name != listed[0]]  # Written for a method.
    for parameter, span in zip(written.parameters, line.parameter_spans, strict=True):
        name = parameter.name
        if name in real.names or name in real.other_names or parameter.variadic or real.unread:
            continue
        if real.takes(Passing.VAR_POSITIONAL) or real.takes(Passing.POSITIONAL_ONLY):
            return
        in_code = not op.is_written or name in op.behaviour.mentioned
        passes_on = op.behaviour.spreads_keys_to or (
            op.behaviour.hands_keys_to and not op.behaviour.keys
        )
        if real.takes(Passing.VAR_KEYWORD) and (name in documented or in_code or passes_on):
            continue
        meant = max(omitted, key=lambda other: similarity(name, other), default=None)
        advice = f"did you mean '{meant}'?" if meant else "remove it"
        message = f"the signature line has '{name}', which is no parameter; {advice}"
        yield Fault(span, message, name, hint=len(name) > 1 and name == (meant or "").title())
        return
    retired = {
        name.text
        for entry in (op.doc.parameter_entries if omitted else ())
        for name in entry.names
        if has_cue(op.doc, entry, Cue.DEPRECATED)
    }
    omitted = [name for name in omitted if name not in retired]
    message = f"the signature line leaves out {', '.join(map(repr, omitted))}; complete it"
    options = {p.name for p in real.parameters if p.default} - documented
    habits = {name: (_hidden(name),) if name in options else () for name in omitted}
    # Empty brackets hide the constructor of a class that users are only handed.
    hint = op.kind is Kind.CLASS and not (written.parameters or op.doc.parameter_entries)
    faults = [
        Fault(line.span, message, n, hint, flaw=Flaw.UNTIDY, habits=habits[n]) for n in omitted
    ]
    faults += _other_details(op, real, line) if options.issuperset(omitted) else ()
    # The first that is no house style stands for the line.
    yield from (f._replace(duplicate_key=(op.place, line.span)) if omitted else f for f in faults)


def _other_details(op: Operator, real: Signature, line: SignatureLine) -> Iterator[Fault]:
    written = line.signature
    order = [p.name for p in real.parameters if p.positional and p.name in written.names]
    if [p.name for p in written.parameters if p.name in order] != order:
        message = f"the signature line is out of order; it is {', '.join(order)}"
        yield Fault(line.span, message, flaw=Flaw.UNTIDY)
        return
    defaults = {p.name: p.default.text for p in real.parameters if p.default and p.default.literal}
    for parameter, span in zip(written.parameters, line.parameter_spans, strict=True):
        stated = evaluate(parameter.default.text) if parameter.default else UNKNOWN
        actual = evaluate(defaults.get(parameter.name, "None"))
        if (
            stated is not UNKNOWN
            and actual not in (None, UNKNOWN)
            and not same_value(stated, actual)
            and not any(p.may_be_given(stated) for p in real.parameters if p.name == parameter.name)
        ):
            message = f"the signature line gives '{parameter.name}' the default {stated!r}"
            # A compiled function may take None for the default that its stub spells out.
            is_sentinel = stated is None and op.provenance is Provenance.ATTACHED
            yield Fault(span, f"{message}, but it is {actual!r}", parameter.name, is_sentinel)
            return
    by_keyword = {p.name for p in real.parameters if p.passing is Passing.KEYWORD_ONLY}
    by_position = {p.name for p in real.parameters if p.passing is Passing.POSITIONAL_ONLY}
    for parameter, span in zip(written.parameters, line.parameter_spans, strict=True):
        # "name=value" invites a keyword, which "[name]" and a bare name do not.
        invites = parameter.default and parameter.default.text != "..." and op.attachment
        if invites and parameter.passing is Passing.POSITIONAL and parameter.name in by_position:
            message = f"the signature line shows '{parameter.name}' as a keyword, but it is"
            yield Fault(span, f"{message} positional-only; put '/' after it", parameter.name)
            return
        if parameter.positional and parameter.name in by_keyword:
            message = f"the signature line shows '{parameter.name}' as positional, but it is"
            yield Fault(span, f"{message} keyword-only; put '*' before it", parameter.name)
            return


def _labelled_lines(project: Project) -> dict[str, list[tuple[Operator, Span]]]:
    holders = defaultdict(list)
    for op in project.operators:
        if labelled := labelled_signature(op.doc):
            holders[labelled.text].append((op, labelled.span))
    return holders


def _labelled_line(op: Operator, line: LabelledSignature, project: Project) -> Iterator[Fault]:
    """Judge a ``Signature:`` line, in whatever language, by the names that it declares."""
    span, text, callee, declared = line
    unused = sorted(declared - _names_used(op))
    for other, its_span in project.derived(_labelled_lines)[text][:20] if unused else ():
        if declared <= _names_used(other):
            cited = (
                Related(other.doc.text.place(its_span), f"the original, in {other.short_name}"),
            )
            message = f"the signature is that of {other.short_name}: nothing here is called"
            message += f" '{unused[0]}'; reword it"
            yield Fault(span, message, related=cited, written_for=(other.short_name, unused[0]))
            return
    if unused and op.signature and callee == own_name(op):
        message = f"the signature line has '{unused[0]}', which is no parameter; correct it"
        yield Fault(span, message, unused[0])


def _names_used(op: Operator) -> frozenset[str]:
    parameters = op.signature.names | op.signature.other_names if op.signature else frozenset()
    return parameters | op.behaviour.mentioned
