"""The sets of words that exclude each other, such as "min" and "max"."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sphinxext_opdoc.english.stems import stem, stems
from sphinxext_opdoc.english.words import lines_of


class Member(NamedTuple):
    """One side of an exclusive set."""

    synonyms: frozenset[str]
    rivals: frozenset[str]
    #: Texts often have good reason to speak of a rival.
    loose: bool = False
    #: A user wrote the set for this very project, which is a witness in itself.
    declared: bool = False


def _members(group: list[frozenset[str]], *, loose: bool, declared: bool) -> dict[str, Member]:
    everyone = frozenset().union(*group)
    return {word: Member(side, everyone - side, loose, declared) for side in group for word in side}


@cache
def _builtin_members() -> dict[str, Member]:
    members: dict[str, Member] = {}
    for line in lines_of("opposites.txt"):
        group = [frozenset(map(stem, side.split())) for side in line.lstrip("~").split("/")]
        members |= _members(group, loose=line.startswith("~"), declared=False)
    return members


def exclusive_words(declared: Iterable[tuple[str, ...]]) -> dict[str, Member]:
    """Map each word of the built-in sets, and of those that a user declared, to its side."""
    members = dict(_builtin_members())
    for words in declared:
        group = [frozenset(stems(word)[-1:]) for word in words]
        members |= _members(group, loose=False, declared=True)
    return members
