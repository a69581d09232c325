"""Cut a docstring into the stretches that a renderer hands to docutils, each with its margin."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, split_lines
from sphinxext_opdoc.docstrings.pages.rest import lines_of, titles_of
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.sections import Entry, Section, Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.section_format.detectors import section_defects

# The renderers read these as entries, of which the outline keeps none.
LISTS_OF_NAMES = ("see also", "warn", "receive", "method", "attribute")
# A line that opens with a marker, or two lines in a row that are not indented alike.
_UNEVEN = re.compile(r"\n([ \t]*)(?:[^\sA-Za-z`]|\S.*\n(?:[ \t]*\n)*(?!\1\S)[ \t]*\S)")
_RESULTS = (Topic.RETURNS, Topic.YIELDS)


class Passage(NamedTuple):
    """Lines whose `indent` counts from the margin that docutils sees."""

    lines: list[Line]
    #: The heading of a Google section of examples, which napoleon takes away.
    examples: Line | None = None
    #: It is a Google result, whose hanging lines are a matter of the section's format.
    result: bool = False


def dedented(lines: Sequence[Line]) -> list[Line]:
    margin = min((line.indent for line in lines if line.text), default=0)
    if not margin:
        return list(lines)
    return [Line(start, end, indent - margin, text) for start, end, indent, text in lines]


def tail(line: Line, skipped: int) -> Line:
    """Give what follows a marker or a name, as a line at the margin."""
    return Line(line.start + skipped, line.end, 0, line.text[skipped:])


def read_passages(doc: Docstring) -> Iterator[Passage]:
    if doc.style is Style.REGISTERED:
        yield from _registered(doc)
        return
    if doc.style is Style.PAGE:
        yield from _sections(doc.text.value)
        return
    if not _may_be_broken(doc):
        return
    lines = split_lines(doc.text.value)
    starts = [line.start for line in lines]

    def within(start: int, end: int) -> list[Line]:
        return lines[bisect_left(starts, start) : bisect_left(starts, end)]

    done = doc.signature_lines[-1].span.end if doc.signature_lines else 0
    for section in doc.sections:
        if doc[section.heading].startswith(":"):  # Fields are plain reST.
            continue
        heading = within(*section.heading)
        body = within(*section.body)
        google = len(heading) == 1
        if google and section.topic is Topic.EXAMPLES and body[:1] and not body[0].indent:
            continue  # It is no heading to napoleon.
        yield Passage(dedented(within(done, section.heading.start)))
        done = max(section.heading.end, section.body.end)
        whole = Span(section.heading.start, done)
        if not body or any(whole.holds(d.span.start) and d.breaks for d in section_defects(doc)):
            continue
        if section.entries or section.non_entries:
            for entry in section.entries:
                head = doc[entry.span].partition("\n")[0]
                is_entry = google or not (head.startswith("..") or head.endswith("::"))
                if is_entry and "\n" in doc[entry.description]:
                    yield _description(section, entry, within(*entry.span), google)
        elif not heading[0].text.lower().startswith(LISTS_OF_NAMES):
            examples = google and section.topic is Topic.EXAMPLES
            yield Passage(dedented(body), heading[0] if examples else None)
    yield Passage(dedented(within(done, len(doc.text.value))))


def _sections(value: str) -> Iterator[Passage]:
    """Give what stands between a page's titles, so that docutils reads only what it must."""
    lines = list(lines_of(value))
    starts = [line.start for line in lines]
    done = 0
    for title in titles_of(value):
        yield Passage(lines[done : bisect_left(starts, min(title.text, *title.rules).start)])
        done = bisect_left(starts, title.rules[-1].end)
    yield Passage(lines[done:])


def _may_be_broken(doc: Docstring) -> bool:
    """Rule out, without splitting it, text whose stretches are all flush paragraphs."""
    value = doc.text.value
    if "::" in value:
        return True
    done = 0
    for section in doc.sections:
        if _UNEVEN.search(value, done, section.heading.start + 1):
            return True
        done = max(section.heading.end, section.body.end)
        if value.startswith(":", section.heading.start):
            return True
        if section.topic is Topic.EXAMPLES or not section.entries:
            if not section.body.empty:
                return True
            continue
        for entry in section.entries:
            start, end = entry.description
            if value.find("\n", start, end) >= 0:
                above = max(entry.span.start, value.rfind("\n", 0, start))
                if not value[start].isalpha() or _UNEVEN.search(value, above, end):
                    return True
    return bool(_UNEVEN.search(value, done)) or value[:1] in "-*.1"


def _description(section: Section, entry: Entry, lines: list[Line], google: bool) -> Passage:
    start = entry.description.start
    lines = [line for line in lines if line.end > start]
    result = google and section.topic in _RESULTS
    if not lines or lines[0].start >= start:
        return Passage(dedented(lines), result=result)
    head = tail(lines[0], start - lines[0].start)
    if result:
        return Passage([head, *dedented(lines)[1:]], result=True)
    rest = dedented(lines[1:])
    if head.text.endswith("::"):  # napoleon keeps a literal block indented.
        rest = [line._replace(indent=line.indent + 4) for line in rest]
    return Passage([head, *rest])


def _registered(doc: Docstring) -> Iterator[Passage]:
    """Give the description and each argument's text, which are separate strings."""
    leads = [section.body for section in doc.about(Topic.OTHER)]
    texts = [e.description for s in doc.sections if not s.body.empty for e in s.entries]
    for span in (*leads, *texts):
        if "\n" in doc[span]:
            lines = split_lines(doc[span])
            shift = span.start
            yield Passage(
                [Line(a + shift, b + shift, indent, text) for a, b, indent, text in lines]
            )
