"""Names and sentences as comparable words."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain

from sphinxext_opdoc.english.words import lines_of, words_of

Words = tuple[str, ...]

_WORD = re.compile(
    r"""(?<![0-9])[1-9]-?(?:[dD](?![a-z])|[ -]dimensional)   # a rank: 2d, 2-D, 2-dimensional
    | (?i:one|two|three)[ -]dimensional
    | (?i:u?int|b?float|fp|bf)(?:8|16|32|64)
    | [A-Z]+(?![a-z]) | [A-Z]?[a-z]+ | [0-9]+""",
    re.VERBOSE,
)
_RANKS = {"one": "1", "two": "2", "thr": "3"}
_CONVERSION = re.compile(
    r"_*(?:convert_)?([a-z0-9]{2,})(?:_to_|(?<=[a-z])2(?=[a-z]{2}))([a-z0-9]+)"
)
# In "apply_to_points" the first word says what is done, not what is converted.
_ACTIONS = frozenset(
    {"add", "append", "apply", "attach", "bind", "convert", "go", "move", "save", "send", "write"}
)
_FUNCTION_WORDS = frozenset(
    "an and as at by for from has if in into is it of on or per the to with".split()  # noqa: SIM905
)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ed|es|ly|e|(?<![su])s)$")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    word = word.lower()
    if word[-1] in "dl" and (word[0].isdigit() or word.endswith("dimensional")) and len(word) > 1:
        return f"{_RANKS.get(word[:3], word[0])}d" if word != "dimensional" else "dimensional"
    if word in ("image", "images", "imaged", "imaging"):  # "imag" is the imaginary part.
        return "image"
    word = _ENDING.sub("", word)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    """Split a name or a sentence into the stems of its words."""
    chunks = text.split()
    if len(chunks) < 2 or " dimensional" in text:
        return tuple(map(stem, split_words(text)))
    return tuple(chain.from_iterable(map(stems, chunks)))  # Most of these are remembered.


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def find_stem(text: str, wanted: Collection[str]) -> re.Match[str] | None:
    return next((match for match in _WORD.finditer(text) if stem(match[0]) in wanted), None)


def conversion_ends(name: str) -> tuple[str, str] | None:
    """Give the source and the target of a name such as ``rgb2gray`` or ``polarToGrid``."""
    if "2" not in name and "to" not in name.lower():
        return None
    match = _CONVERSION.match(_HUMP.sub("_", name).lower())
    return (match[1], match[2]) if match and match[1] not in _ACTIONS else None


@cache
def _synonym_sets() -> dict[str, frozenset[str]]:
    sets = (frozenset(map(stem, line.split())) for line in lines_of("synonyms.txt"))
    return {word: one for one in sets for word in one}


def other_words_for(word: str) -> frozenset[str]:
    """Give the further stems that mean the same: synonyms, and "visibility" for "visible"."""
    if word.endswith("bl"):
        return frozenset({f"{word[:-1]}ility"})
    if word.endswith("bility"):
        return frozenset({f"{word[:-5]}l"})
    return _synonym_sets().get(word, frozenset()) - {word}


@cache
def generic_words() -> frozenset[str]:
    return frozenset(map(stem, words_of("generic.txt")))


def content(words: Iterable[str]) -> set[str]:
    """Keep the words that mean something in a name, however common they are."""
    return {word for word in words if len(word) > 1 and word not in _FUNCTION_WORDS}


def distinctive(words: Iterable[str]) -> set[str]:
    """Keep the words that could point to one operator rather than another."""
    generic = generic_words()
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


def shares_start(word: str, said: Iterable[str]) -> bool:
    """Whether a text has a word that starts as this one does, or is the start of it."""
    return any(
        other.startswith(word[:5]) or (len(other) > 3 and word.startswith(other)) for other in said
    )


def _is_skeleton(short: str, long: str) -> bool:
    letters = iter(long)
    return not set(short[1:]) & set("aeiou") and all(letter in letters for letter in short)
