"""Find the source files under the paths given, as git would."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.files.ignores import Ignores, Repositories
from sphinxext_opdoc.files.patterns import Matcher, PathPatterns, parts_below
from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding, unreadable
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.text import Place

_TESTS = frozenset({"test", "tests"})
_TESTS_AND_VENDORED = (
    _TESTS
    | {"vendor", "_vendor", "vendored", "_vendored", "extern", "externals"}
    | {"third_party", "third-party", "thirdparty", "3rdparty", "node_modules"}
)
_TEMPLATES = (".pyx.in", ".pyx.tp", ".pxi.in", ".pxi.tp")
_TEST_FILE = re.compile(r"(test_.*|.*_test|conftest)\.(?i:py[ix]?)")


class Suffixes(NamedTuple):
    """Which files are source."""

    sought: tuple[str, ...]
    languages: str


class Exclusions:
    """The ``exclude_paths`` setting, or by default tests and vendored folders."""

    def __init__(self, given: PathPatterns | None) -> None:
        self._given = given and (given.base, Matcher(given.patterns))

    def __call__(self, path: Path, root: Path) -> bool:
        """Whether `path`, which was found below `root` or is `root` itself, is left out."""
        if self._given:
            base, matcher = self._given
            parts = parts_below(base, path)
            if not parts and path != base:
                parts = parts_below(root, path) or (path.name,)
            return any(
                matcher.verdict(parts[:length], length < len(parts) or path.is_dir())
                for length in range(1, len(parts) + 1)
            )
        *folders, name = parts_below(root, path) or ("",)
        if name in _TESTS_AND_VENDORED and path.is_dir():
            return True
        if _TEST_FILE.fullmatch(path.name) and path != root and root.name not in _TESTS:
            return True
        return not _TESTS_AND_VENDORED.isdisjoint(folders)


class Walk:
    def __init__(
        self,
        paths: Sequence[Path],
        suffixes: Suffixes,
        exclusions: Exclusions,
        unsaved: Collection[str] = (),
        *,
        from_hook: bool = False,
        repositories: Repositories | None = None,
        is_project: Callable[[Path], bool] = lambda _: False,
    ) -> None:
        """A subfolder with a ``pyproject.toml`` for which `is_project` holds is not entered."""
        self._repositories, self._is_project = repositories or Repositories(), is_project
        self._suffixes, self._exclusions = suffixes, exclusions
        found: list[Path] = []
        #: The files that were given themselves, not found in a folder.
        self.named: list[Path] = []
        self.folders: list[Path] = []
        self.excluded: list[Path] = []
        #: What else was passed over, though it may hold operators.
        self.skipped: dict[Path, Reason] = {}
        #: The subfolders that have settings of their own.
        self.projects: list[Path] = []
        self.unreadable: list[Finding] = []
        self._own: set[Path] = set()
        for given in paths:
            path = Path(os.path.realpath(given))
            is_source = path.suffix.lower() in suffixes.sought
            if path.is_dir():
                self.folders.append(path)
                found += self._below(path, path, self._repositories.above(path))
            elif not (os.path.lexists(given) or str(path) in unsaved):
                raise UsageError(f"{given}: there is no such file or folder")
            elif not (is_source or from_hook):
                raise UsageError(f"{given}: not a {suffixes.languages} source file")
            elif not is_source or exclusions(path, Path.cwd() if from_hook else path):
                self.excluded.append(path)
            else:
                self.named.append(path)
                if not given.is_symlink() or path.is_relative_to(Path.cwd()):
                    self._own.add(path)
        self.files = sorted({*found, *self.named}, key=lambda path: path.parts)
        #: Files that may be read, and are not reported.
        self.context: list[Path] = []

    def leave_out(self, is_unwanted: Callable[[Path], bool]) -> None:
        """Drop some files. One that was named counts as excluded."""
        self.excluded += filter(is_unwanted, self.named)
        self.named = list(filterfalse(is_unwanted, self.named))
        self.files = list(filterfalse(is_unwanted, self.files))

    def would_read(self, path: Path) -> bool:
        """Whether a walk of its whole project would take a file, which need not exist."""
        return not self._exclusions(path, root_of(path.parent))

    def holds(self, path: Path) -> bool:
        """Whether a file lies in the checked tree, and is not only linked to from there."""
        return path in self._own or any(map(path.is_relative_to, self.folders))

    def only(self, paths: Collection[Path]) -> Walk:
        """Narrow it to some of its files, which keep their context."""
        narrow = copy(self)
        narrow.files, narrow.context = [path for path in self.files if path in paths], self.files
        return narrow

    def beside(self, paths: Sequence[Path]) -> Walk:
        """Walk other paths in the same way."""
        return Walk(paths, self._suffixes, self._exclusions, repositories=self._repositories)

    def _below(self, folder: Path, root: Path, ignores: Ignores) -> Iterator[Path]:
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            self.unreadable.append(unreadable(folder.name, Place(str(folder)), str(error)))
            return
        names = {entry.name for entry in entries}
        if folder != root and "pyproject.toml" in names and self._is_project(folder):
            self.projects.append(folder)
            return
        ignores = self._repositories.within(folder, names, ignores)
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            is_linked_folder = entry.is_symlink() and os.path.isdir(entry)
            is_source = entry.name.lower().endswith(self._suffixes.sought + _TEMPLATES)
            if not (is_folder or is_linked_folder or is_source):
                continue
            path = folder / entry.name
            if (is_folder or is_linked_folder) and is_machinery(path):
                continue
            if ignores.hides(path, is_folder):
                if ignores.is_guess:
                    self.skipped[path] = Reason.PERHAPS_TRACKED
            elif self._exclusions(path, root):
                self.excluded.append(path)
            elif is_linked_folder:
                self.skipped[path] = Reason.LINKED_FOLDER
            elif is_folder:
                yield from self._below(path, root, ignores)
            elif entry.name.lower().endswith(_TEMPLATES):
                self.skipped[path] = Reason.SOURCE_TEMPLATE
            else:
                yield Path(os.path.realpath(path)) if entry.is_symlink() else path


def is_machinery(folder: Path) -> bool:
    return (
        folder.name[0] == "."
        or folder.name == "__pycache__"
        or os.path.exists(folder / "pyvenv.cfg")
    )
