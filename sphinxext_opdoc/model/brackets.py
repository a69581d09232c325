"""Follow the nesting of brackets through a text."""

from __future__ import annotations

import re
from collections.abc import Iterator

_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")


def with_depth(
    marks: re.Pattern[str], text: str, start: int, end: int
) -> Iterator[tuple[re.Match[str], int]]:
    """Give each match with the number of brackets around it, which stray ones make negative.

    Only the brackets that `marks` matches count, so a longer match hides those inside it.
    """
    depth = 0
    for match in marks.finditer(text, start, end):
        mark = match[0]
        depth -= mark in _CLOSING
        yield match, depth
        depth += mark in _OPENING
