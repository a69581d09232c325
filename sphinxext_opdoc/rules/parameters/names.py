"""Rules that compare the names in a docstring with those in the signature."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from sphinxext_opdoc.analysis.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.renames import stays_true
from sphinxext_opdoc.analysis.repairs import removal, renaming
from sphinxext_opdoc.model.claims import Cue
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.rules.rule import Fault, Flaw


def undocumented_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has no entry, although the docstring lists others.

    Readers take the list to be complete. ``*args``, ``**kwargs``, names that start with an
    underscore and deprecated parameters need no entry, nor does any in a docstring that sends
    its readers elsewhere for the rest. A docstring with no list at all is a hint.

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
    if not op.doc.parameter_entries:
        if not project.wants_hints:
            return
        wanted = [p.name for p in op.signature.parameters if not (p.variadic or not p.ordinary)]
        if wanted and not (op.doc.template or op.documented_elsewhere or op.inherited_from):
            message = f"no parameter has an entry; add a section for {', '.join(wanted)}"
            yield Fault(op.doc.summary, message, flaw=Flaw.CONVENTION)
        return
    missing = pair_up(op).missing
    if op.inherited_from:
        missing = [p for p in missing if p.name not in op.inherited_from.names]
    if not missing or op.doc.remarks.defers or _describes_instances(op):
        return
    sections = op.doc.about(Topic.PARAMETERS)
    headings = {section.role: section.heading for section in reversed(sections)}
    for parameter in missing:
        what = f"{parameter.role.value} '{parameter.name}'"
        heading = headings.get(parameter.role, sections[0].heading)
        if op.inherited_from:
            inherited = (Related(op.doc.text.place(heading), "the inherited docstring"),)
            message = f"{what} has no entry in the inherited docstring; give the override its own"
            yield Fault(op.place, message, parameter.name, related=inherited, flaw=Flaw.UNTIDY)
        else:
            owner = op.identity.rpartition(".")[0] if op.kind is Kind.CONSTRUCTOR else op.identity
            slip = (owner, parameter.role, parameter.name)
            message = f"{what} has no entry; add one"
            yield Fault(heading, message, parameter.name, slip=slip, flaw=Flaw.UNTIDY)


def unknown_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''An entry describes a parameter that does not exist.

    Whoever passes it gets an error. When a parameter without an entry has a similar name or
    the same position, the two are reported as one rename. Under ``*args`` or ``**kwargs`` only
    renames are reported. A class's entry for a parameter of its ``forward`` or ``__call__``
    is a hint.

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
                yield Fault(op.place, message, name.text, hint=bool(meant), related=inherited)
        elif name.text in op.call_parameters or _describes_instances(op):
            message += " of the constructor; describe it in the method that takes it"
            yield Fault(name.span, message, name.text, hint=True)
        elif meant:
            rename = (
                renaming(op.doc, name, meant.name) if stays_true(op, name, entry, meant) else ()
            )
            yield Fault(
                name.span, f"{message}; did you mean '{meant.name}'?", name.text, repair=rename
            )
        else:
            yield Fault(name.span, f"{message}; remove its entry", name.text)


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
        remedy = f"did you mean '{meant.name}'?" if meant else "keep one"
        related = (Related(op.doc.text.place(first.name.span), "the first entry"),)
        exact = (
            op.doc[entry.span].split() == op.doc[first.entry.span].split() and entry != first.entry
        )
        repair = removal(op.doc, entry) if exact and not meant else ()
        message = f"'{name.text}' has two entries; {remedy}"
        flaw = Flaw.FALSE if meant else Flaw.UNTIDY
        yield Fault(name.span, message, name.text, related=related, repair=repair, flaw=flaw)
