"""Find the parts of a page that speak of other versions of the package."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import Span

_MARKDOWN_TITLE = re.compile(r"^(?P<level>#{1,6}) (?P<title>.*)", re.MULTILINE)
_REST_TITLE = re.compile(r"^(?P<title>\S.*)\n(?P<level>[^\w\s\0])(?P=level){2,} *$", re.MULTILINE)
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
_IMAGINES = re.compile(
    r"\b(?:hypothetical|imagin|fictional|fictitious|propos|suppose|pretend|planned|made.up"
    r"|(?:add|adding|create|creating|implement|implementing) a new|(?:is|has|have) no)\w*\b",
    re.IGNORECASE,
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


def imagines(text: str, name: Span) -> bool:
    sentence = re.split(r"\.\s|\n\n", text[max(name.start - 120, 0) : name.start])[-1]
    return bool(_IMAGINES.search(sentence))


def read_other_versions(doc: Docstring) -> Iterator[Span]:
    text = doc.text.value
    yield from (Span(*match.span()) for match in _DIRECTIVE.finditer(text))
    pattern = _MARKDOWN_TITLE if doc.markup is Markup.MARKDOWN else _REST_TITLE
    levels: dict[str, int] = {}
    opened: tuple[int, int] | None = None
    for title in pattern.finditer(mask(text, doc.code_blocks)):
        sign = title["level"]
        level = len(sign) if pattern is _MARKDOWN_TITLE else levels.setdefault(sign, len(levels))
        if opened and level <= opened[0]:
            yield Span(opened[1], title.start())
            opened = None
        if not opened and _OF_VERSIONS.search(title["title"]):
            opened = level, title.start()
    if opened:
        yield Span(opened[1], len(text))
