"""Gather the defects of a docstring's headings, entries and fields."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sphinxext_opdoc.docstrings.lines import Line, blank_line_before, split_lines
from sphinxext_opdoc.docstrings.parsed import ParsedDocstring
from sphinxext_opdoc.docstrings.sections.bodies import section_bodies
from sphinxext_opdoc.docstrings.sections.fields import Field
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.rules.section_format.defect import BOTH, Defect
from sphinxext_opdoc.rules.section_format.entries import entry_defects
from sphinxext_opdoc.rules.section_format.headings import heading_defects
from sphinxext_opdoc.rules.section_format.headless import headless_entries


def section_defects(doc: Docstring) -> Sequence[Defect]:
    return doc.derived(_read)


def _read(doc: Docstring) -> Sequence[Defect]:
    if not (isinstance(doc, ParsedDocstring) and doc.outline):
        return ()
    headings, fields, verbatim, custom = doc.outline
    value = doc.text.value
    lines = split_lines(value)
    defects = heading_defects(value, lines, headings, custom)
    bodies = section_bodies(lines, headings)
    for heading, body, section in zip(headings, bodies, doc.sections, strict=False):
        defects += entry_defects(value, lines[heading.number], heading, body, section)
    if Topic.PARAMETERS not in [one.topic for one in headings] + [one.topic for one in fields]:
        limit = headings[0].number if headings else len(lines)
        defects += headless_entries(value, lines, verbatim, limit)
    defects += _field_defects(value, lines, fields) if fields else ()
    # The margin of a template is only settled once its gaps are filled.
    settled = (defect for defect in defects if not (doc.template and defect.of_margin))
    return tuple(sorted(settled, key=lambda defect: defect.span))


def _field_defects(value: str, lines: list[Line], fields: list[Field]) -> Iterator[Defect]:
    number_at = {line.start: number for number, line in enumerate(lines)}
    if first := number_at[fields[0].whole.start]:
        above, line = lines[first - 1 : first + 1]
        if above.text[:1] not in ":" and above.indent == line.indent:
            problem = "no blank line comes before the fields"
            fix = (blank_line_before(value, line),)
            yield Defect(line.span, fields[0].tag, problem, "add one", BOTH, fix, rest_only=True)
    for field in fields:
        if not field.well_formed and field.topic is Topic.PARAMETERS:
            name = value[field.argument.start : field.argument.end].lstrip("\\*")
            remedy = f"write ':{field.tag} {name or 'name'}: description'"
            line = lines[number_at[field.whole.start]]
            is_glued = line.text.count(":") > 1  # Only a space is missing after its colon.
            problem = "this field is malformed"
            yield Defect(line.span, name, problem, remedy, BOTH, rest_only=is_glued)
