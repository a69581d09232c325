"""Find the lines that look like entries, wherever they stand: keys, options, buried entries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.model.sections import Name
from sphinxext_opdoc.model.text import Span

_ENTRY_LIKE = re.compile(
    r"""\n[ \t]*(?P<label>
      (?:[-*]\ )?[`*]{0,2}(?P<name>\w+)[`*]{0,2}\ ?(?:\([^\n]*\)\ ?)?
    | [-*]\ [^\n]{1,40}
    ):(?=\s)(?P<said>[^\n]*)""",
    re.VERBOSE,
)


class NestedEntry(NamedTuple):
    start: int
    #: None for a bullet with any other label.
    name: Name | None
    #: A bullet or a spaced colon tells it from a sentence that has a colon.
    listed: bool
    #: The rest of its first line.
    said: str


def nested_entries(value: str, span: Span) -> Iterator[NestedEntry]:
    """Give those in a span, whose start counts as the start of a line."""
    shift = span.start - 1
    for match in _ENTRY_LIKE.finditer("\n" + value[span.start : span.end]):
        label, name = match["label"], None
        if match["name"]:
            name = Name(match["name"], Span(shift + match.start("name"), shift + match.end("name")))
        listed = label.startswith(("- ", "* ")) or label.endswith(" ")
        yield NestedEntry(shift + match.start("label"), name, listed, match["said"])


def nested_names(value: str, span: Span) -> frozenset[str]:
    return frozenset(one.name.text for one in nested_entries(value, span) if one.name)
