"""Cut a docstring into sentences, and read what each one states."""

from __future__ import annotations

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.text import Span

# It opens with one set of characters, which lets the search skip ahead.
_BREAK = re.compile(
    r"[.:\n](?:(?<=\n)\s*\n\s*|(?<!\n)(?<!\.[eg].)(?<!\.\..)\s+(?=[A-Z`\0]))",
)
_LEAD_IN = re.compile(rf"[A-Z][^{NOT_PROSE}\n]{{13,}}\n?")
_REFERS = re.compile(
    r"\b(?:see|alias|same(?: \w+){0,3} as|similar|like|unlike|equivalent|wrapp\w+|instead|variant"
    r"|deprecated|(?:version|output|inverse) of|opposite|counterpart|refer|helper|as in|passed to"
    r"|used (?:by|in|for)|(?:returned|created|produced|given) by)\b"
    r"|:(?:py:)?(?:func|meth|class|obj|ref):",
    re.IGNORECASE,
)
_NEGATES = re.compile(r"\b(?:not|no|non|than|rather|without|except|but|undo\w*|revers\w+)\b", re.I)
_UNDOES = re.compile("invers|revers|undo|back", re.IGNORECASE)
_IDENTIFIER = re.compile(r"\b(?:\w+_\w+|[a-z][a-z0-9]*[1-3]d\b)")
_CAMEL_CASE = re.compile(r"\b\w+[a-z][A-Z]\w+")
_QUOTED = re.compile(r"`(\w+)(?=`)")
_LONGEST = 400
_MOST_SENTENCES = 4


class Slot(Enum):
    SUMMARY = "summary"
    ENTRY = "entry"
    RESULT = "result"
    OTHER = "text"


class Sentence(NamedTuple):
    slot: Slot
    span: Span
    #: The whole summary or description that it is a sentence of.
    whole: Span
    #: The same for sentences that differ only in spacing, case or a full stop.
    key: str
    #: The parameter's entry that it stands in, if any.
    entry: Entry | None


class Wording(NamedTuple):
    """How a sentence is put."""

    #: It speaks of something else on purpose: "see", "same as", "inverse of".
    refers: bool
    negates: bool
    #: It tells of going back, so it may rightly run against a name.
    undoes: bool
    #: The words that are spelled like code: "batch_norm", "conv2d".
    identifiers: tuple[str, ...]
    #: The stems of its words, but for the parts of CamelCase names.
    plain_words: frozenset[str]
    #: The names that stand alone in backticks, and those that are given a value there.
    quoted: frozenset[str]


def read_sentences(doc: Docstring) -> list[Sentence]:
    """List the first sentences of the summary and of each entry, and what leads into examples."""
    found = _cut(doc, Slot.SUMMARY, doc.summary)
    for entry in doc.parameter_entries:
        if entry.names:
            found += _cut(doc, Slot.ENTRY, entry.description, entry)
    for section in doc.sections:
        if section.topic in (Topic.RETURNS, Topic.YIELDS):
            for entry in section.entries:
                found += _cut(doc, Slot.RESULT, entry.description)
        elif section.topic is Topic.EXAMPLES:
            for line in _LEAD_IN.finditer(doc.prose, *section.body):
                if line[0].endswith(":\n"):
                    found += _cut(doc, Slot.OTHER, Span(line.start(), line.end() - 1))
    return found


def _cut(doc: Docstring, slot: Slot, whole: Span, entry: Entry | None = None) -> list[Sentence]:
    value = doc.text.value
    start, limit = whole
    found = []
    for _ in range(_MOST_SENTENCES):
        if start >= limit:
            break
        pause = _BREAK.search(value, start, limit)
        end, following = pause.span() if pause else (limit, limit)
        key = " ".join(value[start:end].split()).rstrip(". :")
        if " " in key and len(key) < _LONGEST and doc.prose[start:end].strip(NOT_PROSE):
            span = whole if (start, end) == whole else Span(start, end)
            found.append(Sentence(slot, span, whole, key[0].lower() + key[1:], entry))
        start = following
    return found


@lru_cache(maxsize=1024)
def read_wording(sentence: str) -> Wording:
    return Wording(
        refers=bool(_REFERS.search(sentence)),
        negates=bool(_NEGATES.search(sentence)),
        undoes=bool(_UNDOES.search(sentence)),
        identifiers=tuple(_IDENTIFIER.findall(sentence)),
        plain_words=frozenset(stems(_CAMEL_CASE.sub("", sentence))),
        quoted=frozenset(_QUOTED.findall(sentence)),
    )
