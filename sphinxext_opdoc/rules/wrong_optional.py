"""Rules on what a docstring calls optional or required."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.parameters.hooks import may_repeat_markers
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.shifting import shifting_pairs
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.claims import Cue, Marker
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.type_words import admits_none
from sphinxext_opdoc.rules.rule import Fault, Flaw

_ENOUGH_MARKED = 10
_NEARLY_ALL = 0.9


def wrong_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A required parameter is called optional, or an optional one required.

    Whoever leaves out a required parameter gets an error.

    Bad::

        def subsample(data, step):
            """Keep every few elements.

            Parameters
            ----------
            data : Tensor
                The values to thin out.
            step : int, optional
                The distance between those kept.
            """

    Good::

        def subsample(data, step):
            """Keep every few elements.

            Parameters
            ----------
            data : Tensor
                The values to thin out.
            step : int
                The distance between those kept.
            """
    '''
    if op.signature is None or not op.signature.declared:
        return
    pairs = pair_up(op).pairs
    for pair in pairs:
        name, entry, parameter = pair
        if not parameter.ordinary or not parameter.default_known or parameter.role is Role.OUTPUT:
            continue
        claims, default = op.doc.claims(entry), parameter.default
        if (marker := claims.marker) is None:
            continue
        if marker.optional:
            is_required = parameter.required and not parameter.other_defaults
            if is_required and not _may_be_left_out(op, pair, marker):
                yield Fault(
                    marker.span,
                    f"'{name.text}' is called optional but has no default; drop the word",
                    name.text,
                    hint=op.doc.style is Style.NUMPY and not marker.in_type,
                    fix=claims.opposite_marker,
                    slip=(op.identity, "optional", entry),
                    flaw=Flaw.UNTIDY if may_repeat_markers(op, project) else Flaw.FALSE,
                )
        elif default and parameter.role is Role.INPUT:
            message = f"'{name.text}' is called required but registered as optional; say so"
            yield Fault(marker.span, message, name.text, fix=claims.opposite_marker)
        elif default and default.literal and default.text != "None":
            said = f"'{name.text}' is called required but defaults to {default.text}"
            yield Fault(
                marker.span, f"{said}; say 'optional'", name.text, fix=claims.opposite_marker
            )


def _may_be_left_out(op: Operator, pair: Pair, marker: Marker) -> bool:
    """Whether "optional" is true in some sense, although the parameter has no default."""
    if len(pair.entry.names) > 1 and any(
        other.entry is pair.entry and not other.parameter.required for other in pair_up(op).pairs
    ):
        return True
    if pair in shifting_pairs(op):
        return True
    if op.doc.style is Style.NUMPY and marker.in_type:
        return False
    return (
        op.behaviour.use_of(pair.name.text).tested_for_none
        or admits_none(pair.parameter.annotation)
        or op.doc.claims(pair.entry).has(Cue.ALLOWS_NONE)
    )


def missing_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has a default, but its entry does not say so.

    Where the others are marked, readers take an unmarked one to be required. It is a matter of
    convention, so it is a hint unless the rule is named in ``warn``.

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
    unmarked = [p for p in _with_defaults(op) if not op.doc.claims(p.entry).has(Cue.OMISSIBLE)]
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
            claims = op.doc.claims(pair.entry)
            in_type = claims.has(Cue.OMISSIBLE_BY_TYPE)
            if in_type or not claims.has(Cue.OMISSIBLE):
                marks.append(in_type)
    return sum(marks), len(marks)
