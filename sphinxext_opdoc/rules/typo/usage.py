"""What a project's own code and prose say about a word."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.running_text import offsets

#: How many places of one word in one text are looked at.
ENOUGH = 50
_WORTH_AN_INDEX = 200_000
_KEY = 5
_WORD_START = re.compile(rf"(?<![a-z])(?=([a-z].{{0,{_KEY - 1}}}))")

_ADDRESS_OR_DOTTED = re.compile(r"://[^\s#<>()]{1,300}|(?<![\w.#-])\w{1,60}(?:\.\w{1,60}){1,9}")
_NAME_PART = re.compile(r"(?:[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+)\d*")


def names_something(project: Project, word: str) -> bool:
    """Whether a lower-case word is an identifier in the project's code, or a part of one."""
    return word.removesuffix("s") in project.derived(_name_parts)


def count_phrases(project: Project, word: str) -> int:
    """Count the different phrases in which the project's prose has the word.

    Copies of one sentence count once, since a misspelling is copied along with it.
    """
    prose = project.derived(_lowered_prose)
    phrases = set()
    for start in _places(project, word):
        end = start + len(word)
        before, after = prose[max(start - 30, 0) : start], prose[end : end + 30]
        if not (before[-1:].isalpha() or after.removeprefix("s")[:1].isalpha()):
            phrases.add((*before.split()[-1:], *after.split()[:1]))
    return len(phrases)


def inner_capitals(project: Project, word: str) -> str | None:
    """Give a name as the project's prose mostly writes it, if that is like ``JavaScript``."""
    prose = project.derived(_prose)
    forms = Counter(prose[start : start + len(word)] for start in _places(project, word))
    usual = max(forms, key=forms.__getitem__, default=word)
    return usual if usual.lower() == word and not (usual[1:].islower() or usual.isupper()) else None


def quoted_as_code(project: Project) -> frozenset[str]:
    """Give what stands alone in backticks, in lower case."""
    docs = (document.doc for document in project.documents)
    return frozenset(doc[code.span].lower() for doc in docs for code in doc.inline_code)


def _places(project: Project, word: str) -> Iterator[int]:
    prose = project.derived(_lowered_prose)
    if not (project.page and len(prose) > _WORTH_AN_INDEX):
        return islice(offsets(prose, word), ENOUGH)
    starts = project.derived(_starts).get(word[:_KEY], ())
    return islice((start for start in starts if prose.startswith(word, start)), ENOUGH)


def _starts(project: Project) -> dict[str, list[int]]:
    """Index the words by their first letters, so that a long page is not searched for each."""
    index: dict[str, list[int]] = {}
    for match in _WORD_START.finditer(project.derived(_lowered_prose)):
        for length in range(2, _KEY + 1):
            index.setdefault(match[1][:length], []).append(match.start())
    return index


def _name_parts(project: Project) -> frozenset[str]:
    # A page also names things in its addresses and dotted names.
    named = _ADDRESS_OR_DOTTED.findall(project.page.doc.text.value) if project.page else ()
    names = " ".join([*project.code_names, *named])
    parts = {part.lower() for part in set(_NAME_PART.findall(names))}
    # With its digits for "float16", and without for "conv2".
    return frozenset(parts.union(part.rstrip("0123456789").removesuffix("s") for part in parts))


def _lowered_prose(project: Project) -> str:
    return project.derived(_prose).lower()


def _prose(project: Project) -> str:
    return " . ".join(op.doc.prose for op in project.documents)
