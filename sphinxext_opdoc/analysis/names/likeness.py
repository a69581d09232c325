"""How a name or value that does not exist may be like one that does."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.analysis.parameters.pairing import similarity
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.english.stems import stem


def is_mistake_for(name: str, real: str) -> bool:
    """Whether two names differ as a typo, a plural or an abbreviation does."""
    if name[:1] != real[:1] or name.lower() == real.lower() or name.startswith(f"{real}_"):
        return False
    one, other = name.replace("_", ""), real.replace("_", "")
    if one == other:
        return len(one) > 3 and not one.endswith(tuple("0123456789"))
    if name.count("_") != real.count("_") or name.islower() != real.islower():
        return False
    pairs = zip(name.split("_"), real.split("_"), strict=True)
    differing = [(word, its) for word, its in pairs if word != its]
    return len(differing) == 1 and not name.endswith("_") and _is_same_word(*differing[0])


def _is_same_word(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    if len(short) < 3 or re.findall(r"\d", word) != re.findall(r"\d", other):
        return False
    if short == long[0] + re.sub("[aeiou]", "", long[1:]) or stem(word) == stem(other):
        return True
    both_real = dictionary.is_plain_english(word) and dictionary.is_plain_english(other)
    return (
        (not both_real or len(long) - len(short) == 1)
        and len(long) - len(short) < 3
        and similarity(word, other) >= 0.8
    )


def is_one_letter_off(value: str, real: str) -> bool:
    """Whether a letter is added, lost, changed or swapped, in a value too long for chance."""
    if min(len(value), len(real)) < 4 or abs(len(value) - len(real)) > 1:
        return False
    start = _shared_start(value, real)
    end = _shared_start(value[start:][::-1], real[start:][::-1])
    one, other = value[start : len(value) - end], real[start : len(real) - end]
    is_one_edit = max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
    return is_one_edit and (one + other).isalpha()


def is_mistyped(name: str, real: str) -> bool:
    """Whether they differ by case and underscores, or else by one letter or one swap."""
    if name == real or min(len(name), len(real)) < 3 or abs(len(name) - len(real)) > 2:
        return False
    if name.replace("_", "").lower() == real.replace("_", "").lower():
        return True
    start = _shared_start(name, real)
    one, other = name[start:], real[start:]
    if max(len(name), len(real)) < 4 or one[:1].isdigit() or other[:1].isdigit():
        return False
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def meant_name(name: str, names: Iterable[str]) -> str:
    """Give the name that was mistyped as this one, if any."""
    return min((real for real in names if is_mistyped(name, real)), default="")


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def shares_ending(name: str, real: str) -> bool:
    ours, theirs = name.split("_"), real.split("_")
    return len(ours) + len(theirs) > 2 and ours[-1] == theirs[-1] and len(ours[-1]) > 3
