"""Tell whether a stated default stands alone, so that another value can take its place.

Only known bare forms pass. Any other wording may hold a gloss, a unit or a consequence.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from sphinxext_opdoc.analysis.claims.defaults import StatedDefault
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span

_OPENING = r"\s*(?::\w+:)?[`“‘]*\Z"
_CLOSING = r"[`”’]*"
_LABEL = re.compile(
    r"(?:\A|[.,;(\[\n]|(?=(?-i:Default)))\s*(?P<label>"
    r"(?:(?:the|its?|this)\s+)?default(?:s|ed)?(?:\s+(?:value|setting))?"
    r"(?:\s+(?:is\s+set\s+to|is|to))?\s*[=:：,]?"
    rf"|by\s+default,?(?:\s+(?:it|this)\s+is)?(?:\s+set\s+to)?){_OPENING}",
    re.IGNORECASE,
)
_ASSIGNED = re.compile(rf"(?P<label>=){_OPENING}")
_CLAUSE_START = re.compile(rf"(?:\A|[.,;(])(?P<label>){_OPENING}")
_BY_DEFAULT = re.compile(rf"{_CLOSING}\s+by\s+default", re.IGNORECASE)
_SENTENCE_ENDS = re.compile(rf"{_CLOSING}\.?[)\]]?(?:[.。](?!\S)|\s*\Z|(?=[ \t]*\n\s*[\nA-Z]))")
_TYPE_PART_ENDS = re.compile(rf"{_CLOSING}\.?[)\]]?(?:,\s*optional)?[.)]?\s*\Z")
# How a sentence starts that turns to something else. "This is middle C" does not.
_NEW_TOPIC = re.compile(
    r"\s*(?:\Z|\.\. |[-*] [`'\"]"
    r"|(?:If|When|See|Must|Should|Can|Cannot|May|Only|Ignored|Has\s+no|Accessed"
    r"|Used\s+(?:only|if|when)|Supported|Valid|Allowed|Possible|Available|Options|One\s+of"
    r"|Larger|Smaller|Higher|Lower)\b)"
)
_POINTS_BACK = re.compile(r"\b(?:this|(?:than|of|to|want|for) that)\b", re.IGNORECASE)
_OF_LEAVING_OUT = re.compile(
    r"default|\bomit|\bunspecified|\bleft\s+(?:out|unset)|\b(?:normally|usually)\b"
    r"|\b(?:not|unless)\s+(?:\w+\s+){0,2}(?:given|specified|provided|passed|supplied|set)\b",
    re.IGNORECASE,
)
# "If True, ..." and a list of choices say what a value does, whichever is the default.
_AS_A_CASE = re.compile(
    r"(?:\b(?:if|when|either|or|and)(?:\s+(?:set\s+to|it\s+is))?|[{|]|\n\s*[-*]|[`'\"],|\bof:?)"
    r"\s*(?::\w+:)?[`'\"“‘]*\Z",
    re.IGNORECASE,
)
_FIRST_CHOICE = re.compile(r"[`'\"”’]*(?:\s+or\b|,\s*[`'\"“‘])")
# "Uses middle C" tells what the default does. "If True, uses a cache" holds for any default.
_TELLS_CHOICE = re.compile(
    r"(?:\A|[.;]\s)\s*(?:(?:it|this|we)\s+(?:will\s+)?use|(?:(?:it|this)\s+)?"
    r"(?:uses|assumes|picks|takes|(?:starts|stops|ends|runs)\s+(?:at|on|from|with)))\b"
    r"|\b(?:is|are)\s+(?:used|assumed)\s*[(\[]",
    re.IGNORECASE,
)
# A bracket after a further clause, as in "The pitch: middle C (default 60)", may gloss that clause.
_FURTHER_CLAUSE = re.compile(r"(?:[.,:;]|\s-+)\s+[^.,:;()]*\w\s*[(\[]\s*\Z")
_REACH = 80


def stand_alone(doc: Docstring, entry: Entry, claims: Sequence[StatedDefault]) -> bool:
    statements = [_statement(doc.text.value, entry, claim.span) for claim in claims]
    rest = doc[entry.span]
    for statement in statements:
        if statement is None:
            return False
        start, end = (offset - entry.span.start for offset in statement)
        rest = rest[:start] + " " * (end - start) + rest[end:]
    if _OF_LEAVING_OUT.search(rest, entry.names[-1].span.end - entry.span.start):
        return False
    described = rest[slice(*(max(0, at - entry.span.start) for at in entry.description))]
    if _TELLS_CHOICE.search(described):
        return False
    return not any(_speaks_of(described, doc[claim.span]) for claim in claims)


def _statement(text: str, entry: Entry, value: Span) -> Span | None:
    """Find the bare statement around a value, if that is what it stands in."""
    in_type = entry.type.holds(value.start)
    part = entry.type if in_type else entry.description
    before, end = text[part.start : value.start], value.end
    reach = max(0, len(before) - _REACH)
    if trailing := _BY_DEFAULT.match(text, end, part.end):
        opening, end = _CLAUSE_START.search(before, reach), trailing.end()
    else:
        opening = _LABEL.search(before, reach) or (_ASSIGNED.search(before) if in_type else None)
    closing = (_TYPE_PART_ENDS if in_type else _SENTENCE_ENDS).match(text, end, part.end)
    if not (opening and closing):
        return None
    start = part.start + opening.start("label")
    if not in_type and _FURTHER_CLAUSE.search(text, max(part.start, start - _REACH), start):
        return None
    if not _NEW_TOPIC.match(text, closing.end(), part.end):
        return None
    return None if _POINTS_BACK.search(text, end, part.end) else Span(start, end)


def _speaks_of(description: str, written: str) -> bool:
    """Whether the old value comes up again, other than as one case among others."""
    bare = re.escape(written.strip("'\""))
    return any(
        not _AS_A_CASE.search(description, max(0, found.start() - _REACH), found.start())
        and not _FIRST_CHOICE.match(description, found.end())
        for found in re.finditer(rf"(?<![\w.]){bare}(?!\w|\.\d)", description, re.IGNORECASE)
    )
