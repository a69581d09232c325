"""Find NumPy and Google section headings, broken ones included."""

from __future__ import annotations

import re
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, next_filled
from sphinxext_opdoc.docstrings.sections.titles import Title, look_up
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.sections import Topic

_TITLE = re.compile(r"([A-Za-z][A-Za-z0-9 ]{1,38}[A-Za-z])( ?:)?")
_LONGEST_TITLE = 42
_UNDERLINE = re.compile(r"[-=~^_*+#\u2010-\u2015\u2212]{2,}")
_LOOKS_LIKE_ENTRY = re.compile(r"\*{0,2}\w+(?:, \w+)* ?(?:\(.*\))? ?:(?: |$)")
_LISTS = (Topic.PARAMETERS, Topic.RETURNS, Topic.YIELDS)


class Heading(NamedTuple):
    """A heading on line `number`, whose section starts on line `body`."""

    number: int
    body: int
    written: str
    #: None for a title that no renderer knows.
    title: Title | None
    style: Style
    underline: Line | None = None

    @property
    def topic(self) -> Topic:
        return self.title.topic if self.title else Topic.OTHER


def find_headings(lines: list[Line], verbatim: set[int]) -> list[Heading]:
    """List the headings in order. `verbatim` holds the numbers of the lines that are code."""
    headings: list[Heading] = []
    for number, line in enumerate(lines):
        match = _TITLE.fullmatch(line.text) if 0 < len(line.text) <= _LONGEST_TITLE else None
        if not match or number in verbatim:
            continue
        if number and lines[number - 1].text == "<BLANKLINE>":  # What an example prints.
            continue
        previous = headings[-1] if headings else None
        heading = _underlined(lines, number, match[1])
        if heading is None and match[1][0].isupper():
            if match[2]:
                heading = _with_colon(lines, number, match[1], previous)
            else:
                heading = _bare(lines, number, match[1])
        if heading:
            headings.append(heading)
    return headings


def _underlined(lines: list[Line], number: int, written: str) -> Heading | None:
    below = next_filled(lines, number + 1)
    if below == len(lines) or not _UNDERLINE.fullmatch(lines[below].text):
        return None
    title = look_up(written)
    underline = lines[below]
    if title is None:
        # Anything less regular is a table, a rule or a title of the author's own.
        regular = underline.text.startswith(("-" * len(written), "=" * len(written)))
        overlined = number > 0 and _UNDERLINE.fullmatch(lines[number - 1].text)
        if below > number + 1 or lines[number].indent or not regular or overlined:
            return None
    elif lines[number].indent and title.topic is Topic.OTHER and number and lines[number - 1].text:
        return None
    return Heading(number, below + 1, written, title, Style.NUMPY, underline)


def _with_colon(
    lines: list[Line], number: int, written: str, previous: Heading | None
) -> Heading | None:
    title = look_up(written)
    below = next_filled(lines, number + 1)
    if title is None or below == len(lines):
        return None
    line, first = lines[number], lines[below]
    if previous and line.indent > lines[previous.number].indent:
        # Inside a section "Note:" or "Example:" belongs to an entry; a result never does.
        misplaced = previous.style is Style.GOOGLE and previous.topic is Topic.PARAMETERS
        level = lines[next_filled(lines, previous.body)].indent
        if not (misplaced and line.indent <= level and title.topic in _LISTS):
            return None
    if previous and previous.style is Style.NUMPY and previous.topic is Topic.EXAMPLES:
        return None
    if first.indent <= line.indent:
        lists_entries = title.topic is Topic.PARAMETERS and _LOOKS_LIKE_ENTRY.match(first.text)
        if not lists_entries and title.topic not in (Topic.RETURNS, Topic.YIELDS, Topic.EXAMPLES):
            return None
    return Heading(number, number + 1, written, title, Style.GOOGLE)


def _bare(lines: list[Line], number: int, written: str) -> Heading | None:
    """Recover a heading that has lost its underline or its colon."""
    if written not in ("Parameters", "Args", "Arguments", "Returns") or lines[number].indent:
        return None
    below = number + 1
    if below == len(lines) or not lines[below].text or (number and lines[number - 1].text):
        return None
    if written != "Returns" and not _LOOKS_LIKE_ENTRY.match(lines[below].text):
        return None
    style = Style.GOOGLE if lines[below].indent else Style.NUMPY
    return Heading(number, below, written, look_up(written), style)
