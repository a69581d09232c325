"""A docstring as lines, with the margin measured the way Sphinx measures it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from sphinxext_opdoc.model.sections import Replacement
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


# Columns, a comment, an assignment, a prompt, a label, or no word at all.
_LAID_OUT = re.compile(r"[^\s.]  |\s#|^#|^[\w.\[\], ]+ [-+]?= |^>>>|^\S+ [-:] |^[\W_]*$")

# Every line of every docstring is made here, and this takes half the time of `Line(...)`.
_new = tuple.__new__


def split_lines(value: str) -> list[Line]:
    raws = value.split("\n")
    expanded = value.expandtabs().split("\n") if "\t" in value else raws
    depths = [len(line) - len(line.lstrip()) for line in expanded]
    texts = list(map(str.strip, raws))
    margin = min(compress(depths[1:], texts[1:]), default=0)
    depths[0] = margin
    lines = []
    offset = 0
    for raw, text, depth in zip(raws, texts, depths, strict=True):
        if text:
            start = offset + raw.index(text[0])
            lines.append(_new(Line, (start, start + len(text), depth - margin, text)))
        else:
            lines.append(_new(Line, (offset, offset, 0, "")))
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


def moved(value: str, lines: Sequence[Line], by: int) -> tuple[Replacement, ...]:
    """Shift lines to the right, or to the left if `by` is negative. Tabs have no one width."""
    edits = []
    for line in lines:
        if line.text:
            margin = margin_before(value, line)
            if "\t" in margin or len(margin) + by < 0:
                return ()
            span = Span(line.start - len(margin), line.start + 1)
            edits.append(Replacement(span, " " * (len(margin) + by) + line.text[0]))
    return tuple(edits)


def is_running_text(lines: Sequence[Line]) -> bool:
    """Whether lines hold only sentences, which no move of their margin can damage."""
    return bool(lines) and not any(_LAID_OUT.search(line.text) for line in lines)


def blank_line_before(value: str, line: Line) -> Replacement:
    margin = margin_before(value, line)
    return Replacement(Span(line.start - len(margin), line.end), f"\n{margin}{line.text}")


def shortened(text: str) -> str:
    """Cut a line down for a message."""
    return text if len(text) <= 40 else f"{text[:37]}..."
