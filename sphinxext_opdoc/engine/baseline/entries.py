"""The baseline: known findings that do not count, until they are fixed.

An entry names an operator, a rule and a subject, but no line, message or folder, so it survives
rewording, and it follows its operator to another file. It stands once for each finding that it
excuses.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath

from sphinxext_opdoc.engine.baseline.file import (
    BUILT_PAGE,
    GENERATED,
    SEEN_BY,
    Entry,
    entry_of,
    load,
    save,
)
from sphinxext_opdoc.engine.baseline.rest_of_project import RestOfProject
from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.report import Report, Sight
from sphinxext_opdoc.readers.languages import MODULES, PAGES, family_of
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.settings.schema import Settings

#: These leave the text checked, so a finding that is gone was fixed.
_MOSTLY_CHECKED = (Reason.UNKNOWN_DECORATOR, Reason.UNREAD_LIST, Reason.UNFOLLOWED_KEYWORDS)


def update(path: Path, report: Report, settings: Settings, rest: RestOfProject) -> None:
    """Record the report's warnings, and keep the entries that the run could not have seen."""
    known, originals = _followed(load(path) if path.exists() else [], report, rest)
    scope = _Scope(report, settings)
    # A file is never newly excused for being unreadable: that would hide all that is in it.
    old = {entry.key for entry in known}
    packages = Packages(Store())
    recordable = [
        f for f in report.warnings if entry_of(f).key in old or not _hides_file(f, packages)
    ]
    found = list(_recorded(recordable, known, report, rest))
    theirs = _owned_elsewhere(list(filter(scope.holds, known)), known, report, rest, found)
    ours = (Counter(known) - Counter(theirs)).elements()
    unseen = [entry for entry in _unmatched(list(ours), found) if not scope.holds(entry)]
    save(path, found + theirs + unseen + originals)


def apply(path: Path, report: Report, settings: Settings, rest: RestOfProject) -> None:
    """Take the known findings out of the report, and count the entries that are fixed."""
    known, _ = _followed(load(path), report, rest)
    known = _at_their_bindings(known, report)
    scope = _Scope(report, settings)
    gone = list(filter(scope.holds, _unmatched(known, map(entry_of, report.warnings))))
    report.fixed_entries = len(gone) - len(_owned_elsewhere(gone, known, report, rest))
    checked, unexcused = report.judged, _unexcused(known, report.warnings)
    new = []
    for finding in report.findings:
        if finding.severity != "warning" or id(finding) in unexcused:
            new.append(finding)
        elif finding.rule == UNREADABLE and finding.identity not in checked:
            report.skipped.append(Skip(finding.op, Reason.UNREADABLE, finding.cause))
    report.baselined = len(report.findings) - len(new)
    report.findings = new


def _recorded(
    findings: list[Finding], known: list[Entry], report: Report, rest: RestOfProject
) -> Iterator[Entry]:
    """Give the findings' entries, whose origin says if it takes more than source to see them."""
    live = {identity: sight for sight, identity in report.seen if sight is not Sight.SOURCE}
    readable = filter(_has_source, findings)
    asked = {finding for finding in readable if finding.identity in live}
    source = rest.check_files({Path(f.path) for f in asked}, {f.rule for f in asked})
    in_source, written = Counter(entry_of(f).key for f in source.warnings), source.judged
    # Where both a build and an import see it, they do not take turns to rewrite its entry.
    marks = (Sight.IMPORT.value, Sight.BUILD.value)
    origins = {one.key: one.origin for one in known if one.origin in marks}
    for finding in findings:
        entry = entry_of(finding)
        in_source[entry.key] -= 1
        if entry.in_page:
            is_built = entry.op in live and in_source[entry.key] < 0
            yield entry._replace(origin=BUILT_PAGE) if is_built else entry
        elif finding not in asked:
            yield entry if entry.in_cpp or entry.op in live else entry._replace(origin="")
        elif in_source[entry.key] >= 0:
            yield entry._replace(origin="")
        elif finding.generated or entry.op not in written:
            yield entry._replace(origin=GENERATED)
        else:
            yield entry._replace(origin=origins.get(entry.key, live[entry.op].value))


def _has_source(finding: Finding) -> bool:
    """Whether the command reads its text. It reads a page, but no signature written there."""
    family = family_of(finding.path)
    return family is MODULES or (family is PAGES and entry_of(finding).in_page)


def _at_their_bindings(known: list[Entry], report: Report) -> list[Entry]:
    """Let an entry that was recorded from a compiled object excuse the C++ that binds it."""
    spare = _unmatched(known, map(entry_of, report.warnings))
    waiting: dict[tuple[str, str], list[Entry]] = {}
    for entry in spare:
        if entry.origin == GENERATED:
            waiting.setdefault((entry.rule, entry.subject), []).append(entry)
    entries = Counter(known)
    bound = [
        one for one in map(entry_of, _unexcused(known, report.warnings).values()) if one.in_cpp
    ]
    # The source shows only the end of a name, so `fft.shift` chooses before `shift`.
    for entry in sorted(bound, key=lambda one: -one.op.count(".")):
        alike = waiting.get((entry.rule, entry.subject), [])
        if named := [one for one in alike if f".{one.op}".endswith(f".{entry.op}")]:
            old = min(named, key=lambda one: len(one.op))
            alike.remove(old)
            entries.update({old: -1, entry: 1})
    return list(entries.elements())


def _unexcused(known: list[Entry], findings: list[Finding]) -> dict[int, Finding]:
    """Give, by `id`, the findings that no entry is left for. An original goes before its copy."""
    room, exact = Counter(entry.key for entry in known), set(known)
    left = {}
    for finding in sorted(findings, key=lambda finding: entry_of(finding) not in exact):
        key = entry_of(finding).key
        room[key] -= 1
        if room[key] < 0:
            left[id(finding)] = finding
    return left


def _followed(
    known: list[Entry], report: Report, rest: RestOfProject
) -> tuple[list[Entry], list[Entry]]:
    """Rewrite the entries of operators that moved into the run.

    Set apart, as the second list, those that would excuse a copy of a C++ file beyond the run.
    """
    found = Counter(map(entry_of, report.warnings))
    spare, strange = Counter(known) - found, {one.key for one in found - Counter(known)}
    displaced = [one for one in spare.elements() if one.in_cpp and one.key in strange]
    originals = _owned_elsewhere(displaced, known, report, rest)
    new = list(_unexcused(known, report.warnings).values())
    unused = _unmatched(known, found.elements())
    moves: list[tuple[Entry, Entry]] = []
    for rename in (partial(_to_sharers, rest=rest), _to_attachments):
        renames = rename(unused, new, report)
        unused = list((Counter(unused) - Counter(old for old, _ in renames.values())).elements())
        new = [one for one in new if id(one) not in renames]
        moves += renames.values()
    moves += _moves(unused, new, report, rest)
    kept = Counter(known) - Counter(originals) - Counter(old for old, _ in moves)
    return [*kept.elements(), *(moved for _, moved in moves)], originals


def _to_sharers(
    spare: list[Entry], new: Iterable[Finding], report: Report, rest: RestOfProject
) -> dict[int, tuple[Entry, Entry]]:
    """Give a finding in shared text, by `id`, the entry of another docstring that shows it."""
    attached = [one for one in new if one.identity in report.attached]
    sought = {(one.rule, one.subject) for one in attached}
    alike = [one for one in spare if (one.rule, one.subject) in sought and not one.in_cpp]
    if not alike:
        return {}
    faults = report.attached_faults | rest.check(alike, (), ()).attached_faults
    renames = {}
    for finding in attached:
        same = (one for one in alike if (one.rule, one.subject) == (finding.rule, finding.subject))
        if old := next((one for one in same if (one.key, finding.place) in faults), None):
            alike.remove(old)
            renames[id(finding)] = old, entry_of(finding)._replace(origin=old.origin)
    return renames


def _to_attachments(
    spare: list[Entry], new: Iterable[Finding], report: Report
) -> dict[int, tuple[Entry, Entry]]:
    """Give an attached text's findings, by `id`, the entries of its live object or of its stub."""

    def outline(name: str) -> tuple[str, bool, str]:
        *_, holder, last = f".{name}".split(".")
        return name.partition(".")[0], holder[:1].isupper(), last

    waiting: dict[tuple[str, str], list[Entry]] = {}
    for entry in spare if report.attached else ():
        if not (entry.in_cpp or entry.op in report.attached):
            waiting.setdefault((entry.rule, entry.subject), []).append(entry)
    renames = {}
    for finding in (one for one in new if one.identity in report.attached):
        names = (finding.identity, *report.attached[finding.identity])
        outlines, parts = set(map(outline, names)), set(".".join(names).split("."))
        alike = waiting.get((finding.rule, finding.subject), [])
        own = [e for e in alike if e.op in names or (e.origin and outline(e.op) in outlines)]
        if old := max(own, key=lambda one: len(parts & {*one.op.split(".")}), default=None):
            alike.remove(old)
            renames[id(finding)] = old, entry_of(finding)._replace(origin="")
    return renames


def _moves(
    spare: list[Entry], new: Iterable[Finding], report: Report, rest: RestOfProject
) -> list[tuple[Entry, Entry]]:
    """Pair each Python entry whose operator is gone with its entry at the new place."""

    def likeness(entry: Entry) -> tuple[str, str, str]:
        return entry.op.rpartition(".")[2], entry.rule, entry.subject

    checked = report.judged
    waiting: dict[tuple[str, str, str], list[Entry]] = {}
    for entry in spare:
        if not entry.in_cpp and entry.op not in checked:
            waiting.setdefault(likeness(entry), []).append(entry)
    moves = []
    for finding in new:
        entry = entry_of(finding)
        alike = [] if entry.in_cpp else waiting.get(likeness(entry), [])
        if old := next((one for one in alike if rest.has_moved(one, finding)), None):
            alike.remove(old)
            moves.append((old, entry))
    return moves


def _hides_file(finding: Finding, packages: Packages) -> bool:
    return finding.rule == UNREADABLE and finding.op in (
        PurePath(finding.path).name,
        packages.module_name(finding.path),
        name_in_project(Path(finding.path)),
    )


def _owned_elsewhere(
    entries: list[Entry],
    known: list[Entry],
    report: Report,
    rest: RestOfProject,
    found: Iterable[Entry] = (),
) -> list[Entry]:
    """Pick the entries, of all those `known`, that the project's source draws beyond the run.

    A file that cannot be read keeps all of its name, but for those that were `found` in the run.
    """
    if not entries:
        return []
    checked, lacking = report.judged, _unmatched(known, map(entry_of, report.warnings))
    missing = [entry for entry in entries if entry.op not in checked]
    beyond = rest.check(entries, missing, set(lacking).intersection(entries))
    # A file that the run saw too adds only as many of a finding as the run lacks.
    own = Counter((finding.path, entry_of(finding).key) for finding in report.warnings)
    room = Counter(entry.key for entry in lacking)
    drawn = []
    for finding in beyond.warnings:
        key = entry_of(finding).key
        if (finding.path, key) not in own:
            drawn.append(finding)
        elif own[finding.path, key]:
            own[finding.path, key] -= 1
        elif room[key]:
            room[key] -= 1
            drawn.append(finding)
    unread = {finding.op for finding in beyond.findings if finding.rule == UNREADABLE}
    unread |= {skip.name for skip in beyond.skipped if skip.reason is Reason.UNREADABLE}
    # Only a site knows that some files are pages, and this may be another site.
    judged = beyond.judged
    pages = (e for e in missing if e.origin == BUILT_PAGE or (e.in_page and e.op not in judged))
    unread.update(entry.op for entry in pages if rest.has_file(entry.op))
    left = _unmatched(entries, map(entry_of, drawn))
    unclaimed = _unexcused(known, drawn).values()
    moved = Counter(old for old, _ in _moves(left, unclaimed, report, rest))
    left = list((Counter(left) - moved).elements())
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
    """What a run looked at, and how: the entries whose fault it could have seen."""

    def __init__(self, report: Report, settings: Settings) -> None:
        from sphinxext_opdoc.engine.judging.severity import selected_rules  # It imports every rule.

        self._rules = {UNREADABLE, *(rule.name for rule in selected_rules(settings))}
        self._rules -= set(settings.ignore)
        # Sphinx, or a run with other settings, may still warn of what is a hint here.
        self._hinted = report.hinted
        self._seen = report.seen
        self._covered = report.covered
        self._partial = {skip.name for skip in report.partial if skip.reason not in _MOSTLY_CHECKED}
        self._unseen = {skip.name for skip in report.skipped if skip.reason != Reason.NO_DOCSTRING}
        self._unseen |= {finding.op for finding in report.findings if finding.rule == UNREADABLE}
        self._unseen |= report.passed_over

    def holds(self, entry: Entry) -> bool:
        if entry.rule not in self._rules or entry.op in self._partial or entry.key in self._hinted:
            return False
        if sights := {sight for sight in Sight if (sight, entry.op) in self._seen}:
            return entry.in_cpp or not sights.isdisjoint(SEEN_BY[entry.origin])
        # A module that was read is not gone, though its own docstring may not have been judged.
        if entry.op in self._covered and entry.rule != UNREADABLE:
            return False
        if entry.origin == GENERATED or not self._unseen.isdisjoint([entry.op, *entry.holders]):
            return False
        return not self._covered.isdisjoint(entry.holders)
