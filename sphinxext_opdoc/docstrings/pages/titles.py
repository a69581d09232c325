"""The titles of a page, and the sections that they open."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span


class Title(NamedTuple):
    text: Span
    #: A section lasts until the next title whose level is no greater.
    level: int
    #: In reST, the lines that are drawn above and below it.
    rules: tuple[Span, ...] = ()


def sections_titled(
    value: str, titles: Sequence[Title], is_wanted: Callable[[str], object]
) -> Iterator[tuple[Span, int]]:
    """Give each outermost section whose title is wanted: that title, and where the section ends."""
    opened = None
    for title in titles:
        if opened and title.level <= opened.level:
            yield opened.text, title.text.start - 1
            opened = None
        if not opened and is_wanted(value[title.text.start : title.text.end]):
            opened = title
    if opened:
        yield opened.text, len(value)
