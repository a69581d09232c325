"""The comments at a registration: which documents it, silences it, or has swallowed it."""

from __future__ import annotations

import re
from collections.abc import Collection

from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.cpp.tokens import CppFile
from sphinxext_opdoc.readers.suppressions import IGNORE_COMMENT, ignored_rules

WIDEST_GAP = 1000
_SECTION = re.compile(r"[@\\](?:brief|par|li)\b")
_ABOUT_THE_FILE = re.compile(r"[@\\]file\b|\bCopyright\b")
_DOXYGEN_OPENERS = ("/**", "/*!", "///", "//!")
_LEADING_CALL = re.compile(r"^[ \t]*(?:/[/*]+[ \t]*)?(\w+)[ \t]*\(", re.MULTILINE)
_OPENER = re.compile(r"(?<!\S)/\*(?!\*?/)")


class Comments:
    """The latest comments of a file that have no code between them."""

    def __init__(self, text: str, starts: Collection[str]) -> None:
        self._text = text
        self._starts = starts
        self._run: list[Span] = []

    def add(self, start: int, end: int) -> None:
        text = self._text
        if IGNORE_COMMENT.match(text, start):
            return
        if not self._reaches(start):
            self._run.clear()
        elif self._continues(start):
            start = self._run.pop().start
        self._run.append(Span(start, end))

    def above(self, offset: int) -> Span | None:
        """Pick the documentation from among the remarks, such as ``// NOLINT``, above `offset`."""
        candidates = []
        for span in reversed(self._run) if self._reaches(offset) else ():
            candidates.append(span)
            if self._registration_in(span.start, span.end) is not None:
                break  # What stands above one that is commented out belongs to that one.
        return max(candidates, key=self._likeness_to_documentation, default=None)

    def missing_end(self, start: int, end: int) -> int | None:
        """Find where a block comment should have been closed at the latest, if it was not."""
        text = self._text
        if not text.startswith("/*", start):
            return None
        if not text.endswith("*/", start + 2, end):
            return end
        if text.find("/*", start + 2, end) < 0:
            return None
        swallowed = self._registration_in(start, end)
        following = None if swallowed is None else _OPENER.search(text, swallowed, end)
        return following.start() if following else None

    def _registration_in(self, start: int, end: int) -> int | None:
        calls = _LEADING_CALL.finditer(self._text[start:end])
        return next((start + call.end() for call in calls if call[1] in self._starts), None)

    def _reaches(self, offset: int) -> bool:
        if not self._run or offset - self._run[-1].end >= WIDEST_GAP:
            return False
        return not IGNORE_COMMENT.sub("", self._text[self._run[-1].end : offset]).strip()

    def _continues(self, start: int) -> bool:
        text, last = self._text, self._run[-1]
        gap = text[last.end : start]
        both_lines = text.startswith("//", start) and text.startswith("//", last.start)
        return both_lines and gap.isspace() and gap.count("\n") == 1

    def _likeness_to_documentation(self, span: Span) -> tuple[bool, bool]:
        comment = self._text[span.start : span.end]
        if _ABOUT_THE_FILE.search(comment):
            return False, False
        return bool(_SECTION.search(comment)), comment.startswith(_DOXYGEN_OPENERS)


def ignored_around(file: CppFile, start: int, end: int) -> frozenset[Ignored]:
    """Read the comments on the lines of a statement, and on a comment line above it."""
    text = file.text
    first = text.rfind("\n", max(0, start - WIDEST_GAP), start) + 1 or start
    above = text.rfind("\n", max(0, first - WIDEST_GAP), max(0, first - 1)) + 1
    is_comment = first - above < WIDEST_GAP and text[above:first].lstrip().startswith("//")
    rest = text[end : end + WIDEST_GAP].partition("\n")[0]
    top = above if is_comment else first
    if "opdoc:" not in text[top:end] + rest:
        return frozenset()
    return ignored_rules(file.without_strings[top : end + len(rest)], file.place(top))
