"""What a project's own code and prose say about a word."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.analysis.project import Project

#: How many places of one word in one text are looked at.
ENOUGH = 50

_STRING = re.compile(r"""\"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")


def names_something(project: Project, word: str) -> bool:
    """Whether a lower-case word is an identifier in the project's code, or a part of one."""
    stem = word.removesuffix("s")
    for path, lowered in project.derived(_lowered_code).items():
        code, python = project.code[path], path.endswith((".py", ".pyi"))
        for at in islice(offsets(lowered, stem), ENOUGH):
            if _is_whole(code, at, at + len(stem)) and not _is_text(code, at, python):
                return True
    return False


def count_phrases(project: Project, word: str) -> int:
    """Count the different phrases in which the project's prose has the word.

    Copies of one sentence count once, since a misspelling is copied along with it.
    """
    prose = project.derived(_lowered_prose)
    phrases = set()
    for start in islice(offsets(prose, word), ENOUGH):
        end = start + len(word)
        before, after = prose[max(start - 30, 0) : start], prose[end : end + 30]
        if not (before[-1:].isalpha() or after.removeprefix("s")[:1].isalpha()):
            phrases.add((*before.split()[-1:], *after.split()[:1]))
    return len(phrases)


def offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _is_whole(code: str, start: int, end: int) -> bool:
    """Whether the letters, or their plural, are a whole part of a name in any style of case."""
    before, after = code[start - 1 : start], re.sub("^[sS](?![a-z])", "", code[end : end + 2])[:1]
    if code[start:end].isupper():
        return not (before.isupper() or after.isupper())
    return (code[start].isupper() or not before.isalpha()) and not after.islower()


def _is_text(code: str, at: int, python: bool) -> bool:
    """Whether the offset is in a comment or a string, where a misspelling proves nothing."""
    line = _STRING.sub("", code[max(at - 200, 0) : at].rpartition("\n")[2])
    if '"' in line or "'" in line or ("#" if python else "//") in line:
        return True
    if python:
        return any(code.count(quotes, 0, at) % 2 for quotes in ('"""', "'''"))
    in_raw_string = code.rfind('R"', 0, at) == code.rfind('"', 0, at) - 1
    return in_raw_string or code.rfind("/*", 0, at) > code.rfind("*/", 0, at)


def _lowered_code(project: Project) -> dict[str, str]:
    # The dotted capital I is the one letter that grows in lower case, which would shift offsets.
    return {path: code.replace("İ", "I").lower() for path, code in project.code.items()}


def _lowered_prose(project: Project) -> str:
    return " . ".join(op.doc.prose for op in project.operators).lower()
