"""Take what a reader found through the stages that make a report of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.judging.context import Surroundings
from sphinxext_opdoc.engine.judging.faults import find_faults, without_twins
from sphinxext_opdoc.engine.judging.findings import finding_of, shown_findings
from sphinxext_opdoc.engine.judging.fragments import Faults
from sphinxext_opdoc.engine.judging.gaps import unknown_parts
from sphinxext_opdoc.engine.judging.globs import ignored_by_name, matches
from sphinxext_opdoc.engine.judging.house_style import HouseStyle
from sphinxext_opdoc.engine.judging.proof import Prover
from sphinxext_opdoc.engine.judging.selection import Group, select
from sphinxext_opdoc.engine.judging.severity import is_negotiable, rate, selected_rules
from sphinxext_opdoc.engine.judging.suppressions import mistaken_comments
from sphinxext_opdoc.engine.judging.unused_ignores import UNUSED_IGNORE, unused_ignores
from sphinxext_opdoc.model.description import identity_of
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import UNREADABLE, describe_error, unreadable
from sphinxext_opdoc.model.ignored import EVERY_RULE
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.rule import Rated, Rule
from sphinxext_opdoc.settings.schema import Settings


def judge(
    reading: Reading,
    settings: Settings,
    surroundings: Surroundings,
    rules: list[Rule] | None = None,
) -> Report:
    rules = selected_rules(settings) if rules is None else rules
    return _Judging(reading, settings, surroundings, rules).report()


class _Judging:
    def __init__(
        self, reading: Reading, settings: Settings, surroundings: Surroundings, rules: list[Rule]
    ) -> None:
        self._reading, self._settings, self._surroundings = reading, settings, surroundings
        self._rules = rules
        self._report = Report()
        self._failures = list(reading.unreadable)
        #: The keys of the mistakes that were reported, under whichever operator and rule.
        self._reported: set[Hashable] = set()
        #: Likewise of those that house style excused.
        self._excused: set[Hashable] = set()
        self._judged: dict[Document, Project] = {}

    def report(self) -> Report:
        groups = select(self._reading, self._settings, self._report)
        prover = Prover(chain(*(group.around for group in groups)), self._settings)
        for group in groups:
            self._judge(group, prover)
        self._judge_comments(groups)
        self._account()
        for project in self._judged.values():
            project.release()
        self._report.sort()
        return self._report

    def _judge(self, group: Group, prover: Prover) -> None:
        """The stages: find faults, rate them, prove their fixes, and place what is shown."""
        settings, report, found = self._settings, self._report, None
        for document in group.wanted:
            try:
                if found is None:
                    project = self._surroundings.project(group, settings)
                    found = find_faults(group.wanted, project, self._rules, self._failures)
                    beyond = partial(self._surroundings.beyond, group, settings)
                    style = HouseStyle(project, found, beyond)
                if faults := without_twins(document, found[document], project, self._rules):
                    rated = self._rated(document, faults, project)
                    rated = self._in_house_style(document, rated, style)
                    rated = prover.proved(document, rated, project)
                    report.findings += shown_findings(document, rated, settings, self._reported)
                    self._note_for_baseline(document, rated)
                self._judged[document] = project
            except Exception as error:  # One odd text must not cost the rest their check.
                cause = f"opdoc raised {describe_error(error)}"
                self._failures.append(unreadable(document.name, document.place, cause))

    def _note_for_baseline(self, document: Document, rated: list[Rated]) -> None:
        """An entry may stand for a fault that has no finding in this run."""
        for one in rated:
            key = document.identity, one.rule.name, one.fault.subject
            if not one.warns:
                self._report.hinted.add(key)
            elif isinstance(document, Operator) and document.attachment:
                self._report.attached_faults.add((key, finding_of(document, one).place))

    def _rated(self, document: Document, faults: Faults, project: Project) -> list[Rated]:
        settings, rendered = self._settings, self._reading.rendered
        rated = rate(faults, settings, public=rendered or document.is_public)
        if not rendered and isinstance(document, Operator) and document.is_special:
            unseen = rate(faults, settings, public=False)
            rated = [b if a.rule.is_of_rendering else a for a, b in zip(rated, unseen, strict=True)]
        # It takes a search of the package to learn that nothing exports it.
        matters = not rendered and any(is_negotiable(one, settings) for one in rated)
        is_hidden = matters and project.api.is_hidden(document)
        return rate(faults, settings, public=False) if is_hidden else rated

    def _in_house_style(
        self, document: Document, rated: list[Rated], style: HouseStyle
    ) -> list[Rated]:
        """Make hints of the warnings that a habit accounts for, and note it for the summary."""
        settings, kept = self._settings, []
        for one in rated:
            is_open = settings.house_style and is_negotiable(one, settings)
            habit = style.habit_behind(document, one.rule, one.fault) if is_open else None
            if habit and (shown := shown_findings(document, [one], settings, self._excused)):
                self._report.habits.append((shown[0].path, habit.name))
            kept.append(one._replace(warns=False) if habit else one)
        return kept

    def _judge_comments(self, groups: list[Group]) -> None:
        commented = {one: project for one, project in self._judged.items() if one.ignored_rules}
        self._failures += mistaken_comments(commented)
        if not (commented and RULES[UNUSED_IGNORE] in self._rules):
            return
        understood = {one: commented[one] for one in commented if self._is_understood(one)}
        projects = set(self._judged.values())
        everyone = chain(*(g.around for g in groups), *(p.operators for p in projects), commented)
        for document, fault in unused_ignores(understood, everyone):
            if ignored_by_name(document, self._settings).isdisjoint({UNUSED_IGNORE, EVERY_RULE}):
                (rated,) = rate([(RULES[UNUSED_IGNORE], fault)], self._settings, public=True)
                self._report.findings.append(finding_of(document, rated))

    def _is_understood(self, document: Document) -> bool:
        """Whether this run sees all that the comments on it may be meant for."""
        if _is_of_stub(document) or any(unknown_parts(document)):
            return False
        has_stub = self._surroundings.has_stub
        return document.in_cpp or (document.is_written and not has_stub(document.place.path))

    def _account(self) -> None:
        """Say what was checked, what was only in part, and what was not."""
        report, settings = self._report, self._settings
        if self._reading.rendered:  # Every page was read, so a missing description was deleted.
            report.covered.update(map(identity_of, settings.written_signatures))
        for document in _newest_versions(self._judged):
            counted = report.checked if isinstance(document, Operator) else report.pages
            counted += [] if _is_of_stub(document) else [document.identity]
            report.partial += unknown_parts(document)
            if isinstance(document, Operator) and (attachment := document.attachment):
                report.attached[document.identity] = (attachment.target, *attachment.declared_as)
                report.repeated.update(attachment.declared_as if attachment.is_repeated else ())
        names = {name for one in self._judged for name in (one.name, *one.aliases)}
        names.update(report.attached, *report.attached.values())
        report.skipped += [skip for skip in self._reading.skipped if skip.name not in names]
        for failure in dict.fromkeys(self._failures):
            if UNREADABLE in settings.ignore or matches([failure.op], settings.exclude):
                report.skipped.append(Skip(failure.op, Reason.UNREADABLE, failure.cause))
            else:
                report.findings.append(failure)


def _is_of_stub(document: Document) -> bool:
    """Whether its implementation has a docstring too, and is what counts."""
    return isinstance(document, Operator) and document.implementation is not None


def _newest_versions(documents: Iterable[Document]) -> Iterator[Document]:
    """Let one version of a schema stand for all: the newest that has a gap, if any has."""
    schemas: dict[str, Document] = {}
    for one in documents:
        if not one.edition:
            yield one
        elif one.identity not in schemas or not any(unknown_parts(schemas[one.identity])):
            schemas[one.identity] = one
    yield from schemas.values()
