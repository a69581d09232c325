"""A file's text at one moment, and the way from opdoc's places to the protocol's positions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from lsprotocol.types import Position, Range, TextEdit
from pygls.workspace import PositionCodec

from sphinxext_opdoc.engine.fixes.splicing import Editable
from sphinxext_opdoc.model.text import LineIndex, Place
from sphinxext_opdoc.readers.languages import PYTHON, Language, language_of

_BOM = "\ufeff"
_LINE_END = r"\r\n?|\n"
_AFTER_LINE = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


@dataclass(frozen=True)
class Buffer:
    uri: str
    path: Path
    text: str
    codec: PositionCodec
    #: None for a file that is not open.
    version: int | None = None
    is_untitled: bool = False

    @classmethod
    def of_content(cls, path: Path, content: bytes, codec: PositionCodec) -> Buffer:
        """Read a file as an editor would, which hides a byte order mark."""
        encoding = (language_of(path) or PYTHON).encoding_of(content)
        return cls(path.as_uri(), path, content.decode(encoding, "surrogateescape"), codec)

    @property
    def language(self) -> Language:
        return language_of(self.path) or PYTHON

    @cached_property
    def content(self) -> bytes:
        """Give the bytes that saving would write, or raise one of `READ_ERRORS`."""
        return self.language.encode(self.text)

    def text_of(self, content: bytes) -> str:
        """Undo `content`, for a changed copy of it."""
        return (
            _BOM * self.text.startswith(_BOM) + self.of_content(self.path, content, self.codec).text
        )

    @cached_property
    def lines(self) -> list[str]:
        """The protocol's lines, with their ends. Unlike `str.splitlines`, no form feed ends one."""
        return _AFTER_LINE.split(self.text)

    @cached_property
    def _index(self) -> LineIndex:
        return LineIndex(self.text, _LINE_END)

    @cached_property
    def source(self) -> Editable:
        """The text in the language's own lines, which is what places count."""
        return Editable(self.text, self.language.line_end)

    def line_range(self, line: int) -> tuple[int, int]:
        """Give the offsets of one of the language's lines, less its end and a byte order mark."""
        starts = self.source.index.starts
        line = min(max(line, 1), len(starts))
        start = starts[line - 1] or int(self.text.startswith(_BOM))
        whole = self.text[start : starts[line] if line < len(starts) else None]
        return start, start + len(whole.rstrip("\r\n"))

    def offsets_of(self, place: Place) -> tuple[int, int]:
        """A point stands for the rest of its line, since an empty range is hard to see."""
        start, end = self.line_range(place.line)
        start = min(start + place.column - 1, end)
        if not place.end_line:
            return start, start + len(self.text[start:end].rstrip())
        last_start, last_end = self.line_range(place.end_line)
        return start, max(start, min(last_start + place.end_column - 1, last_end))

    def position(self, offset: int) -> Position:
        line, column = self._index.position(offset)
        return Position(line - 1, self.codec.client_num_units(self.lines[line - 1][: column - 1]))

    def range_of(self, place: Place) -> Range:
        return Range(*map(self.position, self.offsets_of(place)))

    def edits_to(self, text: str) -> list[TextEdit]:
        """Give small edits, so that the cursor and the editor's marks stay where they are."""
        new_lines = _AFTER_LINE.split(text)
        starts, edits = [*self._index.starts, len(self.text)], []
        for first, last, new_first, new_last in _differences(self.lines, new_lines):
            old, new = "".join(self.lines[first:last]), "".join(new_lines[new_first:new_last])
            # A position cannot stand between the two halves of a CRLF.
            head = len(old[: _shared(old, new)].removesuffix("\r"))
            kept = _shared(old[head:][::-1], new[head:][::-1])
            kept -= old[: len(old) - kept + 1].endswith("\r\n") and kept > 0
            ends = map(self.position, (starts[first] + head, starts[last] - kept))
            edits.append(TextEdit(Range(*ends), new[head : len(new) - kept]))
        return edits


class Drift:
    """Where the lines of an earlier text stand now."""

    def __init__(self, then: Buffer, now: Buffer) -> None:
        self._then, self._now = then, now
        self._changes = [] if then.text == now.text else _differences(then.lines, now.lines)

    def range_of(self, place: Place) -> Range:
        found = self._then.range_of(place)
        start = self._moved(found.start)
        return Range(start, max(start, self._moved(found.end)))

    def _moved(self, position: Position) -> Position:
        line = position.line
        for first, last, new_first, new_last in self._changes:
            if position.line >= last:
                line = position.line + new_last - last
            elif position.line >= first:
                line = max(new_first, min(new_first + position.line - first, new_last - 1))
        line = min(line, len(self._now.lines) - 1)
        width = self._now.codec.client_num_units(self._now.lines[line].rstrip("\r\n"))
        return Position(line, min(position.character, width))


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    """Count the items that both start with."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((number for number, (a, b) in pairs if a != b), min(len(old), len(new)))


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    """List the ranges of lines that differ. Most edits leave difflib only a few to compare."""
    head = _shared(old, new)
    old, new = old[head:], new[head:]
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return [
        (head + first, head + last, head + new_first, head + new_last)
        for tag, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]
