"""The one owner of a run. Sphinx, the command and the API ask it, and only present the answer."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Generator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sphinxext_opdoc.engine.baseline.file import DEFAULT_NAME, load
from sphinxext_opdoc.engine.fixes.permission import Permission
from sphinxext_opdoc.engine.judging.stub_duplicates import told_once, without_stub_duplicates
from sphinxext_opdoc.engine.running.cache import Cache
from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.running.units import Outcome, Unit, UnitChecker, units_of
from sphinxext_opdoc.engine.running.workers import in_workers
from sphinxext_opdoc.files.ignores import Repositories
from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.files.store import Store, digest
from sphinxext_opdoc.files.walk import Exclusions, Suffixes, Walk
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.report import Report, Sight, shown_path
from sphinxext_opdoc.readers.languages import (
    LANGUAGES,
    MODULES,
    PAGES,
    PYTHON,
    STUB,
    Reach,
    family_of,
    language_of,
)
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.settings.schema import Settings

if TYPE_CHECKING:
    from sphinxext_opdoc.engine.fixes.fixer import Fixer
    from sphinxext_opdoc.engine.fixes.review import Review
    from sphinxext_opdoc.engine.since.run import Since
    from sphinxext_opdoc.model.api import Api
    from sphinxext_opdoc.model.finding import Finding
    from sphinxext_opdoc.model.reading import Reading
    from sphinxext_opdoc.readers.python.runtime.reader import LiveReader

_Answer = TypeVar("_Answer")

# Less source than this is checked before a worker could repay its start.
_BYTES_WORTH_A_WORKER = 200_000
# A unit below this share of a worker's load may come last without keeping the others waiting.
_SMALL_SHARE = 0.02
_SUFFIXES = Suffixes(
    tuple(suffix for one in LANGUAGES for suffix in one.suffixes),
    " or ".join(", ".join(dict.fromkeys(one.name for one in LANGUAGES)).rsplit(", ", 1)),
)


class Workspace:
    def __init__(
        self,
        settings: Settings,
        *,
        cache: Path | None = None,
        jobs: int = 1,
        sources: Sources | None = None,
    ) -> None:
        """Workspaces that are given the same `sources` share their files and summaries."""
        self.settings = settings
        self._cache = Cache(cache) if cache else None
        self.sources = sources or Sources(Store(), self._cache)
        self.store = self.sources.store
        self._jobs = jobs
        self._cache_prefix = ""

    def check_aside(self, walk: Walk, settings: Settings) -> Report:
        """Check with other settings, and cache those verdicts apart."""
        other = copy(self)
        other.settings, other._cache_prefix = settings, "aside "
        return other.check(walk)

    def lay_over(self, path: Path, text: str | bytes | None) -> None:
        """Take unsaved text for a file, which need not exist, or with None go back to the disk."""
        if isinstance(text, str):
            text = (language_of(path) or PYTHON).encode(text)
        self.store.lay_over(path.resolve(), text)

    @property
    def exclusions(self) -> Exclusions:
        return Exclusions(self.settings.exclude_paths)

    def walk(
        self,
        paths: Sequence[Path],
        *,
        from_hook: bool = False,
        repositories: Repositories | None = None,
        is_project: Callable[[Path], bool] = lambda _: False,
    ) -> Walk:
        walk = Walk(
            paths,
            _SUFFIXES,
            self.exclusions,
            self.store.unsaved,
            from_hook=from_hook,
            repositories=repositories,
            is_project=is_project,
        )
        if not self.settings.pages:
            walk.leave_out(lambda path: family_of(path) is PAGES)
        return walk

    @collector_paused()
    def check(self, walk: Walk, progress: Callable[[str], None] = lambda _: None) -> Report:
        """Check source files, each unit from the cache, in a worker or right here."""
        units = list(units_of(walk, self.settings))
        outcomes = self._checked(walk, units, progress)
        report = self._outline(walk, units)
        for unit in units:
            report.extend(outcomes[unit.name].report)
        report.findings = without_stub_duplicates(told_once(report), self.sources)
        report.seen |= {(Sight.SOURCE, identity) for identity in report.judged}
        if self.settings.since and (home := next(iter(walk.folders or walk.files), None)):
            self._compare(report, walk, self._since(walk, home), units, outcomes)
        report.sort()
        return report

    def _checked(
        self,
        walk: Walk,
        units: list[Unit],
        progress: Callable[[str], None] = lambda _: None,
    ) -> dict[str, Outcome]:
        names = self._public_names(walk)
        shared = digest(ascii((replace(self.settings, since=""), names)).encode())
        asked = {unit.name: (shared, *map(str, (*unit.paths, "", *unit.context))) for unit in units}
        recalled = {name: self._recall(name, asked[name]) for name in asked}
        done = {name: Outcome(*stored) for name, stored in recalled.items() if stored}
        checker = UnitChecker(self.settings, self.sources, names)
        pending = [unit for unit in units if unit.name not in done]
        with contextlib.closing(self._outcomes(checker, pending)) as outcomes:
            for unit, outcome in outcomes:
                done[unit.name] = outcome
                self._remember(unit.name, asked[unit.name], *outcome)
                progress(f"{len(done)} of {len(units)} folders")
        return done

    def _since(self, walk: Walk, home: Path) -> Since:
        from sphinxext_opdoc.engine.since.run import Since

        return Since(home, self.settings.since, self.sources, self._cache, walk)

    def _compare(
        self, report: Report, walk: Walk, since: Since, units: list[Unit], now: dict[str, Outcome]
    ) -> None:
        """Set aside what stood at the base. Only units that the change bears on are checked."""
        then: list[Finding] = []
        wanted, base = set(since.changed), since.then.store
        for unit in units:
            part, consulted = now[unit.name]
            if part.findings and wanted.isdisjoint(unit.paths) and base.unchanged(consulted):
                then += part.findings
            elif part.findings:
                wanted.update(unit.paths)
        if report.findings:
            then += self._findings_in(wanted, walk, since.then, "base ")
        # A finding that a file beyond the run still has was copied from there, and not moved.
        sought = {(one.rule, one.subject) for one in report.findings}
        holders = {Path(one.path) for one in then if (one.rule, one.subject) in sought}
        outside = holders.intersection(since.changed).difference(walk.files)
        beyond = self._findings_in(outside, walk, self.sources, "beyond ") if outside else []
        since.set_aside(report, then, beyond)
        since.add_outdated(report, self.settings, self._public_names(walk))

    def _findings_in(
        self, files: Collection[Path], walk: Walk, sources: Sources, cache_prefix: str
    ) -> list[Finding]:
        """Check those of the files that `sources` has, with the walk as their context."""
        other, part = copy(self), walk.only(())
        other.sources, other.store, other._cache_prefix = sources, sources.store, cache_prefix
        part.files = sorted(filter(sources.store.is_file, files))
        part.context = list(filter(sources.store.is_file, {*walk.context, *walk.files}))
        outcomes = other._checked(part, list(units_of(part, self.settings)))
        return [finding for one in outcomes.values() for finding in one.report.findings]

    def keep_new(self, live: Report, home: Path, files: Collection[Path] = ()) -> None:
        """Do for live objects what `check` does for source, since only that has a past.

        `files` hold what was judged, and `home` is in their repository.
        """
        if self.settings.since:
            paths = {*files, *(Path(finding.path) for finding in live.findings)}
            walk = self.walk(
                [p for p in sorted(paths) if family_of(p) and p.is_file()], from_hook=True
            )
            since = self._since(walk, home)
            inside = walk.only(set(since.in_repository(walk.files)))
            since.sort_out_live(live, self.check(inside))

    def live_reader(self, checked: Sequence[Path] = ()) -> LiveReader:
        """The sources of compiled objects are sought in the registries and the `checked` files."""
        from sphinxext_opdoc.readers.python.linking.files import SourceFiles
        from sphinxext_opdoc.readers.python.runtime.reader import LiveReader

        def checked_files() -> list[Path]:
            return [*checked, *self.walk(self.settings.registries).files]

        return LiveReader(SourceFiles(self.sources), checked_files)

    @collector_paused()
    def judge(self, reading: Reading, live: Api | None = None) -> Report:
        """Check what was read already. `live`, or else any imported module, vouches for names."""
        from sphinxext_opdoc.engine.judging.context import Surroundings
        from sphinxext_opdoc.engine.judging.judge import judge
        from sphinxext_opdoc.readers.python.runtime.api import LiveApi

        report = judge(reading, self.settings, Surroundings(self.sources, live or LiveApi()))
        sight = Sight.BUILD if reading.rendered else Sight.IMPORT
        report.seen |= {(sight, identity) for identity in report.judged}
        return report

    def permission(self, walk: Walk) -> Permission:
        """A check offers edits by the text alone. This knows which the project can bear."""
        return Permission(self.sources, self._remembered, walk)

    def fixer(self, walk: Walk, wanted: Callable[[Finding], bool]) -> Fixer:
        """Give what works out the files that fixes lead to. It writes nothing."""
        from sphinxext_opdoc.engine.fixes.fixer import Fixer

        permission = self.permission(walk)

        def check(paths: Collection[Path]) -> list[Finding]:
            return permission.applied_to(self.check(walk.only(paths)).findings)

        # A stub's copy of a fault is reported only once the implementation is fixed.
        stubs = [path for path in walk.files if language_of(path) is STUB]
        return Fixer(self.store, check, wanted, stubs)

    def review(self, walk: Walk) -> Review:
        """Give what offers the edits one at a time. It writes nothing either."""
        from sphinxext_opdoc.engine.fixes.review import Review

        def check(paths: Collection[Path]) -> list[Finding]:
            return self.check(walk.only(paths)).findings

        return Review(self.store, check, self.permission(walk).applied_to)

    def require_sound_baseline(self, *, updating: bool) -> None:
        """Raise now what `conclude` would raise after all the work."""
        path = self.settings.baseline
        if path and (path.exists() or not updating):
            load(path)

    def conclude(
        self, report: Report, *, update_in: Path | None = None, files: Collection[Path] = ()
    ) -> Path | None:
        """Take the baseline's findings out of `report`, and give the baseline's path.

        With `update_in`, they are first recorded: in that folder, unless a setting names the file.
        `files` are the source files that the report was made from.
        """
        path = self.settings.baseline or (update_in and update_in / DEFAULT_NAME)
        if path:
            from sphinxext_opdoc.engine.baseline import entries as baseline
            from sphinxext_opdoc.engine.baseline.rest_of_project import RestOfProject

            rest = RestOfProject(self, path, files, report)
            if update_in:
                baseline.update(path, report, self.settings, rest)
            # Its entries are for what is old, and must not be left over for what is new.
            earlier = set(report.earlier)
            report.findings, report.earlier = report.earlier + report.findings, []
            baseline.apply(path, report, self.settings, rest)
            report.set_aside(earlier)
        return path

    def _outcomes(self, checker: UnitChecker, units: list[Unit]) -> Generator[tuple[Unit, Outcome]]:
        sizes = {unit.name: unit.size for unit in units}
        jobs = min(self._jobs, len(units), sum(sizes.values()) // _BYTES_WORTH_A_WORKER)
        # The large go first, so that no worker is left with one at the end. The others keep the
        # order of their paths, since neighbours need the same summaries.
        small = sum(sizes.values()) * _SMALL_SHARE / max(jobs, 1)
        order = sorted(units, key=lambda unit: -max(sizes[unit.name], small))
        if jobs > 1:
            checker.warm_up()
        outcomes = in_workers(checker, order, jobs) if jobs > 1 else map(checker, order)
        yield from zip(order, outcomes, strict=True)

    def _outline(self, walk: Walk, units: list[Unit]) -> Report:
        """Report what the walk alone tells: what is covered, left out or out of reach."""
        report = Report()
        if walk.unreadable:
            from sphinxext_opdoc.model.reading import Reading

            report = self.judge(Reading(unreadable=walk.unreadable))
        report.skipped += [Skip(shown_path(str(p)), Reason.EXCLUDED_PATH) for p in walk.excluded]
        report.skipped += [Skip(shown_path(str(p)), why) for p, why in walk.skipped.items()]
        packages = Packages(self.store)
        report.covered = set(filter(None, map(packages.package_of, walk.folders)))
        report.passed_over = set(
            map(packages.module_name, [*walk.excluded, *walk.skipped, *walk.projects])
        )
        if self.settings.pages:
            report.covered.update(map(name_in_project, walk.folders))
            left_out = (*walk.excluded, *walk.skipped, *walk.projects)
            report.passed_over.update(map(name_in_project, left_out))
        for unit in (unit for unit in units if unit.family is not PAGES):
            if unit.family.reach is Reach.FOLDER:
                # A package's own file says nothing of its submodules.
                modules = (path for path in unit.paths if path.stem != "__init__")
                report.covered.update(map(packages.module_name, modules))
            elif not unit.context:
                report.covered.update(path.name for path in set(unit.paths).difference(walk.named))
        return report

    def _public_names(self, walk: Walk) -> dict[str, list[str]]:
        if not self.settings.has_globs:  # Nothing else asks for them.
            return {}
        from sphinxext_opdoc.readers.python.linking import exports

        modules = [path for path in walk.files if family_of(path) is MODULES]
        packages = exports.packages_around(modules, Packages(self.store))
        return self._remembered(
            "public names", packages, lambda: exports.public_names(self.sources, packages)
        )

    def _remembered(self, name: str, question: object, compute: Callable[[], _Answer]) -> _Answer:
        if stored := self._recall(name, question):
            answer: _Answer = stored[0]
            return answer
        self.store.consulted = {}
        answer = compute()
        self._remember(name, question, answer, self.store.consulted)
        return answer

    def _recall(self, name: str, question: object) -> Any:
        """Give what `_remember` stored, or None if anything that it rests on has changed."""
        stored = self._cache.get(self._cache_prefix + name, question) if self._cache else None
        return stored if stored and self.store.unchanged(stored[1]) else None

    def _remember(
        self, name: str, question: object, answer: Any, consulted: dict[str, str]
    ) -> None:
        if self._cache and not self.store.unsaved:
            self._cache.put(self._cache_prefix + name, question, (answer, consulted))
