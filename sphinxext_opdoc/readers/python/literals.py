"""Map the value of a string literal back to the source, through escapes and concatenation."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.model.text import Anchor, Place, Text

_OPENING = re.compile(r"""#[^\n]*|(?P<prefix>[rRuU]?)(?P<quote>\"\"\"|'''|"|')""")
_ESCAPE = re.compile(
    r"""\\(?:\n|[\\'"abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u\w{4}|U\w{8}|N\{[^}]*\})"""
)


def column_of(line: str, byte_offset: int) -> int:
    """Convert one of `ast`'s offsets, which count UTF-8 bytes from 0, to a column."""
    return 1 + (byte_offset if line.isascii() else len(line.encode()[:byte_offset].decode()))


def literal_text(node: ast.Constant, lines: list[str], path: str) -> Text:
    value = str(node.value)
    column = column_of(lines[node.lineno - 1], node.col_offset)
    covered = lines[node.lineno - 1 : node.end_lineno]
    covered[-1] = covered[-1][: column_of(covered[-1], node.end_col_offset or 0) - 1]
    source = Text.at("\n".join(covered)[column - 1 :], Place(path, node.lineno, column))
    if source.value[3:-3] == value and source.value.startswith(('"""', "'''")):
        return Text.at(value, Place(path, node.lineno, column + 3))
    anchors = []
    length = seen = 0
    line = node.lineno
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
        if opening["prefix"] not in ("r", "R"):
            for escape in _ESCAPE.finditer(source, position, end):
                yield position, escape.start() - position + (escape[0] != "\\\n")
                position = escape.end()
        yield position, end - position
        position = end + len(opening["quote"])


@lru_cache(maxsize=16)
def filled_lines(value: str) -> list[str]:
    """Reduce text to what dedenting and tab expansion leave alone, for comparison."""
    return [" ".join(words) for line in value.splitlines() if (words := line.split())]


def align(value: str, literal: Text | None, fallback: Place) -> Text:
    """Place run-time text: each line where `literal` has it, and the others at `fallback`."""
    if literal is None:
        return Text.at(value, fallback, exact=False)
    if value == literal.value or _outline(value) == _outline(literal.value):
        return literal
    starts = defaultdict(list)
    for offset, text in _stripped_lines(literal.value):
        starts[text].append(offset)
    nowhere = Anchor(0, fallback.path, fallback.line, fallback.column, exact=False)
    anchors = [nowhere]
    cursor = -1
    for offset, text in _stripped_lines(value):
        found = next((start for start in starts.get(text, ()) if start > cursor), None)
        # An underline or a bracket could be anyone's, so it only follows a placed line.
        if found is None or not (anchors[-1].exact or any(map(str.isalnum, text))):
            anchors.append(nowhere._replace(offset=offset))
            continue
        cursor = found
        point = literal.position(found)
        anchors.append(Anchor(offset, *point[:3], exact=literal.anchor(found).exact))
    return Text(value, tuple(anchors))


def _stripped_lines(value: str) -> Iterator[tuple[int, str]]:
    offset = 0
    for line in value.split("\n"):
        if text := line.strip():
            yield offset + line.index(text), text
        offset += len(line) + 1


def _outline(value: str) -> list[str]:
    return [" ".join(line.split()) for line in value.strip().splitlines()]
