"""The baseline: known findings that do not count, until they are fixed.

An entry names an operator, a rule and a subject, but no line, message or folder, so it survives
moves and rewording. It stands once for each finding that it excuses.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import REGISTRIES, family_of
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.settings.schema import Settings

VERSION = 1
DEFAULT_NAME = "opdoc-baseline.json"
#: The `origin` of a finding in text that only exists at run time.
_GENERATED = "generated"


class Entry(NamedTuple):
    op: str
    rule: str
    subject: str
    #: What must have been read to tell that the operator is gone: a C++ file's name,
    #: `_GENERATED`, or nothing for its own Python module.
    origin: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.op, self.rule, self.subject


def _entry(finding: Finding) -> Entry:
    file = PurePath(finding.path)
    origin = file.name if family_of(finding.path) is REGISTRIES else _GENERATED * finding.generated
    return Entry(finding.identity, finding.rule, finding.subject, origin)


def _stored_entry(row: dict[str, str]) -> Entry:
    try:
        return Entry(**row)
    except TypeError:
        found = json.dumps(row)[:200]
        raise ValueError(f"an entry has the fields op, rule and subject, unlike {found}") from None


def load(path: Path) -> list[Entry]:
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
        version = stored["version"]
        if type(version) is int and version > VERSION:
            raise UsageError(
                f"{path}: this baseline has version {version}, and this opdoc reads up to"
                f" {VERSION}; upgrade opdoc"
            )
        entries = [_stored_entry(row) for row in stored["findings"]]
        if version != VERSION or not all(isinstance(v, str) for e in entries for v in e):
            raise ValueError("a field has the wrong type")
    except FileNotFoundError:
        raise UsageError(f"{path}: there is no such baseline; updating it creates it") from None
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"it has no field {error}" if isinstance(error, KeyError) else str(error)
        raise UsageError(f"{path}: the baseline is damaged ({cause}); mend or delete it") from None
    return entries


def save(path: Path, entries: list[Entry]) -> None:
    """Write one sorted entry a line, so that git merges them."""
    rows = (
        {name: value for name, value in entry._asdict().items() if value or name != "origin"}
        for entry in sorted(entries)
    )
    lines = ",\n".join(f"    {json.dumps(row)}" for row in rows)
    listed = f"[\n{lines}\n  ]" if lines else "[]"
    try:
        write_atomically(
            path, f'{{\n  "version": {VERSION},\n  "findings": {listed}\n}}\n'.encode()
        )
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None


def update(path: Path, report: Report, settings: Settings) -> None:
    """Record the report's warnings, and keep the entries that the run could not have seen."""
    known = load(path) if path.exists() else []
    found = [_entry(finding) for finding in report.warnings]
    scope = _Scope(report, settings)
    save(path, found + [entry for entry in _unmatched(known, found) if not scope.holds(entry)])


def apply(path: Path, report: Report, settings: Settings) -> None:
    """Take the known findings out of the report, and count the entries that are fixed."""
    known = load(path)
    scope = _Scope(report, settings)
    report.fixed_entries = sum(map(scope.holds, _unmatched(known, map(_entry, report.warnings))))
    room = Counter(entry.key for entry in known)
    new = []
    for finding in report.findings:
        key = _entry(finding).key
        if finding.severity == "warning" and room[key] > 0:
            room[key] -= 1
        else:
            new.append(finding)
    report.baselined = len(report.findings) - len(new)
    report.findings = new


def _unmatched(known: list[Entry], found: Iterable[Entry]) -> list[Entry]:
    room = Counter(entry.key for entry in found)
    left = []
    for entry in known:
        room[entry.key] -= 1
        if room[entry.key] < 0:
            left.append(entry)
    return left


class _Scope:
    """What a run looked at, so that a finding which it lacks is known to be fixed."""

    def __init__(self, report: Report, settings: Settings) -> None:
        self._rules = {UNREADABLE, *(settings.select or RULES)}.difference(settings.ignore)
        self._checked = set(report.checked)
        self._covered = report.covered
        self._partial = {skip.name for skip in report.partial}
        self._unseen = {skip.name for skip in report.skipped if skip.reason != Reason.NO_DOCSTRING}
        self._unseen |= {finding.op for finding in report.findings if finding.rule == UNREADABLE}
        self._unseen |= report.passed_over

    def holds(self, entry: Entry) -> bool:
        if entry.rule not in self._rules or entry.op in self._partial:
            return False
        if entry.op in self._checked:
            return True
        parts = entry.op.split(".")
        holders = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
        if entry.origin == _GENERATED or not self._unseen.isdisjoint(holders):
            return False
        return not self._covered.isdisjoint([entry.origin] if entry.origin else holders)
