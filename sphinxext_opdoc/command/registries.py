"""Check C++ files, with the rest of their tree as context."""

from __future__ import annotations

from pathlib import Path

from sphinxext_opdoc.engine.context import Surroundings
from sphinxext_opdoc.engine.heap import collector_paused
from sphinxext_opdoc.engine.judge import judge
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.files import Overlay
from sphinxext_opdoc.readers.python.source_files import SourceFiles
from sphinxext_opdoc.settings.schema import Settings


@collector_paused()
def check_registries(walk: Walk, settings: Settings, overlay: Overlay | None) -> Report:
    """Macros and structs may be anywhere, so a lone file brings its whole project along."""
    asked = set(walk.cpp_files)
    roots = {_project_root(path, settings) for path in asked.intersection(walk.named)}
    context = Walk(sorted({*roots, *settings.registries}), settings).cpp_files if roots else []
    reading = read_registries(asked.union(context, walk.cpp_context), overlay)
    report = judge(reading, settings, Surroundings(SourceFiles()))
    if asked.issuperset([*context, *walk.cpp_context]):
        report.covered = {path.name for path in asked.difference(walk.named)}
        return report
    paths = set(map(str, asked))
    own = {op.identity for op in reading.operators if op.place.path in paths}
    findings = [finding for finding in report.findings if finding.path in paths]
    return Report(findings, [identity for identity in report.checked if identity in own])


def _project_root(path: Path, settings: Settings) -> Path:
    for folder in path.parents:
        if folder in settings.registries:
            return folder
    marked = (f for f in path.parents if (f / ".git").exists() or (f / "pyproject.toml").exists())
    return next(marked, path.parent)
