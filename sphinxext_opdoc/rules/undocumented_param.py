"""Rules that compare the names in a docstring with those in the signature."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial

from sphinxext_opdoc.analysis.parameters.entry_edits import removal, renaming
from sphinxext_opdoc.analysis.parameters.omissions import is_left_out_by_habit
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.parameters.renames import is_likely_meant, stays_true
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.dictionary import american
from sphinxext_opdoc.model.claims import Cue
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.type_words import kinds_of
from sphinxext_opdoc.rules.rule import Fault, Flaw

#: From this many omissions on, a list that has fewer entries is taken for notes on a few.
_MANY_OMITTED = 5


def undocumented_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has no entry, although the docstring lists others.

    Readers take the list to be complete, so they never learn of the parameter. It is a hint where
    the list looks short on purpose.

    Bad::

        def max_pool(data, size):
            """Keep the largest value of each window.

            Parameters
            ----------
            data : Tensor
                The values to pool.
            """

    Good::

        def max_pool(data, size):
            """Keep the largest value of each window.

            Parameters
            ----------
            data : Tensor
                The values to pool.
            size : int
                The length of a window.
            """
    '''
    if op.signature is None:
        return
    omission = partial(Fault, flaw=Flaw.UNTIDY, parameters=op.signature.parameters)
    if not op.doc.parameter_entries:
        if not project.wants_hints:
            return
        wanted = [p.name for p in op.signature.parameters if p.ordinary and not p.variadic]
        if wanted and not (op.doc.template or op.documented_elsewhere or op.inherited_from):
            message = f"no parameter has an entry; add a section for {', '.join(wanted)}"
            yield omission(op.doc.summary, message, flaw=Flaw.CONVENTION)
        return
    missing = pair_up(op).missing
    if op.inherited_from:
        missing = [p for p in missing if p.name not in op.inherited_from.names]
    if not missing or op.doc.remarks.defers or _describes_instances(op):
        return
    sections = op.doc.about(Topic.PARAMETERS)
    headings = {section.role: section.heading for section in reversed(sections)}
    is_selection = len(missing) >= max(_MANY_OMITTED, len(op.doc.documented_names) + 1)
    for parameter in missing:
        what = f"{parameter.role.value} '{parameter.name}'"
        heading = headings.get(parameter.role, sections[0].heading)
        is_habit = bool(parameter.default) and is_left_out_by_habit(op, parameter.name, project)
        if op.inherited_from:
            inherited = (Related(op.doc.text.place(heading), "the inherited docstring"),)
            message = f"{what} has no entry in the inherited docstring; give the override its own"
            hint = is_habit or parameter.name in _renamed_by_override(op).values()
            yield omission(op.place, message, parameter.name, hint, inherited)
        else:
            owner = op.identity.rpartition(".")[0] if op.kind is Kind.CONSTRUCTOR else op.identity
            slip = (owner, parameter.role, parameter.name)
            message = f"{what} has no entry; add one"
            hint = is_selection or _is_ignored(op, parameter) or _may_be_supplied(op, parameter)
            hint = hint or is_habit or _is_other_spelling(op, parameter)
            yield omission(heading, message, parameter.name, hint, slip=slip)


def _is_ignored(op: Operator, parameter: Parameter) -> bool:
    """Whether it is an option that is only accepted, as to fit an interface."""
    body, names = op.behaviour, op.parameter_names
    if op.kind is Kind.CLASS or parameter.required or body.decorated or "locals" in body.calls:
        return False
    # A body that leaves most of its parameters alone is a stand-in, and tells nothing.
    read = {name for name in names if body.use_of(name).read}
    return parameter.name not in read and 2 * len(read) > len(names) > 3


def _is_other_spelling(op: Operator, parameter: Parameter) -> bool:
    """Whether it is ``color`` beside a ``colour`` that has an entry, or the other way round."""
    described = op.doc.documented_names & op.parameter_names
    return american(parameter.name) in {american(name) for name in described - {parameter.name}}


def _may_be_supplied(op: Operator, parameter: Parameter) -> bool:
    assert op.signature is not None
    is_first = parameter == op.signature.parameters[0] and parameter.required
    return is_first and op.kind is Kind.FUNCTION and op.behaviour.decorated


def _renamed_by_override(op: Operator) -> dict[str, str]:
    """Map the base's positional names to those in their places here, which callers never see."""
    assert op.signature is not None
    assert op.inherited_from is not None
    old, new = (
        [p.name for p in one.parameters if p.positional]
        for one in (op.inherited_from, op.signature)
    )
    return {a: b for a, b in zip(old, new, strict=False) if a not in new and b not in old}


def unknown_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''An entry describes a parameter that does not exist.

    Whoever passes it gets an error. When a parameter without an entry has a similar name or the
    same position, the two are reported as one rename. ``**kwargs`` is followed to the keys that the
    code takes from it.

    Bad::

        def shift(data, offset):
            """Move the elements along.

            Args:
                data: The values to move.
                ofset: How far they go.
            """

    Good::

        def shift(data, offset):
            """Move the elements along.

            Args:
                data: The values to move.
                offset: How far they go.
            """
    '''
    for name, entry, meant, _ in pair_up(op).unknown:
        if op.doc.claims(entry).has(Cue.REMOVED):
            continue
        message = f"there is no {entry.role.value} '{name.text}'"
        if op.inherited_from:
            if name.text in op.inherited_from.names:
                inherited = (Related(op.doc.text.place(name.span), "the inherited entry"),)
                remedy = f"it is '{meant.name}' here" if meant else "give the override its own"
                message += f", which the inherited docstring describes; {remedy}"
                hint = bool(meant) or name.text in _renamed_by_override(op)
                yield Fault(op.place, message, name.text, hint, inherited)
        elif name.text in op.call_parameters or _describes_instances(op):
            message += " of the constructor; describe it in the method that takes it"
            yield Fault(name.span, message, name.text, hint=True)
        elif meant:
            rename = (
                renaming(op.doc, name, meant.name) if stays_true(op, name, entry, meant) else ()
            )
            remedy = f"did you mean '{meant.name}'?"
            if not (rename or is_likely_meant(op, name, entry, meant)):
                remedy = f"remove its entry, and add one for '{meant.name}'"
            hint = meant.name == f"unused_{name.text}"  # The prefix is for linters, not readers.
            yield Fault(name.span, f"{message}; {remedy}", name.text, hint, fix=rename)
        else:
            hint = _is_key(op, entry) or _is_second_name(op, entry)
            if op.signature and op.signature.gathered is not None:
                message += ", and nothing takes it from the keywords"
                hint = hint or op.doc.claims(entry).has(Cue.IGNORED)
            yield Fault(name.span, f"{message}; remove its entry", name.text, hint)


def _is_second_name(op: Operator, entry: Entry) -> bool:
    """Whether it is only another word for a real parameter, as in ``matrix / vector``."""
    between = op.doc.text.value[entry.names[0].span.end : entry.names[-1].span.start]
    real = op.parameter_names
    return between.strip() == "/" and any(name.text in real for name in entry.names)


def _is_key(op: Operator, entry: Entry) -> bool:
    """Whether a further section lists the keys of a mapping that the code looks into."""
    further = op.doc.about(Topic.PARAMETERS)[1:]
    listed = next((section.entries for section in further if entry in section.entries), ())
    names = {other.text for one in listed for other in one.names}
    real = op.signature
    is_apart = real is not None and names.isdisjoint(real.names.union(real.gathered or ()))
    return is_apart and not names.isdisjoint(op.behaviour.strings)


def _describes_instances(op: Operator) -> bool:
    """Whether a callable class lists what its instances take, and nothing of its constructor."""
    pairing = pair_up(op)
    if not op.call_parameters or pairing.pairs:
        return False
    passed_on = not op.call_parameters.isdisjoint({"args", "kwargs"})
    return passed_on or not op.call_parameters.isdisjoint(op.doc.documented_names)


def duplicate_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has two entries.

    The second is left over from an edit, or was copied for another parameter and not renamed.

    Bad::

        def clip(data, low, high):
            """Limit the values.

            :param data: The values to limit.
            :param low: The floor.
            :param low: The floor.
            :param high: The ceiling.
            """

    Good::

        def clip(data, low, high):
            """Limit the values.

            :param data: The values to limit.
            :param low: The floor.
            :param high: The ceiling.
            """
    '''
    repeated = pair_up(op).repeated
    entries = op.doc.parameter_entries if repeated else []
    kwargs = sorted(n.span.start for entry in entries for n in entry.names if n.stars == 2)
    for name, entry, meant, first in repeated:
        assert first is not None
        if entry.elided or first.entry.elided or name.stars:
            continue
        if op.signature and name.text not in op.signature.names:
            continue
        # What follows "**kwargs" describes its keys, which another function takes.
        if bisect_left(kwargs, first.name.span.end) < bisect_left(kwargs, name.span.start):
            continue
        if _are_for_two_overloads(op, first.entry, entry):
            continue
        remedy = f"did you mean '{meant.name}'?" if meant else "keep one"
        if meant and not is_likely_meant(op, name, entry, meant):
            remedy = f"keep one, and add one for '{meant.name}'"
        elif op.doc.style is Style.FIELDS and not meant:
            types = [one for one in (first.entry, entry) if kinds_of(op.doc[one.description])]
            if len(types) == 1 and types[0].type.empty:
                remedy = f"write ':type {name.text}:' for the one that gives its type"
        related = (Related(op.doc.text.place(first.name.span), "the first entry"),)
        exact = (
            op.doc[entry.span].split() == op.doc[first.entry.span].split() and entry != first.entry
        )
        fix = removal(op.doc, entry) if exact and not meant else ()
        message = f"'{name.text}' has two entries; {remedy}"
        flaw = Flaw.FALSE if meant else Flaw.UNTIDY
        yield Fault(name.span, message, name.text, related=related, fix=fix, flaw=flaw)


def _are_for_two_overloads(op: Operator, first: Entry, second: Entry) -> bool:
    """Whether a binding's one docstring has a list for each way to call it."""
    if not op.is_bound or len(op.signatures) < 2:
        return False
    return any(first.span.end <= s.heading.start < second.span.start for s in op.doc.sections)
