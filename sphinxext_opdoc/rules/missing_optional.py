"""The rule on optional parameters that are not marked."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.shifting import shifting_pairs
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw

_ENOUGH_MARKED = 10
_NEARLY_ALL = 0.9


@each_form
def missing_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has a default, but its entry does not say so.

    Readers take it to be required. Projects differ on this, so it is a hint unless the rule is
    named in ``warn``.

    Bad::

        def total(data, axis=0):
            """Add up the elements.

            Args:
                data (Tensor): The values.
                axis (int): The direction.
            """

    Good::

        def total(data, axis=0):
            """Add up the elements.

            Args:
                data (Tensor): The values.
                axis (int, optional): The direction.
            """
    '''
    unmarked = [p for p in _with_defaults(op) if not has_cue(op.doc, p.entry, Cue.OMISSIBLE)]
    if not unmarked:
        return
    marked, total = project.derived(_marking_habit, op.place.path)
    habit = marked >= _ENOUGH_MARKED and marked >= _NEARLY_ALL * (total - 1)
    shifting = shifting_pairs(op)
    for name, entry, _ in (pair for pair in unmarked if pair not in shifting):
        message = f"'{name.text}' has a default but is not marked optional"
        last = Span(entry.type.end - 1, entry.type.end)
        plain = op.doc[last] not in ".,;:" and op.doc.style is not Style.REGISTERED
        # An inline field type is one word, and a long "type" is a description.
        plain = plain and entry.type.start > name.span.start and len(op.doc[entry.type].split()) < 8
        fix = (Replacement(last, f"{op.doc[last]}, optional"),) if plain else ()
        if habit:
            message += f", unlike {marked} of the {total} such parameters in this module"
        yield Fault(name.span, message, name.text, fix=fix, flaw=Flaw.CONVENTION)


def _with_defaults(op: Operator) -> list[Pair]:
    if op.signature is None or not op.signature.declared or op.inherited_from:
        return []
    return [
        pair
        for pair in pair_up(op).pairs
        if pair.parameter.default
        and pair.parameter.ordinary
        and not pair.entry.type.empty
        and len(pair.entry.names) == 1
    ]


def _marking_habit(project: Project, path: str) -> tuple[int, int]:
    """Count a module's parameters with defaults that are marked in their type, and in all."""
    marks = []
    for op in project.in_file(path):
        for pair in _with_defaults(op):
            in_type = has_cue(op.doc, pair.entry, Cue.OMISSIBLE_BY_TYPE)
            if in_type or not has_cue(op.doc, pair.entry, Cue.OMISSIBLE):
                marks.append(in_type)
    return sum(marks), len(marks)
