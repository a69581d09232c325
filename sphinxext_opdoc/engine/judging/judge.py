"""Run the selected rules over what a reader found."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.docstrings.examples.snippets import has_too_much_code
from sphinxext_opdoc.docstrings.memory import RECENT
from sphinxext_opdoc.engine.fixes.proof import proved
from sphinxext_opdoc.engine.fixes.shared_text import SharedText
from sphinxext_opdoc.engine.judging.context import Surroundings
from sphinxext_opdoc.engine.judging.faults import Faults, find_faults
from sphinxext_opdoc.engine.judging.findings import finding_of, shown_findings
from sphinxext_opdoc.engine.judging.globs import ignored_by_name, is_wanted, matches
from sphinxext_opdoc.engine.judging.severity import is_warning, selected_rules, shows_hints
from sphinxext_opdoc.engine.judging.suppressions import mistaken_comments
from sphinxext_opdoc.engine.judging.unused_ignores import UNUSED_IGNORE, unused_ignores
from sphinxext_opdoc.model.description import identity_of
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.finding import (
    UNREADABLE,
    Finding,
    cause_of,
    describe_error,
    unreadable,
)
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import EVERY_RULE, Kind, Operator, Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Span, Text
from sphinxext_opdoc.readers.python.assemble import with_fields_as_parameters
from sphinxext_opdoc.readers.python.custom_sections import with_custom_sections
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.rule import Fault, Rule
from sphinxext_opdoc.settings.schema import Settings


def judge(reading: Reading, settings: Settings, surroundings: Surroundings) -> Report:
    report = Report()
    if reading.rendered:  # Every page was read, so a description that is missing was deleted.
        report.covered.update(map(identity_of, settings.written_signatures))
    operators = []
    by_folder: dict[tuple[Path, bool], list[Operator]] = {}
    wanted: dict[tuple[Path, bool], list[Operator]] = {}
    for read in _merge_aliases(reading.operators):
        op = with_custom_sections(read, settings.custom_sections)
        by_folder.setdefault(_home(op), []).append(op)
        if is_wanted((op.identity, op.name, *op.aliases), settings):
            operators.append(op)
            wanted.setdefault(_home(op), []).append(op)
        else:
            report.skipped.append(Skip(op.name, Reason.EXCLUDED_NAME))
    met = {(op.identity, op.place) for op in reading.operators}
    for op in (op for op in reading.context if (op.identity, op.place) not in met):
        by_folder.setdefault(_home(op), []).append(op)
    projects: dict[tuple[Path, bool], Project] = {}
    found: Faults = {}
    shared = SharedText(chain(*by_folder.values()))
    rules = selected_rules(settings)
    seen: set[Hashable] = set()
    failures = list(reading.unreadable)
    judges_comments = any(rule.name == UNUSED_IGNORE for rule in rules)
    commented: dict[Operator, Project] = {}
    for op in operators:
        try:
            if (home := _home(op)) not in projects:
                projects[home] = surroundings.project(home[0], by_folder[home], settings)
                found |= find_faults(wanted[home], projects[home], rules, failures)
            faults = found[op]
            if op.implementation:
                code = with_custom_sections(op.implementation, settings.custom_sections)
                in_code = find_faults([code], projects[home], rules, [])[code]
                told = {_slip(code, *row) for row in in_code}
                faults = [row for row in faults if _slip(op, *row) not in told]
            if faults:
                public = reading.rendered or op.is_public
                rated = [(is_warning(*row, settings, public=public), *row) for row in faults]
                rated = _with_proved_fixes(op, rated, projects[home], shared, settings)
                report.findings += shown_findings(op, rated, settings, seen)
                report.hinted |= {(op.identity, r.name, f.subject) for w, r, f in rated if not w}
        except Exception as error:  # One odd docstring must not cost the rest their check.
            failures.append(unreadable(op.name, op.place, f"opdoc raised {describe_error(error)}"))
            continue
        report.checked += [] if op.implementation else [op.identity]
        report.partial += _unknown_parts(op)
        failures += mistaken_comments(op)
        if op.ignored_rules and judges_comments and _is_understood(op, surroundings):
            commented[op] = projects[home]
    if commented:
        groups = (*by_folder.values(), *(project.operators for project in projects.values()))
        report.findings += _unused_comments(commented, chain(*groups), settings)
    for project in projects.values():
        project.release()
    names = {name for op in operators for name in (op.name, *op.aliases)}
    report.skipped += [skip for skip in reading.skipped if skip.name not in names]
    for failure in dict.fromkeys(failures):
        if UNREADABLE in settings.ignore or matches([failure.op], settings.exclude):
            report.skipped.append(Skip(failure.op, Reason.UNREADABLE, cause_of(failure)))
        else:
            report.findings.append(failure)
    _count_versions_once(report, operators)
    report.sort()
    return report


def _with_proved_fixes(
    op: Operator,
    rated: list[tuple[bool, Rule, Fault]],
    project: Project,
    shared: SharedText,
    settings: Settings,
) -> list[tuple[bool, Rule, Fault]]:
    def reread(text: Text) -> tuple[Docstring, list[tuple[Rule, Fault]]]:
        edited = with_fields_as_parameters(replace(op, doc=RECENT.parsed(text, op.doc.template)))
        edited = with_custom_sections(edited, settings.custom_sections)
        faults = find_faults([edited], project, selected_rules(settings), [])[edited]
        return edited.doc, [row for row in faults if is_warning(*row, settings, public=public)]

    public = op.is_public
    warning = [(rule, fault) for _, rule, fault in rated]
    result = []
    for warns, rule, fault in rated:
        fix: tuple[Replacement, ...] = ()
        if fault.fix and (warns or shows_hints(rule, settings)) and shared.allows(op, fault):
            fix = proved(op.doc, rule, fault, warning, None if op.in_cpp else reread)
        result.append((warns, rule, fault._replace(fix=fix)))
    return result


def _count_versions_once(report: Report, operators: list[Operator]) -> None:
    schemas = {op.identity for op in operators if op.edition}
    others = [one for one in report.checked if one not in schemas]
    report.checked = others + sorted(schemas.intersection(report.checked))
    newest = {skip.name: skip for skip in reversed(report.partial) if skip.name in schemas}
    report.partial = [newest.get(skip.name, skip) for skip in report.partial]


def _slip(op: Operator, rule: Rule, fault: Fault) -> Hashable:
    """Give what a fault has in common with its twin in a copy of the docstring."""
    quoted = op.doc[fault.span].split() if isinstance(fault.span, Span) else []
    return rule.name, fault.subject, *quoted[:1]


def _home(op: Operator) -> tuple[Path, bool]:
    """Tell an operator's project: its folder, in which C++ and Python keep apart."""
    return _folder_of(op.place.path), op.in_cpp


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


def _unknown_parts(op: Operator) -> Iterator[Skip]:
    if op.edition and op.edition.unread:
        yield Skip(op.identity, Reason.UNREAD_SCHEMA, op.edition.unread)
    elif op.doc.template:
        yield Skip(op.identity, Reason.TEMPLATE)
    elif op.signature is None and op.kind is not Kind.PROPERTY and op.doc.parameter_entries:
        yield Skip(op.identity, Reason.UNKNOWN_SIGNATURE)
    elif op.signature and op.signature.unread is Reason.UNKNOWN_DECORATOR:
        yield Skip(op.identity, Reason.UNKNOWN_DECORATOR)
    elif op.kind is not Kind.PROPERTY and op.doc.unread_list:
        yield Skip(op.identity, Reason.UNREAD_LIST, op.doc.unread_list)
    elif op.signature and not op.inherited_from and (names := pair_up(op).unverified):
        yield Skip(op.identity, Reason.UNFOLLOWED_KEYWORDS, ", ".join(map(repr, names)))
    elif has_too_much_code(op.doc):
        yield Skip(op.identity, Reason.LONG_EXAMPLES)


def _is_understood(op: Operator, surroundings: Surroundings) -> bool:
    """Whether this run sees all that the operator's comments may be meant for."""
    if op.implementation or any(_unknown_parts(op)):
        return False
    return op.in_cpp or (op.is_written and not surroundings.has_stub(op.place.path))


def _unused_comments(
    understood: dict[Operator, Project], everyone: Iterable[Operator], settings: Settings
) -> Iterator[Finding]:
    rule = RULES[UNUSED_IGNORE]
    for op, fault in unused_ignores(understood, everyone):
        if ignored_by_name(op, settings).isdisjoint({UNUSED_IGNORE, EVERY_RULE}):
            yield finding_of(op, rule, fault, warns=is_warning(rule, fault, settings, public=True))
