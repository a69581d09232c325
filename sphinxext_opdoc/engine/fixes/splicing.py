"""Apply findings' edits to a file's content, touching nothing but documentation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import AnyStr, NamedTuple

from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.model.finding import OUTDATED_NAME, Edit, Finding
from sphinxext_opdoc.model.text import LineIndex, Place
from sphinxext_opdoc.readers.languages import Language

#: Where a change starts and ends in a file's text, and what goes there.
_Splice = tuple[int, int, str]
_ByteSplice = tuple[int, int, bytes]
# Telling the fixes that would break a file from the rest costs a parse for each trial.
_MOST_TRIALS = 100


class Editable:
    """A file's text with its own line ends, addressed by place."""

    def __init__(self, text: str, line_end: str = "\n") -> None:
        self.text = text
        self.index = LineIndex(text, line_end)

    def _range_of(self, place: Place) -> tuple[int, int]:
        return self.index.offset(*place[1:3]), self.index.offset(*place[3:])

    def ending(self, line: int) -> str:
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
                found.append((start, end, new.replace("\n", self.ending(place.line))))
        return found


class _Saved:
    """A file's bytes, addressed by place.

    Some encodings, such as cp932, spell one character in two ways, so only new text is written.
    """

    def __init__(self, content: bytes, language: Language) -> None:
        self.content = content
        self._encoding = language.encoding_of(content)
        self.lines = Editable(self.decode(content), language.line_end)
        self._line_end = language.line_end

    @cached_property
    def _starts(self) -> list[int]:
        starts = LineIndex(self.content.decode("latin-1"), self._line_end).starts
        return [len("".encode(self._encoding)), *starts[1:]]  # Past a byte order mark.

    def decode(self, content: bytes) -> str:
        return content.decode(self._encoding, "surrogateescape")

    def _encode(self, text: str) -> bytes:
        return text.encode(self._encoding.removesuffix("-sig"), "surrogateescape")

    def _offset(self, line: int, column: int) -> int:
        index, start = self.lines.index, self._starts[line - 1]
        before = self.lines.text[index.offset(line, 1) : index.offset(line, column)]
        end = self._starts[line] if line < len(self._starts) else len(self.content)
        likeliest = start + len(self._encode(before))
        for offset in chain([likeliest], range(start + len(before), end + 1)):
            if self.decode(self.content[start:offset]) == before:
                return offset
        raise ValueError("no byte starts that character")

    def _range_of(self, place: Place) -> tuple[int, int]:
        return self._offset(*place[1:3]), self._offset(*place[3:])

    def splices(self, edits: Iterable[Edit]) -> Iterator[_ByteSplice]:
        for place, _, new in edits:
            if isinstance(new, Place):
                written = self.content[slice(*self._range_of(new))]
            else:
                written = self._encode(new.replace("\n", self.lines.ending(place.line)))
            yield *self._range_of(place), written


class _Fix(NamedTuple):
    splices: list[_Splice]
    finding: Finding


def _words(text: str) -> str:
    """Reduce text to what escapes and comment stars leave alone."""
    return re.sub(r"\\[nt]|\W", "", text)


def spliced(text: AnyStr, splices: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    parts: list[AnyStr] = []
    done = 0
    for start, end, new in sorted(splices):
        parts += [text[done:start], new]
        done = end
    parts.append(text[done:])
    return text[:0].join(parts)


class Trial:
    """Tries fixes on a file's content, to see that its code stays as it is."""

    def __init__(self, language: Language, content: bytes) -> None:
        self._language = language
        self._saved = _Saved(content, language)
        self.lines = self._saved.lines
        self._trials = count(1)

    def sound(self, findings: Iterable[Finding]) -> list[Finding]:
        """Give the findings whose fixes can be made."""
        sound = []
        waiting = self._resolved(findings)
        while waiting:
            fixes, waiting = _apart(waiting)
            sound += [fix.finding for fix in self._harmless(fixes)]
        return sound

    def apply(self, findings: Iterable[Finding]) -> tuple[bytes, int]:
        fixes = self._harmless(_apart(self._resolved(findings))[0])
        result = self._fixed(fixes)
        return (self._saved.content, 0) if result is None else (result, len(fixes))

    def _resolved(self, findings: Iterable[Finding]) -> list[_Fix]:
        return [_Fix(found, one) for one in findings if (found := self.lines.splices(one.fix))]

    @cached_property
    def _code(self) -> object:
        return self._code_of(self._saved.content)

    def _code_after(self, fixes: list[_Fix]) -> object:
        """A rename is carried into the code of a page too. Nothing else may change that."""
        renames = [edit for _, one in fixes if _renames_in_page(one) for edit in one.fix]
        if not renames:
            return self._code
        return self._code_of(spliced(self._saved.content, self._saved.splices(renames)))

    def _code_of(self, content: bytes) -> object:
        return self._language.code_of(self._language.decode(content))

    def _fixed(self, fixes: list[_Fix]) -> bytes | None:
        saved = self._saved
        meant = spliced(saved.lines.text, (splice for fix in fixes for splice in fix.splices))
        edits = (edit for fix in fixes for edit in fix.finding.fix)
        try:
            result = spliced(saved.content, saved.splices(edits))
            if saved.decode(result) == meant and self._code_of(result) == self._code_after(fixes):
                return result
        except (ValueError, SyntaxError):
            pass
        return None

    def _harmless(self, fixes: list[_Fix]) -> list[_Fix]:
        if next(self._trials) > _MOST_TRIALS:
            return []
        if self._fixed(fixes) is not None:
            return fixes
        half = len(fixes) // 2
        return self._harmless(fixes[:half]) + self._harmless(fixes[half:]) if half else []


def _renames_in_page(finding: Finding) -> bool:
    return finding.rule == OUTDATED_NAME and finding.identity == name_in_project(Path(finding.path))


def _apart(offered: list[_Fix]) -> tuple[list[_Fix], list[_Fix]]:
    """Part the fixes that can be made at once from those that overlap them."""
    fixes, waiting = [], []
    reach = 0
    for fix in sorted(offered, key=lambda fix: min(fix.splices)):
        if min(fix.splices)[0] >= reach:
            fixes.append(fix)
            reach = max(fix.splices)[1]
        else:
            waiting.append(fix)
    return fixes, waiting


def apply_fixes(
    language: Language, content: bytes, findings: Iterable[Finding]
) -> tuple[bytes, int]:
    """Give the new content and the number of fixes in it. Those that overlap wait their turn."""
    return Trial(language, content).apply(findings)
