"""Map the value of a string literal back to the source, through escapes and concatenation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.text import Anchor, Place, Text
from sphinxext_opdoc.readers.python.summary import Extent

_OPENING = re.compile(r"""#[^\n]*|(?P<prefix>[rRuUfF]{0,2})(?P<quote>\"\"\"|'''|"|')""")
_ESCAPE = re.compile(
    r"""\\(?:\n|[\\'"abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u\w{4}|U\w{8}|N\{[^}]*\})"""
)


def column_of(line: str, byte_offset: int) -> int:
    """Convert one of `ast`'s offsets, which count UTF-8 bytes from 0, to a column."""
    return 1 + (byte_offset if line.isascii() else len(line.encode()[:byte_offset].decode()))


def source_at(extent: Extent, lines: list[str]) -> list[str]:
    line, start, end_line, end = extent
    covered = lines[line - 1 : end_line]
    covered[-1] = covered[-1][: column_of(covered[-1], end) - 1]
    covered[0] = covered[0][column_of(lines[line - 1], start) - 1 :]
    return covered


def literal_text(value: str, extent: Extent, lines: list[str], path: str) -> Text:
    line, column = extent[0], column_of(lines[extent[0] - 1], extent[1])
    source = Text.at("\n".join(source_at(extent, lines)), Place(path, line, column))
    if source.value[3:-3] == value and source.value.startswith(('"""', "'''")):
        return Text.at(value, Place(path, line, column + 3))
    anchors = []
    length = seen = 0
    for start, size in _runs(source.value):
        # Counted as it goes: looking each one up would be quadratic in the number of escapes.
        newline = source.value.rfind("\n", seen, start)
        line += source.value.count("\n", seen, start)
        column = start - newline if newline >= 0 else column + start - seen
        anchors.append(Anchor(length, path, line, column))
        length, seen = length + size, start
    if length != len(value):
        return Text.at(value, source.position(0), exact=False)
    return Text(value, tuple(anchors))


def _runs(source: str) -> Iterator[tuple[int, int]]:
    """Give the offset of each run of the source, and how many characters of value it makes."""
    position = 0
    while opening := _OPENING.search(source, position):
        position = opening.end()
        if not opening["quote"]:
            continue
        marks = re.compile(rf"\\.|{opening['quote']}", re.DOTALL).finditer(source, position)
        end = next((mark.start() for mark in marks if mark[0][0] != "\\"), len(source))
        if "r" not in opening["prefix"].lower():
            for escape in _ESCAPE.finditer(source, position, end):
                yield position, escape.start() - position + (escape[0] != "\\\n")
                position = escape.end()
        yield position, end - position
        position = end + len(opening["quote"])
