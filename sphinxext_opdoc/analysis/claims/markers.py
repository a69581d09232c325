"""Find the word by which an entry calls its parameter optional or required."""

from __future__ import annotations

import re
from itertools import islice
from typing import NamedTuple

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry, Replacement
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span

# The word by itself among the parts of a type: not "Optional[int]" or "optional int".
_IN_TYPE = re.compile(
    r"(?<![^,;(\s])(?:optional|required)(?=\s*(?:$|[,;.)]|\(default))", re.IGNORECASE
)
_OPENS_TEXT = re.compile(
    r"\((?P<word>optional|required)\)|(?P<bare>Optional|Required)[.,:;]", re.IGNORECASE
)
_AFTER_ARTICLE = re.compile(r"An? +(optional|required)\b", re.IGNORECASE)
_MOST_MARKERS = 20
# What else an entry may say that holds only for an optional parameter, or for a required one.
_IF_OPTIONAL = re.compile(
    r"default|\boptional(?!\[)|\bomit|\b(?:absent|missing|unspecified|unset)\b"
    r"|\b(?:left|leave)\s+(?:it\s+)?(?:out|empty|blank)"
    r"|\b(?:if|when|unless|not|no)\b[^.,;]{0,40}"
    r"\b(?:given|provided|specified|supplied|passed|present|needed|required|set(?!\s+to))\b",
    re.IGNORECASE,
)
_IF_REQUIRED = re.compile(
    r"\b(?:required|mandatory|compulsory|needed|no\s+default|omitted)\b"
    r"|\b(?:must|has\s+to|needs\s+to)\s+(?:\w+\s+){0,2}"
    r"(?:giv|provid|specif|suppl|pass|present|set\b)",
    re.IGNORECASE,
)
# "Required, if `mode` is 'constant'" is no plain claim.
_QUALIFIED = re.compile(r"[^.]{0,60}?\b(?:if|when|unless|only|except)\b|\W*for\b", re.IGNORECASE)


class Marker(NamedTuple):
    """The word "optional" or "required", said of a parameter."""

    span: Span
    optional: bool
    in_type: bool


def find_marker(doc: Docstring, entry: Entry) -> Marker | None:
    value = doc.text.value
    span = _in_type(value, entry.type) or _in_description(value, entry)
    if span is None:
        return None
    return Marker(span, value[span.start] in "Oo", entry.type.holds(span.start))


def _in_type(value: str, span: Span) -> Span | None:
    stated = value[span.start : span.end]
    lowered = stated.lower()
    if "optional" not in lowered and "required" not in lowered:
        return None
    for match in islice(_IN_TYPE.finditer(stated), _MOST_MARKERS):
        before = stated[: match.start()]
        unclosed = before.rpartition(")")[2].partition("(")[2]
        # "(x, y, optional z)" and "Tuple[int, optional]" speak of a part of the value.
        if before.count("[") == before.count("]") and "," not in unclosed[1:]:
            return Span(span.start + match.start(), span.start + match.end())
    return None


def _in_description(value: str, entry: Entry) -> Span | None:
    is_registered = entry.role is not Role.ARGUMENT
    if is_registered and (article := _AFTER_ARTICLE.match(value, *entry.description)):
        return Span(*article.span(1))
    if opening := _OPENS_TEXT.match(value, *entry.description):
        return Span(*opening.span("word" if opening["word"] else "bare"))
    return None


def turned_round(doc: Docstring, entry: Entry, marker: Marker) -> tuple[Replacement, ...]:
    """Turn a marker into its opposite, if the rest stays true. In a type, "optional" just goes."""
    value, word = doc.text.value, marker.span
    before = value[entry.span.start : word.start]
    rest = f"{before} {value[word.end : entry.span.end]}"
    if (_IF_OPTIONAL if marker.optional else _IF_REQUIRED).search(rest):
        return ()
    if _QUALIFIED.match(value, word.end, (entry.type if marker.in_type else entry.span).end):
        return ()
    if len(entry.names) > 1 and not marker.optional:
        return ()  # The others may well be required.
    if marker.optional and marker.in_type:
        comma = re.search(r"[\w\])}`'\"](\s*,\s*)$", before)
        return (Replacement(Span(word.start - len(comma[1]), word.end), ""),) if comma else ()
    if marker.optional and entry.role is Role.ARGUMENT:
        return ()  # In prose it may be meant as "may be None".
    opposite = "required" if marker.optional else "optional"
    opposite = opposite.capitalize() if doc[word].istitle() else opposite
    if article := re.search(r"\b([Aa])n? +$", before):
        phrase = f"{article[1]}{'' if marker.optional else 'n'} {opposite}"
        return (Replacement(Span(word.start - len(article[0]), word.end), phrase),)
    return (Replacement(word, opposite),)
