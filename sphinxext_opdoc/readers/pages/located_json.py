"""Find where the values of a JSON text stand, which `json` does not tell."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from sphinxext_opdoc.model.text import Anchor, LineIndex, Text

_GAP = re.compile(r"[\s,:]*")
_SPECIAL = re.compile(
    r"""(?P<image>;base64,[A-Za-z0-9+/=]{200,})
    | \\r(?:\\n)? | \\u[dD][89abAB]..\\u[dD][c-fC-F].. | \\u.... | \\. | "
    """,
    re.VERBOSE,
)
_SURROGATE = re.compile("[\ud800-\udfff]")


class LocatedJson:
    """A value goes by the offset at which it starts. The text must be sound JSON."""

    def __init__(self, path: str, text: str) -> None:
        self._path, self._text, self._index = path, text, LineIndex(text)
        self._decode = json.JSONDecoder().raw_decode
        self.root = self._skip(0)

    def members(self, start: int) -> dict[str, int]:
        return dict(self._children(start))

    def items(self, start: int) -> list[int]:
        return [at for _, at in self._children(start)]

    def text(self, start: int) -> Text:
        """Give a string, or those of a list as one, without the data of inline images."""
        strings = self.items(start) if self._text[start] == "[" else [start]
        runs = [run for at in strings for run in self._runs(at + 1) if run[0]]
        anchors, length = [], 0
        for value, at, width in runs or [("", start, 1)]:
            anchors.append(Anchor(length, self._path, *self._index.position(at), width=width))
            length += len(value)
        return Text("".join(value for value, _, _ in runs), tuple(anchors))

    def _runs(self, done: int) -> Iterator[tuple[str, int, int]]:
        """Give each run of a string, where it is written, and how wide each character is there."""
        for special in _SPECIAL.finditer(self._text, done):
            yield self._text[done : special.start()], done, 1
            if special[0] == '"':
                return
            if not special["image"]:
                value = _SURROGATE.sub("\ufffd", json.loads(f'"{special[0]}"'))
                yield "\n" if "\r" in value else value, special.start(), len(special[0])
            done = special.end()

    def _children(self, start: int) -> Iterator[tuple[str, int]]:
        key, at = "", self._skip(start + 1)
        while self._text[at] not in "]}":
            if self._text[start] == "{":
                key, end = self._decode(self._text, at)
                at = self._skip(end)
            yield key, at
            at = self._skip(self._decode(self._text, at)[1])

    def _skip(self, at: int) -> int:
        gap = _GAP.match(self._text, at)
        return gap.end() if gap else at
