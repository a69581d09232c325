"""Check Python source a folder at a time: from the cache, in workers or right here."""

from __future__ import annotations

import contextlib
from collections.abc import Generator
from pathlib import Path

from sphinxext_opdoc.command.folders import FolderChecker, Outcome, from_json, to_json
from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.engine.cache import Cache
from sphinxext_opdoc.engine.context import Surroundings
from sphinxext_opdoc.engine.heap import collector_paused
from sphinxext_opdoc.engine.judge import judge
from sphinxext_opdoc.engine.workers import in_workers
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Reading
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.readers.files import Overlay
from sphinxext_opdoc.readers.python.exports import packages_around, public_names
from sphinxext_opdoc.readers.python.namespaces import Resolver
from sphinxext_opdoc.readers.python.source_files import SourceFiles
from sphinxext_opdoc.settings.schema import Settings

# Less source than this is checked before a worker could repay its start.
_BYTES_WORTH_A_WORKER = 200_000


@collector_paused()
def check_sources(
    walk: Walk, settings: Settings, overlay: Overlay | None, cache: Cache | None, jobs: int
) -> Report:
    report = _outline(walk, settings)
    names = _public_names(walk, cache) if settings.has_globs else {}
    folders: dict[str, list[Path]] = {}
    for path in walk.python_files:
        folders.setdefault(str(path.parent), []).append(path)
    shared = ascii((settings, names))
    questions = {name: (shared, [path.name for path in paths]) for name, paths in folders.items()}
    parts = {
        name: from_json(stored)
        for name in folders
        if cache and (stored := cache.get(name, questions[name]))
    }
    pending = {name: paths for name, paths in folders.items() if name not in parts}
    checker = FolderChecker(settings, names, SourceFiles(overlay))
    with Progress() as progress, contextlib.closing(_check_all(checker, pending, jobs)) as outcomes:
        for name, (part, consulted) in outcomes:
            parts[name] = part
            if cache:
                cache.put(name, questions[name], consulted, to_json(part))
            progress.show(f"{len(parts)} of {len(folders)} folders")
    for name in folders:
        report.extend(parts[name])
    return report


def _outline(walk: Walk, settings: Settings) -> Report:
    """Report what the walk alone tells: what is covered, left out or out of reach."""
    files = SourceFiles()
    left_out = [Skip(shown_path(str(path)), Reason.EXCLUDED_PATH) for path in walk.excluded]
    reading = Reading(skipped=left_out, unreadable=walk.unreadable)
    report = judge(reading, settings, Surroundings(files))
    packages = [folder / "__init__.py" for folder in walk.folders if files.package_of(folder)]
    # A package's own file says nothing of its submodules.
    modules = [path for path in walk.python_files if path.stem != "__init__"]
    report.covered = set(map(files.module_name, (*packages, *modules)))
    report.passed_over = set(map(files.module_name, walk.excluded))
    return report


def _public_names(walk: Walk, cache: Cache | None) -> dict[str, list[str]]:
    packages = packages_around(walk.python_files)
    names: dict[str, list[str]] | None = cache.get("public names", packages) if cache else None
    if names is None:
        files = SourceFiles()
        names = public_names(Resolver(files), packages)
        if cache:
            cache.put("public names", packages, files.consulted, names)
    return names


def _check_all(
    checker: FolderChecker, folders: dict[str, list[Path]], jobs: int
) -> Generator[tuple[str, Outcome]]:
    sizes = {name: sum(map(_size, paths)) for name, paths in folders.items()}
    jobs = min(jobs, len(folders), sum(sizes.values()) // _BYTES_WORTH_A_WORKER)
    # The largest go first, so that no worker is left with one at the end.
    order = sorted(folders, key=lambda name: -sizes[name])
    tasks = [folders[name] for name in order]
    outcomes = in_workers(checker, tasks, jobs) if jobs > 1 else map(checker, tasks)
    yield from zip(order, outcomes, strict=True)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
