"""The rule on parameters with two entries."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from sphinxext_opdoc.analysis.parameters.entry_edits import removal
from sphinxext_opdoc.analysis.parameters.pairing import (
    pair_up,
)
from sphinxext_opdoc.analysis.parameters.renames import is_likely_meant
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.type_words import kinds_of
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw


@each_form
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
