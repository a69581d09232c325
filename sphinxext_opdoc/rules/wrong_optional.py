"""The rule on what a docstring calls optional or required."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.claims.markers import Marker, find_marker, turned_round
from sphinxext_opdoc.analysis.hooks import may_repeat_markers
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.shifting import shifting_pairs
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.type_words import admits_none
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw


@each_form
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
        marker, default = find_marker(op.doc, entry), parameter.default
        if marker is None:
            continue
        if marker.optional:
            is_required = parameter.required and not parameter.other_defaults
            if is_required and not _may_be_left_out(op, pair, marker):
                yield Fault(
                    marker.span,
                    f"'{name.text}' is called optional but has no default; drop the word",
                    name.text,
                    hint=op.doc.style is Style.NUMPY and not marker.in_type,
                    fix=turned_round(op.doc, entry, marker),
                    duplicate_key=(op.identity, "optional", entry),
                    flaw=Flaw.UNTIDY if may_repeat_markers(op, project) else Flaw.FALSE,
                )
        elif default and parameter.role is Role.INPUT:
            message = f"'{name.text}' is called required but registered as optional; say so"
            yield Fault(marker.span, message, name.text, fix=turned_round(op.doc, entry, marker))
        elif default and default.literal and default.text != "None":
            message = f"'{name.text}' is called required but defaults to {default.text}"
            fix = turned_round(op.doc, entry, marker)
            yield Fault(marker.span, f"{message}; say 'optional'", name.text, fix=fix)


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
        or has_cue(op.doc, pair.entry, Cue.ALLOWS_NONE)
    )
