"""Find the code, comments, tags, numbered lists and placeholders of Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring, StatedCount
from sphinxext_opdoc.model.markup import IN_MARKDOWN, MarkupDefect
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span

_FENCE = re.compile(
    r"^[ \t]*(?P<mark>```|~~~)(?P<language>[\w+-]*)[ \t]*\n(?P<code>.*?)^[ \t]*(?P=mark)",
    re.MULTILINE | re.DOTALL,
)
_INDENTED = re.compile(r"^(?: {4}|\t).*(?:\n(?: {4}|\t).*)*", re.MULTILINE)
_WORD = re.compile(r"""[("'`*]*[A-Za-z][A-Za-z'-]*[)"'`*.,:;]*""")
_TAG_OR_TARGET = re.compile(r"</?[a-z]{1,8} ?/?>|(?<=\])\([^()\s]{1,300}\)")
_LEAST_WORDS = 0.6
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_ANNOUNCEMENT = re.compile(
    rf"\b(?:[Tt]he|are|has|supports|following) (?P<number>{'|'.join(_NUMBERS)}) "
    r"(?:(?!\b(?:each|and|or|if|when)\b)[^.:\n]){1,160}:\s*\n(?=[ \t]*1[.)] )"
)
_NUMBERED = re.compile(r"^[ \t]*(\d{1,2})[.)] ", re.MULTILINE)
_PLACEHOLDER = re.compile(r"(?<![^\s(])(?<!in )(?<!= )\{[a-z][A-Za-z_]{2,30}\}")
# Whichever opens first wins, so a comment's sign in code is code, and the other way round.
_CODE_OR_COMMENT = r"""
    ^[ \t]*(?P<fence>`{3,}(?!.*`)|~{3,})(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)
  | ^[ \t]*(?P<block><!--(?s:.*?)(?:-->|\Z) | \[[^\]\n]+\]:[ \t]*(?:\#|<>)[ \t].* | MYST)
  | \\[`<]
  | (?<!`)(?P<ticks>`+)(?!`)(?:.|\n(?![ \t]*(?:\n|<!--|MYST))){1,1000}?(?<!`)(?P=ticks)(?!`)
  | (?P<inline><!--(?:.|\n(?![ \t]*\n)){0,1000}?-->)
"""
_COMMENTS = {
    myst: re.compile(_CODE_OR_COMMENT.replace("MYST", line), re.VERBOSE | re.MULTILINE)
    for myst, line in ((True, "%.*"), (False, "(?!)"))
}


def comments(value: str, *, myst: bool) -> list[Span]:
    """Find what is not shown: HTML comments, ``[//]: # (…)``, and MyST's lines of ``%``."""
    if not ("<!--" in value or "]:" in value or (myst and "%" in value)):
        return []
    found = _COMMENTS[myst].finditer(value)
    return [Span(*m.span(part)) for m in found for part in ("block", "inline") if m[part]]


def code_blocks(value: str, within: Span) -> Iterator[Block]:
    """Give the fences, and the indented paragraphs that do not read as sentences."""
    text, shift = value[within.start : within.end], within.start

    def span(start: int, end: int) -> Span:
        return Span(shift + start, shift + end)

    done = 0
    for fence in (*_FENCE.finditer(text), None):
        for match in _INDENTED.finditer(text, done, fence.start() if fence else len(text)):
            parts = match[0].split()
            is_code = sum(bool(_WORD.fullmatch(p)) for p in parts) < _LEAST_WORDS * len(parts)
            if is_code and text.endswith("\n\n", 0, match.start()):
                yield Block(BlockKind.CODE, span(*match.span()), span(*match.span()))
        if fence:
            done = fence.end()
            whole = span(fence.start("mark"), done)
            yield Block(BlockKind.CODE, whole, span(*fence.span("code")), fence["language"])


def tags_and_targets(value: str) -> Iterator[Span]:
    return (Span(*match.span()) for match in _TAG_OR_TARGET.finditer(value))


def announced_lists(prose: str, within: Span) -> Iterator[StatedCount]:
    """Find each "three modes:" that a numbered list follows, and count the items."""
    for match in _ANNOUNCEMENT.finditer(prose, *within):
        listed = 0
        for item in _NUMBERED.finditer(prose, match.end(), within.end):
            if int(item[1]) != listed + 1:
                break
            listed += 1
        number = _NUMBERS.index(match["number"].lower()) + 2
        yield StatedCount(Span(*match.span("number")), Role.ARGUMENT, number, listed)


def unfilled_placeholder(doc: Docstring) -> Iterator[MarkupDefect]:
    for match in _PLACEHOLDER.finditer(doc.prose):
        message = f"{match[0]} is shown as it stands; have the generator replace it"
        yield MarkupDefect(Span(*match.span()), message, breaks=IN_MARKDOWN)
