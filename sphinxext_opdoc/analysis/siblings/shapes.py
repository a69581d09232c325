"""What the axes of a shape say: where the channels are, and whether a "3D" speaks of space."""

from __future__ import annotations

import re
from enum import Enum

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


class Channels(Enum):
    FIRST = "first"
    LAST = "last"


def said_layout(name: str) -> Channels | None:
    if name.lower() in ("channels_first", "ncw", "nchw", "ncdhw"):
        return Channels.FIRST
    return Channels.LAST if name.lower() in ("channels_last", "nwc", "nhwc", "ndhwc") else None


def channel_layout(axes: tuple[str, ...]) -> Channels | None:
    """Tell where a batch of signals, images or volumes has its channels."""
    places = [at for at, axis in enumerate(axes) if not _CHANNEL.isdisjoint(stems(axis))]
    if len(axes) < 3 or len(places) != 1 or _BATCH.isdisjoint(stems(axes[0])):
        return None
    return {1: Channels.FIRST, len(axes) - 1: Channels.LAST}.get(places[0])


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
