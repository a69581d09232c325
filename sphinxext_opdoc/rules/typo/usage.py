"""What a project's own code and prose say about a word."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.running_text import offsets

#: How many places of one word in one text are looked at.
ENOUGH = 50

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
    for start in islice(offsets(prose, word), ENOUGH):
        end = start + len(word)
        before, after = prose[max(start - 30, 0) : start], prose[end : end + 30]
        if not (before[-1:].isalpha() or after.removeprefix("s")[:1].isalpha()):
            phrases.add((*before.split()[-1:], *after.split()[:1]))
    return len(phrases)


def inner_capitals(project: Project, word: str) -> str | None:
    """Give a name as the project's prose mostly writes it, if that is like ``JavaScript``."""
    prose = project.derived(_prose)
    starts = islice(offsets(project.derived(_lowered_prose), word), ENOUGH)
    forms = Counter(prose[start : start + len(word)] for start in starts)
    usual = max(forms, key=forms.__getitem__, default=word)
    return usual if usual.lower() == word and not (usual[1:].islower() or usual.isupper()) else None


def _name_parts(project: Project) -> frozenset[str]:
    parts = {part.lower() for part in set(_NAME_PART.findall(" ".join(project.code_names)))}
    # With its digits for "float16", and without for "conv2".
    return frozenset(parts.union(part.rstrip("0123456789").removesuffix("s") for part in parts))


def _lowered_prose(project: Project) -> str:
    return project.derived(_prose).lower()


def _prose(project: Project) -> str:
    return " . ".join(op.doc.prose for op in project.documents)
