"""Tell from its surroundings that an unknown word is not meant as English."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.english.dictionary import is_compound, is_derived, is_word
from sphinxext_opdoc.english.lexicon import words
from sphinxext_opdoc.model.text import Span

#: How many characters on each side of a word are its surroundings.
REACH = 80

#: Small words of other languages in the Latin script, which English manuals do not use.
_FOREIGN = words(
    "der das und ein eine einem einen einer eines ist nicht wird von zu zur auf oder dem aus des le"
    " les un une est pour avec dans du qui que la el los las una uno por para con del de di il"
    " della che uma dos een het voor och att yang untuk"
)
_FOREIGN_WORD = re.compile(rf"(?<!\S)(?:{'|'.join(sorted(_FOREIGN))})(?= [^\W\d])", re.IGNORECASE)
_ENGLISH = words("the this with that and of is to for from are you be it")
_ENGLISH_WORD = re.compile(r"\b(?:the|this|with|that|and|of|is|to|for|from)\b", re.IGNORECASE)
_FOREIGN_LETTERS = re.compile(r"[^\W\x00-\xbf]+")
_CODE_BEFORE = re.compile(
    r"(?:[\\@$%&#~=<^{|\[_`\0]|\w[.:'’(]|\w::|(?<![a-zA-Z])[/.]|(?<![\w-])--?|(?<!\*)\b\*|= |\\ )\Z"
)
_CODE_AFTER = re.compile(
    r"\((?!s\))|[\[{}=@\\^>`\0]|[.:/]\w*[._/\d]\w|[.:]\w|['’](?!s\b)\w| ?=| : |-\d|-\n"
)
#: The start of a word whose key is marked: "(q)uit", "**N**etwork".
_MARKED_LETTER = re.compile(r"(?:[(\[]\**[A-Za-z]{1,2}\**[)\]]|\*[A-Za-z]{1,4}\*+)\Z")
_CODE_LINE = re.compile(r"\s*(?:>>>|\.\.\. |\$ |import |from \S+ import |def |[\w.]+ = )")
_SENTENCE_START = re.compile(r"(?:\A|\n[ \t]*\n|[^\W\d]{2}[.!?]\s|[\0:]|\n\s*[-*])[\s\0:]*\Z")
_NAME_AFTER = re.compile(r",|['’]s|-[A-Z]|\s+(?:and [A-Z]|[A-Z][a-z.]|\0)")
_CITED_AFTER = re.compile(r",?\s+(?:et\.? al|&|and [A-Z]\w+,? [(\[]?\d{4}|[(\[]?\d{4}|[A-Z]\.)")
_CITED_BEFORE = re.compile(r"(?:\b[A-Z]\.|&|\b(?:[Bb]y|[Aa]uthors?:))\s+(?:[A-Z][\w.]+\s+)?\Z")
_CREDIT = re.compile(r"(?:[).] [-–—]|\b[Bb]y|\b[Tt]hanks(?: to)?) (?:[\w.]+ ){0,2}\Z")
_WORD_BEFORE = re.compile(r"\b([A-Za-z]+)(?:\s+|-)\Z")
_WORD_AFTER = re.compile(r"(?:\s+|-)([A-Za-z]+)\b")
_HEADING = re.compile(r"#+ ")
_UNDERLINED = re.compile(r".*\n([^\w\s])\1\1")
_CAPITALISED = re.compile(r"\b[A-Z][^\W\dA-Z_]{2,}\b")
_QUOTES = "'\"‘’“”*"


def is_quoted(prose: str, span: Span) -> bool:
    """Whether the word stands between quotation marks or stars, alone or in a phrase."""
    before, after = _sides(prose, span)
    line = before.rpartition("\n")[2]
    alone = bool(line and after) and line[-1] in _QUOTES and after[0] in _QUOTES
    return alone or line.count('"') % 2 == 1


def is_unmarked_code(prose: str, span: Span) -> bool:
    """Whether the word is part of a name, a path, a flag, a call or a formula, or a whole cell."""
    before, after = _sides(prose, span)
    line = before.rpartition("\n")[2]
    chunk = line.rpartition(" ")[2] + after.partition(" ")[0].partition("\n")[0]
    return bool(
        before.rstrip(" ").endswith("-\n")
        or chunk.count("/") > 1
        or re.search(r"[_=@\\]|\w\.\w", chunk)
        or _CODE_BEFORE.search(line[-3:])
        or _CODE_AFTER.match(after)
        or _CODE_LINE.match(line)
        or _MARKED_LETTER.search(line[-8:])
        or (line.rstrip().endswith("|") and after.lstrip(" ")[:1] in ("|", ""))
    )


def starts_sentence(prose: str, span: Span) -> bool:
    return _SENTENCE_START.search(_sides(prose, span)[0]) is not None


def goes_on_like_name(prose: str, span: Span) -> bool:
    """Whether what follows a capitalised word often follows a name."""
    return _NAME_AFTER.match(_sides(prose, span)[1]) is not None


def is_cited(prose: str, span: Span) -> bool:
    """Whether it stands where an author's name does."""
    before, after = _sides(prose, span)
    return bool(_CITED_AFTER.match(after) or _CITED_BEFORE.search(before))


def is_credited(text: str, span: Span) -> bool:
    """Whether it stands where a list of changes names a contributor."""
    return _CREDIT.search(_sides(text, span)[0]) is not None


def neighbours(prose: str, span: Span) -> tuple[str, str]:
    """Give the words before and after, in lower case. Punctuation makes one empty."""
    before, after = _sides(prose, span)
    first, second = _WORD_BEFORE.search(before[-30:]), _WORD_AFTER.match(after)
    return first[1].lower() if first else "", second[1].lower() if second else ""


def rest_of_name(text: str, span: Span) -> tuple[str, str]:
    """Give what the identifier that holds a word has before it, and after it."""
    before, after = _sides(text, span)
    return re.split(r"\W", before)[-1], re.split(r"\W", after)[0]


def is_foreign(prose: str, span: Span, allowed: int = 0) -> bool:
    """Whether the words around it are in another language. So many odd ones are `allowed`."""
    around = " ".join(_sides(prose, span))
    near = re.findall(r"(?<![\w.])[^\W\d_]{3,24}(?![\w(])", around)
    near = [word.lower() for word in near if word[1:].islower()]
    strange = sum(not (is_word(w) or is_derived(w) or is_compound(w)) for w in near)
    small = len(_FOREIGN_WORD.findall(around))
    signs = strange + 2 * small + sum(not word.isascii() for word in near)
    if not small and _ENGLISH_WORD.search(around):
        return signs > max(len(near) * 0.6, 1, allowed)
    return signs > max(len(near) * 0.3, len(near) > 1, allowed)


def signs_of_language(prose: str) -> tuple[int, int]:
    """Count the words that only other languages have, and the small words of English."""
    chunks = prose.lower().split()
    letters = 0 if prose.isascii() else len(_FOREIGN_LETTERS.findall(prose))
    foreign, english = (sum(map(one.__contains__, chunks)) for one in (_FOREIGN, _ENGLISH))
    return foreign + letters, english


def is_in_title(text: str, span: Span) -> bool:
    before, after = _sides(text, span)
    return bool(_HEADING.match(before.rpartition("\n")[2]) or _UNDERLINED.match(after))


def is_beside_name(prose: str, span: Span) -> bool:
    """Whether a word next to it has a capital and is no English, as in a person's name."""
    before, after = _sides(prose, span)
    beside = _CAPITALISED.findall(" ".join([*before.split(" ")[-2:], *after.split(" ")[:2]]))
    return any(not (is_word(word) or is_derived(word)) for word in map(str.lower, beside))


def offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _sides(prose: str, span: Span) -> tuple[str, str]:
    return prose[max(span.start - REACH, 0) : span.start], prose[span.end : span.end + REACH]
