"""The baseline: known findings that do not count, until they are fixed.

An entry names an operator, a rule and a subject, but no line, message or folder, so it survives
moves and rewording. It stands once for each finding that it excuses.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from sphinxext_opdoc.engine.severity import selected_rules
from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import REGISTRIES, family_of
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.settings.schema import Settings

VERSION = 1
DEFAULT_NAME = "opdoc-baseline.json"
#: The `origin` of a finding in text that only exists at run time.
_GENERATED = "generated"
#: These leave the text checked, so a finding that is gone was fixed.
_MOSTLY_CHECKED = (Reason.UNKNOWN_DECORATOR, Reason.UNREAD_LIST)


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

    @property
    def holders(self) -> list[str]:
        """The names of what may hold the operator: its C++ file, or its classes and modules."""
        if self.origin not in ("", _GENERATED):
            return [self.origin]
        parts = self.op.split(".")
        return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


#: Checks the files beyond the run that these entries may belong to, since an entry has no folder.
Namesakes = Callable[[list[Entry]], Report]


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


def update(path: Path, report: Report, settings: Settings, namesakes: Namesakes) -> None:
    """Record the report's warnings, and keep the entries that the run could not have seen."""
    known = load(path) if path.exists() else []
    scope = _Scope(report, settings)
    # A file is never newly excused for being unreadable: that would hide all that is in it.
    old = {entry.key for entry in known}
    packages = Packages(Store())
    recordable = (
        f for f in report.warnings if _entry(f).key in old or not _hides_file(f, packages)
    )
    found = list(map(_entry, recordable))
    theirs = _owned_elsewhere(list(filter(scope.holds, known)), report, namesakes, found)
    ours = (Counter(known) - Counter(theirs)).elements()
    unseen = [entry for entry in _unmatched(list(ours), found) if not scope.holds(entry)]
    save(path, found + theirs + unseen)


def apply(path: Path, report: Report, settings: Settings, namesakes: Namesakes) -> None:
    """Take the known findings out of the report, and count the entries that are fixed."""
    known = load(path)
    scope = _Scope(report, settings)
    gone = list(filter(scope.holds, _unmatched(known, map(_entry, report.warnings))))
    report.fixed_entries = len(gone) - len(_owned_elsewhere(gone, report, namesakes))
    checked = set(report.checked)
    room = Counter(entry.key for entry in known)
    new = []
    for finding in report.findings:
        key = _entry(finding).key
        if finding.severity == "warning" and room[key] > 0:
            room[key] -= 1
            if finding.rule == UNREADABLE and finding.identity not in checked:
                cause = finding.message.split(": ", 2)[-1]
                report.skipped.append(Skip(finding.op, Reason.UNREADABLE, cause))
        else:
            new.append(finding)
    report.baselined = len(report.findings) - len(new)
    report.findings = new


def _hides_file(finding: Finding, packages: Packages) -> bool:
    return finding.rule == UNREADABLE and finding.op in (
        PurePath(finding.path).name,
        packages.module_name(finding.path),
    )


def _owned_elsewhere(
    entries: list[Entry], report: Report, namesakes: Namesakes, found: Iterable[Entry] = ()
) -> list[Entry]:
    """Pick the entries that a file beyond the run still draws.

    A file that cannot be read keeps all of its name, but for those that were `found` in the run.
    """
    if not entries:
        return []
    elsewhere = namesakes(entries)
    own = {finding.place for finding in report.findings}
    drawn = [_entry(finding) for finding in elsewhere.warnings if finding.place not in own]
    unread = {finding.op for finding in elsewhere.findings if finding.rule == UNREADABLE}
    unread |= {skip.name for skip in elsewhere.skipped if skip.reason is Reason.UNREADABLE}
    left = _unmatched(entries, drawn)
    doubtful = [entry for entry in _unmatched(left, found) if not unread.isdisjoint(entry.holders)]
    return [*(Counter(entries) - Counter(left)).elements(), *doubtful]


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
        self._rules = {UNREADABLE, *(rule.name for rule in selected_rules(settings))}
        self._rules -= set(settings.ignore)
        # Sphinx, or a run with other settings, may still warn of what is a hint here.
        self._hinted = report.hinted
        self._checked = set(report.checked)
        self._covered = report.covered
        self._partial = {skip.name for skip in report.partial if skip.reason not in _MOSTLY_CHECKED}
        self._unseen = {skip.name for skip in report.skipped if skip.reason != Reason.NO_DOCSTRING}
        self._unseen |= {finding.op for finding in report.findings if finding.rule == UNREADABLE}
        self._unseen |= report.passed_over

    def holds(self, entry: Entry) -> bool:
        if entry.rule not in self._rules or entry.op in self._partial or entry.key in self._hinted:
            return False
        if entry.op in self._checked:
            return True
        if entry.origin == _GENERATED or not self._unseen.isdisjoint([entry.op, *entry.holders]):
            return False
        return not self._covered.isdisjoint(entry.holders)
