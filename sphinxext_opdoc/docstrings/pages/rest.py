"""The blocks and the prose of a reST page.

docutils does not serve here: it gives no offsets, and knows none of a site's directives.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sphinxext_opdoc.docstrings.blocks import HOLD_PROSE, find_blocks
from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.prose.masking import mask, separate_prose
from sphinxext_opdoc.english.lexicon import words
from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.prose import Block

#: The directives whose content is more of the page.
CONTAINERS = HOLD_PROSE | words(
    "attribute card class collapse compound container data describe dropdown epigraph exception"
    " figure function glossary grid grid-item grid-item-card group-tab highlights hlist list-table"
    " margin method only option property rst-class rubric sidebar tab tab-item tab-set table tabs"
    " toggle topic"
)
# Their first line is a title or a sentence, and not a name.
_TITLED = "|".join(sorted(HOLD_PROSE | {"card", "dropdown", "rubric", "sidebar", "topic"}))
_HEAD = re.compile(
    rf"^[ \t]*(?:[-*] +)*\.\. +(?:(?:{_TITLED}) ?::|[\w:-]+ ?::.*)(?:\n[ \t]+:[\w-]+:(?!`).*)*",
    re.MULTILINE,
)
_RULER = re.compile(r"^[ \t]*([^\w\s])\1{2,}[ \t]*$|^:[\w-]+:(?= |$)", re.MULTILINE)
_TITLED_LINK = re.compile(r"(?<![`\w])(?::(?:ref|doc|download):)?`([^`<\0]{1,300}?)\s+<[^`\0]+>`")


def blocks_of(value: str) -> Iterator[Block]:
    lines = split_lines(f"\n{value}")[1:]  # A docstring's first line has no indentation of its own.
    lines = [line._replace(start=line.start - 1, end=line.end - 1) for line in lines]
    return (found.block for found in find_blocks(lines, CONTAINERS))


def prose_of(value: str, blocks: Sequence[Block]) -> tuple[str, tuple[InlineCode, ...]]:
    shown = mask(value, (block.span for block in blocks))
    form = [match.span() for pattern in (_HEAD, _RULER) for match in pattern.finditer(shown)]
    shown = mask(shown, form)
    prose, inline_code = separate_prose(shown, ())
    labels = [match.span(1) for match in _TITLED_LINK.finditer(shown)]
    return with_labels(prose, value, labels), inline_code


def with_labels(prose: str, value: str, labels: Sequence[tuple[int, int]]) -> str:
    """Put the words of links back, each apart from the sentence around it."""
    parts, done = [], 0
    for start, end in labels:
        if prose[start - 1] == NOT_PROSE and re.search(r"\w \w", value[start:end]):
            parts += [prose[done : start - 1], " ", value[start:end], " "]
            done = end + 1
    return "".join([*parts, prose[done:]])
