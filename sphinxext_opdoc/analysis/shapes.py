"""Tell a "3D" that speaks of space from one that counts an array's axes."""

from __future__ import annotations

import re

from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.prose import StatedShape

_MOST_SPATIAL = 3
_ARRAYS = frozenset(stems("tensor array ndarray"))
_BATCH = frozenset(stems("b bs n batch minibatch samples"))
_CHANNEL = frozenset(stems("c ch cin cout chan channel nchannels features bands filters"))
_SPATIAL = frozenset(
    stems("d h w l x y z depth height width length rows cols columns planes pln slices spatial")
)
_PREFIXED_AXIS = re.compile(r"[kion][dhwxyz]", re.IGNORECASE)


def may_count_space(shape: StatedShape) -> bool:
    """Whether the rank fits as that of a volume with channels, or of points with coordinates."""
    if shape.noun and _ARRAYS.isdisjoint(stems(shape.noun)):
        # A "3D rotation" or a "6D pose" has whatever shape its encoding needs.
        return shape.rank <= _MOST_SPATIAL or any(axis.isdigit() for axis in shape.axes)
    if shape.rank > _MOST_SPATIAL:
        return False
    has_coordinates = shape.rank > 1 and shape.axes[-1] == str(shape.rank)
    return (
        has_coordinates
        or sum(map(_is_spatial, shape.axes)) == shape.rank
        or shape.rank in _counts_beside_channels(shape.axes)
    )


def _is_spatial(axis: str) -> bool:
    return not _SPATIAL.isdisjoint(stems(axis)) or bool(_PREFIXED_AXIS.fullmatch(axis))


def _counts_beside_channels(axes: tuple[str, ...]) -> set[int]:
    """Count what is neither channel nor batch. A leading "N" may be a batch or a size."""
    others = [axis for axis in axes if _CHANNEL.isdisjoint(stems(axis))]
    if axes[-1] in ("3", "4"):  # RGB or RGBA.
        others.pop()
    if not 0 < len(others) < len(axes):
        return set()
    if _BATCH.isdisjoint(stems(others[0])):
        return {len(others)}
    return {len(others) - 1, len(others)} if others[0].lower() == "n" else {len(others) - 1}
