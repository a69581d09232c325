"""``opdoc check``: gather the settings, ask the workspace, and present its answer."""

from __future__ import annotations

import contextlib
import gc
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sphinxext_opdoc.command.output import say, write_diff, write_report
from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.command.standard_input import Piped, read_piped
from sphinxext_opdoc.engine.baseline.file import DEFAULT_NAME
from sphinxext_opdoc.engine.fix_command import (
    fixable_from_source,
    in_writable_files,
    offer_fix,
)
from sphinxext_opdoc.engine.projects import Part, conclude, divide, joined
from sphinxext_opdoc.engine.running.cache import FOLDER_NAME
from sphinxext_opdoc.engine.running.heap import stop_collecting
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.store import obstacle_to_writing
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.settings.flags import Flags
from sphinxext_opdoc.settings.schema import Settings

if TYPE_CHECKING:
    from sphinxext_opdoc.engine.fixes.fixer import FixedFile


def _require_compatible_flags(options: Namespace) -> None:
    if options.imports and (options.fix or options.diff):
        raise UsageError("--fix and --diff work on paths, not with --import")
    if options.interactive and (options.imports or options.diff):
        raise UsageError("--interactive edits files, and works with neither --import nor --diff")
    if options.statistics and options.diff:
        raise UsageError("--statistics counts findings, and --diff prints only edits")
    if options.unsafe_fixes and not (options.fix or options.diff or options.interactive):
        raise UsageError("--unsafe-fixes needs --fix or --diff")
    if options.since is not None and (options.update_baseline or not options.since):
        raise UsageError("--since takes a git ref, and does not work with --update-baseline")


def run_check(options: Namespace) -> int:
    _require_compatible_flags(options)
    piped = read_piped(options)
    stop_collecting()
    paths = [piped.path] if piped else options.paths or ([] if options.imports else [Path()])
    cache = None if options.no_cache else Path.cwd() / FOLDER_NAME
    flags = Flags(
        options.hints,
        options.select,
        options.ignore,
        options.warn,
        options.baseline,
        options.pages,
        "" if options.update_baseline else options.since,
    )

    def workspace_for(settings: Settings) -> Workspace:
        workspace = Workspace(flags.applied_to(settings), cache=cache, jobs=options.jobs)
        if piped:
            workspace.lay_over(*piped)
        return workspace

    parts = divide(paths, workspace_for, from_hook=options.changed)
    _announce([part.workspace.settings for part in parts], options)
    for part in parts:
        part.workspace.require_sound_baseline(updating=options.update_baseline)
    reports = _check(parts)
    live = _add_imports(parts, reports, options) if options.imports else []
    if not piped:  # An editor pipes every file that it opens.
        _require_work(joined(reports), parts, paths, options)
    is_fixing = (options.fix or options.diff) and not options.interactive
    fixed_files, withheld = _fix(parts, reports, piped, options) if is_fixing else ([], set())
    if options.diff:
        _print_diff(fixed_files, options, to_disk=not piped)
        return 1 if fixed_files else 0
    workspace, refused = parts[0].workspace, False
    if options.interactive:
        reports, refused = _converse(parts, reports, options)
    elif options.fix and piped:
        _print_fixed(workspace, piped, fixed_files)
    elif options.fix:
        refused = not _write(workspace, fixed_files)
    reports = _check(parts) if fixed_files else reports
    sources, reach = fixable_from_source(live, workspace_for)
    reach += {finding for part in reports for finding in part.findings}.difference(live)
    reach = [f for f in reach if (f.identity, f.rule, f.subject) not in withheld]
    report = _conclude(parts, reports, options)
    if piped:
        offer_fix(report, [*flags.words(), "--stdin-filename"], paths, reach)
    else:
        offer_fix(report, flags.words(), [*paths, *sources], in_writable_files(reach))
    if options.verbose:
        say(*report.omissions())
    write_report(report, workspace, options, sys.stderr if options.fix and piped else sys.stdout)
    return 2 if refused else 1 if report.warnings else 0


def _announce(in_use: list[Settings], options: Namespace) -> None:
    remarks = []
    for settings in in_use:
        remarks += settings.described() if options.verbose else []
        idle = ", ".join(name for name in settings.select if name in settings.ignore)
        if settings.ignore and not settings.rules:
            where = " in part of the tree" if any(other.rules for other in in_use) else ""
            remarks.append(f"no rule ran{where}: 'ignore' overrides {idle or 'every rule'}")
        elif idle and options.select:
            remarks.append(f"{idle} did not run: 'ignore' overrides --select")
    say(*dict.fromkeys(remarks))


def _check(parts: list[Part]) -> list[Report]:
    reports = []
    with Progress() as progress:
        for workspace, walk in parts:
            workspace.store.refresh()  # Fixes may have been written since.
            reports.append(report := workspace.check(walk, progress.show))
            report.findings = workspace.permission(walk).applied_to(report.findings)
    return reports


def _add_imports(parts: list[Part], reports: list[Report], options: Namespace) -> list[Finding]:
    """Check the live objects too, and give the findings that this adds."""
    from sphinxext_opdoc.command.imports import check_imports

    files = [path for _, walk in parts for path in walk.files]
    live = check_imports(options.imports, parts[0].workspace.settings, files)
    parts[0].workspace.keep_new(live, Path.cwd())
    live.leave_out(reports)
    reports[0].extend(live)
    return live.findings


def _require_work(report: Report, parts: list[Part], paths: list[Path], options: Namespace) -> None:
    only_excluded_files = all(w.excluded and not (w.named or w.folders) for _, w in parts)
    if report.checked or report.pages or report.findings or only_excluded_files or options.changed:
        return
    if options.verbose:
        say(*report.omissions())
    where = ", ".join([*map(str, paths), *options.imports])
    advice = "; -v lists what was skipped" if report.skipped and not options.verbose else ""
    raise UsageError(f"nothing to check: no documented operator in {where}{advice}")


def _fix(
    parts: list[Part], reports: list[Report], piped: Piped | None, options: Namespace
) -> tuple[list[FixedFile], set[tuple[str, str, str]]]:
    """Give the fixed files, and the findings whose edits a second check did not bear out."""
    fixed_files, withheld = [], set()
    for (workspace, walk), report in zip(parts, reports, strict=True):
        fixer = workspace.fixer(walk, lambda finding: options.unsafe_fixes or finding.fixable)
        fixed_files += fixer.fix(report.findings)
        withheld |= {
            (f.identity, f.rule, f.subject) for f in report.findings if not fixer.may_edit(f)
        }
    return [one for one in fixed_files if not piped or one.path == piped.path.resolve()], withheld


def _converse(
    parts: list[Part], reports: list[Report], options: Namespace
) -> tuple[list[Report], bool]:
    """Give the reports on what is left, and whether a file could not be written."""
    from sphinxext_opdoc.command.interactive import Conversation

    gc.enable()  # It may go on for hundreds of checks.
    with contextlib.closing(Conversation(parts, options)) as conversation:
        while conversation.go_through(reports):  # An edit may uncover one in another file.
            reports = _check(parts)
    return reports, conversation.refused


def _print_diff(fixed_files: list[FixedFile], options: Namespace, *, to_disk: bool) -> None:
    write_diff(b"".join(line for fixed in fixed_files for line in fixed.diff()), options)
    writable = []
    for fixed in fixed_files:
        if cause := to_disk and obstacle_to_writing(fixed.path):
            say(f"{shown_path(str(fixed.path))}: --fix would leave it alone: {cause}")
        else:
            writable.append(fixed)
    command = "--fix --unsafe-fixes" if options.unsafe_fixes else "--fix"
    say(f"{command} would make {_edits(writable)}")


def _print_fixed(workspace: Workspace, piped: Piped, fixed_files: list[FixedFile]) -> None:
    """Print the text even if nothing changed, since the caller replaces its own with it."""
    content = fixed_files[0].content if fixed_files else piped.content
    workspace.lay_over(piped.path, content)
    sys.stdout.buffer.write(content)
    say(f"made {_edits(fixed_files)}")


def _write(workspace: Workspace, fixed_files: list[FixedFile]) -> bool:
    """Write the fixed files, and say whether all could be."""
    written = []
    for fixed in fixed_files:
        if cause := workspace.store.write(fixed.path, fixed.content, original=fixed.original):
            say(f"error: {shown_path(str(fixed.path))}: not fixed: {cause}")
        else:
            written.append(fixed)
    say(f"made {_edits(written)}")
    return len(written) == len(fixed_files)


def _conclude(parts: list[Part], reports: list[Report], options: Namespace) -> Report:
    verdicts = conclude(parts, reports, update_in=Path.cwd() if options.update_baseline else None)
    for path, report in verdicts.items():
        if path and options.update_baseline:
            say(f"recorded {counted(report.baselined, 'finding')} in {shown_path(str(path))}")
            if unread := len({finding.path for finding in report.warnings}):
                say(f"did not record {counted(unread, 'unreadable file')}, to be fixed or excluded")
    if options.update_baseline and not all(part.workspace.settings.baseline for part in parts):
        if len(parts) == 1:
            say(f'to use it, set baseline = "{DEFAULT_NAME}" under [tool.opdoc]')
        else:
            say(f"to use {DEFAULT_NAME}, set baseline to its path in each [tool.opdoc] without one")
    return joined(list(verdicts.values()))


def _edits(fixed_files: list[FixedFile]) -> str:
    fixes = sum(fixed.fixes for fixed in fixed_files)
    return f"{counted(fixes, 'fix', 'fixes')} in {counted(len(fixed_files), 'file')}"
