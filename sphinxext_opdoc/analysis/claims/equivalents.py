"""Find the values that an entry explains as amounting to its stated default."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.analysis.claims.defaults import SENTENCE_END, StatedDefault
from sphinxext_opdoc.analysis.claims.literals import VALUE, read_value
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.values import UNKNOWN, evaluate, same_value

_FLAGS = re.IGNORECASE | re.VERBOSE
_VALUE = re.compile(VALUE, _FLAGS)
_LINKED = re.compile(
    rf"""(?:\b(?:equivalent(?:ly)?|same|identical(?:ly)?|equals?|alias|synonym(?:ous)?|shorthand
            |means?|meaning|i\.e\.?|that\s+is|corresponds?|corresponding|amounts|stands|maps|like
            |treated|interpreted|converted|replaced|resolves|becomes|implies|falls\s+back
            |(?P<outcome>uses?|defaults|then))(?!\w)|\((?:or\b|=+))
        [,:]?\s*(?:(?:to|as|for|of|with|by|an?|the|using|passing|setting|specifying|giving
                    |value|effect|result|thing|behaviou?r|default|it)\s+){{0,5}}
        (?:\w+\s*=\s*)?{VALUE}""",
    _FLAGS,
)
_BOTH = re.compile(r"\bare\s+(?:\w+\s+)?(?:equivalent|same|identical|synonym|alias|interchang)")
_BRACKETED = re.compile(rf"[`”’]*\s*\({VALUE}\)", _FLAGS)
_CONDITION = re.compile(r"\b(?:if|when)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\bdefault|^\W*(?:this|that|it|same|equivalent)\b", re.IGNORECASE)
_KEYWORD = re.compile(r"^\w+\s*=\s*")
_REACH = 120
_MOST_LINKS = 50


def equivalents(doc: Docstring, entry: Entry, claim: StatedDefault) -> Iterator[object]:
    text = doc.text.value
    if gloss := _BRACKETED.match(text, claim.span.end, entry.span.end):
        yield _value(gloss)
    for link in islice(_LINKED.finditer(text, *entry.span), _MOST_LINKS):
        lead = _lead(text, entry, link.start())
        if link["outcome"] and not _CONDITION.search(lead):
            continue  # "If 0, use 3" equates the two, but "Default is 0, use 3 for speed" does not.
        left, right = _values(lead), _value(link)
        if same_value(right, claim.value):
            yield from left
        elif _POINTS_BACK.search(lead or link[0]) or _holds(left, claim):
            yield right
    for both in islice(_BOTH.finditer(text, *entry.span), _MOST_LINKS):
        if _holds(named := _values(_lead(text, entry, both.start())), claim):
            yield from named


def _lead(text: str, entry: Entry, end: int) -> str:
    """Give the sentence up to a point."""
    start = entry.description.start if entry.description.holds(end) else entry.span.start
    return SENTENCE_END.split(text[max(start, end - _REACH) : end])[-1].strip()


def _holds(values: list[object], claim: StatedDefault) -> bool:
    return any(same_value(value, claim.value) for value in values)


def _values(text: str) -> list[object]:
    return [_value(match) for match in _VALUE.finditer(text)]


def _value(match: re.Match[str]) -> object:
    kind, value = read_value(match)
    if value is not UNKNOWN:
        return value
    written = _KEYWORD.sub("", match[kind])  # As in ``axis=-1``.
    return written if evaluate(written) is UNKNOWN else evaluate(written)
