"""``opdoc check``: gather the settings, run the readers and write the report."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from sphinxext_opdoc.command.imports import check_imports
from sphinxext_opdoc.command.registries import check_registries
from sphinxext_opdoc.command.sources import check_sources
from sphinxext_opdoc.discovery import discover_settings
from sphinxext_opdoc.report import Report
from sphinxext_opdoc.reports import json_format, text_format
from sphinxext_opdoc.settings import Settings, UsageError
from sphinxext_opdoc.walk import Walk


def run_check(options: Namespace) -> int:
    paths = options.paths or ([] if options.imports else [Path()])
    settings = _settings(options, paths)
    if options.verbose:
        _say(*settings.described())
    walk = Walk(paths, settings)
    report = check_sources(walk, settings)
    if walk.cpp_files:
        report.extend(check_registries(walk, settings))
    if options.imports:
        report.extend(check_imports(options.imports, settings))
    report.sort()
    if options.verbose:
        _say(*report.omissions())
    only_excluded_files = walk.excluded and not walk.named and all(p.is_file() for p in paths)
    if not (report.checked or report.findings or only_excluded_files):
        where = ", ".join([*map(str, paths), *options.imports])
        advice = "; -v lists what was skipped" if report.skipped and not options.verbose else ""
        raise UsageError(f"nothing to check: no documented operator in {where}{advice}")
    _write(report, settings, options)
    return 1 if report.warnings else 0


def _settings(options: Namespace, paths: list[Path]) -> Settings:
    start = Path(os.path.commonpath([path.resolve() for path in paths] or [Path.cwd()]))
    settings = discover_settings(start if start.is_dir() else start.parent)
    flags: dict[str, object] = {"hints": True} if options.hints else {}
    if options.select:
        flags["select"] = ",".join(options.select)
    if options.ignore:
        flags["ignore"] = ",".join([*settings.ignore, *options.ignore])
    return settings.updated(flags, "the command line", Path.cwd())


def _write(report: Report, settings: Settings, options: Namespace) -> None:
    on_terminal = not options.output and sys.stdout.isatty()
    if options.format == "json":
        text = json_format.render(report)
    else:
        colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        text = text_format.render(report, settings, colour=colour)
    if options.output is None:
        sys.stdout.write(text)
        return
    try:
        options.output.write_text(text, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise UsageError(f"{options.output}: cannot be written: {error.strerror}") from None
    _say(report.summary())


def _say(*lines: str) -> None:
    for line in lines:
        print(f"opdoc: {text_format.printable(line)}", file=sys.stderr)
