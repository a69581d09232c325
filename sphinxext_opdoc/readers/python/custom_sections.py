"""Read an operator's docstring again, knowing the project's own section titles."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import CustomSection
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.assemble import with_fields_as_parameters

_PARAMETERS, _RETURNS, _PROSE = "parameters", "returns", "notes"
_OF_ARGUMENTS = re.compile(r"\b(?:param(?:eter)?|(?:kw)?arg(?:ument)?|keyword)s?\b")
_OF_RESULTS = re.compile(r"\b(?:return|result|output)s?\b")


def with_custom_sections(op: Operator, sections: Sequence[CustomSection]) -> Operator:
    if not sections or op.kind is Kind.REGISTRATION:
        return op
    if op.implementation:
        op = replace(op, implementation=with_custom_sections(op.implementation, sections))
    written = "\n".join(text.value for text in (op.doc.text, *op.partner_texts)).lower()
    present = [section for section in sections if section.title in written]
    if not present:
        return op
    names = op.signature.names if op.signature else frozenset()
    partners = (_parse(text, False, present, names) for text in op.partner_texts)
    reread = replace(
        op,
        doc=_parse(op.doc.text, op.doc.template, present, names),
        documented_elsewhere=frozenset().union(*(one.documented_names for one in partners)),
    )
    return with_fields_as_parameters(reread)


def _parse(
    text: Text, template: bool, sections: list[CustomSection], parameters: frozenset[str]
) -> Docstring:
    """Take a section of unclear meaning for parameters if it describes some that lack an entry.

    ``params_style`` is only a layout: projects also list side effects or shapes in it.
    """
    meanings = {section.title: _meaning(section) for section in sections}
    custom = {title: meaning or _PROSE for title, meaning in meanings.items()}
    doc = parse_docstring(text, template=template, custom=custom)
    for title in (title for title, meaning in meanings.items() if meaning is None):
        trial = parse_docstring(text, template=template, custom={**custom, title: _PARAMETERS})
        lacking = parameters - doc.documented_names
        added = trial.documented_names - doc.documented_names
        if any(get_close_matches(name, lacking, n=1, cutoff=0.8) for name in added):
            custom[title], doc = _PARAMETERS, trial
    return doc


def _meaning(section: CustomSection) -> str | None:
    """Give the standard title that a section stands for, if its definition tells."""
    for title in (section.like, section.title):
        if (known := look_up(title)) and not known.misspelled:
            return title
    if section.like == "returns_style":
        return _RETURNS if _OF_RESULTS.search(section.title) else _PROSE
    if section.like == "params_style" and _OF_ARGUMENTS.search(section.title):
        return _PARAMETERS
    return None
