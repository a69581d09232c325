"""Choose what is judged, and group it with its neighbours."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.engine.judging.globs import is_wanted, names_of
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.python.custom_sections import with_custom_sections
from sphinxext_opdoc.settings.schema import Settings


class Group(NamedTuple):
    """What one folder holds in Python or in C++, or else one page."""

    folder: Path
    in_cpp: bool
    wanted: list[Document]
    #: The operators that were read there, wanted or not.
    around: list[Operator]


def select(reading: Reading, settings: Settings, report: Report) -> list[Group]:
    """What the settings leave out is noted in `report`."""
    groups: dict[Hashable, Group] = {}

    def group_of(document: Document) -> Group:
        home = _folder_of(document.place.path), document.in_cpp
        key = document if document.kind is Kind.PAGE else home
        return groups.get(key) or groups.setdefault(key, Group(*home, [], []))

    merged = _merge_aliases(reading.operators)
    operators = [with_custom_sections(op, settings.custom_sections) for op in merged]
    documents = {(one.identity, one.place): one for one in reading.documents if settings.pages}
    report.blank.update(one.identity for one in documents.values() if one.is_blank)
    for one in (*operators, *(one for one in documents.values() if not one.is_blank)):
        if is_wanted(names_of(one), settings, is_page=one.kind is Kind.PAGE):
            group_of(one).wanted.append(one)
        else:
            report.skipped.append(Skip(one.name, Reason.EXCLUDED_NAME))
    met = {(op.identity, op.place) for op in reading.operators}
    for op in (*operators, *(op for op in reading.context if (op.identity, op.place) not in met)):
        group_of(op).around.append(op)
    return list(groups.values())


@lru_cache(maxsize=256)
def _folder_of(path: str) -> Path:
    return Path(path).parent


def _merge_aliases(operators: list[Operator]) -> list[Operator]:
    """Keep each definition once, under the name that reached it first."""
    groups: dict[Hashable, list[Operator]] = {}
    for op in operators:
        # What has no source is placed wherever it was reached.
        where = op.place if op.is_written or op.is_from_cpp_source else op.doc.text.value
        groups.setdefault((op.identity, op.edition, where), []).append(op)
    merged = []
    for group in groups.values():
        # A base's method that is listed itself is not named after an heir.
        first = next((op for op in group if op.name == op.identity), group[0])
        names = {name for op in group for name in (op.name, *op.aliases)} - {first.name}
        merged.append(replace(first, aliases=tuple(sorted(names))) if len(group) > 1 else first)
    return merged
