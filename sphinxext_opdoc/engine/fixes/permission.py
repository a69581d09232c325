"""Withdraw the edits to text that is more than documentation, or that lies outside the run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from sphinxext_opdoc.engine.fixes.pairs import Pairs
from sphinxext_opdoc.files.roots import is_project_root, name_in_project
from sphinxext_opdoc.files.walk import Exclusions, Suffixes, Walk
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.text import LineIndex
from sphinxext_opdoc.readers.languages import MODULES, REGISTRIES, family_of
from sphinxext_opdoc.readers.sources import Failure, Sources

if TYPE_CHECKING:
    from sphinxext_opdoc.engine.fixes.exposure import Exposures

_CODE = Suffixes((".py", ".pyx", ".pxi"), "Python")
#: The values of `Use`, whose module a run from the cache does not import.
_FILLED, _READ = 1, 2
_WORDS = re.compile(r"[\w' .,-]*")
_BEFORE_WORD, _AFTER_WORD = (
    re.compile(r"""(?:^|\s)[("'`*]*[\w-]*$"""),
    re.compile(r"""[\w-]*[)"'`*.,;:!?]*(?:\s|$)"""),
)
# Shorter strings and words occur by chance.
_SHORTEST_MARK = 5

#: Gives what a function computes, or what it gave before, if all that it consulted is the same.
Remembered = Callable[[str, object, Callable[[], "Exposures"]], "Exposures"]


def is_rewording(edit: Edit) -> bool:
    """Whether it changes only words within a line."""
    place, old, new = edit
    return place.column > 1 and isinstance(new, str) and bool(_WORDS.fullmatch(old + new))


class Permission:
    """It reads a project when it is first asked about an edit there, and then not again."""

    def __init__(self, sources: Sources, remembered: Remembered, walk: Walk) -> None:
        self._sources, self._remembered, self._walk = sources, remembered, walk
        self._pairs = Pairs(sources.store)
        self._home_of = cache(self._find_home)
        self._is_package, self._is_root = cache(_is_package), cache(is_project_root)
        self._lines_of = lru_cache(maxsize=1)(LineIndex)
        self._exposures = cache(self._find_exposures)

    def applied_to(self, findings: Iterable[Finding]) -> list[Finding]:
        allowed = [f if not f.fix or self._allows(f) else f._replace(fix=()) for f in findings]
        return self._pairs.kept_together(allowed)

    def _allows(self, finding: Finding) -> bool:
        path = Path(finding.path)
        if not self._walk.holds(path):
            return False
        if family_of(path) is REGISTRIES:
            from sphinxext_opdoc.readers.cpp.constants import has_other_uses

            text = self._sources.text(path)
            return not has_other_uses(text, self._lines_of(text).offset(*finding.fix[0].place[1:3]))
        if family_of(path) is not MODULES:
            return True
        is_script = finding.identity.endswith(path.name)  # Which spares most a look for the root.
        if is_script and finding.identity == name_in_project(path):
            if not self._edits_docstring(finding):
                return True
            finding = finding._replace(identity=path.stem)
        use, files = self._use_of(finding)
        if use == _FILLED:
            strings = {one for file in (*files, finding.path) for one in self._strings_in(file)}
            return all(self._is_free_word(edit, strings) for edit in finding.fix)
        return use != _READ

    def _edits_docstring(self, finding: Finding) -> bool:
        text = self._sources.summary(finding.path).docstring.text
        last: int = text.position(len(text.value)).line
        return bool(text.value) and any(edit.place.line <= last for edit in finding.fix)

    def _use_of(self, finding: Finding) -> tuple[int, set[str]]:
        package, root = self._home_of(Path(finding.path).parent)
        exposures = self._exposures(root or package, bool(root) or self._is_package(package))
        *holders, name = finding.identity.split(".")

        def of(name: str) -> set[tuple[int, bool, tuple[str, ...]]]:
            return exposures.get(name, set()) | exposures.get(f"{finding.path}:{name}", set())

        found = [(use, files) for use, _, files in of(name)]
        for holder in holders:
            for use, members, files in of(holder):
                # A tool outside the package that goes through all of it knows no one text.
                if members and Path(files[-1]).is_relative_to(package):
                    is_near = files[-1] == finding.path or holder[:1].isupper()
                    found.append((use if is_near else _FILLED, files))
        return max((use for use, _ in found), default=0), {f for _, fs in found for f in fs}

    def _find_home(self, folder: Path) -> tuple[Path, Path | None]:
        """Give a folder's top package, or else the folder, and the root of its project."""
        around = (folder, *folder.parents)
        package = [folder, *filter(self._is_package, around)][-1]
        return package, next(filter(self._is_root, around), None)

    def _find_exposures(self, folder: Path, below: bool) -> Exposures:
        if below:
            paths = [str(file) for file in Walk([folder], _CODE, _NoExclusions(None)).files]
        else:
            names = sorted(self._sources.store.names_in(folder))
            paths = [str(folder / name) for name in names if name.endswith(_CODE.sought)]
        unsaved = (one for one in self._sources.store.unsaved if one.endswith(_CODE.sought))
        paths += sorted(set(unsaved).difference(paths))

        def find() -> Exposures:
            from sphinxext_opdoc.engine.fixes.exposure import find_exposures

            return find_exposures(paths, self._sources)

        return self._remembered(f"exposures in {folder}", paths, find)

    def _strings_in(self, path: str) -> frozenset[str]:
        summary = self._sources.summary(path)
        return frozenset() if isinstance(summary, Failure) else summary.strings

    def _is_free_word(self, edit: Edit, strings: set[str]) -> bool:
        """Whether it rewords what can be no placeholder: plain words that no code spells."""
        place, old, new = edit
        if not (is_rewording(edit) and isinstance(new, str)):
            return False
        line = self._sources.lines(place.path)[place.line - 1]
        before, after = line[: place.column - 1], line[place.end_column - 1 :]
        if not (_BEFORE_WORD.search(before) and _AFTER_WORD.match(after)):
            return False
        edited, word = before + new + after, old.strip()
        marks = (one for one in strings if len(one) >= _SHORTEST_MARK and "\n" not in one)
        return not any(
            line.count(mark) > edited.count(mark)
            or (len(word) >= _SHORTEST_MARK and word in mark and " " not in mark)  # A pattern.
            for mark in marks
        )


class _NoExclusions(Exclusions):
    """Tests and vendored code may read a docstring too."""

    def __call__(self, path: Path, root: Path) -> bool:
        return False


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()
