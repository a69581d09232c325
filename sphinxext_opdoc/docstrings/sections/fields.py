"""Read reST info fields: ``:param name:``, ``:type name:``, ``:returns:`` and their kin."""

from __future__ import annotations

import re
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, block_end, span_of
from sphinxext_opdoc.docstrings.sections.entries import find_colon, parse_names, trimmed
from sphinxext_opdoc.model.sections import Entry, Section, Topic
from sphinxext_opdoc.model.text import NO_SPAN, Span

_TOPICS = {
    **dict.fromkeys(("param", "parameter", "arg", "argument"), Topic.PARAMETERS),
    **dict.fromkeys(("keyword", "kwarg", "kwparam", "key"), Topic.PARAMETERS),
    **dict.fromkeys(("return", "returns", "rtype"), Topic.RETURNS),
    **dict.fromkeys(("yield", "yields", "ytype"), Topic.YIELDS),
    **dict.fromkeys(("raise", "raises", "except", "exception"), Topic.RAISES),
    **dict.fromkeys(("var", "ivar", "cvar"), Topic.MEMBERS),
    **dict.fromkeys(("type", "paramtype", "vartype"), Topic.OTHER),
}
_FIELD = re.compile(rf":({'|'.join(_TOPICS)})(?=[ :])(?!:`)")
_LAST_NAMES = re.compile(r"(?:^|(?<=\s))[^\s,]+(?:, ?[^\s,]+){0,20}$")
_FIRST_WORD = re.compile(r"[\s:]*([\\*]*\w+)")
_SENTENCE = re.compile(r"(?:[A-Z][a-z]+|A|an|the) +[^\s:(-]")
_WIDEST_GAP = 500


class Field(NamedTuple):
    tag: str
    whole: Span
    argument: Span
    text: Span
    well_formed: bool

    @property
    def topic(self) -> Topic:
        return _TOPICS[self.tag]


def find_fields(value: str, lines: list[Line], verbatim: set[int]) -> list[Field]:
    if not _FIELD.search(value):
        return []
    fields = []
    end = 0
    for number, line in enumerate(lines):
        if number >= end and number not in verbatim and (match := _FIELD.match(line.text)):
            end = block_end(lines, number + 1, line.indent)
            fields.append(_split(value, match[1], line, span_of(lines[number:end])))
    return fields


def _split(value: str, tag: str, line: Line, whole: Span) -> Field:
    start = line.start + 1 + len(tag)
    colon = find_colon(value[start : line.end])
    argument = trimmed(value, start, start + colon) if colon >= 0 else NO_SPAN
    if colon < 0 or (argument.empty and _TOPICS[tag] is Topic.PARAMETERS):
        word = _FIRST_WORD.match(value, start, line.end)
        if word and colon >= 0 and _SENTENCE.match(value, word.start(1), line.end):
            return Field(tag, whole, NO_SPAN, Span(word.start(1), whole.end), well_formed=False)
        argument = Span(*word.span(1)) if word else NO_SPAN
        text = trimmed(value, word.end() if word else start, whole.end)
        return Field(tag, whole, argument, text, well_formed=False)
    after = start + colon + 1
    spaced = after >= whole.end or value[after].isspace()
    return Field(tag, whole, argument, trimmed(value, after, whole.end), spaced)


def field_sections(value: str, fields: list[Field]) -> list[Section]:
    """Gather the fields into one section for each topic."""
    types = {_typed_by(value, field): field.text for field in fields if field.tag.endswith("type")}
    by_topic: dict[Topic, list[Field]] = {}
    for field in fields:
        by_topic.setdefault(field.topic, []).append(field)
    sections = []
    for topic, group in by_topic.items():
        entries, non_entries = [], []
        for field in group:
            if topic in (Topic.PARAMETERS, Topic.MEMBERS):
                if entry := _named_entry(value, field, types):
                    entries.append(_with_type_field(value, entry))
                else:
                    non_entries.append(field.whole)
            elif topic is Topic.RAISES:
                entries.append(Entry(field.whole, (), field.argument, field.text))
            elif topic is Topic.OTHER:
                entries.append(Entry(field.whole, (), field.text))
            elif not field.tag.endswith("type"):
                stated = types.get((topic, ""), NO_SPAN)
                entries.append(Entry(field.whole, (), stated, field.text))
            elif len(group) == 1:
                entries.append(Entry(field.whole, (), field.text))
        first = group[0]
        heading = Span(first.whole.start, first.whole.start + len(first.tag) + 1)
        body = Span(first.whole.start, group[-1].whole.end)
        sections.append(Section(topic, heading, body, tuple(entries), tuple(non_entries)))
    return sections


def _typed_by(value: str, field: Field) -> tuple[Topic, str]:
    """Tell whose type a field gives. A parameter may share its name with a variable, or a tag."""
    topic = Topic.MEMBERS if field.tag == "vartype" else field.topic
    name = value[field.argument.start : field.argument.end].lstrip("\\*")
    return Topic.PARAMETERS if topic is Topic.OTHER else topic, name


def _with_type_field(value: str, entry: Entry) -> Entry:
    """Let an entry reach over its ``:type:`` field if that comes next, so they move together."""
    is_near = 0 < entry.type.start - entry.span.end < _WIDEST_GAP
    between = value[entry.span.end : entry.type.start] if is_near else ""
    if between.split() == [":type", f"{entry.names[0].text}:"]:
        return entry._replace(span=Span(entry.span.start, entry.type.end))
    return entry


def _named_entry(value: str, field: Field, types: dict[tuple[Topic, str], Span]) -> Entry | None:
    argument = value[field.argument.start : field.argument.end]
    last = _LAST_NAMES.search(argument, max(0, len(argument) - 200))
    if last is None:
        return None
    start = last.start()
    if "," in last[0] and start:  # "tuple[int, int] size" has one name.
        start = max(argument.rfind(" ") + 1, start)
    parsed = parse_names(argument[start:], field.argument.start + start)
    if parsed is None or not parsed[0]:
        return None
    inline_type = trimmed(value, field.argument.start, field.argument.start + start)
    name = parsed[0][0].text
    # People also write ":type:" for a variable.
    stated = types.get((field.topic, name), types.get((Topic.PARAMETERS, name), inline_type))
    return Entry(field.whole, parsed[0], stated, field.text, elided=parsed[1])
