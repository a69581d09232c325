"""Find the markup that renders wrongly. Each detector is a generator of defects."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sphinxext_opdoc.docstrings import markdown
from sphinxext_opdoc.docstrings.markup import directives, inline, layout
from sphinxext_opdoc.docstrings.markup.language import has_markdown_headings
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_REST, Markup, MarkupDefect

Detector = Callable[[Docstring], Iterator[MarkupDefect]]

#: Of two defects that overlap in one language, that of the earlier detector is kept.
DETECTORS: tuple[Detector, ...] = (
    directives.malformed_directive,
    directives.directive_within_a_line,
    layout.broken_layout,
    *inline.DETECTORS,
)
_OF_SCHEMAS: tuple[Detector, ...] = (markdown.unfilled_placeholder, *inline.DETECTORS)


def read_markup_defects(doc: Docstring) -> list[MarkupDefect]:
    kept: list[MarkupDefect] = []
    for detector in _OF_SCHEMAS if doc.markup is Markup.MARKDOWN else DETECTORS:
        for defect in detector(doc):
            rivals = (other.breaks for other in kept if _overlap(defect, other))
            if breaks := defect.breaks.difference(*rivals):
                witness = defect.witness or detector.__name__
                kept.append(defect._replace(breaks=breaks, witness=witness))
    if kept and has_markdown_headings(doc.prose):  # Something else than Sphinx renders this one.
        return [one._replace(weak=True) if one.breaks == IN_REST else one for one in kept]
    return kept


def _overlap(one: MarkupDefect, other: MarkupDefect) -> bool:
    return one.span.holds(other.span.start) or other.span.holds(one.span.start)
