"""``opdoc check``: gather the settings, ask the workspace, and present its answer."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sphinxext_opdoc.command.output import say, write_report
from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.engine.cache import FOLDER_NAME
from sphinxext_opdoc.engine.heap import stop_collecting
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.settings.discovery import discover_settings
from sphinxext_opdoc.settings.schema import Settings

if TYPE_CHECKING:
    from sphinxext_opdoc.engine.fixing import Mending


def run_check(options: Namespace) -> int:
    if options.imports and (options.fix or options.diff):
        raise UsageError("--fix and --diff work on paths, not with --import")
    stop_collecting()
    paths = options.paths or ([] if options.imports else [Path()])
    cache = None if options.no_cache else Path.cwd() / FOLDER_NAME
    workspace = Workspace(_settings(options, paths), cache=cache, jobs=options.jobs)
    if options.verbose:
        say(*workspace.settings.described())
    workspace.require_sound_baseline(updating=options.update_baseline)
    walk = workspace.walk(paths, from_hook=options.changed)
    report = _check(workspace, walk, options)
    _require_work(report, walk, paths, options)
    mendings = workspace.mend(walk, report) if options.fix or options.diff else []
    if options.diff:
        sys.stdout.buffer.writelines(line for mending in mendings for line in mending.diff())
        say(f"--fix would make {_edits(mendings)}")
        return 1 if mendings else 0
    refused = options.fix and not _write(workspace, mendings)
    report = _check(workspace, walk, options) if mendings else report
    _conclude(workspace, report, options)
    if options.verbose:
        say(*report.omissions())
    write_report(report, workspace, options.format, options.output)
    return 2 if refused else 1 if report.warnings else 0


def _settings(options: Namespace, paths: list[Path]) -> Settings:
    start = Path(os.path.commonpath([os.path.realpath(path) for path in paths or [Path()]]))
    settings = discover_settings(start if start.is_dir() else start.parent)
    flags: dict[str, object] = {"hints": True} if options.hints else {}
    if options.select:
        flags["select"] = ",".join(options.select)
    if options.ignore:
        flags["ignore"] = ",".join([*settings.ignore, *options.ignore])
    if options.warn:
        flags["warn"] = ",".join([*settings.warn, *options.warn])
    if options.baseline:
        flags["baseline"] = options.baseline
    return settings.updated(flags, "the command line", Path.cwd())


def _check(workspace: Workspace, walk: Walk, options: Namespace) -> Report:
    with Progress() as progress:
        report = workspace.check(walk, progress.show)
    if options.imports:
        from sphinxext_opdoc.command.imports import check_imports

        report.extend(check_imports(options.imports, workspace.settings))
        report.sort()
    return report


def _require_work(report: Report, walk: Walk, paths: list[Path], options: Namespace) -> None:
    only_excluded_files = walk.excluded and not walk.named and all(p.is_file() for p in paths)
    if report.checked or report.findings or only_excluded_files or options.changed:
        return
    if options.verbose:
        say(*report.omissions())
    where = ", ".join([*map(str, paths), *options.imports])
    advice = "; -v lists what was skipped" if report.skipped and not options.verbose else ""
    raise UsageError(f"nothing to check: no documented operator in {where}{advice}")


def _write(workspace: Workspace, mendings: list[Mending]) -> bool:
    """Write the mended files, and say whether all could be."""
    written = []
    for mending in mendings:
        if cause := workspace.store.write(mending.path, mending.content, original=mending.original):
            say(f"error: {shown_path(str(mending.path))}: not fixed: {cause}")
        else:
            written.append(mending)
    say(f"made {_edits(written)}")
    return len(written) == len(mendings)


def _conclude(workspace: Workspace, report: Report, options: Namespace) -> None:
    path = workspace.conclude(report, update_in=Path.cwd() if options.update_baseline else None)
    if path and options.update_baseline:
        say(f"recorded {counted(report.baselined, 'finding')} in {shown_path(str(path))}")
        if workspace.settings.baseline is None:
            say(f'to use it, set baseline = "{path.name}" under [tool.opdoc]')


def _edits(mendings: list[Mending]) -> str:
    fixes = sum(mending.fixes for mending in mendings)
    return f"{counted(fixes, 'fix', 'fixes')} in {counted(len(mendings), 'file')}"
