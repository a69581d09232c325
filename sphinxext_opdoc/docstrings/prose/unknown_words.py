"""Find the words of a docstring that have the shape of English, and are unknown or rare."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.english.dictionary import familiar
from sphinxext_opdoc.english.misspellings import CUT_PREFIXES
from sphinxext_opdoc.english.running_text import offsets
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.prose import UnknownWord, WordPlace
from sphinxext_opdoc.model.text import Span

_WORD = re.compile(r"[A-Za-z][a-z]{2,23}(?:8|16|32|64|128)?")
_TOKEN = re.compile(r"\w+")
#: Inline code that holds only words or a name, perhaps as a string.
_WORDY_CODE = re.compile(r"""['"]?[A-Za-z][\w -]*['"]?""")
_CODE_WORD = re.compile(r"(?<![A-Za-z\d])[A-Za-z][a-z]{3,23}(?![A-Za-z\d])")
#: "i.e." or "e.g." with a stop too many, or a comma for one.
_ABBREVIATION = re.compile(
    r"(?<![^\s(*])(?:\.(?:i\.e|e\.g)\.?|(?:i(?:\.\.|,)e|e(?:\.\.|,)g)\.)(?=[\s,*])"
)
_AFTER_CUT_PREFIX = re.compile(r"-(?<=[a-z]{3}-)[a-z]{3,}\b")
_ABBREVIATION_SIGNS = (".i.e", ".e.g", "i..e", "e..g", "i,e.", "e,g.")
#: Up to so many words, a search for each is quicker than one pass over all.
_FEW = 100


def read_unknown_words(doc: Docstring) -> Iterator[UnknownWord]:
    unknown = dict.fromkeys(_unknown_in(doc.prose))
    if len(unknown) > _FEW:
        spans = (Span(*m.span()) for m in _TOKEN.finditer(doc.prose) if m[0] in unknown)
    else:
        spans = (span for word in unknown for span in _places(doc.prose, word, 0))
    yield from (UnknownWord(span, WordPlace.PROSE) for span in spans)
    if any(sign in doc.prose for sign in _ABBREVIATION_SIGNS):
        for match in _ABBREVIATION.finditer(doc.prose):
            yield UnknownWord(Span(*match.span()), WordPlace.ABBREVIATION)
    for hyphen in _AFTER_CUT_PREFIX.finditer(doc.text.value):
        head = _TOKEN.findall(doc.text.value[max(hyphen.start() - 9, 0) : hyphen.start()])[-1]
        span = Span(hyphen.start() - len(head), hyphen.end())
        inline = (code.span.holds(span.start) for code in doc.inline_code if code.role != "math")
        if head.lower() in CUT_PREFIXES and (doc.prose[span.start] != NOT_PROSE or any(inline)):
            yield UnknownWord(span, WordPlace.PREFIX)
    for section in doc.sections:
        yield from _in_masked(doc, section.heading, WordPlace.HEADING)
        for entry in section.entries:
            yield from _in_masked(doc, entry.type, WordPlace.TYPE)
    for code, role in doc.inline_code:
        if role != "math":
            for start, end in _unknown_in_code(doc[code]):
                yield UnknownWord(Span(code.start + start, code.start + end), WordPlace.CODE)


def _in_masked(doc: Docstring, part: Span, place: WordPlace) -> Iterator[UnknownWord]:
    text = doc[part]
    for word in _unknown_in_short(text):
        for span in _places(text, word, part.start):
            if doc.prose[span.start : span.end] != word:
                yield UnknownWord(span, place)


@lru_cache(maxsize=1 << 12)
def _unknown_in_code(code: str) -> tuple[tuple[int, int], ...]:
    if not _WORDY_CODE.fullmatch(code):
        return ()
    return tuple(m.span() for m in _CODE_WORD.finditer(code) if m[0].lower() not in familiar())


def _unknown_in(text: str) -> list[str]:
    return sorted(set().union(*map(_unknown_in_chunk, set(text.split()).difference(familiar()))))


_unknown_in_short = lru_cache(maxsize=1 << 12)(_unknown_in)


@lru_cache(maxsize=1 << 16)
def _unknown_in_chunk(chunk: str) -> tuple[str, ...]:
    if "_" in chunk:
        return ()
    known = familiar()
    return tuple(w for w in _TOKEN.findall(chunk) if w.lower() not in known and _WORD.fullmatch(w))


def _places(text: str, word: str, shift: int) -> Iterator[Span]:
    for at in offsets(text, word):
        end = at + len(word)
        if not _TOKEN.search(text[at - 1 : at] + text[end : end + 1]):
            yield Span(shift + at, shift + end)
