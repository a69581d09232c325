"""Find the type and the element types that an entry states."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import NO_SPAN, Span

_SCALAR = r"`*(?:bool(?:ean)?|int(?:eger)?|float|str(?:ing)?)`*"
_OPENING = re.compile(
    rf"(?:an?\s+)?(?:(?:optional|python|positive)\s+)?(?P<type>{_SCALAR}(?:\s+or\s+{_SCALAR})*)"
    r"(?:\.(?:\s|$)|,\s|\s(?=specifying|indicating|representing|whether))",
    re.IGNORECASE,
)
# The rest of the entry may go on to allow more.
_WIDENS = re.compile(
    r"\b(?:or|also|either|alternatively|bool(?:ean)?|int(?:eger)?|float|str(?:ing)?|tuple|list"
    r"|sequence|dict|callable|instance)s?\b(?!\s+not\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_DTYPE_LIST = re.compile(
    r"(?:following\s+(?:data\s*|d)?types?\s*[:：]|\bof\s+d?type:?)([\w\s,，、\"]{1,600})"
)
_ENDS_LIST = ("not", "except", "when", "if")


def stated_type(doc: Docstring, entry: Entry) -> Span:
    """Give the type, or else one that opens the description: ``axis: Integer, the axis``."""
    if not entry.type.empty:
        return entry.type
    match = _OPENING.match(doc.text.value, *entry.description)
    if match is None or _WIDENS.search(doc.text.value, match.end(), entry.description.end):
        return NO_SPAN
    return Span(*match.span("type"))


def listed_dtypes(doc: Docstring, entry: Entry) -> Iterator[Span]:
    listing = _DTYPE_LIST.search(doc.text.value, *entry.description)
    for word in _WORD.finditer(doc.text.value, *listing.span(1)) if listing else ():
        if word[0] in _ENDS_LIST:
            break
        if standard_dtype(word[0]):
            yield Span(*word.span())
