"""Which words exist: the English list, opdoc's jargon, and what is regularly built from them."""

from __future__ import annotations

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from sphinxext_opdoc.english.words import words_of

#: The list counts film subtitles, where the everyday words of a manual are rare.
TECHNICAL_COUNT = 10_000
#: Words that are commoner than this are mostly grammar, and form no compounds.
GRAMMAR_COUNT = 500_000

PREFIXES = (
    "anti auto back bi bio co counter cross de dis down eigen geo hetero homo hyper im in inter "
    "intra iso macro meta micro mid mini mis mono multi non out over poly post pre pseudo quasi "
    "re self semi sub super tri un under uni up"
)
#: A suffix, and then the endings of a stem that it may replace. A dash stands for none.
SUFFIXES = (
    "s:- es:- ies:y ed:-,e ied:y ing:-,e er:-,e ier:y or:-,e able:-,e iable:y ability:-,e,able "
    "ibility:ible ly:- ily:y bly:ble ally:- ness:- iness:y less:- ful:- like:- wise:- ish:- "
    "ity:-,e ize:-,e,y ization:ize ation:ate,e ion:-,e ive:-,e al:-,e ic:-,y ify:-,e,y "
    "ification:ify ment:- ee:-,e ae:a"
)
#: British spellings, each with its American one.
BRITISH = (
    (r"(?<=..[iy])s(?=e|ing|a[bt])", "z"),
    (r"(?<=..)our", "or"),
    (r"(?<=[tbg])re(?=s?$|line|point)", "er"),
    (r"(?<=[tb])r(?=ed$|ing$)", "er"),
    (r"(?<=..[aeiu])(?<!pe)ll(?=ed|ing|er|or|ous)", "l"),
    (r"(?:(?<=def)|(?<=off)|(?<=lic)|(?<=pret))ence", "ense"),
    (r"ogue", "og"),
    (r"(?<=gram)me", ""),
    (r"(?<=[hnp])ae|(?<=[fm])oe", "e"),
    (r"(?:(?<=fulfi)|(?<=enro)|(?<=disti)|(?<=ski)|(?<=insta))l(?=s?$|ment|ful)", "ll"),
)
_PREFIXES = tuple(PREFIXES.split())
_SUFFIXES = {
    suffix: endings.replace("-", "").split(",")
    for suffix, _, endings in (rule.partition(":") for rule in SUFFIXES.split())
}
_BRITISH = [(re.compile(pattern), replacement) for pattern, replacement in BRITISH]
_LONGEST_SUFFIX = max(map(len, _SUFFIXES))
_SHORTEST_STEM = 3


@cache
def listed() -> dict[str, str]:
    """Map each listed word to the text that holds its count, which `frequency` reads."""
    # Importing the package and parsing its JSON would take several times as long.
    spec = find_spec("spellchecker")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'spellchecker'")
    packed = (Path(spec.origin).parent / "resources/en.json.gz").read_bytes()
    parts = iter(zlib.decompress(packed, wbits=31).decode().split('"')[1:])
    words = dict(zip(parts, parts, strict=True))
    for word in (*words_of("jargon.txt"), *words_of("everyday.txt")):
        words.setdefault(word, "0")
    for form in everyday_forms():
        if form in words:
            words[form] = str(max(_count(words[form]), TECHNICAL_COUNT))
    return words


@cache
def everyday_forms() -> frozenset[str]:
    """Give the everyday words of manuals with their possible inflections, not all of them real."""
    return words_of("everyday.txt").union(*map(_inflections, words_of("everyday.txt")))


def frequency(word: str) -> int:
    return _count(listed().get(word, "0"))


def starts_word(letters: str) -> bool:
    words = _in_order()
    at = bisect_left(words, letters)
    return at < len(words) and words[at].startswith(letters)


@cache
def _in_order() -> list[str]:
    return sorted(listed())


def is_plain_english(word: str) -> bool:
    """Whether it is a word outside computing too."""
    return is_word(word) and word not in words_of("jargon.txt")


def is_word(word: str) -> bool:
    """Whether it is listed, in an American or a British spelling."""
    return word in listed() or american(word) in listed()


@lru_cache(maxsize=1 << 14)
def american(word: str) -> str:
    for pattern, replacement in _BRITISH:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=1 << 14)
def is_derived(word: str) -> bool:
    """Whether regular affixes build it from a listed word, as in ``unbatched``."""
    for form in {word, american(word)}:
        bases = [form[len(prefix) :] for prefix in _PREFIXES if form.startswith(prefix)]
        for base in (form, *bases):
            stems = list(_stems(base))
            # The more affixes, the longer a stem has to be to rule out chance.
            stems += [inner for stem in stems for inner in _stems(stem) if len(inner) > 4]
            inflected = base.endswith(("s", "ed", "ing"))
            shortest = _SHORTEST_STEM if inflected else 4 if base == form else 5
            stems = [stem for stem in stems if len(stem) >= shortest]
            if any(map(_is_living, stems)) or (len(base) >= _SHORTEST_STEM and _is_living(base)):
                return True
    return False


def is_compound(word: str) -> bool:
    """Whether it is two common words run together, as in ``rowcount``."""
    cuts = range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1)
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return any(all(_is_living(h) and frequency(h) < GRAMMAR_COUNT for h in two) for two in halves)


def _is_living(stem: str) -> bool:
    """Whether people build on it. Among short words, the list has too many that nobody knows."""
    if stem not in listed():
        return False
    if len(stem) > 6 or stem in words_of("jargon.txt"):
        return True
    return frequency(stem) > (1000 if len(stem) < 5 else 100)


def _stems(word: str) -> Iterator[str]:
    for size in range(1, min(len(word) - 1, _LONGEST_SUFFIX + 1)):
        base, suffix = word[:-size], word[-size:]
        for ending in _SUFFIXES.get(suffix, ()):
            if ending or _joins_unchanged(base, suffix):
                yield base + ending
        if suffix in ("ed", "ing", "er", "able") and base[-1] == base[-2]:
            yield base[:-1]


def _joins_unchanged(stem: str, suffix: str) -> bool:
    hisses = stem.endswith(("s", "x", "z", "ch", "sh"))
    if stem.endswith("s") and suffix != "es" and stem[:-1] in listed() and stem[-2] != "s":
        return False  # Nothing is built on a plural.
    if suffix == "es":
        return hisses
    if stem.endswith("y") and stem[-2] not in "aeou" and suffix in ("s", "ed"):
        return False
    if suffix == "s":
        return not hisses
    if suffix in ("ly", "ally"):
        return stem.endswith("ic") == (suffix == "ally")
    if suffix in ("ion", "ive", "or"):
        return stem.endswith(("t", "ss"))
    return not (stem.endswith("e") and suffix[0] in "aei" and suffix != "able")


def _inflections(word: str) -> tuple[str, ...]:
    stem = word.removesuffix("e")
    endings = (word + "s", word + "ly", stem + "es", stem + "ed", stem + "ing")
    return (*endings, word[:-1] + "ies", word[:-1] + "ied") if word.endswith("y") else endings


def _count(text: str) -> int:
    return int(text.strip(":,} \t\r\n"))
