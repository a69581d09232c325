"""``opdoc check``: gather the settings, ask the workspace, and present its answer."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sphinxext_opdoc.command.output import say, write_report
from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.engine.baseline import DEFAULT_NAME
from sphinxext_opdoc.engine.cache import FOLDER_NAME
from sphinxext_opdoc.engine.heap import stop_collecting
from sphinxext_opdoc.engine.projects import Part, conclude, divide, joined
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.settings.schema import Settings

if TYPE_CHECKING:
    from sphinxext_opdoc.engine.fixing import Mending


def run_check(options: Namespace) -> int:
    if options.imports and (options.fix or options.diff):
        raise UsageError("--fix and --diff work on paths, not with --import")
    stop_collecting()
    paths = options.paths or ([] if options.imports else [Path()])
    cache = None if options.no_cache else Path.cwd() / FOLDER_NAME

    def workspace_for(settings: Settings) -> Workspace:
        return Workspace(_with_flags(settings, options), cache=cache, jobs=options.jobs)

    parts = divide(paths, workspace_for, from_hook=options.changed)
    _announce([part.workspace.settings for part in parts], options)
    for part in parts:
        part.workspace.require_sound_baseline(updating=options.update_baseline)
    reports = _check(parts, options)
    _require_work(joined(reports), parts, paths, options)
    mendings = []
    if options.fix or options.diff:
        for (workspace, walk), report in zip(parts, reports, strict=True):
            mendings += workspace.mend(walk, report)
    if options.diff:
        sys.stdout.buffer.writelines(line for mending in mendings for line in mending.diff())
        say(f"--fix would make {_edits(mendings)}")
        return 1 if mendings else 0
    workspace = parts[0].workspace
    refused = options.fix and not _write(workspace, mendings)
    report = _conclude(parts, _check(parts, options) if mendings else reports, options)
    if options.verbose:
        say(*report.omissions())
    write_report(report, workspace, options.format, options.output)
    return 2 if refused else 1 if report.warnings else 0


def _with_flags(settings: Settings, options: Namespace) -> Settings:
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


def _announce(in_use: list[Settings], options: Namespace) -> None:
    remarks = []
    for settings in in_use:
        remarks += settings.described() if options.verbose else []
        idle = ", ".join(name for name in settings.select if name in settings.ignore)
        where = " in part of the tree" * any(other.rules for other in in_use)
        if not settings.rules:
            remarks.append(f"no rule ran{where}: 'ignore' overrides {idle or 'every rule'}")
        elif idle and options.select:
            remarks.append(f"{idle} did not run: 'ignore' overrides --select")
    say(*dict.fromkeys(remarks))


def _check(parts: list[Part], options: Namespace) -> list[Report]:
    reports = []
    with Progress() as progress:
        for workspace, walk in parts:
            workspace.store.refresh()  # Fixes may have been written since.
            reports.append(workspace.check(walk, progress.show))
    if options.imports:
        from sphinxext_opdoc.command.imports import check_imports

        files = [path for _, walk in parts for path in walk.files]
        live = check_imports(options.imports, parts[0].workspace.settings, files)
        live.leave_out(reports)
        reports[0].extend(live)
    return reports


def _require_work(report: Report, parts: list[Part], paths: list[Path], options: Namespace) -> None:
    only_excluded_files = all(w.excluded and not (w.named or w.folders) for _, w in parts)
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


def _conclude(parts: list[Part], reports: list[Report], options: Namespace) -> Report:
    verdicts = conclude(parts, reports, update_in=Path.cwd() if options.update_baseline else None)
    for path, report in verdicts.items():
        if path and options.update_baseline:
            say(f"recorded {counted(report.baselined, 'finding')} in {shown_path(str(path))}")
            if unread := len({finding.path for finding in report.warnings}):
                say(
                    f"did not record {counted(unread, 'unreadable file')}, to be mended or excluded"
                )
    if options.update_baseline and not all(part.workspace.settings.baseline for part in parts):
        if len(parts) == 1:
            say(f'to use it, set baseline = "{DEFAULT_NAME}" under [tool.opdoc]')
        else:
            say(f"to use {DEFAULT_NAME}, set baseline to its path in each [tool.opdoc] without one")
    return joined(list(verdicts.values()))


def _edits(mendings: list[Mending]) -> str:
    fixes = sum(mending.fixes for mending in mendings)
    return f"{counted(fixes, 'fix', 'fixes')} in {counted(len(mendings), 'file')}"
