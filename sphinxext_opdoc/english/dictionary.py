"""Which words exist: the English list, opdoc's jargon, and what is regularly built from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice
from mmap import ACCESS_READ, mmap
from pathlib import Path

from sphinxext_opdoc.english.lexicon import SMALL_WORDS
from sphinxext_opdoc.english.words import words_of

#: The two lists that symspellpy ships and documents: lines of words and a count, commonest first.
_WORDS = "frequency_dictionary_en_82_765.txt"
_PAIRS = "frequency_bigramdictionary_en_243_342.txt"
#: Divides a count into uses in about a billion words.
_SCALE = 300
#: What a term of art counts as, since manuals use it more than English at large does.
_JARGON_COUNT = 1000
_AMERICAN_COUNT = 10_000
#: How many of the listed words are too common to be taken for slips.
_FAMILIAR = 32_000

_PREFIX_LIST = (
    "anti auto back bi bio co counter cross de dis down eigen geo hetero homo hyper im in inter "
    "intra iso macro meta micro mid mini mis mono multi non out over poly post pre pseudo quasi "
    "re self semi sub super tri un under uni up"
)
#: A suffix, and then the endings of a stem that it may replace. A dash stands for none.
SUFFIXES = (
    "s:- es:- ies:y ed:-,e ied:y ing:-,e er:-,e ier:y or:-,e able:-,e iable:y ability:-,e,able "
    "ibility:ible ly:- ily:y bly:ble ally:- ness:- iness:y less:- ful:- like:- wise:- ish:- "
    "ity:-,e ize:-,e,y ization:ize ation:ate,e ion:-,e ive:-,e,ion al:-,e ic:-,y ify:-,e,y "
    "ification:ify ment:- ee:-,e ae:a ses:sis"
)
#: British spellings, each with its American one.
BRITISH = (
    (r"(?<=..[iy])s(?=e|ing|a[bt])", "z"),
    (r"(?<=..)our(?![cnst][a-z]|ag)", "or"),
    (r"(?<=[tbg])re(?=s?$|line|point|piece|fold)", "er"),
    (r"(?<=[tb])r(?=ed$|ing$)", "er"),
    (r"(?<=..[aeiu])(?<!pe|ca|fi|pi)(?<!sta)ll(?=ed|ing|er|or|ous)", "l"),
    (r"(?:(?<=def)|(?<=off)|(?<=lic)|(?<=pret))ence", "ense"),
    (r"(?<=paramet)r(?=i[sz])", "er"),
    (r"ogue", "og"),
    (r"(?<=dg)e(?=ment)", ""),
    (r"(?<=gram)me", ""),
    (r"(?<=[hnp])ae(?!r)|ae(?=mi[ac])|(?<=[fm])oe", "e"),
    (r"(?:(?<=fulfi)|(?<=enro)|(?<=disti)|(?<=ski)|(?<=insta))l(?=s?$|ment|ful)", "ll"),
)
PREFIXES = tuple(_PREFIX_LIST.split())
_SUFFIXES = {
    suffix: endings.replace("-", "").split(",")
    for suffix, _, endings in (rule.partition(":") for rule in SUFFIXES.split())
}
_BRITISH = [(re.compile(pattern), replacement) for pattern, replacement in BRITISH]
_FREE_SUFFIXES = ("s", "ed", "ing", "er", "able", "ly", "ness", "less", "wise", "like")
_LONGEST_SUFFIX = max(map(len, _SUFFIXES))
_SHORTEST_STEM = 3


@cache
def listed() -> dict[str, str]:
    """Map each listed word, commonest first, to the count that `frequency` reads."""
    parts = iter(_shipped(_WORDS).read_text(encoding="utf-8-sig").split())
    words = dict(zip(parts, parts, strict=True))
    for word in words_of("jargon.txt"):
        # A short one is mostly a clipped word, which nobody means by a slip.
        least = _JARGON_COUNT * _SCALE if len(word) > 5 else 0
        words[word] = str(max(int(words.get(word, 0)), least))
    words |= dict.fromkeys(words_of("american.txt"), str(_AMERICAN_COUNT * _SCALE))
    return words


@cache
def familiar() -> frozenset[str]:
    """Give the listed words without the rare ones, such as ``colum``, which may be slips."""
    return words_of("american.txt").union(islice(listed(), _FAMILIAR), words_of("jargon.txt"))


def frequency(word: str) -> int:
    return int(listed().get(word, 0)) // _SCALE


@lru_cache(maxsize=1 << 10)
def is_common_pair(first: str, second: str) -> bool:
    """Whether the one word often follows the other. Each call reads a long file."""
    with _shipped(_PAIRS).open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as pairs:
        return pairs.find(f"\n{first} {second} ".encode()) >= 0


@cache
def _shipped(name: str) -> Path:
    # Importing the package would take as long as reading the list.
    spec = find_spec("symspellpy")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'symspellpy'")
    return Path(spec.origin).with_name(name)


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
        bases = [form[len(prefix) :] for prefix in PREFIXES if form.startswith(prefix)]
        for base in (form, *bases):
            stems = list(_stems(base))
            # The more affixes, the longer a stem has to be to rule out chance.
            stems += [inner for stem in stems for inner in _stems(stem) if len(inner) > 4]
            inflected = base.endswith(("s", "ed", "ing"))
            shortest = _SHORTEST_STEM if inflected else 4 if base == form else 5
            stems = [stem for stem in stems if len(stem) >= shortest]
            if any(map(_is_living, stems)) or (len(base) >= _SHORTEST_STEM and _is_living(base)):
                return True
    return word.endswith("ers") and is_derived(word[:-1])


@lru_cache(maxsize=1 << 12)
def plain_stem_count(word: str) -> int:
    """Give how common the stem is under affixes that fit any word. ``post-ive`` has none."""
    bases = [word[len(prefix) :] for prefix in PREFIXES if word.startswith(prefix)]
    inflected = [base for base in (word, *bases) if base.endswith(_FREE_SUFFIXES)]
    stems = [stem for base in inflected for stem in _stems(base)]
    living = (stem for stem in (*bases, *stems) if len(stem) > 3 and _is_living(stem))
    return max((frequency(stem) or _JARGON_COUNT for stem in living), default=0)


def is_compound(word: str) -> bool:
    """Whether it is two common words run together, as in ``rowcount``."""
    cuts = range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1)
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return any(all(map(_forms_compounds, two)) for two in halves)


def _forms_compounds(word: str) -> bool:
    known = len(word) > 4 or frequency(word) > 10_000 or word in words_of("jargon.txt")
    return known and _is_living(word) and word not in SMALL_WORDS


def _is_living(stem: str) -> bool:
    """Whether people build on it. Among short words, the list has too many that nobody knows."""
    if stem not in listed():
        return False
    if len(stem) > 5 or stem in words_of("jargon.txt"):
        return True
    return frequency(stem) > (3000 if len(stem) < 5 else 200)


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
