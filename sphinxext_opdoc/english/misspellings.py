"""Guess which word was meant, from the slips that fingers and ears make."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from math import log10
from string import ascii_lowercase
from typing import NamedTuple

from sphinxext_opdoc.english.dictionary import (
    PREFIXES,
    american,
    familiar,
    frequency,
    is_common_pair,
    is_compound,
    is_derived,
    is_word,
    listed,
    plain_stem_count,
)
from sphinxext_opdoc.english.words import lines_of, words_of

#: How strongly each kind of edit suggests a slip, and not another word.
SWAPPED = 4.75
DOUBLED = 4.0
DROPPED = 3.25
MISHEARD = 3.0
ADDED = 2.0
MISTYPED = 2.0
OTHER = 0.5
TWO_MISTAKES = 1.5
RUN_TOGETHER = 3.0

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
#: Small words that no compound or name starts with, and those that none ends with.
_NEVER_FIRST = re.compile(
    "an|and|are|be|can|does|each|from|if|it|must|of|should|than|that|the|then|these|this|those"
    "|when|where|which|will|with"
)
_NEVER_LAST = re.compile(
    "and|are|be|for|from|if|is|least|most|not|of|should|than|that|the|these|this|though|to|when"
    "|which|will|with"
)
#: How many of the commonest words are looked for behind two slips.
_COMMONEST = 20_000
_LONG = 9
#: What a score loses because the word exists as it stands.
_REAL_WORD = 2.5
_SOUND_ALIKE = ("aeiouy", "csz", "st", "ck", "mn", "fv", "dt", "bp", "gj")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

#: Prefixes that pass for clipped words when their last vowel is lost.
CUT_PREFIXES = {
    prefix[:-1]: prefix for prefix in PREFIXES if len(prefix) > 4 and prefix[-1] in "aio"
}

#: The words of a type line that are worth guarding there.
TYPE_WORDS = frozenset({"default", "defaults", "optional", "required"})
_DTYPE = re.compile(r"([a-z]{3,8})(8|16|32|64|128)")
_DTYPE_STEMS = ("uint", "int", "float", "bfloat", "complex")


class Guess(NamedTuple):
    word: str
    score: float


@lru_cache(maxsize=1 << 16)
def guesses(word: str) -> tuple[Guess, ...]:
    """Rank what a lower-case word may be a misspelling of. A proper word gets no guess."""
    if word in _mistaken():
        return tuple(Guess(meant.replace("-", " "), CERTAIN + 1) for meant in _mistaken()[word])
    if is_word(word):
        return tuple(_commoner_words(word))
    mistakes = {meant: mistake_weight(word, meant) for meant in _neighbours(word)}
    if doer := re.fullmatch(r"(\w{3,}e)rs?", word):  # Whoever services is a servicer.
        mistakes = {} if frequency(doer[1]) > 30_000 and is_word(f"{doer[1]}d") else mistakes
    if word in map(american, mistakes):
        return ()
    if is_derived(word):
        mistakes = {
            meant: weight for meant, weight in mistakes.items() if hides_in_affix(word, meant)
        }
        joins = (meant for meant in _other_joins(word) if frequency(meant) > 1000)
        scores = {meant: score(word, meant, DOUBLED) for meant in joins}
    else:
        mistakes = dict.fromkeys(_two_mistakes(word), TWO_MISTAKES) | mistakes
        mistakes |= dict.fromkeys(_exchanges(word), MISHEARD)
        scores = {}
    scores.update(_splits(word))
    for meant, weight in mistakes.items():
        if frequency(meant) > 150 or len(meant) > 7:
            scores.setdefault(meant, score(word, meant, weight) - affix_doubt(word, meant))
    ranked = sorted(scores.items(), key=lambda item: (-item[1], item[0]))
    return _nearest_first(word, [Guess(*item) for item in ranked])


def _nearest_first(word: str, ranked: list[Guess]) -> tuple[Guess, ...]:
    """One odd edit explains a slip better than two usual ones: custome is no ``customize``."""
    if not ranked or " " in ranked[0].word or _within(word, ranked[0].word, 1):
        return tuple(ranked)
    least = frequency(ranked[0].word) / 10
    possible = (one for one in ranked if one.score >= POSSIBLE and frequency(one.word) >= least)
    near = next((one for one in possible if _within(word, one.word, 1)), None)
    if near is None:
        return tuple(ranked)
    # The other readings stay close behind, so that none is applied unseen.
    top = ranked[0].score
    others = (Guess(one.word, min(one.score, top - 0.5)) for one in ranked if one is not near)
    return (Guess(near.word, top), *others)


@cache
def _mistaken() -> dict[str, list[str]]:
    return {wrong: right for wrong, *right in map(str.split, lines_of("mistaken.txt"))}


def _commoner_words(word: str) -> Iterator[Guess]:
    """List what a rare word is more often a slip of than it is meant."""
    if word in familiar() or word not in listed() or plain_stem_count(word):
        return
    for meant in sorted(_neighbours(word)):
        far_commoner = frequency(meant) > max(frequency(word) * 50, 10_000)
        if far_commoner and word[0] == meant[0] and hides_in_affix(word, meant):
            yield Guess(meant, score(word, meant, mistake_weight(word, meant)) - _REAL_WORD)


def score(word: str, meant: str, weight: float, least_count: int = 50) -> float:
    """Add up the word's length, the weight of the slip, and how common the correction is."""
    size = log10(max(frequency(meant), least_count))
    # The very commonest, such as "the", are mistyped more often than any short name is used.
    bonus = 1.5 if size > 7 else 1.0 if size > 6 else min(max(size - 4.0, 0.0), 0.5)
    by_length = _BY_LENGTH[min(len(word), len(_BY_LENGTH) - 1)]
    compound = is_compound(word) * (1 if weight > OTHER else 2)
    tagged = len(word) > 6 and word[1:] != meant and frequency(word[1:]) > 30_000
    return by_length - compound - tagged + weight + min(size, 4.0) * 1.5 - 2.0 + bonus


def affix_doubt(word: str, meant: str) -> float:
    """Give what is taken off a score because affixes can build the word as it stands."""
    if not is_derived(word):
        return 0.0
    stem = plain_stem_count(word)
    far_commoner = frequency(meant) > stem * 30 and mistake_weight(word, meant) >= DROPPED
    return 3.5 if stem and not far_commoner else 1.5


def hides_in_affix(word: str, meant: str) -> bool:
    """Whether a derived word may be a slip. Another letter mostly makes another word."""
    weight = mistake_weight(word, meant)
    common, ending = (30_000, -2) if plain_stem_count(word) else (3000, -1)
    if frequency(meant) > common and word not in listed():
        return weight >= ADDED and word[ending:] == meant[ending:]
    same_letters = len(word) != len(meant) or sorted(word) == sorted(meant)
    return same_letters and word[-2:] == meant[-2:] and weight >= DROPPED


def is_two_mistakes(word: str, meant: str) -> bool:
    # With a letter of its own, or more letters, a short word is more likely a relative.
    if len(word) < _LONG or word[-2:] != meant[-2:]:
        fits = 5 < len(word) <= len(meant) and word[:3] == meant[:3] and set(word) <= set(meant)
        fits = fits and not (word[-2:] != meant[-2:] and is_compound(word))
    else:
        fits = abs(len(word) - len(meant)) < 3 and len(set(word) ^ set(meant)) < 2
        fits = fits and not (len(word) > len(meant) and is_compound(word))
    return fits and not meant.startswith(word) and _within(word, meant, 2)


def mistake_weight(word: str, meant: str) -> float:
    """Weigh the one edit that makes the word from another. It is below zero if there is none."""
    at, shorter = 0, min(len(word), len(meant))
    while at < shorter and word[at] == meant[at]:
        at += 1
    head, tail, wanted = word[:at], word[at:], meant[at:]
    # At either end, a letter is more often a tag or a cut: nrows, arrayx, experimen.
    if wanted and tail == wanted[1:]:
        inside = DROPPED if head and tail else OTHER - (not tail)
        return DOUBLED if head.endswith(wanted[0]) else inside
    if not tail:
        return -9.0
    typed, rest = tail[0], tail[1:]
    if rest == wanted:
        inside = -2.0 if not head else ADDED if rest and head != typed else OTHER
        return DOUBLED if at > 1 and head.endswith(typed) else inside
    if wanted and rest == wanted[1:]:
        weight = _confusion(typed, wanted[0])
        return weight if head and rest else min(weight, OTHER) - (not head)
    return SWAPPED if wanted == tail[1::-1] + tail[2:] else -9.0


@lru_cache(maxsize=1 << 12)
def readings(word: str) -> frozenset[str]:
    """Give every word that one usual slip turns into this, even those that no list holds."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    fuller = (head + letter + tail for head, tail in cuts for letter in ascii_lowercase)
    spellings = (*fuller, *_swaps(word))
    built = {one for one in spellings if one.startswith(PREFIXES) and _is_prefixed(one)}
    usual = {
        meant
        for meant in _neighbours(word)
        # A wrong first letter is weak evidence of a slip, but as good a reading of one: mumbers.
        if mistake_weight(word, meant) >= ADDED
        or (word[1:] == meant[1:] and _confusion(word[0], meant[0]) >= MISTYPED)
    }
    return frozenset(built | {meant for meant in usual if frequency(meant) > 150})


def _is_prefixed(word: str) -> bool:
    """Whether it is a common word behind a prefix, as ``pretrained`` is."""
    bases = map(word.removeprefix, filter(word.startswith, PREFIXES))
    return any(len(base) > 4 and frequency(base) > 3000 for base in bases)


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


def _other_joins(word: str) -> set[str]:
    return {re.sub(pattern, ending, word) for pattern, ending in _JOINS} - {word}


def _swaps(word: str) -> list[str]:
    pairs = (i for i in range(len(word) - 1) if word[i] != word[i + 1])
    return [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in pairs]


def _neighbours(word: str) -> set[str]:
    """Give the listed words that are one edit away."""
    edits = _swaps(word)
    for at in range(len(word) + 1):
        head, tail, rest = word[:at], word[at:], word[at + 1 :]
        edits.append(head + rest)
        edits += [f"{head}{letter}{end}" for end in (tail, rest) for letter in ascii_lowercase]
    return listed().keys() & edits


def _splits(word: str) -> Iterator[tuple[str, float]]:
    """Score the pairs of words that make this one when the space between them is lost."""
    for at in range(2, len(word) - 1):
        first, second = word[:at], word[at:]
        starts_small = _NEVER_FIRST.fullmatch(first) and not is_derived(word)
        if starts_small or _NEVER_LAST.fullmatch(second):
            rarer = min(first, second, key=frequency)
            if frequency(rarer) > 10_000 and is_common_pair(first, second):
                yield f"{first} {second}", score(word, rarer, RUN_TOGETHER)


def _confusion(typed: str, meant: str) -> float:
    if any(typed in group and meant in group for group in _SOUND_ALIKE):
        return MISHEARD
    return MISTYPED if any(typed + meant in r or meant + typed in r for r in _KEY_ROWS) else OTHER


def _two_mistakes(word: str) -> Iterator[str]:
    """List the words two edits away: the common ones, and any with the wrong letter doubled."""
    if len(word) < 6:
        return
    index = _common_words()
    near = (*index.get(word[:3], ()), *index.get(f"{word[:2]}-{word[-2:]}", ()))
    yield from (meant for meant in near if is_two_mistakes(word, meant))
    for double in re.finditer(r"(.)\1", word):
        single = word[: double.start()] + word[double.start() + 1 :]
        doubled = (single[: at + 1] + single[at:] for at in range(1, len(single)))
        yield from filter(listed().__contains__, doubled)


def _exchanges(word: str) -> Iterator[str]:
    """List what a long word is with the sounds around a vowel exchanged: irrevelant."""
    for at in range(2, len(word) - 2) if len(word) >= _LONG else ():
        exchanged = word[: at - 1] + word[at + 1 : at - 2 : -1] + word[at + 2 :]
        if word[at] in "aeiouy" and exchanged in listed():
            yield exchanged


@cache
def _common_words() -> dict[str, list[str]]:
    """Index the common words by their start, and the long ones by both ends too."""
    index: dict[str, list[str]] = {}
    for word in (*islice(listed(), _COMMONEST), *words_of("american.txt")):
        if len(word) > 5:
            index.setdefault(word[:3], []).append(word)
        if len(word) >= _LONG:
            index.setdefault(f"{word[:2]}-{word[-2:]}", []).append(word)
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
