"""Check one folder's Python files: the unit of work that is cached and handed to workers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from sphinxext_opdoc.engine.context import Surroundings
from sphinxext_opdoc.engine.heap import collector_paused
from sphinxext_opdoc.engine.judge import judge
from sphinxext_opdoc.model.finding import Edit, Finding, Related
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator, Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python.source_files import SourceFiles
from sphinxext_opdoc.settings.schema import Settings


class Outcome(NamedTuple):
    report: Report
    #: The fingerprint of each file and folder that the report rests on.
    consulted: dict[str, str]


@dataclass
class FolderChecker:
    settings: Settings
    #: The public names of each identity, when a setting matches on them.
    public_names: dict[str, list[str]]
    files: SourceFiles

    @collector_paused()
    def __call__(self, paths: list[Path]) -> Outcome:
        outcome = Outcome(self._check(paths), self.files.consulted)
        self.files.start_afresh()
        return outcome

    def _check(self, paths: list[Path]) -> Report:
        # New each time, so that nothing is known without having been consulted.
        surroundings = Surroundings(self.files, ask_imported=False)
        reading = Reading()
        for path in paths:
            reading.extend(surroundings.read(path))
        if self.public_names:
            reading.operators = [self._with_aliases(op) for op in reading.operators]
        return judge(reading, self.settings, surroundings)

    def _with_aliases(self, op: Operator) -> Operator:
        aliases = []
        holder = op.identity
        while holder:  # A method goes by each public name of its class.
            rest = op.identity[len(holder) :]
            aliases += [name + rest for name in self.public_names.get(holder, ())]
            holder = holder.rpartition(".")[0]
        return replace(op, aliases=tuple(aliases)) if aliases else op


def to_json(report: Report) -> Any:
    return [
        report.findings,
        report.checked,
        *([(n, r.name, d) for n, r, d in rows] for rows in (report.skipped, report.partial)),
    ]


def from_json(stored: Any) -> Report:
    findings, checked, *omissions = stored
    skipped, partial = ([Skip(n, Reason[r], d) for n, r, d in rows] for rows in omissions)
    return Report([_finding(row) for row in findings], checked, skipped, partial)


def _finding(row: Any) -> Finding:
    plain = Finding(*row)
    return plain._replace(
        place=Place(*plain.place),
        related=tuple(Related(Place(*place), message) for place, message in plain.related),
        fix=tuple(
            Edit(Place(*place), old, new if isinstance(new, str) else Place(*new))
            for place, old, new in plain.fix
        ),
    )
