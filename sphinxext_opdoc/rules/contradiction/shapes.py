"""Find a shape that is denied by its own rank or layout."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.shapes import (
    StatedShape,
    channel_layout,
    may_count_space,
    read_shapes,
    said_layout,
)
from sphinxext_opdoc.analysis.siblings.kinship import name_words
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def denied_shapes(op: Operator, passages: list[Passage]) -> Iterator[Fault]:
    for shape in read_shapes(op.doc):
        passage = next((one for one in passages if one.whole.holds(shape.span.start)), None)
        for witness in _WITNESSES:
            if denial := witness(shape, op):
                yield Fault(
                    shape.span,
                    f"{passage.label if passage else 'the text'} {denial}; correct one",
                    passage.subject if passage else "",
                    duplicate_key=passage.duplicate_key if passage else None,
                    witnesses=(witness.__name__,),
                )
                break


def rank_differs_from_axes(shape: StatedShape, op: Operator) -> str:
    """A single name in brackets may stand for the whole shape, so it takes two."""
    if shape.rank and 1 < len(shape.axes) != shape.rank and not may_count_space(shape):
        return f"announces {shape.rank} axes and lists {len(shape.axes)}"
    return ""


def layout_differs_from_axes(shape: StatedShape, op: Operator) -> str:
    """The layout is that given with the shape, or the only one in the operator's name."""
    layouts = [shape.layout] if shape.layout else list(filter(said_layout, name_words(op)))
    shown = channel_layout(shape.axes)
    if len(layouts) != 1 or not shown or shown is said_layout(layouts[0]):
        return ""
    if not shape.layout and (len(layouts[0]) != len(shape.axes) or "to" in name_words(op)):
        return ""
    return f"lists the channels {shown.value}, against the layout '{layouts[0]}'"


_WITNESSES = (rank_differs_from_axes, layout_differs_from_axes)
