"""A docstring as lines, with the margin measured the way Sphinx measures it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sphinxext_opdoc.model.text import NO_SPAN, Span


class Line(NamedTuple):
    """A line without its surrounding space. `indent` counts from the docstring's margin."""

    start: int
    end: int
    indent: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def split_lines(value: str) -> list[Line]:
    raw_lines = (value.expandtabs() if "\t" in value else value).split("\n")
    margin = min(
        (len(raw) - len(raw.lstrip()) for raw in raw_lines[1:] if raw and not raw.isspace()),
        default=0,
    )
    lines = []
    offset = 0
    for raw, expanded in zip(value.split("\n"), raw_lines, strict=True):
        text = raw.strip()
        if text:
            start = offset + len(raw) - len(raw.lstrip())
            indent = len(expanded) - len(expanded.lstrip()) - margin if offset else 0
            lines.append(Line(start, start + len(text), indent, text))
        else:
            lines.append(Line(offset, offset, 0, ""))
        offset += len(raw) + 1
    return lines


def span_of(lines: Sequence[Line]) -> Span:
    """Cover these lines, less the blank ones at either end."""
    filled = [line for line in lines if line.text]
    return Span(filled[0].start, filled[-1].end) if filled else NO_SPAN


def next_filled(lines: Sequence[Line], index: int) -> int:
    """Find the first line with text from `index` on, or the end."""
    while index < len(lines) and not lines[index].text:
        index += 1
    return index


def block_end(lines: Sequence[Line], index: int, indent: int) -> int:
    """Find the first line from `index` on that has text and is not indented past `indent`."""
    while index < len(lines) and (lines[index].indent > indent or not lines[index].text):
        index += 1
    return index


def margin_before(value: str, line: Line) -> str:
    """Give the white space that a line is really indented with."""
    return value[value.rfind("\n", 0, line.start) + 1 : line.start]
