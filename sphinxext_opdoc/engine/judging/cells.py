"""Place a fault in its cell of a notebook or script, and spell its fix as the file spells that."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from sphinxext_opdoc.model.cells import Spelling
from sphinxext_opdoc.model.finding import Edit
from sphinxext_opdoc.model.operator import Document
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Place, Span, Text


def is_between_cells(document: Document, at: Span | Place) -> bool:
    """Whether it lies wholly in one of the fillers that make a page of the cells."""
    if not (document.cells and isinstance(at, Span)):
        return False
    first, last = map(document.doc.text.anchor, (at.start, max(at.start, at.end - 1)))
    return first is last and not first.exact


def cell_at(document: Document, place: Place) -> int:
    """Give the number of a notebook's cell, and elsewhere 0."""
    cells, position = document.cells, document.doc.text.position
    index = bisect_right(cells, place, key=lambda cell: position(cell.span.start))
    return cells[index - 1].number if index else 0


def edits_in_cells(document: Document, fix: Sequence[Replacement]) -> tuple[Edit, ...]:
    """Give none unless all lie in prose, and can be spelled there."""
    doc = document.doc
    found = [
        _edit(document, span, new if isinstance(new, str) else doc[new]) for span, new, _ in fix
    ]
    edits = tuple(filter(None, found))
    places = sorted(edit.place for edit in edits)
    overlap = any(first[3:] > second[1:3] for first, second in pairwise(places))
    return () if overlap or len(edits) < len(found) else edits


def _edit(document: Document, span: Span, new: str) -> Edit | None:
    text, old = document.doc.text, document.doc[span]
    around = (one for one in document.cells if one.span.holds(span.start))
    spelling, moves_lines = next((one.spelling for one in around), Spelling.CODE), "\n" in old + new
    if spelling is Spelling.COMMENT and moves_lines:
        return _of_whole_comments(text, span, new)
    if spelling is Spelling.JSON and not moves_lines:
        return Edit(text.place(span), old, json.dumps(new, ensure_ascii=False)[1:-1])
    is_plain = spelling in (Spelling.STRING, Spelling.COMMENT)
    return Edit(text.place(span), old, new) if is_plain else None


def _of_whole_comments(text: Text, span: Span, new: str) -> Edit | None:
    """A line without its comment sign would end the prose."""
    value = text.value
    start, end = value.rfind("\n", 0, span.start) + 1, value.find("\n", span.end)
    if end < 0 or not text.is_written(Span(start, end + 1)):
        return None
    first, last = text.position(start), text.position(end)
    margin = max(text.anchor(at).column for at in (start, span.start, end)) - 1
    lines = (value[start : span.start] + new + value[span.end : end]).split("\n")
    place = first._replace(column=1, end_line=last.line, end_column=last.column)
    written = "\n".join("#".ljust(margin) + one if one else "#" for one in lines)
    return Edit(place, value[start:end], written)
