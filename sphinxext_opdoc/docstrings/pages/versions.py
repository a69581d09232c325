"""Find the parts of a page that speak of other versions of the package."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sphinxext_opdoc.docstrings.pages.titles import Title, sections_titled
from sphinxext_opdoc.model.text import Span

_OF_VERSIONS = re.compile(
    r"change ?log|\bchanges\b|release (?:notes|history)|what.s new|\bnews\b|migrat|upgrad"
    r"|deprecat|\bremoved\b|\blegacy\b|\bporting\b|roadmap|\bproposal|design (?:doc|note)|\brfc\b"
    r"|\bfuture (?:work|plan|direction)|^\W*(?:v|version |release )?\d+\.\d+\.\d|\bold\b"
    r"|^\W*(?:v|version |release )\d+\.\d",
    re.IGNORECASE,
)
_DIRECTIVE = re.compile(
    r"^([ \t]*)\.\. +(?:deprecated|version-?(?:changed|removed))[\w-]* ?::.*(?:\n(?:\1[ \t].*|$))*"
    r"|^[ \t]*(```+|:::+)\{(?:deprecated|version-?(?:changed|removed))\}[\s\S]*?(?:^[ \t]*\2|\Z)",
    re.MULTILINE,
)
# A guide says "error" and "instead of" far more often than a docstring does.
_CHANGE = re.compile(
    r"\wError\b|(?i:deprecat|renam|remov|previous|no longer|any ?more|legacy|\bold(?:er)?\b|former"
    r"|moved|replace[ds]|used to|earlier|originally|supersed|instead of\W*\0|not exist)"
)


def tells_of_change(text: str, name: Span) -> bool:
    before = text[max(0, name.start - 200) : name.start].rpartition("\n\n")[2]
    after = text[name.end : name.end + 200].partition("\n\n")[0]
    return bool(_CHANGE.search(f"{before}\0{after}"))


def read_other_versions(text: str, titles: Sequence[Title]) -> Iterator[Span]:
    yield from (Span(*match.span()) for match in _DIRECTIVE.finditer(text))
    for title, end in sections_titled(text, titles, _OF_VERSIONS.search):
        yield Span(title.start, end)
