"""Assemble one docstring from a registration's description and the texts of its arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sphinxext_opdoc.docstrings import markdown
from sphinxext_opdoc.docstrings.blocks import find_blocks
from sphinxext_opdoc.docstrings.lines import next_filled, span_of, split_lines
from sphinxext_opdoc.docstrings.parsed import ParsedDocstring
from sphinxext_opdoc.docstrings.prose.masking import separate_prose
from sphinxext_opdoc.model.docstring import Docstring, StatedCount, Style
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.sections import Entry, Name, Section, Topic
from sphinxext_opdoc.model.signature import Parameter, Role
from sphinxext_opdoc.model.text import NO_SPAN, Place, Span, Text

_BULLET = re.compile(r"^[ \t]?- \*\*(\w+)\*\* ?:[^\n]*", re.MULTILINE)
_RESULT_NAME = re.compile(r"out(?:put)?s?\d*|results?|ret")
_GAP = "\n\n"


class Item(NamedTuple):
    """An argument or a field, with the texts that declare and describe it."""

    parameter: Parameter
    name: Text
    description: Text | None
    #: The description is put together at run time.
    computed: bool


def assemble(
    description: Text | None,
    computed: bool,
    items: list[Item],
    count: Text | None,
    place: Place,
    markup: Markup | None = None,
) -> Docstring:
    parts = [description or Text.at("", place, exact=False)]
    length = len(parts[0].value)

    def append(text: Text) -> Span:
        nonlocal length
        # The gap is not in the source, so no edit may reach across it.
        gap = Text.at(_GAP, parts[-1].position(len(parts[-1].value)), exact=False)
        parts.extend((gap, text))
        start, length = length + len(_GAP), length + len(_GAP) + len(text.value)
        return Span(start, length)

    is_markdown = markup is Markup.MARKDOWN
    summary, verbatim = _outline(parts[0].value)
    hidden = [] if is_markdown else [block.span for block in verbatim]
    lead = Span(0, length)
    entries = []
    for item in items:
        name = Name(item.name.value, append(item.name))
        hidden.append(name.span)
        said = append(item.description) if item.description else Span(length, length)
        if item.description and ".. math" in item.description.value:
            verbatim += _formulas(item.description.value, said.start)
        if item.computed and said.empty:
            said = append(Text.at("…", item.name.position(0), exact=False))
        elif item.description and not item.description.value.strip():
            said = NO_SPAN
        entries.append(
            Entry(Span(name.span.start, length), (name,), NO_SPAN, said, item.parameter.role)
        )
    body = Span(lead.end, length)
    counts: tuple[StatedCount, ...] = (
        (StatedCount(append(count), Role.INPUT, int(count.value)),) if count else ()
    )
    text = Text.join(parts)
    if is_markdown:
        described = (lead, *(entry.description for entry in entries))
        verbatim = [block for span in described for block in markdown.code_blocks(text.value, span)]
        hidden += [*(block.span for block in verbatim), *markdown.tags_and_targets(text.value)]
    prose, inline_code = separate_prose(text.value, hidden)
    counts += tuple(markdown.announced_lists(prose, lead)) if is_markdown else ()
    sections = [Section(Topic.OTHER, NO_SPAN, lead)]
    if entries:
        sections.append(Section(Topic.PARAMETERS, entries[0].names[0].span, body, tuple(entries)))
        bullets = () if is_markdown else tuple(_unknown_bullets(parts[0].value, items))
        sections += [
            Section(Topic.PARAMETERS, bullet.span, NO_SPAN, (bullet,)) for bullet in bullets
        ]
    doc = ParsedDocstring(text, Style.REGISTERED, prose, summary, tuple(sections))
    return replace(
        doc,
        inline_code=inline_code,
        verbatim=tuple(verbatim),
        counts=counts,
        template=computed,
        markup=markup,
        blank_summary=lead if description and summary.empty and not computed else None,
    )


def _outline(description: str) -> tuple[Span, list[Block]]:
    """Find a reST description's summary, and the blocks in it that are not prose."""
    lines = split_lines(description)
    blocks = find_blocks(lines)
    first = next_filled(lines, 0)
    end = next((i for i in range(first, len(lines)) if not lines[i].text), len(lines))
    end = min([end, *(block.first for block in blocks if block.first > first)])
    return span_of(lines[first:end]), [found.block for found in blocks]


def _formulas(text: str, shift: int) -> Iterator[Block]:
    for _, _, (kind, span, content, _) in find_blocks(split_lines(text)):
        if kind is BlockKind.MATHS:
            yield Block(
                kind,
                Span(shift + span.start, shift + span.end),
                Span(shift + content.start, shift + content.end),
            )


def _unknown_bullets(description: str, items: list[Item]) -> Iterator[Entry]:
    """Give the ``- **name**:`` lines that describe neither an argument nor the result."""
    known = {item.name.value for item in items}
    bullets = list(_BULLET.finditer(description))
    if known.isdisjoint(match[1] for match in bullets):
        return  # They list something else, such as modes.
    if not any(_RESULT_NAME.fullmatch(match[1].lower()) for match in bullets):
        bullets.pop()  # The last is the result, under a name of its own.
    for match in bullets:
        if match[1] not in known and not _RESULT_NAME.fullmatch(match[1].lower()):
            name = Name(match[1], Span(*match.span(1)))
            yield Entry(
                Span(*match.span()),
                (name,),
                NO_SPAN,
                Span(match.end(1) + 3, match.end()),
                Role.INPUT,
            )
