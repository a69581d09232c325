"""Documentation text that knows where each of its characters stands in the source."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of offsets into a `Text`."""

    start: int
    end: int

    @property
    def empty(self) -> bool:
        return self.end <= self.start

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


NO_SPAN = Span(0, 0)


class Place(NamedTuple):
    """A range in a file. Lines and columns count from 1, and an end of 0 makes it a point."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 0
    end_column: int = 0

    def holds(self, anchor: Anchor) -> bool:
        return anchor.path == self.path and self[1:3] <= anchor[2:4] < self[3:]


class Anchor(NamedTuple):
    """From `offset` to the next anchor, the text is the source from this position on.

    An anchor that is not `exact` covers text with no source of its own, such as a filled
    template. All of that text is placed at the anchor.
    """

    offset: int
    path: str
    line: int
    column: int
    exact: bool = True
    #: For an escape, which has an anchor to itself, how many characters spell it.
    width: int = 1


_OFFSET = attrgetter("offset")
# Up to this many characters, counting line breaks is cheaper than indexing them.
_SHORT = 4000


class LineIndex:
    """Converts between offsets into a string and its lines and columns, which count from 1."""

    def __init__(self, value: str, line_end: str = "\n") -> None:
        self.starts = [0, *map(re.Match.end, re.finditer(line_end, value))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self.starts[line - 1] + column - 1


_index_of = lru_cache(maxsize=16)(LineIndex)


def _breaks_between(value: str, start: int, end: int) -> tuple[int, int]:
    """Count the line breaks in a range, and give the offset of the last if there is one."""
    if end - start <= _SHORT:
        return value.count("\n", start, end), value.rfind("\n", start, end)
    index = _index_of(value)
    line, column = index.position(end)
    return line - index.position(start)[0], end - column


class Text(NamedTuple):
    """A string and its map to the source. The first anchor is at offset 0."""

    value: str
    anchors: tuple[Anchor, ...]

    @classmethod
    def at(cls, value: str, place: Place, *, exact: bool = True) -> Text:
        return cls(value, (Anchor(0, place.path, place.line, place.column, exact),))

    @classmethod
    def join(cls, parts: Iterable[Text]) -> Text:
        values: list[str] = []
        anchors: list[Anchor] = []
        offset = 0
        for part in parts:
            values.append(part.value)
            anchors += [Anchor(offset + a.offset, *a[1:]) for a in part.anchors]
            offset += len(part.value)
        return cls("".join(values), tuple(anchors))

    def part(self, span: Span) -> Text:
        first = Anchor(0, *self.position(span.start)[:3], *self.anchor(span.start)[4:])
        low, high = (bisect_right(self.anchors, at, key=_OFFSET) for at in span)
        rest = (a._replace(offset=a.offset - span.start) for a in self.anchors[low:high])
        return Text(self.value[span.start : span.end], (first, *rest))

    def anchor(self, offset: int) -> Anchor:
        return self.anchors[bisect_right(self.anchors, offset, key=_OFFSET) - 1]

    def is_written(self, span: Span) -> bool:
        """Whether all of a span stands in the source, in this order."""
        first = bisect_right(self.anchors, span.start, key=_OFFSET) - 1
        anchors = self.anchors[first : bisect_right(self.anchors, span.end - 1, key=_OFFSET)]
        return all(anchor.exact for anchor in anchors) and bool(self.place(span).end_line)

    def is_escaped(self, offset: int) -> bool:
        """Whether the source spells a character with several."""
        here, after = self.position(offset), self.position(offset + 1)
        return self.anchor(offset).exact and here[:2] == after[:2] and after[2] - here[2] > 1

    def position(self, offset: int) -> Place:
        """Look up the point where one character stands."""
        start, path, line, column, exact, _ = self.anchor(offset)
        if not exact:
            return Place(path, line, column)
        breaks, last = _breaks_between(self.value, start, offset)
        if not breaks:
            return Place(path, line, column + offset - start)
        return Place(path, line + breaks, offset - last)

    def place(self, span: Span) -> Place:
        """Look up a range, which shrinks to a point unless both of its ends are in one file."""
        first = self.position(span.start)
        if span.empty or not (self.anchor(span.start).exact and self.anchor(span.end - 1).exact):
            return first
        last = self.position(span.end - 1)
        if last.path != first.path or last < first:
            return first
        width = self.anchor(span.end - 1).width
        if self.value[span.end - 1] == "\n" and width == 1:
            return first._replace(end_line=last.line + 1, end_column=1)
        return first._replace(end_line=last.line, end_column=last.column + width)
