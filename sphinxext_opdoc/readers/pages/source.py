"""A page's text, and how that of a notebook or script is put together from its cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sphinxext_opdoc.model.cells import Cell, Spelling
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import Span, Text

_FILLED_LINE = re.compile(r"^(?=.)", re.MULTILINE)
_BLANK_LINES = re.compile(r"(?:[ \t]*\n)*")
_LAST_COMMENT = re.compile(r"^ *#.*\Z", re.MULTILINE)
_TICKS = re.compile(r"`+")
# What Markdown lets run on past a blank line. In a cell, it ends with the cell.
_OPENING = re.compile(r"^ {0,3}(?:(`{3,})[^`\n]*$|(~{3,})|(<!--)|<(pre|script|style)\b)", re.M)


class PageSource(NamedTuple):
    """A page's summary: its text in one language, however its file holds that."""

    text: Text
    markup: Markup
    cells: tuple[Cell, ...] = ()


class Piece(NamedTuple):
    """A cell before it has its place in the page."""

    text: Text
    spelling: Spelling
    number: int = 0
    #: It is code that is meant to raise.
    fails: bool = False


def composed(pieces: Iterable[Piece], markup: Markup, start: Text) -> PageSource:
    """Give prose as it stands, and code in Python blocks. `start` is empty, and names the file."""
    parts: list[Text] = []
    cells, length = [], 0
    for piece in (piece for piece in pieces if piece.text.value.strip()):
        before, text, after = _framed(piece, markup)
        parts += [filler(before, text, 0), text, filler(after, text, len(text.value) - 1)]
        span = Span(length + len(before), length + len(before) + len(text.value))
        cells.append(Cell(span, piece.spelling, piece.number))
        length = span.end + len(after)
    filled = [part for part in parts if part.value] or [start]
    return PageSource(Text.join(filled), markup, tuple(cells))


def reaching_prose(ignored: frozenset[Ignored], source: PageSource) -> frozenset[Ignored]:
    """In a script, let a comment that ends a stretch of code stand for all the prose below it."""
    text, below = source.text, {}
    for cell, following in pairwise(source.cells if ignored else ()):
        comment = _LAST_COMMENT.search(text.value, *cell.span)
        if comment and cell.spelling is Spelling.CODE and not cell.number:
            below[text.position(comment.end() - 1).line] = following.span
    return frozenset(
        one._replace(reach=below.get(one.place.line, one.reach)) if one.reach else one
        for one in ignored
    )


def filler(value: str, text: Text, offset: int) -> Text:
    """Make text that has no source, and is placed at a character of `text`."""
    return Text.at(value, text.position(offset), exact=False)


def replaced(text: Text, changes: Iterable[tuple[Span, str]]) -> Text:
    """Put fillers in place of some spans, which come in order."""
    parts, done = [], 0
    for span, value in changes:
        parts += [text.part(Span(done, span.start)), filler(value, text, span.start)]
        done = span.end
    parts.append(text.part(Span(done, len(text.value))))
    return Text.join([part for part in parts if part.value] or parts[:1])


def matches(pattern: re.Pattern[str], text: Text, template: str) -> Iterator[tuple[Span, str]]:
    return ((Span(*one.span()), one.expand(template)) for one in pattern.finditer(text.value))


def _framed(piece: Piece, markup: Markup) -> tuple[str, Text, str]:
    text, value = piece.text, piece.text.value
    if piece.spelling is not Spelling.CODE:
        closer = _closer(value) if markup is Markup.MARKDOWN else ""
        line_end = "" if value.endswith("\n") else "\n"
        return "", text, f"{line_end}{closer}\n"
    blank = _BLANK_LINES.match(value)
    text = text.part(Span(blank.end() if blank else 0, len(value.rstrip())))
    if markup is Markup.REST:
        indented = replaced(text, matches(_FILLED_LINE, text, "    "))
        return ".. code-block:: python\n\n", indented, "\n\n"
    fence = "`" * max(map(len, ["``", *_TICKS.findall(value)])) + "`"
    info = "{code-cell} python\n:tags: [raises-exception]" if piece.fails else "python"
    return f"{fence}{info}\n", text, f"\n{fence}\n\n"


def _closer(value: str) -> str:
    """Give the line that closes what a Markdown cell leaves open."""
    done = 0
    while opening := _OPENING.search(value, done):
        fence = opening[1] or opening[2]
        closer = fence or (f"</{opening[4]}>" if opening[4] else "-->")
        pattern = rf"\n {{0,3}}{fence}+[ \t]*$" if fence else closer
        closing = re.compile(pattern, re.MULTILINE).search(value, opening.end())
        if closing is None:
            return f"{closer}\n"
        done = closing.end()
    return ""
