"""Divide the paths of a run, so that each file is checked with its nearest settings."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.engine.baseline.file import DEFAULT_NAME
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.ignores import Repositories
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.settings.discovery import Discovery
from sphinxext_opdoc.settings.pyproject import has_table
from sphinxext_opdoc.settings.schema import Settings, every_rule


class Part(NamedTuple):
    """The files that share their settings."""

    workspace: Workspace
    walk: Walk


def divide(
    paths: Sequence[Path], workspace_for: Callable[[Settings], Workspace], *, from_hook: bool
) -> list[Part]:
    """Give at least one part. The first holds the first path."""
    discovery, repositories = Discovery(), Repositories()
    home_of, settings_of = cache(discovery.home_of), cache(discovery.settings_of)

    @cache
    def part_of(settings: Settings, members: tuple[Path, ...]) -> Part:
        workspace = workspace_for(settings)
        walk = workspace.walk(
            members, from_hook=from_hook, repositories=repositories, is_project=has_table
        )
        return Part(workspace, walk)

    folders = {path: _folder_of(path) for path in paths}
    while True:
        walked = {folder for path, folder in folders.items() if path.is_dir()}
        groups: dict[tuple[Path, Settings], list[Path]] = {}
        for path, folder in folders.items():
            # What another path covers goes with that path, or it would be reported twice.
            home = home_of(folder)
            around = [one for one in folder.parents if one in walked and home_of(one) == home]
            settings = settings_of(around[-1] if around else folder)
            groups.setdefault((home, settings), []).append(path)
        parts = [part_of(settings, tuple(members)) for (_, settings), members in groups.items()]
        inner = {folder for part in parts for folder in part.walk.projects} - walked
        if not inner:
            return parts or [part_of(settings_of(Path.cwd()), ())]
        folders.update((folder, folder) for folder in sorted(inner))


def conclude(
    parts: Sequence[Part], reports: Sequence[Report], *, update_in: Path | None
) -> dict[Path | None, Report]:
    """Join the reports of the parts that share a baseline, and compare each with it once."""
    sharing: dict[Path | None, list[tuple[Part, Report]]] = {}
    for part, report in zip(parts, reports, strict=True):
        path = part.workspace.settings.baseline or (update_in and update_in / DEFAULT_NAME)
        sharing.setdefault(path, []).append((part, report))
    verdicts = {}
    for path, members in sharing.items():
        verdicts[path] = joined([report for _, report in members])
        workspace = members[0][0].workspace
        if len(members) > 1:
            # Only a rule that ran everywhere can show that an entry is fixed.
            ran = every_rule().intersection(*(p.workspace.settings.rules for p, _ in members))
            idle = tuple(sorted(every_rule() - ran))
            workspace = Workspace(replace(workspace.settings, ignore=idle))
        files = [file for part, _ in members for file in part.walk.files]
        workspace.conclude(verdicts[path], update_in=update_in, files=files)
    return verdicts


def joined(reports: Sequence[Report]) -> Report:
    whole = Report(
        baselined=sum(report.baselined for report in reports),
        fixed_entries=sum(report.fixed_entries for report in reports),
    )
    for report in reports:
        whole.extend(report)
    whole.sort()
    return whole


def _folder_of(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real if real.is_dir() else real.parent
