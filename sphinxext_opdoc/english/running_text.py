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
    r"(?:[\\@$%&#~=<^{|\[_`\0]|\w[.:'’(]|(?<![a-zA-Z])[/.]|(?<![\w-])--?|(?<!\*)\b\*|= )\Z"
)
_CODE_AFTER = re.compile(
    r"\((?!s\))|[\[{}=@\\^>`\0]|[.:/]\w*[._/\d]\w|[.:]\w|['’](?!s\b)\w| ?=|-\d|-\n"
)
_CODE_LINE = re.compile(r"\s*(?:>>>|\.\.\. |\$ |import |from \S+ import |def |[\w.]+ = )")
_SENTENCE_START = re.compile(r"(?:\A|\n[ \t]*\n|[^\W\d]{2}[.!?]\s|[\0:]|\n\s*[-*])[\s\0:]*\Z")
_NAME_AFTER = re.compile(r",|['’]s|-[A-Z]|\s+(?:et al|and [A-Z]|&|\(?\d{4}|[A-Z][a-z.]|\0)")


def is_unmarked_code(prose: str, span: Span) -> bool:
    """Whether the word is quoted, or is part of a name, a path, a flag, a call or a formula."""
    before, after = _sides(prose, span)
    line = before.rpartition("\n")[2]
    chunk = line.rpartition(" ")[2] + after.partition(" ")[0].partition("\n")[0]
    quoted = line.endswith(("'", '"', "‘", "“", "*")) and after.startswith(
        ("'", '"', "’", "”", "*")
    )
    return bool(
        quoted
        or before.rstrip(" ").endswith("-\n")
        or line.count('"') % 2
        or chunk.count("/") > 1
        or re.search(r"[_=@\\]|\w\.\w", chunk)
        or _CODE_BEFORE.search(line[-3:])
        or _CODE_AFTER.match(after)
        or _CODE_LINE.match(line)
    )


def looks_like_name(prose: str, span: Span) -> bool:
    """Whether a capital letter has another reason than the start of a sentence."""
    before, after = _sides(prose, span)
    return not _SENTENCE_START.search(before) or _NAME_AFTER.match(after) is not None


def is_foreign(prose: str, span: Span) -> bool:
    """Whether the words around it are in another language."""
    around = " ".join(_sides(prose, span))
    words = re.findall(r"(?<![\w.])[^\W\d_]{3,24}(?![\w(])", around.lower())
    strange = sum(not (is_word(w) or is_derived(w) or is_compound(w)) for w in words)
    small = len(_FOREIGN_WORD.findall(around))
    signs = strange + 2 * small + sum(not word.isascii() for word in words)
    if not small and re.search(r"\b(?:the|this|with|that|and|of|is)\b", around, re.IGNORECASE):
        return signs > len(words) * 0.6
    return signs > len(words) * 0.3


def offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _sides(prose: str, span: Span) -> tuple[str, str]:
    return prose[max(span.start - REACH, 0) : span.start], prose[span.end : span.end + REACH]
