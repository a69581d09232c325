"""Find the markup that renders wrongly. Each detector is a generator of defects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sphinxext_opdoc.docstrings import markdown
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.docstrings.rendering.language import is_in_another_language
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring, Style
from sphinxext_opdoc.model.markup import IN_REST, Markup, MarkupDefect
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup import (
    backticks,
    directives,
    inline,
    layout,
    links,
    maths,
    pages,
    punctuation,
)

Detector = Callable[[Docstring], Iterator[MarkupDefect]]

#: Of two defects that overlap in one language, that of the earlier detector is kept.
DETECTORS: tuple[Detector, ...] = (
    directives.malformed_directive,
    directives.directive_within_a_line,
    layout.broken_layout,
    *inline.DETECTORS,
)
_OF_SCHEMAS: tuple[Detector, ...] = (markdown.unfilled_placeholder, *inline.DETECTORS)
# These take the text for a string literal.
_OF_LITERALS = (maths.escaped_macro, punctuation.stray_quote)
_OF_REST_PAGES: tuple[Detector, ...] = (
    pages.short_underline,
    *(one for one in DETECTORS if one not in _OF_LITERALS),
    pages.missing_role,
)
_OF_MARKDOWN_PAGES: tuple[Detector, ...] = (
    pages.unclosed_fence,
    pages.glued_heading,
    pages.wrong_brackets,
    links.empty_link,
    links.markdown_link,
    pages.rest_in_markdown,
    pages.parted_role,
    backticks.unpaired_backticks,
    maths.unbalanced_display,
    punctuation.lone_parenthesis,
)
# A defect is held only against those that touch the same stretch of so many characters.
_STRETCH = 256
_TOO_MANY_FOR_REST = 3


def markup_defects(doc: Docstring) -> Sequence[MarkupDefect]:
    return doc.derived(_read) if doc.has_markup else ()


def _read(doc: Docstring) -> Sequence[MarkupDefect]:
    if doc.style is Style.PAGE:
        detectors = _OF_MARKDOWN_PAGES if doc.markup is Markup.MARKDOWN else _OF_REST_PAGES
        return () if doc.template else _detected(doc, detectors)
    if doc.markup is Markup.MARKDOWN:
        return _detected(_without(doc, markdown.comments(doc.text.value, myst=False)), _OF_SCHEMAS)
    return _detected(doc, DETECTORS)


def markdown_defects(doc: Docstring, *, myst: bool) -> Sequence[MarkupDefect]:
    """Read the text again if Markdown cuts it up otherwise: it has comments, and fewer escapes."""
    comments = [] if doc.markup else markdown.comments(doc.text.value, myst=myst)
    if doc.markup or not doc.has_markup or not (comments or "\\`" in doc.text.value):
        return markup_defects(doc)
    return _detected(replace(_without(doc, comments), markup=Markup.MARKDOWN), inline.DETECTORS)


def _without(doc: Docstring, spans: Sequence[Span]) -> Docstring:
    text = doc.text._replace(value=mask(doc.text.value, spans))
    shown = (code for code in doc.inline_code if text.value[code.span.start] != NOT_PROSE)
    return replace(doc, text=text, prose=mask(doc.prose, spans), inline_code=tuple(shown))


def _detected(doc: Docstring, detectors: Sequence[Detector]) -> list[MarkupDefect]:
    kept: list[MarkupDefect] = []
    nearby: dict[int, list[MarkupDefect]] = defaultdict(list)
    for detector in detectors:
        for defect in detector(doc):
            start, end = defect.span
            stretches = [nearby[at] for at in range(start // _STRETCH, end // _STRETCH + 1)]
            rivals = (one.breaks for near in stretches for one in near if _overlap(defect, one))
            if breaks := defect.breaks.difference(*rivals):
                witness = defect.witness or detector.__name__
                kept.append(defect._replace(breaks=breaks, witness=witness))
                for near in stretches:
                    near.append(kept[-1])
    # Something else than Sphinx renders this one, or nothing does.
    if kept and (is_in_another_language(doc.prose) or _is_plain_text(doc, kept)):
        return [one._replace(weak=True) if one.breaks == IN_REST else one for one in kept]
    return kept


def _is_plain_text(doc: Docstring, defects: Sequence[MarkupDefect]) -> bool:
    """Whether it breaks reST time and again, and shows no wish to be reST."""
    has_rest = "::" in doc.text.value or any(code.role for code in doc.inline_code)
    count = sum(one.breaks == IN_REST for one in defects)
    is_loose = doc.style in (Style.PLAIN, Style.GOOGLE) and not doc.parameter_entries
    return is_loose and not has_rest and count >= _TOO_MANY_FOR_REST


def _overlap(one: MarkupDefect, other: MarkupDefect) -> bool:
    return one.span.holds(other.span.start) or other.span.holds(one.span.start)
