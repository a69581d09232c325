"""Place a fault in its cell of a notebook or a script."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.model.cells import Cell, Spelling
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import OUTDATED_NAME
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault


def in_cells(document: Document, rule: str, faults: Iterable[Fault]) -> Iterator[Fault]:
    """Name each one's cell, and keep its fix only if the file can spell that as it stands."""
    for fault in faults:
        if not (document.cells and isinstance(fault.span, Span)):
            yield fault
        elif not _is_in_filler(document, fault.span):
            number = _cell_at(document, max(fault.span.start, fault.span.end - 1)).number
            is_spelled = all(_can_spell(document, rule, one) for one in fault.fix)
            message = f"{fault.message} (cell {number})" if number else fault.message
            yield fault._replace(message=message, fix=fault.fix if is_spelled else ())


def _is_in_filler(document: Document, span: Span) -> bool:
    first, last = map(document.doc.text.anchor, (span.start, max(span.start, span.end - 1)))
    return first is last and not first.exact


def _cell_at(document: Document, offset: int) -> Cell:
    index = bisect_right(document.cells, offset, key=lambda cell: cell.span.start)
    return document.cells[max(index - 1, 0)]


def _can_spell(document: Document, rule: str, replacement: Replacement) -> bool:
    """A new line would lack its comment sign, or its JSON string."""
    doc, (span, new, sure) = document.doc, replacement
    _, spelling, number = _cell_at(document, span.start)
    if spelling is Spelling.CODE:  # A script may be a program too, so a likely rename will not do.
        return rule == OUTDATED_NAME and (sure or bool(number))
    moves_lines = "\n" in doc[span] + (new if isinstance(new, str) else doc[new])
    return spelling is Spelling.STRING or not moves_lines
