"""Apply findings' edits to a file's content, touching nothing but documentation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import count

from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.text import LineIndex, Place
from sphinxext_opdoc.readers.languages import Language

#: Where a change starts and ends in a file's text, and what goes there.
_Splice = tuple[int, int, str]
# Telling the fixes that would break a file from the rest costs a parse for each trial.
_MOST_TRIALS = 100


class Editable:
    """A file's text with its own line ends, addressed by place."""

    def __init__(self, text: str, line_end: str = "\n") -> None:
        self.text = text
        self.index = LineIndex(text, line_end)

    def _range_of(self, place: Place) -> tuple[int, int]:
        return self.index.offset(*place[1:3]), self.index.offset(*place[3:])

    def _ending(self, line: int) -> str:
        """Give what ends a line, or the last one that has an end."""
        following = self.index.starts[min(line, len(self.index.starts) - 1)]
        last_two = self.text[max(0, following - 2) : following]
        return last_two if last_two == "\r\n" else last_two[-1:] or "\n"

    def splices(self, edits: Iterable[Edit]) -> list[_Splice] | None:
        """Resolve one finding's edits, or give None if the text is not what they expect."""
        found = []
        for place, old, new in edits:
            if place.end_line > len(self.index.starts):
                return None
            start, end = self._range_of(place)
            if _words(self.text[start:end]) != _words(old):
                return None
            if isinstance(new, Place):
                found.append((start, end, self.text[slice(*self._range_of(new))]))
            else:
                found.append((start, end, new.replace("\n", self._ending(place.line))))
        return found


def _words(text: str) -> str:
    """Reduce text to what escapes and comment stars leave alone."""
    return re.sub(r"\\[nt]|\W", "", text)


def spliced(text: str, splices: Iterable[_Splice]) -> str:
    parts = []
    done = 0
    for start, end, new in sorted(splices):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def apply_fixes(
    language: Language, content: bytes, findings: Iterable[Finding]
) -> tuple[bytes, int]:
    """Give the mended content and the number of fixes in it. Those that overlap wait their turn."""
    encoding = language.encoding_of(content)
    lines = Editable(content.decode(encoding, "surrogateescape"), language.line_end)
    groups = []
    reach = 0
    for group in sorted(
        filter(None, (lines.splices(finding.fix) for finding in findings)), key=min
    ):
        if min(group)[0] >= reach:
            groups.append(group)
            reach = max(group)[1]
    code = language.code_of(language.decode(content))

    def mended(chosen: list[list[_Splice]]) -> bytes | None:
        try:
            text = spliced(lines.text, (splice for group in chosen for splice in group))
            result = text.encode(encoding, "surrogateescape")
            return result if language.code_of(language.decode(result)) == code else None
        except (ValueError, SyntaxError):
            return None

    trials = count(1)

    def harmless(some: list[list[_Splice]]) -> list[list[_Splice]]:
        if next(trials) > _MOST_TRIALS:
            return []
        if mended(some) is not None:
            return some
        half = len(some) // 2
        return harmless(some[:half]) + harmless(some[half:]) if half else []

    groups = harmless(groups)
    result = mended(groups)
    return (content, 0) if result is None else (result, len(groups))
