"""Tell from its surroundings that an unknown word is not meant as English."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.english.dictionary import is_compound, is_derived, is_word
from sphinxext_opdoc.model.text import Span

#: How many characters on each side of a word are its surroundings.
REACH = 80

#: Small words of other languages in the Latin script, which English manuals do not use.
_FOREIGN_WORD = re.compile(
    r"(?<!\S)(?:der|das|und|ein|eine[mnrs]?|ist|nicht|wird|von|zur?|auf|oder|dem|aus|des|les?|une?"
    r"|est|pour|avec|dans|du|qui|que|la|el|los|las|una|uno|por|para|con|del|de|di|il|della|che|uma"
    r"|dos|een|het|voor|och|att|yang|untuk)(?= [^\W\d])",
    re.IGNORECASE,
)
_CODE_BEFORE = re.compile(
    r"(?:[\\@$%&#~=<^{|\[_`\0]|\w[.:'’(]|(?<![a-zA-Z])[/.]|(?<![\w-])--?|(?<!\*)\b\*|= |\\ )\Z"
)
_CODE_AFTER = re.compile(
    r"\((?!s\))|[\[{}=@\\^>`\0]|[.:/]\w*[._/\d]\w|[.:]\w|['’](?!s\b)\w| ?=| : |-\d|-\n"
)
#: The start of a word whose key is marked: "(q)uit".
_MARKED_LETTER = re.compile(r"[(\[]\**[A-Za-z]{1,2}\**[)\]]\Z")
_CODE_LINE = re.compile(r"\s*(?:>>>|\.\.\. |\$ |import |from \S+ import |def |[\w.]+ = )")
_SENTENCE_START = re.compile(r"(?:\A|\n[ \t]*\n|[^\W\d]{2}[.!?]\s|[\0:]|\n\s*[-*])[\s\0:]*\Z")
_NAME_AFTER = re.compile(r",|['’]s|-[A-Z]|\s+(?:and [A-Z]|[A-Z][a-z.]|\0)")
_CITED_AFTER = re.compile(r",?\s+(?:et\.? al|&|and [A-Z]\w+,? [(\[]?\d{4}|[(\[]?\d{4}|[A-Z]\.)")
_CITED_BEFORE = re.compile(r"(?:\b[A-Z]\.|&|\b(?:[Bb]y|[Aa]uthors?:))\s+(?:[A-Z][\w.]+\s+)?\Z")
_WORD_BEFORE = re.compile(r"\b([A-Za-z]+)(?:\s+|-)\Z")
_WORD_AFTER = re.compile(r"(?:\s+|-)([A-Za-z]+)\b")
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


def neighbours(prose: str, span: Span) -> tuple[str, str]:
    """Give the words before and after, in lower case. Punctuation makes one empty."""
    before, after = _sides(prose, span)
    first, second = _WORD_BEFORE.search(before[-30:]), _WORD_AFTER.match(after)
    return first[1].lower() if first else "", second[1].lower() if second else ""


def rest_of_name(text: str, span: Span) -> tuple[str, str]:
    """Give what the identifier that holds a word has before it, and after it."""
    before, after = _sides(text, span)
    return re.split(r"\W", before)[-1], re.split(r"\W", after)[0]


def is_foreign(prose: str, span: Span) -> bool:
    """Whether the words around it are in another language."""
    around = " ".join(_sides(prose, span))
    words = re.findall(r"(?<![\w.])[^\W\d_]{3,24}(?![\w(])", around)
    words = [word.lower() for word in words if word[1:].islower()]
    strange = sum(not (is_word(w) or is_derived(w) or is_compound(w)) for w in words)
    small = len(_FOREIGN_WORD.findall(around))
    signs = strange + 2 * small + sum(not word.isascii() for word in words)
    if not small and re.search(
        r"\b(?:the|this|with|that|and|of|is|to|for|from)\b", around, re.IGNORECASE
    ):
        return signs > max(len(words) * 0.6, 1)
    return signs > max(len(words) * 0.3, len(words) > 1)


def offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _sides(prose: str, span: Span) -> tuple[str, str]:
    return prose[max(span.start - REACH, 0) : span.start], prose[span.end : span.end + REACH]
