"""Units of work: the files that are linked and judged together, cached, and handed to workers."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.engine.roots import project_root
from sphinxext_opdoc.engine.running.heap import collect_if_due, collector_paused
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import PAGES, Family, Reach, family_of
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.settings.schema import Settings


class Unit(NamedTuple):
    name: str
    family: Family
    paths: list[Path]
    #: Files that are linked with them, and not reported.
    context: list[Path]

    @property
    def size(self) -> int:
        return sum(map(os.path.getsize, filter(os.path.isfile, map(str, self.paths))))


class Outcome(NamedTuple):
    report: Report
    #: All that the report rests on.
    consulted: dict[str, str]


def units_of(walk: Walk, settings: Settings) -> Iterator[Unit]:
    groups: dict[tuple[Family, str], list[Path]] = {}
    for path in walk.files:
        if family := family_of(path):
            name = str(path.parent) if family.reach is Reach.FOLDER else ""
            groups.setdefault((family, name), []).append(path)
    for (family, name), paths in groups.items():
        if family.reach is Reach.FOLDER:
            yield Unit(f"{name}/pages" if family is PAGES else f"{name}/", family, paths, [])
            continue
        # A lone file brings its whole project along.
        roots = {project_root(path, settings) for path in set(paths).intersection(walk.named)}
        roots = {root for root in roots if root.is_dir()}  # Unsaved text may have no folder yet.
        around = walk.beside(sorted({*roots, *settings.registries})).files if roots else []
        context = {path for path in (*around, *walk.context) if family_of(path) == family}
        yield Unit("the tree", family, paths, sorted(context.difference(paths)))


@dataclass
class UnitChecker:
    settings: Settings
    sources: Sources
    #: The public names of each identity, when a setting matches on them.
    public_names: dict[str, list[str]]

    def warm_up(self) -> None:
        """Load what every check needs, so that forked workers share it."""
        for module in ("engine.judging.judge", "readers.python.syntax.summarise"):
            import_module(f"sphinxext_opdoc.{module}")
        import_module("sphinxext_opdoc.english.dictionary").listed()

    @collector_paused()
    def __call__(self, unit: Unit) -> Outcome:
        self.sources.store.consulted = {}
        outcome = Outcome(self._check(unit), self.sources.store.consulted)
        self.sources.trim()
        collect_if_due()
        return outcome

    def _check(self, unit: Unit) -> Report:
        from sphinxext_opdoc.engine.fixes.offers import with_sound_fixes
        from sphinxext_opdoc.engine.judging.context import Surroundings
        from sphinxext_opdoc.engine.judging.judge import judge
        from sphinxext_opdoc.readers.python.linking.exports import with_public_names

        reading = unit.family.link(self.sources, [*unit.paths, *unit.context])
        paths = set(map(str, unit.paths))
        if unit.context:
            reading.skipped = [skip for skip in reading.skipped if skip.path in paths]
        reading.operators = with_public_names(reading.operators, self.public_names)
        report = judge(reading, self.settings, Surroundings(self.sources, read=paths))
        report.findings = with_sound_fixes(report.findings, self.sources.store)
        if not unit.context:
            return report
        own = {op.identity for op in reading.operators if op.place.path in paths}
        findings = [finding for finding in report.findings if finding.path in paths]
        checked = [identity for identity in report.checked if identity in own]
        # Judging skips more: what is excluded by name, and failures that the settings excuse.
        names = {one.name for one in reading.skipped}
        names |= {op.name for op in reading.operators if op.place.path in paths}
        names |= {failure.op for failure in reading.unreadable if failure.path in paths}
        names |= own
        skipped = [skip for skip in report.skipped if skip.name in names]
        partial = [skip for skip in report.partial if skip.name in names]
        habits = [(path, name) for path, name in report.habits if path in paths]
        return Report(findings, checked, skipped, partial, hinted=report.hinted, habits=habits)
