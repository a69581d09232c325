"""Quotes and brackets that have no partner."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.sections import Entry, Replacement, Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt

_BLANK_LINE = re.compile(r"\n\s*\n")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_BRACKET = re.compile(r"[][(){}]")
# Quoted brackets, half-open intervals and the "1)" of a list pair with nothing.
_EXEMPT = re.compile(
    r"""'[^'\n]{0,20}'|"[^"\n]{0,20}"|(?<!\w)[][(][^][(),]{1,20},[^][(),]{1,20}[][)]"""
)
_ROUND_OR_SQUARE = re.compile(r"[][()]")
# A parenthesis that is quoted, escaped or a smiley's, and the "1)" of a list.
_NEEDS_NO_PARTNER = re.compile(
    r"""['"][^\w\s'"]{1,3}['"]|\w\(['"](?!\w)|\\[()]|\s[:;]-?[()](?!\S)"""
    r"|(?<![^\s*])(?:\d[\d.]{0,3}[a-z]?|[A-Za-z]|[ivx]{2,4})[.*]{0,2}\)"
)
_PAIRS = ("()", "[]", "{}")
_TYPED = (Topic.PARAMETERS, Topic.RETURNS, Topic.YIELDS, Topic.MEMBERS)


def stray_quote(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if not value.startswith(('"', "'")):
        return
    paragraph = _APOSTROPHE.sub("", _BLANK_LINE.split(value, maxsplit=1)[0])
    if paragraph.count(value[0]) % 2:
        span = Span(0, 1)
        message = "the text opens with a quote mark that is never closed; remove it"
        yield MarkupDefect(span, message, (Replacement(span, ""),), IN_BOTH)


def unmatched_bracket(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    for section in doc.about(*_TYPED):
        for entry in section.entries:
            written = value[entry.type.start : entry.type.end]
            if not (_is_type(entry) and _BRACKET.search(written) and _unmatched(written)):
                continue
            pair = _unmatched(_EXEMPT.sub("", written))
            runs_on = written.endswith((*"([{,", "\\")) or written.startswith((*")]}",))
            # A type that runs on into the next line is a matter of layout.
            rest = value[entry.type.start : max(entry.span.end, entry.type.end)]
            if pair and not runs_on and rest.count(pair[0]) != rest.count(pair[1]):
                lacking, surplus = sorted(pair, key=written.count)
                message = f"the type '{excerpt(written, 60)}' has a '{surplus}' with no '{lacking}'"
                yield MarkupDefect(entry.type, f"{message}; balance them", breaks=IN_BOTH)


def lone_parenthesis(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find the one parenthesis of the prose that leaves the whole text out of balance."""
    value = doc.text.value
    surplus = _surplus(value)
    if abs(surplus) != 1 or _surplus(doc.prose) != surplus:
        return
    cuts = [0, *(gap.end() for gap in _BLANK_LINE.finditer(value)), len(value)]
    uneven = [span for span in map(Span, cuts, cuts[1:]) if _surplus(doc[span])]
    if len(uneven) != 1 or "|" in doc[uneven[0]] or "$" in doc[uneven[0]]:  # A table, or maths.
        return
    start, end = uneven[0]
    lone = _without_partner(doc.prose[start:end])
    if len(lone) != 1 or value[start + lone[0]] != ("(" if surplus > 0 else ")"):
        return
    at = start + lone[0]
    nearby = _NEEDS_NO_PARTNER.finditer(value, start, end)
    # Once one of these has taken a real parenthesis for its own, the real partner seems alone.
    if any(value[at] in match[0] and (surplus > 0 or match.start() <= at) for match in nearby):
        return
    problem = "is never closed" if surplus > 0 else "closes nothing"
    message = f"this '{value[at]}' {problem}; add its partner, or remove it"
    yield MarkupDefect(Span(at, at + 1), message, breaks=IN_BOTH)


def _surplus(text: str) -> int:
    return text.count("(") - text.count(")")


def _without_partner(text: str) -> list[int]:
    """Give the offsets of lone brackets. Round ones pair with square ones, as intervals do."""
    opened: list[int] = []
    lone = []
    for match in _ROUND_OR_SQUARE.finditer(text):
        if match[0] in "([":
            opened.append(match.start())
        elif opened:
            opened.pop()
        else:
            lone.append(match.start())
    return lone + opened


def _is_type(entry: Entry) -> bool:
    """Tell a type from a sentence that stands in its place, and runs on into the next entry."""
    return bool(entry.names) or not entry.description.empty


def _unmatched(text: str) -> str | None:
    return next((pair for pair in _PAIRS if text.count(pair[0]) != text.count(pair[1])), None)
