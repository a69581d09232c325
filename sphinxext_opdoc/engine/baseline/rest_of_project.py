"""Ask the rest of a baseline's project, beyond the run, what became of an entry's operator."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path
from typing import Protocol

from sphinxext_opdoc.engine.baseline.file import Entry, entry_of
from sphinxext_opdoc.engine.roots import project_root
from sphinxext_opdoc.files.roots import name_in_project, root_of
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import LANGUAGES, MODULES, REGISTRIES, family_of
from sphinxext_opdoc.readers.python.conventions import MAY_ATTACH
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.sources import Failure, Sources
from sphinxext_opdoc.settings.discovery import Discovery
from sphinxext_opdoc.settings.pyproject import from_pyproject, has_table
from sphinxext_opdoc.settings.schema import Settings, every_rule

_SOURCES = tuple(suffix for one in LANGUAGES if one.family is MODULES for suffix in one.suffixes)
_COMPILED = (".so", ".pyd", ".pyc")


class Checker(Protocol):
    """The part of a workspace that the questions need."""

    settings: Settings
    sources: Sources

    def walk(self, paths: Sequence[Path], *, is_project: Callable[[Path], bool]) -> Walk: ...

    def check_aside(self, walk: Walk, settings: Settings) -> Report: ...


class RestOfProject:
    """It reads nothing until it is asked, by an update or for an entry without its finding."""

    def __init__(
        self, checker: Checker, baseline: Path, files: Collection[Path], report: Report
    ) -> None:
        """`files` are the source files that `report` was made from, if it was."""
        self._checker, self._baseline, self._files = checker, baseline, frozenset(files)
        self._first = min(files, default=None) or next(
            (Path(finding.path) for finding in report.findings), baseline
        )
        self._store = checker.sources.store
        self._packages = Packages(self._store)

    def check(
        self, entries: Sequence[Entry], missing: Sequence[Entry], lacking: Collection[Entry]
    ) -> Report:
        """Check the files that go by the entries' names, or that the `missing` may have gone to.

        One that the run has checked is checked again for the entries whose finding it is `lacking`.
        """
        files = {*self._holding(entries), *self._mentioning(missing), *self._attaching(entries)}
        files -= self._files
        return self.check_files(files | self._holding(lacking), {one.rule for one in entries})

    def check_files(self, files: Collection[Path], rules: Collection[str]) -> Report:
        """Give all that a run on the whole project could find in `files`, with hints as warnings.

        Each file has the settings that the command finds for it, whatever this run's own are.
        """
        wanted, settings_of = tuple(sorted(every_rule() & {*rules})), cache(Discovery().settings_of)
        groups: dict[Settings, list[Path]] = {}
        for file in sorted(files):
            groups.setdefault(settings_of(file.parent), []).append(file)
        report = Report()
        for settings, members in groups.items():
            walk = self._walk.only(())
            walk.files, walk.context = members, [*walk.context, *self._files]
            strict = replace(settings, select=wanted, warn=wanted, ignore=(), since="")
            report.extend(self._checker.check_aside(walk, strict))
        return report

    def _holding(self, entries: Collection[Entry]) -> set[Path]:
        holders = {name for entry in entries for name in entry.holders}
        return {file for name in holders for file in self._by_name.get(name, ())}

    def has_file(self, name: str) -> bool:
        """Whether a page's name still leads to a file, of whatever kind."""
        roots = map(root_of, (self._first.parent, *self._walk.folders))
        return name in self._by_name or any((root / name).is_file() for root in roots)

    def has_moved(self, known: Entry, finding: Finding) -> bool:
        """Whether the finding's Python operator is the entry's, which has left its module."""
        if known.in_page or entry_of(finding).in_page:
            is_namesake = known.op.rpartition("/")[2] == Path(finding.path).name
            return is_namesake and not self.has_file(known.op)
        name = self._qualified_name(finding)
        module = known.op.removesuffix(f".{name}")
        if finding.rule == UNREADABLE and finding.identity.endswith(f".{known.op}"):
            return known.op not in self._by_name  # A file's entry may lack the packages around it.
        if module == known.op or "<locals>" in module:
            return False
        files = self._files_of(module, finding)
        if not files:
            # With the module gone, only its spelling tells ``ops.Pool`` from a class of ``ops``.
            outer, _, last = module.rpartition(".")
            return not (outer and _is_capitalised(last)) or last == Path(finding.path).stem
        # What is made at run time has no definition that could be missed.
        is_written = not finding.generated or self._may_define(Path(finding.path), name)
        return is_written and not any(self._may_define(file, name) for file in files)

    def _qualified_name(self, finding: Finding) -> str:
        module = self._packages.module_name(finding.path)
        if finding.identity.startswith(f"{module}."):
            return finding.identity[len(module) + 1 :]
        # The text lies in a base's file, or the package has no ``__init__``.
        *holders, name = finding.identity.split(".")
        classes = list(takewhile(_is_capitalised, reversed(holders[1:])))
        return ".".join([*reversed(classes), name])

    def _may_define(self, file: Path, name: str) -> bool:
        if family_of(file) is not MODULES:
            return True
        summary = self._checker.sources.summary(str(file))
        return isinstance(summary, Failure) or name in summary.by_name

    def _files_of(self, module: str, finding: Finding) -> list[Path]:
        """Find a module in the project, or beside the finding's package even if it is excluded."""
        files = list(self._by_name.get(module, ()))
        path, top = Path(finding.path), finding.identity.partition(".")[0]
        for root in (one.parent for one in (path, *path.parents) if one.stem == top):
            stem = root.joinpath(*module.split("."))
            for folder, name in ((stem.parent, stem.name), (stem, "__init__")):
                names = self._store.names_in(folder)
                own = (one for one in names if one.partition(".")[0] == name)
                files += [folder / one for one in own if one.endswith(_SOURCES + _COMPILED)]
        return files

    def _mentioning(self, entries: Sequence[Entry]) -> Iterator[Path]:
        patterns = {}
        for family, opening in ((MODULES, r"(?:def|class)\b[^\n(]*\b"), (REGISTRIES, "")):
            own = (entry for entry in entries if entry.in_cpp == (family is REGISTRIES))
            if names := {re.escape(_own_name(entry.op)) for entry in own}:
                either = "|".join(sorted(names))
                patterns[family] = re.compile(rf"{opening}(?:{either})\b".encode(errors="replace"))
        for file in self._walk.files if patterns else ():
            pattern = patterns.get(family_of(file) or MODULES)
            with contextlib.suppress(OSError, ValueError):
                if pattern and pattern.search(self._store.read(file)):
                    yield file

    def _attaching(self, entries: Sequence[Entry]) -> Iterator[Path]:
        """An attached docstring may stand in any file, whatever its object's module."""
        names = {_own_name(one.op).encode(errors="replace") for one in entries if not one.in_cpp}
        for file in self._walk.files if names else ():
            with contextlib.suppress(OSError, ValueError):
                content = self._store.read(file) if file.suffix == ".py" else b""
                if MAY_ATTACH.search(content) and any(name in content for name in names):
                    yield file

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        """The project's files, by the name that an entry has for each."""
        found: dict[str, list[Path]] = {}
        for file in self._files.union(self._walk.files):
            name = self._packages.module_name(file) if family_of(file) is MODULES else file.name
            for one in {name, name_in_project(file)}:
                found.setdefault(one, []).append(file)
        return found

    @cached_property
    def _walk(self) -> Walk:
        settings = self._checker.settings
        homes = (project_root(self._baseline, settings), Path.cwd())
        root = next(filter(self._first.is_relative_to, homes), project_root(self._first, settings))

        def has_another_baseline(folder: Path) -> bool:
            own = from_pyproject(folder).baseline if has_table(folder) else None
            return own not in (None, self._baseline)

        roots = [root] if root.is_absolute() and root.is_dir() else []
        return self._checker.walk(roots, is_project=has_another_baseline)


def _own_name(identity: str) -> str:
    """Give the last name that is spelled out where the operator is defined, in any language."""
    names = identity.split(".")
    return next((name for name in reversed(names) if not name.startswith("__")), names[-1])


def _is_capitalised(name: str) -> bool:
    return name.lstrip("_")[:1].isupper()
