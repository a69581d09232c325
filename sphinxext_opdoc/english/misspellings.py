"""Guess which word was meant, from the slips that fingers and ears make."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import log10
from string import ascii_lowercase
from typing import NamedTuple

from sphinxext_opdoc.english.dictionary import (
    PREFIXES,
    everyday_forms,
    frequency,
    is_compound,
    is_derived,
    is_word,
    listed,
    starts_word,
)

#: How strongly each kind of edit suggests a slip, and not another word.
SWAPPED = 4.75
DOUBLED = 4.0
DROPPED = MISHEARD = 3.0
ADDED = 2.0
MISTYPED = 2.0
OTHER = 0.5
TWO_SLIPS = 1.5

#: The scores from which a guess is a hint, a warning, and fit to be applied unseen.
POSSIBLE = 5.0
LIKELY = 6.5
CERTAIN = 7.25
#: The lead over the next candidate that makes a correction certain.
CLEAR_LEAD = 2.0

#: The shorter a word, the likelier that an abbreviation lies near a real word by chance.
_BY_LENGTH = (-9.0, -9.0, -9.0, -3.75, -2.0, -1.0, -0.5, 0.75, 1.5, 2.25, 2.5)
#: Endings that look regular, each with the one that some words take instead.
_JOINS = (
    (r"(?<=[aeiou])([^aeiouls])(ed|ing)$", r"\1\1\2"),
    (r"([^aeiouls])\1(ed|ing)$", r"\1\2"),
    (r"an(t|ts|tly|ce|ces|cy|cies)$", r"en\1"),
    (r"ab(le|ly|ility)$", r"ib\1"),
    (r"ue(ly|ments?)$", r"u\1"),
    (r"(?<=[iu])ll$", "l"),
    (r"([cg])able$", r"\1eable"),
)
_SOUND_ALIKE = ("aeiouy", "csz", "st", "ck", "mn", "fv", "dt", "bp", "gj")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

#: The words of a type line that are worth guarding there.
TYPE_WORDS = frozenset({"default", "defaults", "optional", "required"})
_DTYPE = re.compile(r"([a-z]{3,8})(8|16|32|64|128)")
_DTYPE_STEMS = ("uint", "int", "float", "bfloat", "complex")


class Guess(NamedTuple):
    word: str
    score: float
    #: No other word fits nearly as well.
    alone: bool = True


@lru_cache(maxsize=1 << 16)
def guesses(word: str) -> tuple[Guess, ...]:
    """Rank what a lower-case word may be a misspelling of. A proper word gets no guess."""
    if is_word(word):
        return ()
    if is_derived(word):
        joins = [meant for meant in _other_joins(word) if frequency(meant) > 300]
        return tuple(_rank(word, dict.fromkeys(joins, MISHEARD)))
    slips = dict.fromkeys(_two_slips(word), TWO_SLIPS)
    for meant, weight in _one_slip(word):
        slips[meant] = max(weight, slips.get(meant, weight))
    return tuple(_rank(word, slips))


@lru_cache(maxsize=1 << 12)
def readings(word: str) -> frozenset[str]:
    """Give every word that one usual slip turns into this, even those that no list holds."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    fuller = (head + letter + tail for head, tail in cuts for letter in ascii_lowercase)
    built = {one for one in (*fuller, *_swaps(word)) if _is_prefixed(one)}
    usual = {meant for meant, weight in _one_slip(word) if weight >= ADDED}
    return frozenset(built | {meant for meant in usual if frequency(meant) > 50})


def _is_prefixed(word: str) -> bool:
    """Whether it is a common word behind a prefix, as ``pretrained`` is."""
    bases = (word.removeprefix(prefix) for prefix in PREFIXES.split() if word.startswith(prefix))
    return any(len(base) > 4 and frequency(base) > 1000 for base in bases)


def _rank(word: str, slips: dict[str, float]) -> list[Guess]:
    if not slips:
        return []
    base = _BY_LENGTH[min(len(word), len(_BY_LENGTH) - 1)] - is_compound(word)
    ranked = [
        Guess(meant, base + weight + _commonness(meant))
        for meant, weight in slips.items()
        if frequency(meant) > 50 or len(meant) > 7
    ]
    return sorted(ranked, key=lambda guess: (-guess.score, guess.word))


@lru_cache(maxsize=1 << 12)
def meant_type_word(word: str) -> str | None:
    """Find the type word or the dtype that a word narrowly misses."""
    if dtype := _DTYPE.fullmatch(word):
        stem, bits = dtype.groups()
        # A letter more or less at the front makes another dtype, as in qint8 or cfloat64.
        for meant in _DTYPE_STEMS:
            shortened = {meant[:i] + meant[i + 1 :] for i in range(1, len(meant))}
            dropped = len(meant) > 4 and stem in shortened and not is_word(stem)
            if stem in _swaps(meant) or dropped:
                return meant + bits
        return None
    if not any(_within(word, meant, 1) for meant in TYPE_WORDS):
        return None
    return next((guess.word for guess in guesses(word) if guess.word in TYPE_WORDS), None)


def _commonness(word: str) -> float:
    count = max(frequency(word), 50)
    # The very commonest, such as "the", are mistyped more often than any short name is used.
    bonus = 1.5 if count > 10_000_000 else 0.5 if word in everyday_forms() else 0.0
    return min(log10(count), 4.0) * 1.5 - 2.0 + bonus


def _other_joins(word: str) -> set[str]:
    return {re.sub(pattern, ending, word) for pattern, ending in _JOINS} - {word}


def _swaps(word: str) -> list[str]:
    pairs = (i for i in range(len(word) - 1) if word[i] != word[i + 1])
    return [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in pairs]


def _one_slip(word: str) -> Iterator[tuple[str, float]]:
    """List the words that are one edit away, each with the weight of that edit."""
    known = listed()
    yield from ((meant, SWAPPED) for meant in _swaps(word) if meant in known)
    for at in range(len(word) + 1):
        head, tail, rest = word[:at], word[at:], word[at + 1 :]
        if not starts_word(head):
            return
        # At either end, a letter is more often a tag or a cut: nrows, arrayx, experimen.
        for letter in [c for c in ascii_lowercase if head + c + tail in known]:
            inside = DROPPED if head and tail else OTHER - (not tail)
            yield head + letter + tail, DOUBLED if head.endswith(letter) else inside
        if not tail:
            return
        typed = tail[0]
        if head + rest in known:
            inside = -2.0 if not head else ADDED if rest and head != typed else OTHER
            yield head + rest, DOUBLED if at > 1 and head.endswith(typed) else inside
        for letter in [c for c in ascii_lowercase if head + c + rest in known]:
            weight = _confusion(typed, letter)
            yield head + letter + rest, weight if head and rest else min(weight, OTHER) - (not head)


def _confusion(typed: str, meant: str) -> float:
    if any(typed in group and meant in group for group in _SOUND_ALIKE):
        return MISHEARD
    return MISTYPED if any(typed + meant in r or meant + typed in r for r in _KEY_ROWS) else OTHER


def _two_slips(word: str) -> Iterator[str]:
    """List the words two edits away: the everyday ones, and any with the wrong letter doubled."""
    if len(word) < 6:
        return
    letters = set(word)
    for meant in _everyday_by_start().get(word[:3], ()):
        # With a letter of its own, or more letters, it is more likely a relative: instantiable.
        if len(word) <= len(meant) and letters.issubset(meant) and _within(word, meant, 2):
            yield meant
    for double in re.finditer(r"(.)\1", word):
        single = word[: double.start()] + word[double.start() + 1 :]
        doubled = (single[: at + 1] + single[at:] for at in range(1, len(single)))
        yield from filter(listed().__contains__, doubled)


@cache
def _everyday_by_start() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in everyday_forms() & listed().keys():
        index.setdefault(word[:3], []).append(word)
    return index


def _within(one: str, other: str, edits: int) -> bool:
    if not edits or abs(len(one) - len(other)) > edits:
        return one == other
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[:2][::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, edits - 1) for rest in rests)
