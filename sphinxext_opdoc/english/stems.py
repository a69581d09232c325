"""Names and sentences as comparable words."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from sphinxext_opdoc.english.words import lines_of

Words = tuple[str, ...]

_WORD = re.compile(
    r"""(?<![0-9])[1-9]-?(?:[dD](?![a-z])|[ -]dimensional)   # a rank: 2d, 2-D, 2-dimensional
    | (?i:one|two|three)[ -]dimensional
    | (?i:u?int|b?float|fp|bf)(?:8|16|32|64)
    | [A-Z]+(?![a-z]) | [A-Z]?[a-z]+ | [0-9]+""",
    re.VERBOSE,
)
_RANKS = {"one": "1", "two": "2", "thr": "3"}
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ed|es|ly|e|(?<![su])s)$")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    word = word.lower()
    if word[-1] in "dl" and (word[0].isdigit() or word.endswith("dimensional")) and len(word) > 1:
        return f"{_RANKS.get(word[:3], word[0])}d" if word != "dimensional" else "dimensional"
    word = _ENDING.sub("", word)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    """Split a name or a sentence into the stems of its words."""
    return tuple(map(stem, _WORD.findall(text)))


def find_stem(text: str, wanted: Collection[str]) -> re.Match[str] | None:
    return next((match for match in _WORD.finditer(text) if stem(match[0]) in wanted), None)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(stem(word) for line in lines_of(name) for word in line.split())


def telling(words: Iterable[str]) -> set[str]:
    """Keep the words that could point to one operator rather than another."""
    generic = word_list("generic.txt")
    return {word for word in words if word not in generic and len(word) > 1 and not word.isdigit()}


def hints_at(word: str, said: Collection[str]) -> bool:
    """Whether a text could be speaking of a word of a name, however that is abbreviated."""
    if word in said:
        return True
    if len(word) < 2 or word[0].isdigit():
        return False
    for other in said:
        if other[0] == word[0] and len(other) > 2:
            short, long = sorted((word, other), key=len)
            if long.startswith(short[:6]) or (short is word and _is_skeleton(short, long)):
                return True
        elif (
            len(word) > 2
            and (len(other) > 3 or word[1:] == other)
            and (word in other or other in word)
        ):
            return True
    return False


def _is_skeleton(short: str, long: str) -> bool:
    letters = iter(long)
    return not set(short[1:]) & set("aeiou") and all(letter in letters for letter in short)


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
