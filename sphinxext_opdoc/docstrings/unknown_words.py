"""Find the words of a docstring that have the shape of English, and are in no list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.english.dictionary import listed
from sphinxext_opdoc.english.running_text import offsets
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.prose import UnknownWord
from sphinxext_opdoc.model.text import Span

_WORD = re.compile(r"[A-Za-z][a-z]{2,23}(?:8|16|32|64|128)?")
_TOKEN = re.compile(r"\w+")


def read_unknown_words(doc: Docstring) -> Iterator[UnknownWord]:
    for word in _unknown_in(doc.prose):
        for span in _places(doc.prose, word, 0):
            yield UnknownWord(span, in_type=False)
    for section in doc.sections:
        for entry in section.entries:
            kind = doc[entry.type]
            for word in _unknown_in_type(kind):
                for span in _places(kind, word, entry.type.start):
                    if doc.prose[span.start : span.end] != word:
                        yield UnknownWord(span, in_type=True)


def _unknown_in(text: str) -> list[str]:
    return sorted(set().union(*map(_unknown_in_chunk, set(text.split()).difference(listed()))))


_unknown_in_type = lru_cache(maxsize=1 << 12)(_unknown_in)


@lru_cache(maxsize=1 << 16)
def _unknown_in_chunk(chunk: str) -> tuple[str, ...]:
    if "_" in chunk:
        return ()
    known = listed()
    return tuple(w for w in _TOKEN.findall(chunk) if w.lower() not in known and _WORD.fullmatch(w))


def _places(text: str, word: str, shift: int) -> Iterator[Span]:
    for at in offsets(text, word):
        end = at + len(word)
        if not _TOKEN.search(text[at - 1 : at] + text[end : end + 1]):
            yield Span(shift + at, shift + end)
