"""Apply findings' edits to a file's content, touching nothing but documentation."""

from __future__ import annotations

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from pathlib import Path

from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.files import CPP_SUFFIXES, decode, source_lines

#: Where a change starts and ends in a file's text, and what goes there.
_Splice = tuple[int, int, str]
# Telling the fixes that would break a file from the rest costs a parse for each trial.
_MOST_TRIALS = 100


class _Lines:
    """A file's text with its own line ends, addressed by place."""

    def __init__(self, text: str, *, lone_return_ends_line: bool = False) -> None:
        self.text = text
        ending = r"\r\n?|\n" if lone_return_ends_line else r"\r?\n"
        self._ends = list(re.finditer(ending, text))
        self._starts = [0, *(end.end() for end in self._ends)]

    def range_of(self, place: Place) -> tuple[int, int]:
        start = self._starts[place.line - 1] + place.column - 1
        return start, self._starts[place.end_line - 1] + place.end_column - 1

    def splices(self, edits: Iterable[Edit]) -> list[_Splice] | None:
        """Resolve one finding's edits, or give None if the text is not what they expect."""
        found = []
        for place, old, new in edits:
            if place.end_line > len(self._starts):
                return None
            start, end = self.range_of(place)
            if _words(self.text[start:end]) != _words(old):
                return None
            if isinstance(new, Place):
                found.append((start, end, self.text[slice(*self.range_of(new))]))
            else:
                ending = self._ends[min(place.line, len(self._ends)) - 1][0] if self._ends else "\n"
                found.append((start, end, new.replace("\n", ending)))
        return found


def _words(text: str) -> str:
    """Reduce text to what escapes and comment stars leave alone."""
    return re.sub(r"\\[nt]|\W", "", text)


def _spliced(text: str, splices: Iterable[_Splice]) -> str:
    parts = []
    done = 0
    for start, end, new in sorted(splices):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def apply_fixes(path: Path, content: bytes, findings: Iterable[Finding]) -> tuple[bytes, int]:
    """Give the mended content and the number of fixes in it. Those that overlap wait their turn."""
    is_python = path.suffix not in CPP_SUFFIXES
    encoding = "utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "utf-8"
    if is_python:
        encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
    lines = _Lines(content.decode(encoding, "surrogateescape"), lone_return_ends_line=is_python)
    groups = []
    reach = 0
    for group in sorted(
        filter(None, (lines.splices(finding.fix) for finding in findings)), key=min
    ):
        if min(group)[0] >= reach:
            groups.append(group)
            reach = max(group)[1]
    code = _code_of(path, content)

    def mended(chosen: list[list[_Splice]]) -> bytes | None:
        try:
            text = _spliced(lines.text, (splice for group in chosen for splice in group))
            result = text.encode(encoding, "surrogateescape")
            return result if _code_of(path, result) == code else None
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


def _code_of(path: Path, content: bytes) -> object:
    """Give a file's code less its comments and strings, which no fix may change."""
    text = decode(path, content)
    if path.suffix in CPP_SUFFIXES:
        from sphinxext_opdoc.readers.cpp.tokens import COMMENT, STRING

        return re.sub(f"{COMMENT}|{STRING}", '""', text)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
    return [_outline(node) for node in ast.walk(tree)]


def _outline(node: ast.AST) -> object:
    """Describe a node without its children. `ast.dump` would overflow the stack on a long sum."""
    if isinstance(node, ast.Constant):
        return str if isinstance(node.value, str) else (type(node.value), node.value)
    fields = (value if isinstance(value, list) else [value] for _, value in ast.iter_fields(node))
    return type(node), [[ast.AST if isinstance(v, ast.AST) else v for v in f] for f in fields]


@lru_cache(maxsize=32)
def _shown_lines(path: str) -> _Lines:
    return _Lines("\n".join(source_lines(path)))


def resolved(finding: Finding) -> list[tuple[Place, str]]:
    """Give each range that a finding's fix replaces, with its new text."""
    splices = _shown_lines(finding.path).splices(finding.fix) or []
    return [(edit.place, new) for edit, (_, _, new) in zip(finding.fix, splices, strict=False)]


def preview(finding: Finding) -> tuple[int, list[str], list[str]] | None:
    """Give the first line that a finding's fix touches, and those lines before and after it."""
    if not finding.fix:
        return None
    lines = _shown_lines(finding.path)
    splices = lines.splices(finding.fix)
    if not splices:
        return None
    first = min(edit.place.line for edit in finding.fix)
    last = max(edit.place.end_line for edit in finding.fix)
    offset = lines.range_of(Place(finding.path, first, 1, first, 1))[0]
    shifted = [(start - offset, end - offset, new) for start, end, new in splices]
    old = source_lines(finding.path)[first - 1 : last]
    return first, old, _spliced("\n".join(old), shifted).split("\n")
