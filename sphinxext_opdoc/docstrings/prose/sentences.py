"""Cut a docstring into sentences, and read what each one states."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.english.dictionary import is_plain_english
from sphinxext_opdoc.english.stems import split_words, stem, stems
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.prose import Conversion, Sentence, Slot, Wording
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
_ARTICLES = ("a", "an", "the")
# After these, "to" compares two things and converts nothing.
_COMPARES = re.compile(
    r"equivalent|equal|identical|similar|correspond\w*|relative|relate[ds]|according|respect|due"
    r"|close(?:st)?|next|belong\w*|refer\w*|compared|proportional|parallel|orthogonal"
    r"|approximations?",
    re.IGNORECASE,
)
_LONGEST = 400
_MOST_SENTENCES = 4
_LONGEST_PHRASE = 5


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


def read_conversions(prose: str) -> Iterator[Conversion]:
    words = [word for word in split_words(prose) if word.lower() not in _ARTICLES]
    said = tuple(map(stem, words))
    for at in range(1, len(said) - 1):
        if said[at] not in ("to", "into") or _COMPARES.fullmatch(words[at - 1]):
            continue
        target, following = said[at + 1], said[at + 2 : at + 3]
        if words[at + 1].isupper() or not is_plain_english(words[at + 1].lower()):
            yield Conversion(said[max(0, at - _LONGEST_PHRASE) : at], target)
        # An everyday word may be a verb, as in "the file to log messages to". It is none if it
        # ends the sentence, if the phrase qualifies an action ("polar to grid conversion"), or
        # if both ends share a noun ("polar form to grid form").
        elif not following or _qualifies_action(prose, words[at - 1], words[at + 2]):
            yield Conversion(said[max(0, at - 2) : at], target)
        elif following == said[at - 1 : at]:
            yield Conversion(said[max(0, at - 2) : at - 1], target)


def _qualifies_action(prose: str, source: str, noun: str) -> bool:
    """An article before the source would make it "the file to log information"."""
    has_article = any(
        f" {article} {source} ".lower() in f" {prose}".lower() for article in _ARTICLES
    )
    return noun.endswith(("tion", "sion")) and not has_article
