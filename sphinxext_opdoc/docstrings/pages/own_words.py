"""Narrow a page's prose to the English that its author wrote, and would correct."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sphinxext_opdoc.docstrings.pages.titles import Title, sections_titled
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.english.running_text import signs_of_language

_CREDITS = re.compile(
    r"""\W*(?:
        (?!.*\bfor\b)(?:[\w ]{1,40}\ )?(?:authors|contributors|committers|credits|team)
      | acknowledge?ments? | (?:special\ )?thanks\b.* | author | maintainers | people
      | references | bibliography | citations? | publications | licen[cs]e | copyright
    )\W*""",
    re.IGNORECASE | re.VERBOSE,
)
# The title of a pull request or an issue, as tools list them in release notes.
_QUOTED_TITLE = re.compile(
    r"^[ \t]*[-*] (?:[`\[]\#\d+\b[^\n:]*://\S+: .*|.* by \[?@[\w\[\]-]+\S* in .*\d\)?$)",
    re.MULTILINE,
)
_TEMPLATE_TAG = re.compile(r"\{(?:\{.{0,300}?\}\}|%.{0,300}?%\}|\#.{0,300}?\#\})")
_ENCODED = re.compile(r"(?<![A-Za-z\d+/])[A-Za-z\d+/]{40,}")
# Masked, these let the word behind them start a sentence.
_MARKER = re.compile(r"^[ \t]*(\#{1,6}|\d{1,3}\.|>+)(?= )", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
_SIGNS_IN_A_PAGE, _SIGNS_IN_A_PARAGRAPH = 5, 2


def own_words(prose: str, value: str, titles: Sequence[Title]) -> str:
    """Mask credits, citations, quoted titles, other languages, templates and encoded data."""
    hidden = [*_credits(value, titles), *_foreign(prose)]
    hidden += [m.span() for m in _QUOTED_TITLE.finditer(value)]
    hidden += [m.span() for one in (_TEMPLATE_TAG, _ENCODED) for m in one.finditer(prose)]
    hidden += [m.span(1) for m in _MARKER.finditer(prose)]
    return mask(prose, hidden)


def _credits(value: str, titles: Sequence[Title]) -> Iterator[tuple[int, int]]:
    found = sections_titled(value, titles, lambda title: _CREDITS.fullmatch(title[:100]))
    return ((title.end + 1, end) for title, end in found)


def _foreign(prose: str) -> Iterator[tuple[int, int]]:
    foreign, english = signs_of_language(prose)
    if foreign >= max(_SIGNS_IN_A_PAGE, english):
        yield 0, len(prose)
    elif foreign >= _SIGNS_IN_A_PARAGRAPH:
        for paragraph in _PARAGRAPH.finditer(prose):
            foreign, english = signs_of_language(paragraph[0])
            if foreign >= max(_SIGNS_IN_A_PARAGRAPH, english + 1):
                yield paragraph.span()
