"""Parse a Python docstring in NumPy, Google or reST-field style, or a mixture of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from sphinxext_opdoc.docstrings.blocks import find_blocks
from sphinxext_opdoc.docstrings.call_forms import form_texts
from sphinxext_opdoc.docstrings.lines import Line, span_of, split_lines
from sphinxext_opdoc.docstrings.parsed import Outline, ParsedDocstring
from sphinxext_opdoc.docstrings.prose.links import is_see_also
from sphinxext_opdoc.docstrings.prose.masking import separate_prose
from sphinxext_opdoc.docstrings.sections.bodies import PLACEHOLDER, read_section, section_bodies
from sphinxext_opdoc.docstrings.sections.custom import with_custom_headings
from sphinxext_opdoc.docstrings.sections.fields import Field, field_sections, find_fields
from sphinxext_opdoc.docstrings.sections.headings import Heading, find_headings
from sphinxext_opdoc.docstrings.sections.signature_lines import read_signature_lines
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.sections import Section, Topic
from sphinxext_opdoc.model.text import Span, Text


class _PythonDocstring(ParsedDocstring):
    def forms(self, names: Collection[str]) -> Sequence[Docstring]:
        custom = self.outline.custom if self.outline else None
        forms = []
        for value in form_texts(self, names):
            text = self.text._replace(value=value)
            form = parse_docstring(text, template=self.template, custom=custom)
            summary = self.summary if form.summary.empty else form.summary
            forms.append(replace(form, text=self.text, summary=summary))
        return forms


def parse_docstring(
    text: Text, *, template: bool = False, custom: Mapping[str, str] | None = None
) -> Docstring:
    """Parse `text`. `template` says that the reader knows of text that is added at import.

    `custom` maps the project's own titles, in lower case, to the standard ones they stand for.
    """
    value = text.value
    lines = split_lines(value)
    blocks = find_blocks(lines)
    verbatim = {number for block in blocks for number in range(block.first, block.end)}
    signature_lines, first = read_signature_lines(value, lines)
    headings = find_headings(lines, verbatim)
    if custom:
        headings = with_custom_headings(lines, verbatim, headings, custom)
    bodies = zip(headings, section_bodies(lines, headings), strict=True)
    sections = [read_section(value, lines, heading, body) for heading, body in bodies]
    fields = find_fields(value, lines, verbatim) if ":" in value else []
    sections += field_sections(value, fields)

    not_prose = [found.block.span for found in blocks]
    not_prose += [line.span for line in signature_lines]
    not_prose += _structure(value, sections)
    prose, inline_code = separate_prose(value, not_prose)
    template = template or _has_placeholder(value, lines, verbatim, sections)
    return _PythonDocstring(
        text,
        _style(headings, fields),
        prose,
        summary=_summary(lines, first, headings, verbatim),
        sections=tuple(sections),
        signature_lines=tuple(signature_lines),
        inline_code=inline_code,
        verbatim=tuple(found.block for found in blocks),
        template=template,
        outline=Outline(headings, fields, verbatim, custom or {}),
    )


def _style(headings: list[Heading], fields: list[Field]) -> Style:
    for heading in headings:
        if heading.topic is Topic.PARAMETERS:
            return heading.style
    if fields:
        return Style.FIELDS
    return headings[0].style if headings else Style.PLAIN


def _summary(lines: list[Line], first: int, headings: list[Heading], verbatim: set[int]) -> Span:
    limit = headings[0].number if headings else len(lines)
    end = first
    while end < limit and lines[end].text and end not in verbatim:
        if lines[end].text.startswith((":param", ":return", ":rtype")):
            break
        end += 1
    return span_of(lines[first:end])


def _structure(value: str, sections: list[Section]) -> Iterator[Span]:
    """Give the parts of sections that are names, types or citations rather than prose."""
    for section in sections:
        yield section.heading
        if section.topic is Topic.REFERENCES:
            yield from _cited(value, section)
        for entry in section.entries:
            if entry.description.empty:
                yield entry.span
            else:
                yield Span(entry.span.start, entry.description.start)
                yield entry.type


_DESCRIBED_NAME = re.compile(r"^[ \t]*[\w.]+ ?: (\w.*)", re.MULTILINE)


def _cited(value: str, section: Section) -> Iterator[Span]:
    """Give a list of references, without what See Also says of its names."""
    start, end = section.body
    if is_see_also(value[slice(*section.heading)]):
        for match in _DESCRIBED_NAME.finditer(value, value.rfind("\n", 0, start + 1) + 1, end):
            yield Span(start, match.start(1))
            start = match.end()
    yield Span(start, end)


_PLACEHOLDER_SIGN = re.compile(r"[%{$<#]")


def _has_placeholder(
    value: str, lines: list[Line], verbatim: set[int], sections: list[Section]
) -> bool:
    if not _PLACEHOLDER_SIGN.search(value):
        return False
    non_entries = (non_entry for section in sections for non_entry in section.non_entries)
    return any(PLACEHOLDER.match(value, non_entry.start) for non_entry in non_entries) or any(
        PLACEHOLDER.fullmatch(line.text.rstrip("\\"))
        for number, line in enumerate(lines)
        if number not in verbatim
    )
