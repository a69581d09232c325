"""The rule on names that a change left behind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sphinxext_opdoc.analysis.names.references import other_versions
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.api import Found, Parts
from sphinxext_opdoc.model.changes import Change, Thing
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.outdated_name.meaning import Meaning, Reader
from sphinxext_opdoc.rules.outdated_name.occurrences import Occurrence, Setting, occurrences
from sphinxext_opdoc.rules.rule import Fault

#: How far a sentence is followed on each side of a name.
_SENTENCE = 150
_OF_THE_PAST = re.compile(
    r"renamed|formerly|previously|used to be|old name|no longer"
    r"|(?:was|were|been) (?:called|removed|named)|versionchanged|versionremoved",
    re.IGNORECASE,
)


class _Stale(NamedTuple):
    span: Span
    change: Change
    problem: str
    fix: Replacement | None


def outdated_name(document: Document, project: Project) -> Iterator[Fault]:
    '''Text still uses a name that the change renamed, moved or removed.

    It needs ``--since``, which shows what the name meant before.

    Before::

        def fold(sheet, creases):
            """Fold the sheet `creases` times."""

    Bad::

        def fold(sheet, pleats):
            """Fold the sheet `creases` times."""

    Good::

        def fold(sheet, pleats):
            """Fold the sheet `pleats` times."""
    '''
    if project.changes is None:
        return
    past = project.derived(other_versions, document)
    value, reader = document.doc.text.value, Reader(document, project.api, project.changes.api)
    candidates = (c for c in project.changes.names if c.old in value and not reader.still_works(c))
    readings: dict[Occurrence, list[tuple[Meaning, Change]]] = {}
    for change in candidates:
        for one in occurrences(document.doc, change.old):
            if any(span.holds(one.span.start) for span in past):
                continue
            meaning = reader.meaning(change, one)
            if meaning and not _is_history(document, change, one, meaning):
                readings.setdefault(one, []).append((meaning, change))
    stale = []
    for one in sorted(readings, key=lambda one: one.span):
        meaning, change = max(readings[one], key=lambda row: (row[0], bool(row[1].new)))
        heirs = {other.new for level, other in readings[one] if level is meaning and other.new}
        # Namesakes may have gone different ways.
        change = change._replace(rivals=(*change.rivals, *sorted(heirs - {change.new})))
        stale.append(_stale(document, project, reader, meaning, change, one))
    for _, on_line in groupby(stale, lambda one: value.count("\n", 0, one.span.start)):
        yield _fault(list(on_line))


def _is_history(document: Document, change: Change, one: Occurrence, meaning: Meaning) -> bool:
    if one.setting in (Setting.ENTRY, Setting.KEYWORD) and meaning is Meaning.RESOLVED:
        return False
    value, entries = document.doc.text.value, (e for s in document.doc.sections for e in s.entries)
    if any(entry.type.holds(one.span.start) for entry in entries):
        return False
    start, end = one.span
    before, after = value[max(start - _SENTENCE, 0) : start], value[end : end + _SENTENCE]
    sentence = re.split(r"\n\n|\.\s", before)[-1] + re.split(r"\n\n|\.\s", after)[0]
    is_renamed = change.new not in ("", change.old)
    names_both = is_renamed and re.search(rf"\b{re.escape(change.new)}\b", sentence)
    return not one.in_code and bool(names_both or _OF_THE_PAST.search(sentence))


def _stale(
    document: Document,
    project: Project,
    reader: Reader,
    meaning: Meaning,
    change: Change,
    one: Occurrence,
) -> _Stale:
    holder = change.new_holder.rpartition(".")[2]
    lead = f"'{change.old}'"
    if change.thing in (Thing.PARAMETER, Thing.ATTRIBUTE):
        lead = f"the {change.thing.value} {lead} of {holder}"
    if not change.new:
        return _Stale(one.span, change, f"{lead} was removed", None)
    chosen = reader.heir_in_view(change) if change.rivals else change.new
    new, is_clear = chosen or change.new, bool(chosen)
    span, written = one.span, new
    path = (
        reader.path_of(change.old, one) if change.thing in (Thing.DEFINITION, Thing.MODULE) else ()
    )
    scope = project.api.scope_of(document)
    has_moved = change.old_holder != change.new_holder and meaning is Meaning.RESOLVED and path
    if has_moved and not isinstance(project.api.resolve(scope, (*path[:-1], new)), Found):
        today = _public_path(project, document, change)
        rest = document.doc.text.value[span.end :].partition("\n")[0]
        joint = " import " if not (one.written or rest.startswith(",")) else "."
        was, written = (".".join(parts[:-1]) + joint + parts[-1] for parts in (path, today))
        span, new = Span(span.end - len(was), span.end), ".".join(today)
        if document.doc[span] != was:  # A name that an import binds follows that import.
            span, written = one.span, change.new
            is_clear = is_clear and reader.is_bound(one, change.old)
    names = " or ".join(
        f"'{name}'" for name in ([new] if is_clear else dict.fromkeys([new, *change.rivals]))
    )
    sure = meaning is Meaning.RESOLVED and not change.rivals
    may_edit = is_clear and one.setting is not Setting.OUTPUT
    fix = Replacement(span, written, sure) if may_edit else None
    return _Stale(one.span, change, f"{lead} is now {names}", fix)


def _public_path(project: Project, document: Document, change: Change) -> Parts:
    """Give the shortest dotted name that leads to it today."""
    *holders, name = parts = tuple(change.new_identity.split("."))
    for length in range(1, len(holders)):
        found = project.api.resolve(project.api.scope_of(document), (*holders[:length], name))
        if isinstance(found, Found) and found.identity == change.new_identity:
            return (*holders[:length], name)
    return parts


def _fault(on_line: list[_Stale]) -> Fault:
    first = on_line[0]
    fixes = tuple(one.fix for one in on_line if one.fix)
    return Fault(
        first.span,
        "; ".join(dict.fromkeys(one.problem for one in on_line)),
        first.change.old,
        related=(Related(first.change.place, "the change"),) if first.change.place else (),
        fix=fixes if len(fixes) == len(on_line) else (),
    )
