"""Build a section from its heading and the lines under it."""

from __future__ import annotations

import re
from itertools import pairwise

from sphinxext_opdoc.docstrings.lines import Line, block_end, next_filled, shortened, span_of
from sphinxext_opdoc.docstrings.sections import entries, entry_defects
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.sections import (
    BOTH,
    NEITHER,
    NUMPYDOC,
    Defect,
    Entry,
    Replacement,
    Section,
    Topic,
)
from sphinxext_opdoc.model.text import Span

#: ``%(name)s``, ``%s``, ``{name}``, ``{{ name }}``, ``${name}``, ``$name`` or ``<<name>>``.
PLACEHOLDER = re.compile(r"%(?:\([\w:.]+\))?s|\$?\{\{? ?[\w.\[\]]* ?\}\}?|\$\w+|<<?\w+>>?|#\w+#")
# A template may fill in a whole entry, or all that follows its name.
_GAP = re.compile(rf"(?:\w+ ?)??(?:{PLACEHOLDER.pattern})")
_NOTHING = re.compile(r"\(?(?:none|n/?a|no (?:parameters|arguments|args))\.?\)?", re.IGNORECASE)
_COMMENT = re.compile(r"\.\.(?: [^:]*)?")
#: Several names in the manner of a shell: "{x, y}_label : str", "[xy]lo/[xy]hi : int".
_PATTERN_ENTRY = re.compile(r"\w*[{\[][\w, |]+[}\]]\S* : ")
_ASIDES = frozenset({"Note", "NOTE", "Notes", "See", "Example", "TODO", "Warning", "Default"})


def read_section(
    value: str, lines: list[Line], heading: Heading, limit: int
) -> tuple[Section, list[Defect]]:
    """Read the section that starts at `heading` and ends before line `limit`."""
    title = lines[heading.number]
    body = lines[heading.body : limit]
    first = next_filled(body, 0)
    if heading.style is Style.GOOGLE and first < len(body):
        if body[first].indent > title.indent:
            body = body[: block_end(body, first, title.indent)]
        elif heading.topic is not Topic.EXAMPLES:
            body = body[: next((i for i in range(first, len(body)) if not body[i].text), None)]
    heading_span = Span(title.start, (heading.underline or title).end)
    section = Section(heading.topic, heading_span, span_of(body))
    if first == len(body):
        return section, []
    is_indented = body[first].indent > title.indent
    if heading.topic in (Topic.PARAMETERS, Topic.MEMBERS):
        section, defects = _with_named_entries(value, section, body, heading)
        if heading.topic is Topic.MEMBERS:
            defects = []
        if is_indented and heading.style is Style.GOOGLE:
            if heading.topic is Topic.MEMBERS:
                defects += entry_defects.wrapped_entries(value, body, heading)
            defects = defects or list(entry_defects.uneven_entries(value, body, heading))
        return section, defects
    if heading.topic not in (Topic.RETURNS, Topic.YIELDS, Topic.RAISES):
        return section, []
    if heading.style is Style.NUMPY:
        results = [entries.numpy_result(value, item) for item in entries.items(body)]
    elif heading.topic is Topic.RAISES:
        results = [entries.google_result(value, item) for item in entries.items(body)]
    else:
        results = [entries.google_result(value, body)]
    defects = []
    if heading.style is Style.NUMPY:
        defects += entry_defects.numpy_result_defects(value, body, heading)
    elif is_indented and not title.indent:
        defects += entry_defects.google_result_defects(value, body, heading)
    return section._replace(entries=tuple(results)), defects


def _with_named_entries(
    value: str, section: Section, body: list[Line], heading: Heading
) -> tuple[Section, list[Defect]]:
    numpy = heading.style is Style.NUMPY
    read = entries.numpy_entry if numpy else entries.google_entry
    found: list[Entry] = []
    non_entries: list[Span] = []
    defects: list[Defect] = []
    for item in entries.items(body):
        head = item[0]
        if _NOTHING.fullmatch(head.text):
            continue
        entry = read(value, item)
        if entry is None or (entry.names and entry.names[0].text in _ASIDES):
            # The first such line stands for those that follow it.
            if not non_entries and not (_GAP.match(head.text) or _COMMENT.fullmatch(head.text)):
                defects.append(_stray_defect(value, body, head, heading))
            non_entries.append(span_of(item))
            continue
        if non_entries and ":" not in head.text and entry.description.empty:
            non_entries.append(entry.span)  # The last word of a misplaced sentence.
            continue
        found.append(entry)
        if numpy and entry.names and not entry.type.empty and " : " not in head.text:
            defects += _unspaced_colon(head, entry)
    return section._replace(entries=tuple(found), non_entries=tuple(non_entries)), defects


def _stray_defect(value: str, body: list[Line], line: Line, heading: Heading) -> Defect:
    excerpt = shortened(line.text)
    problem = f"'{excerpt}' stands where an entry of '{heading.written}' should"
    remedy = "start it with a name and a colon, indent it under its entry, or move it out"
    above = body[next_filled(body, 0) : body.index(line)]
    # Two blank lines end a NumPy section for napoleon.
    ended = any(not one.text and not other.text for one, other in pairwise(above))
    breaks = NUMPYDOC if ended and heading.style is Style.NUMPY else BOTH
    numpy = heading.style is Style.NUMPY
    if numpy and _PATTERN_ENTRY.match(line.text):
        breaks = NEITHER  # It is rendered as the entry that it is.
    fix = entry_defects.continuation_fix(value, body, line, numpy=numpy)
    remedy = "indent it under its entry" if fix else remedy
    return Defect(line.span, heading.written, problem, remedy, breaks, fix)


def _unspaced_colon(head: Line, entry: Entry) -> list[Defect]:
    name = entry.names[-1]
    gap = Span(name.span.end, entry.type.start)
    if head.text[gap.start - head.start : gap.end - head.start].strip() != ":":
        return []
    problem = f"numpydoc takes the type of '{name.text}' for part of its name"
    remedy = "put a space on each side of the colon"
    return [Defect(head.span, name.text, problem, remedy, NEITHER, (Replacement(gap, " : "),))]
