"""The rule on what a docstring calls optional or required."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.hooks import may_repeat_markers
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.shifting import shifting_pairs
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.claims import Cue, Marker
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.type_words import admits_none
from sphinxext_opdoc.rules.rule import Fault, Flaw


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
                    duplicate_key=(op.identity, "optional", entry),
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
