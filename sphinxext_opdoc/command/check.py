"""``opdoc check``: gather the settings, run the readers, fix, compare and report."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from sphinxext_opdoc.command.output import say, write_report
from sphinxext_opdoc.command.sources import check_sources
from sphinxext_opdoc.engine import baseline
from sphinxext_opdoc.engine.cache import FOLDER_NAME, Cache
from sphinxext_opdoc.engine.fixing import Mending, mend
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.readers.files import Overlay
from sphinxext_opdoc.settings.discovery import discover_settings
from sphinxext_opdoc.settings.schema import Settings, UsageError


def run_check(options: Namespace) -> int:
    if options.imports and (options.fix or options.diff):
        raise UsageError("--fix and --diff work on paths, not with --import")
    paths = options.paths or ([] if options.imports else [Path()])
    settings = _settings(options, paths)
    if options.verbose:
        say(*settings.described())
    if settings.baseline and (settings.baseline.exists() or not options.update_baseline):
        baseline.load(settings.baseline)  # Say so at once if it is damaged.
    walk = Walk(paths, settings, from_hook=options.changed)
    report = _check(walk, settings, options)
    _require_work(report, walk, paths, options)
    refused = False
    if options.fix or options.diff:
        mendings = mend(
            report, lambda overlay: _check(walk.only(overlay), settings, options, overlay)
        )
        if options.diff:
            sys.stdout.buffer.writelines(line for mending in mendings for line in mending.diff())
            say(f"--fix would make {_edits(mendings)}")
            return 1 if mendings else 0
        refusals = {mending.path: cause for mending in mendings if (cause := mending.write())}
        say(*(f"error: {shown_path(str(p))}: not fixed: {why}" for p, why in refusals.items()))
        say(f"made {_edits([mending for mending in mendings if mending.path not in refusals])}")
        report = _check(walk, settings, options) if mendings else report
        refused = bool(refusals)
    _compare_with_baseline(report, settings, options)
    if options.verbose:
        say(*report.omissions())
    write_report(report, settings, options.format, options.output)
    return 2 if refused else 1 if report.warnings else 0


def _settings(options: Namespace, paths: list[Path]) -> Settings:
    start = Path(os.path.commonpath([os.path.realpath(path) for path in paths or [Path()]]))
    settings = discover_settings(start if start.is_dir() else start.parent)
    flags: dict[str, object] = {"hints": True} if options.hints else {}
    if options.select:
        flags["select"] = ",".join(options.select)
    if options.ignore:
        flags["ignore"] = ",".join([*settings.ignore, *options.ignore])
    if options.baseline:
        flags["baseline"] = options.baseline
    return settings.updated(flags, "the command line", Path.cwd())


def _check(
    walk: Walk, settings: Settings, options: Namespace, overlay: Overlay | None = None
) -> Report:
    cache = None if options.no_cache or overlay else Cache(Path.cwd() / FOLDER_NAME)
    report = check_sources(walk, settings, overlay, cache, options.jobs)
    if walk.cpp_files:
        from sphinxext_opdoc.command.registries import check_registries

        report.extend(check_registries(walk, settings, overlay))
    if options.imports:
        from sphinxext_opdoc.command.imports import check_imports

        report.extend(check_imports(options.imports, settings))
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


def _compare_with_baseline(report: Report, settings: Settings, options: Namespace) -> None:
    path = settings.baseline
    if options.update_baseline:
        path = path or Path.cwd() / baseline.DEFAULT_NAME
        baseline.update(path, report, settings)
        say(f"recorded {counted(len(report.warnings), 'finding')} in {shown_path(str(path))}")
        if settings.baseline is None:
            say(f'to use it, set baseline = "{path.name}" under [tool.opdoc]')
    if path:
        baseline.apply(path, report, settings)


def _edits(mendings: list[Mending]) -> str:
    fixes = sum(mending.fixes for mending in mendings)
    return f"{counted(fixes, 'fix', 'fixes')} in {counted(len(mendings), 'file')}"
