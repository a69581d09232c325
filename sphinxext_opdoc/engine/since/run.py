"""Hold a run against the merge base."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from sphinxext_opdoc.engine.since.changes import Comparison
from sphinxext_opdoc.engine.since.earlier_findings import earlier_findings
from sphinxext_opdoc.engine.since.outlines import Outline, of_module, of_registered
from sphinxext_opdoc.files.history import BaseStore, read_base
from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.changes import Changes, Thing
from sphinxext_opdoc.model.finding import OUTDATED_NAME, UNREADABLE, Finding
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import MODULES, REGISTRIES, Family, family_of
from sphinxext_opdoc.readers.python.linking.api import SourceApi
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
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

    def stood(self, paths: Iterable[Path]) -> list[Path]:
        """Give those that the base has."""
        return [path for path in paths if self.then.store.is_file(path)]

    def in_repository(self, paths: Iterable[Path]) -> list[Path]:
        return [path for path in paths if path.is_relative_to(self._top)]

    def sort_out(self, report: Report, then: list[Finding], settings: Settings) -> None:
        """Set aside what `then` accounts for, and add what the change has outdated."""
        report.set_aside(earlier_findings(report.findings, then, self._now, self.then, self.api))
        _add_outdated(report, self._outdated(settings), self.api)
        unread = (one for one in report.earlier if one.rule == UNREADABLE and not one.subject)
        report.skipped += [Skip(one.op, Reason.UNREADABLE, one.cause) for one in unread]

    def sort_out_live(self, live: Report, source: Report) -> None:
        """Go by the source's findings. What it does not show is new if its line or API is."""
        new, old = (
            {(f.place[:2], f.rule, f.subject) for f in some}
            for some in (source.findings, source.earlier)
        )
        changed = {one.new_holder for one in self.api.names} | {
            one.holder for one in self.api.defaults
        }
        changed |= self.api.reshaped

        def is_earlier(finding: Finding) -> bool:
            if (key := (finding.place[:2], finding.rule, finding.subject)) in new or key in old:
                return key not in new
            if finding.identity.removesuffix(".__init__") in changed:
                return False
            line = self._now.lines(finding.path)[finding.line - 1 : finding.line]
            return Path(finding.path) not in self.changed or set(line) <= {
                *self.then.lines(finding.path)
            }

        live.set_aside(set(filter(is_earlier, live.findings)))
        told = {(f.place[:2], f.rule, f.subject) for f in live.findings}
        outdated = (f for f in source.findings if f.rule in (OUTDATED_NAME, "wrong-default"))
        shown = [
            f
            for f in outdated
            if f.identity in live.judged and (f.place[:2], f.rule, f.subject) not in told
        ]
        _add_outdated(live, shown, self.api)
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

    def _outdated(self, settings: Settings) -> list[Finding]:
        """Judge the files that have an old name in them, by the rules that need the base."""
        names = {one.old for one in self.api.names} | {one.name for one in self.api.defaults}
        if not names:
            return []
        from sphinxext_opdoc.engine.fixes.offers import with_sound_fixes
        from sphinxext_opdoc.engine.judging.context import Surroundings
        from sphinxext_opdoc.engine.judging.judge import judge
        from sphinxext_opdoc.rules.catalogue import OF_CHANGES

        files = SourceFiles(self.then)
        changes = Changes(self.api.names, self.api.defaults, SourceApi(files, Resolver(files)))
        rules = [rule for rule in OF_CHANGES if rule.name in settings.rules]
        findings = []
        for family, paths in self._mentioning(names).items():
            everything = [
                p for p in (*self._walk.files, *self._walk.context) if family_of(p) is family
            ]
            reading = family.link(
                self._now, sorted({*everything}) if family is REGISTRIES else paths
            )
            reading.unreadable = []
            surroundings = Surroundings(self._now, changes=changes)
            found = judge(reading, settings, surroundings, rules).findings
            findings += [f for f in found if Path(f.path) in paths and f.subject in names]
        return with_sound_fixes(findings, self._now.store)

    def _mentioning(self, names: Collection[str]) -> dict[Family, list[Path]]:
        """Find the files that may speak of a change. A parameter's name alone is too common."""
        contents = Search(self._now.store, map(str, self._walk.files)).contents
        wanted = {
            (
                one.old,
                "" if len(one.old) > 7 or one.thing is not Thing.PARAMETER else one.new_holder,
            )
            for one in self.api.names
        }
        wanted |= {(one.name, one.holder) for one in self.api.defaults}
        pairs = [
            (
                re.compile(rf"{re.escape(name)}\b".encode()),
                name.encode(),
                holder.rpartition(".")[2].encode(),
            )
            for name, holder in wanted
        ]
        found: dict[Family, list[Path]] = {}
        for path, content in contents.items():
            family = family_of(path)
            if family and any(
                name in content and holder in content and word.search(content)
                for word, name, holder in pairs
            ):
                found.setdefault(family, []).append(Path(path))
        return found


def _add_outdated(report: Report, outdated: list[Finding], renamed: Comparison) -> None:
    """Add those findings, and drop what other rules say of the same name on the same line."""
    lines = {(finding.path, finding.line) for finding in outdated}
    olds = {one.old for one in renamed.names} | {one.name for one in renamed.defaults}
    heirs = {(one.new_holder, one.old): one.new for one in renamed.names}
    holders = ((f, one) for f in outdated for one in (f.identity, f.identity.rpartition(".")[0]))
    awaited = {(f.identity, heirs.get((holder, f.subject))) for f, holder in holders}

    def is_told(finding: Finding) -> bool:
        if finding.rule == "undocumented-param":
            return (finding.identity, finding.subject) in awaited
        names = {
            *finding.subject.split("."),
            *(new for _, new in awaited if new == finding.subject),
        }
        return (finding.path, finding.line) in lines and not names.isdisjoint(
            olds | {new for _, new in awaited}
        )

    report.findings = [*(finding for finding in report.findings if not is_told(finding)), *outdated]
