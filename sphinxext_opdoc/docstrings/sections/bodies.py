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
_ENTRY_HEAD = re.compile(r"[*\\]*[a-z_]\w*(?:, \w+)* ?(?:\(.*\))? ?:(?: |$)")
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
                body = body[: _end_of_unindented(body, first, heading.topic)]
        yield body


def _end_of_unindented(body: list[Line], first: int, topic: Topic) -> int:
    """A blank line ends it, unless more of an entry or a further one comes next."""
    for number in range(first, len(body)):
        if body[number].text:
            continue
        below = next_filled(body, number)
        if below == len(body) or topic is not Topic.PARAMETERS:
            return number
        is_term = body[below].text.isidentifier() and is_defined(body, below)
        is_entry = is_term or _ENTRY_HEAD.match(body[below].text)
        if body[below].indent <= body[first].indent and not is_entry:
            return number
    return len(body)


def is_defined(lines: list[Line], number: int) -> bool:
    """Whether a line is a term, with its definition indented right under it."""
    return number + 1 < len(lines) and lines[number + 1].indent > lines[number].indent


def read_section(value: str, lines: list[Line], heading: Heading, body: list[Line]) -> Section:
    title = lines[heading.number]
    heading_span = Span(title.start, (heading.underline or title).end)
    section = Section(heading.topic, heading_span, span_of(body))
    if section.body.empty:
        return section
    if heading.topic in (Topic.PARAMETERS, Topic.MEMBERS):
        return _with_named_entries(value, section, body, heading, title.indent)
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
    value: str, section: Section, body: list[Line], heading: Heading, margin: int
) -> Section:
    found: list[Entry] = []
    non_entries: list[Span] = []
    for item in entries.items(body):
        head = item[0]
        if _NOTHING.fullmatch(head.text):
            continue
        # Level with its heading, "name : type" over a description is NumPy's form.
        is_term = head.indent == margin and " : " in head.text and is_defined(item, 0)
        is_numpy = heading.style is Style.NUMPY or is_term
        entry = (entries.numpy_entry if is_numpy else entries.google_entry)(value, item)
        if entry is None or (entry.names and entry.names[0].text in _ASIDES):
            non_entries.append(span_of(item))
        elif non_entries and ":" not in head.text and entry.description.empty:
            non_entries.append(entry.span)  # The last word of a misplaced sentence.
        else:
            found.append(entry)
    return section._replace(entries=tuple(found), non_entries=tuple(non_entries))
