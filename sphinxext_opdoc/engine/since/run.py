"""Hold a run against the merge base."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from sphinxext_opdoc.engine.since.changes import Comparison
from sphinxext_opdoc.engine.since.earlier_findings import earlier_findings
from sphinxext_opdoc.engine.since.outdated import find_outdated, merge_outdated
from sphinxext_opdoc.engine.since.outlines import Outline, of_module, of_registered
from sphinxext_opdoc.files.history import BaseStore, read_base
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.finding import OUTDATED_NAME, UNREADABLE, Finding
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import MODULES, REGISTRIES, family_of
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.sources import Shelf, Sources
from sphinxext_opdoc.settings.schema import Settings


class Since:
    def __init__(
        self, home: Path, ref: str, sources: Sources, shelf: Shelf | None, walk: Walk
    ) -> None:
        base = read_base(home, ref, lambda path: bool(family_of(path)))
        self._top, self._now, self._walk = base.top, sources, walk
        self.then = Sources(BaseStore(base), shelf)
        #: The source files that differ, on either side. Tests are no part of an API.
        touched = map(Path, {*base.old, *base.added, *sources.store.unsaved})
        self.changed = sorted(path for path in touched if family_of(path) and walk.would_read(path))

    def in_repository(self, paths: Iterable[Path]) -> list[Path]:
        return [path for path in paths if path.is_relative_to(self._top)]

    def set_aside(self, report: Report, then: list[Finding], beyond: list[Finding]) -> None:
        """Set aside what `then` accounts for. The findings `beyond` the run take their share."""
        now = [*beyond, *report.findings]
        report.set_aside(earlier_findings(now, then, self._now, self.then, self.api))
        unread = (one for one in report.earlier if one.rule == UNREADABLE and not one.subject)
        report.skipped += [Skip(one.op, Reason.UNREADABLE, one.cause) for one in unread]

    def add_outdated(
        self, report: Report, settings: Settings, public_names: dict[str, list[str]]
    ) -> None:
        found = find_outdated(self.api, self.then, self._now, self._walk, settings, public_names)
        merge_outdated(report, found, self.api)

    def sort_out_live(self, live: Report, source: Report) -> None:
        """Go by the source's findings. What it does not show is new if its line or API is."""
        new, old = set(map(_key, source.findings)), set(map(_key, source.earlier))
        changed = {one.new_holder for one in self.api.names} | self.api.reshaped

        def is_earlier(finding: Finding) -> bool:
            if _key(finding) in new or _key(finding) in old:
                return _key(finding) not in new
            if finding.rule == UNREADABLE:  # Any change may have broken an import.
                return False
            if finding.identity.removesuffix(".__init__") in changed:
                return False
            if Path(finding.path) not in self.changed:
                return True
            line = self._now.lines(finding.path)[finding.line - 1 : finding.line]
            return set(line) <= set(self.then.lines(finding.path))

        live.set_aside(set(filter(is_earlier, live.findings)))
        told, judged = set(map(_key, live.findings)), live.judged
        outdated = (f for f in source.findings if f.rule in (OUTDATED_NAME, "wrong-default"))
        shown = [f for f in outdated if f.identity in judged and _key(f) not in told]
        merge_outdated(live, shown, self.api)
        live.sort()

    @cached_property
    def api(self) -> Comparison:
        old, new = (dict(self._outlines(sources)) for sources in (self.then, self._now))
        # What cannot be read on one side has not changed in any way that is known.
        unread = {path for side in (old, new) for path, found in side.items() if found is None}
        sides = (
            {one.identity: one for path in side.keys() - unread for one in side[path] or ()}
            for side in (old, new)
        )
        return Comparison(*(dict(sorted(side.items())) for side in sides))

    def _outlines(self, sources: Sources) -> Iterator[tuple[Path, list[Outline] | None]]:
        files, paths = SourceFiles(sources), list(filter(sources.store.is_file, self.changed))
        for path in paths:
            if family_of(path) is MODULES:
                file = files.get(path)
                yield path, list(of_module(file, sources.text(path))) if file else None
        if any(family_of(path) is REGISTRIES for path in self.changed):
            tree = {*paths, *filter(sources.store.is_file, self._walk.files)}
            reading = REGISTRIES.link(
                sources, sorted(p for p in tree if family_of(p) is REGISTRIES)
            )
            is_whole = not any(Path(failure.path) in paths for failure in reading.unreadable)
            yield Path(), list(of_registered(reading.operators)) if is_whole else None


def _key(finding: Finding) -> tuple[str, int, str, str]:
    return finding.path, finding.line, finding.rule, finding.subject
