"""Check source files, a folder at a time."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from pathlib import Path

from sphinxext_opdoc.command.progress import Progress
from sphinxext_opdoc.context import Surroundings
from sphinxext_opdoc.engine import judge
from sphinxext_opdoc.heap import collector_paused
from sphinxext_opdoc.model.operator import Operator, Reading, Skip
from sphinxext_opdoc.readers.files import Overlay
from sphinxext_opdoc.readers.python.exports import public_names
from sphinxext_opdoc.readers.python.source_file import SourceFiles, is_package, module_name
from sphinxext_opdoc.report import Report, shown_path
from sphinxext_opdoc.settings import Settings
from sphinxext_opdoc.walk import Walk


@collector_paused()
def check_sources(walk: Walk, settings: Settings, overlay: Overlay | None) -> Report:
    surroundings = Surroundings(SourceFiles(overlay))
    left_out = [Skip(shown_path(str(path)), "its path is excluded") for path in walk.excluded]
    report = judge(Reading(skipped=left_out, unreadable=walk.unreadable), settings, surroundings)
    names = (
        public_names(surroundings.reader.resolver, walk.python_files) if settings.has_globs else {}
    )
    packages = [folder / "__init__.py" for folder in walk.folders if is_package(folder)]
    # A package's own file says nothing of its submodules.
    modules = [path for path in walk.python_files if path.stem != "__init__"]
    report.covered = set(map(module_name, (*packages, *modules)))
    report.passed_over = set(map(module_name, walk.excluded))
    done = 0
    with Progress() as progress:
        for _, group in groupby(sorted(walk.python_files, key=_folder), key=_folder):
            reading = Reading()
            for path in group:
                progress.show(f"{done} of {len(walk.python_files)} files")
                reading.extend(surroundings.read(path))
                done += 1
            reading.operators = [_with_aliases(op, names) for op in reading.operators]
            report.extend(judge(reading, settings, surroundings))
    return report


def _folder(path: Path) -> Path:
    return path.parent


def _with_aliases(op: Operator, names: dict[str, list[str]]) -> Operator:
    aliases = []
    holder = op.identity
    while names and holder:  # A method goes by each public name of its class.
        aliases += [name + op.identity[len(holder) :] for name in names.get(holder, ())]
        holder = holder.rpartition(".")[0]
    return replace(op, aliases=tuple(aliases)) if aliases else op
