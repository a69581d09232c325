"""Find the markup that renders wrongly. Each detector is a generator of defects."""

from __future__ import annotations

from collections import defaultdict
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
# A defect is held only against those that touch the same stretch of so many characters.
_STRETCH = 256


def read_markup_defects(doc: Docstring) -> list[MarkupDefect]:
    kept: list[MarkupDefect] = []
    nearby: dict[int, list[MarkupDefect]] = defaultdict(list)
    for detector in _OF_SCHEMAS if doc.markup is Markup.MARKDOWN else DETECTORS:
        for defect in detector(doc):
            start, end = defect.span
            stretches = [nearby[at] for at in range(start // _STRETCH, end // _STRETCH + 1)]
            rivals = (one.breaks for near in stretches for one in near if _overlap(defect, one))
            if breaks := defect.breaks.difference(*rivals):
                witness = defect.witness or detector.__name__
                kept.append(defect._replace(breaks=breaks, witness=witness))
                for near in stretches:
                    near.append(kept[-1])
    if kept and has_markdown_headings(doc.prose):  # Something else than Sphinx renders this one.
        return [one._replace(weak=True) if one.breaks == IN_REST else one for one in kept]
    return kept


def _overlap(one: MarkupDefect, other: MarkupDefect) -> bool:
    return one.span.holds(other.span.start) or other.span.holds(one.span.start)
