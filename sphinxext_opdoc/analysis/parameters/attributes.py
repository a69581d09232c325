"""The entries that describe a class's attributes."""

from __future__ import annotations

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Section, Topic


def attribute_sections(doc: Docstring) -> list[Section]:
    members = doc.about(Topic.MEMBERS)
    return [one for one in members if not doc[one.heading].lower().startswith("method")]


def attribute_names(doc: Docstring) -> frozenset[str]:
    entries = (entry for section in attribute_sections(doc) for entry in section.entries)
    return frozenset(name.text for entry in entries for name in entry.names)
