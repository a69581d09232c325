"""A type that opens a description, as in ``axis: Integer, the axis to sum over``."""

from __future__ import annotations

import re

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


def opening_type(value: str, entry: Entry) -> Span:
    match = _OPENING.match(value, *entry.description)
    if match is None or _WIDENS.search(value, match.end(), entry.description.end):
        return NO_SPAN
    return Span(*match.span("type"))
