"""Recognise a first argument that, given alone, is taken for the second, as in ``range``."""

from __future__ import annotations

from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.claims.markers import find_marker
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.model.operator import Operator


def shifting_pairs(op: Operator) -> list[Pair]:
    """Give those two, if the docstring rightly calls only the first one optional."""
    pairs = pair_up(op).pairs[:2]
    if len(pairs) < 2 or op.signature is None:
        return []
    first, second = pairs
    default = second.parameter.default
    if not (default and default.text == "None" and first.parameter.required):
        return []
    leading = [one for one in op.signature.parameters[:2] if one.positional]
    if leading != [first.parameter, second.parameter]:
        return []
    is_marked = find_marker(op.doc, first.entry) or stated_defaults(op.doc, first.entry)
    if not is_marked or find_marker(op.doc, second.entry):
        return []
    use = op.behaviour.use_of(second.name.text)
    swaps = any(fallback.value.text == first.name.text for fallback in use.fallbacks)
    # Code that never looks for the None leaves it to whatever it calls, which may swap them.
    return pairs if swaps or not (use.tested_for_none or use.fallbacks) else []
