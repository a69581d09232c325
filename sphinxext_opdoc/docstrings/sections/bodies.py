"""Build a section from its heading and the lines under it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.lines import Line, block_end, next_filled, span_of
from sphinxext_opdoc.docstrings.sections import entries
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.sections import Entry, Section, Topic
from sphinxext_opdoc.model.text import Span

#: ``%(name)s``, ``%s``, ``{name}``, ``{{ name }}``, ``${name}``, ``$name`` or ``<<name>>``.
PLACEHOLDER = re.compile(r"%(?:\([\w:.]+\))?s|\$?\{\{? ?[\w.\[\]]* ?\}\}?|\$\w+|<<?\w+>>?|#\w+#")
_NOTHING = re.compile(r"\(?(?:none|n/?a|no (?:parameters|arguments|args))\.?\)?", re.IGNORECASE)
_ASIDES = frozenset({"Note", "NOTE", "Notes", "See", "Example", "TODO", "Warning", "Default"})


def section_bodies(lines: list[Line], headings: list[Heading]) -> Iterator[list[Line]]:
    """Give the lines under each heading."""
    limits = [heading.number for heading in headings[1:]] + [len(lines)]
    for heading, limit in zip(headings, limits, strict=False):
        margin, body = lines[heading.number].indent, lines[heading.body : limit]
        first = next_filled(body, 0)
        if heading.style is Style.GOOGLE and first < len(body):
            if body[first].indent > margin:
                body = body[: block_end(body, first, margin)]
            elif heading.topic is not Topic.EXAMPLES:
                body = body[: next((i for i in range(first, len(body)) if not body[i].text), None)]
        yield body


def read_section(value: str, lines: list[Line], heading: Heading, body: list[Line]) -> Section:
    title = lines[heading.number]
    heading_span = Span(title.start, (heading.underline or title).end)
    section = Section(heading.topic, heading_span, span_of(body))
    if section.body.empty:
        return section
    if heading.topic in (Topic.PARAMETERS, Topic.MEMBERS):
        return _with_named_entries(value, section, body, heading)
    if heading.topic not in (Topic.RETURNS, Topic.YIELDS, Topic.RAISES):
        return section
    if heading.style is Style.NUMPY:
        results = [entries.numpy_result(value, item) for item in entries.items(body)]
    elif heading.topic is Topic.RAISES:
        results = [entries.google_result(value, item) for item in entries.items(body)]
    else:
        results = [entries.google_result(value, body)]
    return section._replace(entries=tuple(results))


def _with_named_entries(
    value: str, section: Section, body: list[Line], heading: Heading
) -> Section:
    read = entries.numpy_entry if heading.style is Style.NUMPY else entries.google_entry
    found: list[Entry] = []
    non_entries: list[Span] = []
    for item in entries.items(body):
        head = item[0]
        if _NOTHING.fullmatch(head.text):
            continue
        entry = read(value, item)
        if entry is None or (entry.names and entry.names[0].text in _ASIDES):
            non_entries.append(span_of(item))
        elif non_entries and ":" not in head.text and entry.description.empty:
            non_entries.append(entry.span)  # The last word of a misplaced sentence.
        else:
            found.append(entry)
    return section._replace(entries=tuple(found), non_entries=tuple(non_entries))
