"""Name the command that fixes what a report calls fixable."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from sphinxext_opdoc.engine.projects import divide
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.files.store import obstacle_to_writing
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.readers.languages import PAGES, family_of, language_of
from sphinxext_opdoc.settings.schema import Settings

_MOST_FILES_NAMED = 4


def offer_fix(
    report: Report, flags: Sequence[str], paths: Sequence[Path], reach: Collection[Finding]
) -> None:
    """Record the command, whose run on `paths` finds `reach`. No other finding stays fixable."""
    fixed = {_key(finding) for finding in reach if finding.fix}
    report.findings = [f if _key(f) in fixed else f._replace(fix=()) for f in report.findings]
    listed = [finding for finding in report.findings if finding.fix]
    if len(paths) > 1:  # A hook may name hundreds of files.
        files = {Path(finding.path) for finding in listed}
        holders = files.union(*(file.parents for file in files))
        paths = [path for path in paths if path.resolve() in holders] or paths
    names = [f"./{path}" if str(path).startswith("-") else path.as_posix() for path in paths]
    report.fix_arguments = (*flags, *([] if names == ["."] else names))
    safe = {_key(finding) for finding in reach if finding.fixable}
    report.fixes_unlisted = not safe.issubset(map(_key, listed))


def in_writable_files(findings: Collection[Finding]) -> list[Finding]:
    """Leave out those whose file ``--fix`` would refuse. Verdicts are cached by content alone."""
    paths = {finding.path for finding in findings if finding.fix}
    refused = set(filter(obstacle_to_writing, paths))
    return [finding for finding in findings if finding.path not in refused]


def fixable_from_source(
    live: Collection[Finding], workspace_for: Callable[[Settings], Workspace]
) -> tuple[list[Path], list[Finding]]:
    """Give the paths behind the fixes of live objects, and what ``--fix`` finds in those files.

    It reads only source, which does not show every fault of the objects.
    """
    files = {Path(f.path) for f in in_writable_files(live) if f.fix and language_of(f.path)}
    paths = sorted(files if len(files) <= _MOST_FILES_NAMED else _folders_around(files))
    if not paths:
        return [], []
    try:
        parts = divide(paths, lambda one: workspace_for(_only_fixing(one)), from_hook=False)
    except UsageError:  # The command would stop there too.
        return [], []
    found = []
    for workspace, walk in parts:
        found += workspace.permission(walk).applied_to(workspace.check(walk.only(files)).findings)
    return [Path(shown_path(str(path))) for path in paths], found


def _only_fixing(settings: Settings) -> Settings:
    from sphinxext_opdoc.rules.catalogue import RULES

    others = (name for name, rule in RULES.items() if not rule.fixable)
    return replace(settings, ignore=(*settings.ignore, *others))


def _folders_around(files: Collection[Path]) -> set[Path]:
    """Give one folder for the files of each package, and for the pages below each top folder."""
    by_package: dict[Path, list[Path]] = {}
    for file in files:
        packages = [folder for folder in file.parents if (folder / "__init__.py").is_file()]
        home = packages[-1] if packages else file.parent
        if not packages and family_of(file) is PAGES:
            root = root_of(file.parent)
            home = root / file.relative_to(root).parts[0]
        by_package.setdefault(home, []).append(file)
    return {Path(os.path.commonpath(members)) for members in by_package.values()}


def _key(finding: Finding) -> Hashable:
    return finding.place, finding.rule, finding.subject
