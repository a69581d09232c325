"""Read the shapes that a docstring spells out, with the rank or layout that it gives each."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.prose import StatedShape
from sphinxext_opdoc.model.text import Span

_LAYOUT = r"channels_(?:first|last)|NC(?:D?H)?W|N(?:D?H)?WC"
_AXES = r"`{0,2}[\[(](?P<axes>[\w\s,]{1,300})[\])]`{0,2}"
_QUOTES = "[`'\"]*"
# A shape is whole only if the sentence ends there, or goes on to say when it holds.
_RANKED = re.compile(
    rf"(?P<rank>[1-9])(?<!\w\w)-?D(?: (?P<noun>[a-z]+))?,? (?:with|of) shape:?\s+{_AXES}"
    r"(?=\.|[ \t]*$|\s+(?:if|when)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_GOES_ON = re.compile(r"\s*(?:or\b|and\b|\+)")
_LAYOUT_FIRST = re.compile(
    rf"\b(?P<layout>{_LAYOUT}){_QUOTES}\s+(?:corresponds\s+to|means|for)\s+"
    rf"(?:\w+\s+){{0,3}}shape:?\s+{_AXES}"
)
_LAYOUT_LAST = re.compile(
    rf"{_AXES}\s+(?:if|when|for|in)\s+(?:`*\w+`*\s*(?:==?|is)\s*)?{_QUOTES}(?P<layout>{_LAYOUT})\b"
)


def read_shapes(doc: Docstring) -> Iterator[StatedShape]:
    text = doc.text.value
    if "shape" not in text:
        return
    has_layout = "channels_" in text or "NC" in text or "WC" in text
    for pattern in (_RANKED, _LAYOUT_FIRST, _LAYOUT_LAST) if has_layout else (_RANKED,):
        for match in pattern.finditer(text):
            is_code = any(block.holds(match.start()) for block in doc.code_blocks)
            if is_code or (pattern is _RANKED and _GOES_ON.match(text, match.end())):
                continue
            parts = match.groupdict("")
            yield StatedShape(
                Span(*match.span()),
                int(parts.get("rank", 0)),
                parts.get("noun", ""),
                tuple(filter(None, map(str.strip, parts["axes"].split(",")))),
                parts.get("layout", ""),
            )
