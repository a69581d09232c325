"""The choice between "a" and "an", where spelling leaves no doubt of the sound."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from sphinxext_opdoc.english import lexicon
from sphinxext_opdoc.english.dictionary import is_derived, is_word
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.grammar.pairs import (
    GAP,
    Mistake,
    is_running_text,
    words_after,
    words_before,
    wraps,
)

_ARTICLE = re.compile(rf"[Aa](?<![^\s(].)[nm]?(?={GAP}(\S))")
# In backticks only a lone name is sure to be read as it is written.
_NEXT = re.compile(r"([A-Za-z0-9]+)(?=[-_\s,;:)]|\.(?!\w)|\Z)|`{1,2}([A-Za-z][A-Za-z0-9]{2,})`")
# A sentence that goes on to a B or a C may have begun with their fellow.
_LETTERS_AS_NAMES = re.compile(r"[^.]*?\s[BC](?![\w+#-])")
_NEAR = 80
_FIRST_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
_SOUNDS_OF_WORDS = (
    ("", r"herb|histori[ac]|homage|uni[dmn]|una(?!b|l|m|v|s|u|f)|ui|eu[lc]|one[ri]|oui|x|ur[il]$"),
    ("a", r"eu|ewe|one|once|uni|u[bfkrst][aeiou]|utf|uuid"),
    ("an", r"hour|hono|honest|heir|[aeio]|u[lmnp]|ug"),
    ("a", r"[bcdgjkpqtvwyz]"),
)
#: The start of an English word, unlike that of "ndarray" or "svd".
_SYLLABLE = re.compile(r"(?:[fhlmnrs]|f[lr]|s[chklmnptw]|s[cpt]r|sp[lh]|sch|squ)[aeiouy]")
_SPELLED_OUT = lexicon.words("ndarray html http xml rgb rgba lstm")
_SAID_AS_WORDS = lexicon.words("SQL SMPL SQRT SRC STR MSG FMT")
#: A longer run of consonants is mostly a clipped word, and said in full.
_LONGEST_SPELLED = 5
#: So short a word only seems to have a prefix: "unet".
_LONGEST_CLIPPED = 4


@lru_cache(maxsize=1 << 12)
def article_for(name: str) -> str:
    """Give "a" or "an", or nothing if readers may differ."""
    match = _FIRST_PART.match(name)
    part = match[0] if match else ""
    if part.isdigit():
        if part[0] == "0" or (part[:2] in ("11", "18") and len(part) > 2):
            return ""
        return "an" if part[0] == "8" or part in ("11", "18") else "a"
    if len(part) < 3:
        return ""
    if part.lower() in _SPELLED_OUT:
        return "an"
    if part.isupper() and part.startswith(("ONE", "EU")) and not is_word(part.lower()):
        return ""  # Its letters may be spoken one by one.
    if part.isupper() and not part.startswith(("ONE", "EU", "UTF", "URL", "URI", "UUID")):
        return _for_initialism(part)
    word = part.lower()
    is_english = is_word(word) or (is_derived(word) and len(word) > _LONGEST_CLIPPED)
    if re.match(r"u[lmp]|un(?!i)", word) and not is_english:
        return ""  # In a coined name, the "u" may be said as a letter.
    for article, start in _SOUNDS_OF_WORDS:
        if re.match(start, word):
            return article
    return "a" if _SYLLABLE.match(word) and is_word(word) else ""


def _for_initialism(letters: str) -> str:
    # These start alike whether they are spelled out or said as a word.
    if letters[0] in "AEIO":
        return "an"
    if letters[0] in "BCDGJKPQTVWYZ":
        return "a"
    spelled_out = set(letters).isdisjoint("AEIOUY") and letters not in _SAID_AS_WORDS
    return "an" if spelled_out and len(letters) <= _LONGEST_SPELLED else ""


def wrong_article(prose: str, text: str, symbols: Collection[str]) -> Iterator[Mistake]:
    for match in _ARTICLE.finditer(prose):
        following = _NEXT.match(text, match.start(1))
        if following is None or (following[1] and match[1] == "\0"):
            continue
        written, name = match[0], following[1] or following[2]
        right = article_for(name)
        if right in ("", written.lower()) or not is_running_text(prose, match.start()):
            continue
        if "\n" in prose[match.end() : following.start()] and not wraps(prose, match.end()):
            continue
        earlier = words_before(prose, match.start())
        if written[0] == "A" and (earlier or (written == "A" and {"A", "B"} <= {*symbols})):
            continue
        if written == "A" and _LETTERS_AS_NAMES.match(prose, match.end(), match.end() + _NEAR):
            continue
        plain = name.lower() if prose[following.end() : following.end() + 1] != "-" else ""
        if written.lower() == "am" and (right == "a" or not _am_is_no_verb(earlier, plain)):
            continue
        if written.lower() == "a" and _is_symbol(written in symbols, earlier, plain):
            continue
        if written == "A" and plain in lexicon.OF_PARTICIPLE:  # "A assumed to be square"
            continue
        if plain in lexicon.SMALL_WORDS and plain != "one":
            continue
        # Here "and" or "any" may be meant, or no article at all.
        sure = written.lower() != "an" or _starts_a_phrase(earlier)
        sure = sure and not _has_an_article(earlier)
        sure = sure and not (written == "A" and written in symbols)  # "A entry of the matrix"
        sure = sure and not (_is_plural(plain) and not words_after(prose, following.end()))
        right = right.capitalize() if written[0] == "A" else right
        span = Span(*match.span())
        meant = f"'{right}'" if sure or right.lower() == "an" else f"'{right}' or 'and'"
        complaint = f"'{written}' is the wrong article for '{name}'; did you mean {meant}?"
        yield Mistake(span, complaint, (span, right, True) if sure else None)


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "is", "us", "as"))


def _starts_a_phrase(earlier: tuple[str, ...]) -> bool:
    before = earlier[-1] if earlier else "the"
    return (
        before in lexicon.SMALL_WORDS
        or lexicon.OF_THIRD_PERSON.get(before, before) in lexicon.VERBS
    )


def _has_an_article(earlier: tuple[str, ...]) -> bool:
    """Whether the phrase began two words ago, and still lacks its noun: "a single a item"."""
    if len(earlier) < 2 or earlier[-2] not in ("a", "an"):
        return False
    return earlier[-1] not in lexicon.NOUNS and earlier[-1] not in lexicon.SMALL_WORDS


def _am_is_no_verb(earlier: tuple[str, ...], following: str) -> bool:
    return "i" not in earlier and "\0" not in earlier[-1:] and following != "i"


def _is_symbol(named: bool, earlier: tuple[str, ...], following: str) -> bool:
    """Whether "a" is a variable, as in "if a equals b" and "the a axis"."""
    before = earlier[-1] if earlier else ""
    if before in lexicon.DETERMINERS or before in lexicon.BEFORE_SYMBOLS or _is_plural(following):
        return True
    if following in lexicon.words("instead implicitly explicitly along alone again exactly"):
        return True
    return named and (not following or following not in lexicon.NOUNS)
