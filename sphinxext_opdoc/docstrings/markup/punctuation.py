"""Quotes and brackets that have no partner."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.markup.inline_text import excerpt
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.sections import Entry, Replacement, Topic
from sphinxext_opdoc.model.text import Span

_BLANK_LINE = re.compile(r"\n\s*\n")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_BRACKET = re.compile(r"[][(){}]")
# Quoted brackets, half-open intervals and the "1)" of a list pair with nothing.
_EXEMPT = re.compile(
    r"""'[^'\n]{0,20}'|"[^"\n]{0,20}"|(?<!\w)[][(][^][(),]{1,20},[^][(),]{1,20}[][)]"""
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


def _is_type(entry: Entry) -> bool:
    """Tell a type from a sentence that stands in its place, and runs on into the next entry."""
    return bool(entry.names) or not entry.description.empty


def _unmatched(text: str) -> str | None:
    return next((pair for pair in _PAIRS if text.count(pair[0]) != text.count(pair[1])), None)
