"""Read the shapes that a text spells out: their rank, their layout, and what their axes say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.text import Span

_LAYOUT = r"channels_(?:first|last)|NC(?:D?H)?W|N(?:D?H)?WC"
_AXES = r"`{0,2}[\[(](?P<axes>[\w\s,]{1,300})[\])]`{0,2}"
_QUOTES = "[`'\"]*"
# A shape is whole only if the sentence ends there, or goes on to say when it holds.
_RANKED = re.compile(
    rf"(?P<rank>[1-9])(?<!\w\w)-?D(?: (?P<noun>[a-z]+))?,? (?:with|of) shape:?\s+{_AXES}"
    r"(?=\.|[ \t]*$|\s+(?:if|when)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_GOES_ON = re.compile(r"\s*(?:or\b|and\b|\+)")
_LAYOUT_FIRST = re.compile(
    rf"\b(?P<layout>{_LAYOUT}){_QUOTES}\s+(?:corresponds\s+to|means|for)\s+"
    rf"(?:\w+\s+){{0,3}}shape:?\s+{_AXES}"
)
_LAYOUT_LAST = re.compile(
    rf"{_AXES}\s+(?:if|when|for|in)\s+(?:`*\w+`*\s*(?:==?|is)\s*)?{_QUOTES}(?P<layout>{_LAYOUT})\b"
)
_MOST_SPATIAL = 3
_ARRAYS = frozenset(stems("tensor array ndarray"))
_BATCH = frozenset(stems("b bs n batch minibatch samples"))
_CHANNEL = frozenset(stems("c ch cin cout chan channel nchannels features bands filters"))
_SPATIAL = frozenset(
    stems("d h w l x y z depth height width length rows cols columns planes pln slices spatial")
)
_PREFIXED_AXIS = re.compile(r"[kion][dhwxyz]", re.IGNORECASE)


class StatedShape(NamedTuple):
    """As in "2-D with shape [rows, columns]"."""

    span: Span
    #: 0 if only a layout is given.
    rank: int
    #: What is said to have that rank, if anything: "tensor", "image".
    noun: str
    axes: tuple[str, ...]
    #: As in "channels_last" or "NHWC", if the shape is said to hold for one.
    layout: str = ""


class Channels(Enum):
    FIRST = "first"
    LAST = "last"


def read_shapes(doc: Docstring) -> Iterator[StatedShape]:
    text = doc.text.value
    if "shape" not in text:
        return
    has_layout = "channels_" in text or "NC" in text or "WC" in text
    for pattern in (_RANKED, _LAYOUT_FIRST, _LAYOUT_LAST) if has_layout else (_RANKED,):
        for match in pattern.finditer(text):
            is_code = any(block.holds(match.start()) for block in doc.code_blocks)
            if is_code or (pattern is _RANKED and _GOES_ON.match(text, match.end())):
                continue
            parts = match.groupdict("")
            yield StatedShape(
                Span(*match.span()),
                int(parts.get("rank", 0)),
                parts.get("noun", ""),
                tuple(filter(None, map(str.strip, parts["axes"].split(",")))),
                parts.get("layout", ""),
            )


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
