"""Find the source files under the paths given, as git would."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding, unreadable
from sphinxext_opdoc.model.text import Place

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_TESTS_AND_VENDORED = frozenset(
    {"test", "tests", "vendor", "_vendor", "vendored", "_vendored", "extern", "externals"}
    | {"third_party", "third-party", "thirdparty", "3rdparty", "node_modules"}
)


class PathPatterns(NamedTuple):
    """Patterns in the syntax of ``.gitignore``, and the folder that they start at."""

    patterns: tuple[str, ...]
    base: Path


class Suffixes(NamedTuple):
    """Which files are source: those that are sought in folders, and those that must be named."""

    sought: tuple[str, ...]
    named: tuple[str, ...]
    languages: str


def _parts_below(base: Path, path: Path) -> tuple[str, ...]:
    """Do as `Path.relative_to`, which is too slow to call for each pattern file and source."""
    return path.parts[len(base.parts) :] if path.parts[: len(base.parts)] == base.parts else ()


class _Ignores(NamedTuple):
    base: Path
    spec: GitIgnoreSpec

    @classmethod
    def of(cls, base: Path, patterns: Iterable[str]) -> _Ignores:
        from pathspec import GitIgnoreSpec

        return cls(base, GitIgnoreSpec.from_lines(patterns))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """Say whether a pattern ignores `path` or takes it back, or None if none speaks of it."""
        parts = _parts_below(self.base, path)
        return self.spec.check_file("/".join(parts) + "/" * is_folder).include if parts else None


class Exclusions:
    """The ``exclude_paths`` setting, or by default the test and vendored folders."""

    def __init__(self, given: PathPatterns | None) -> None:
        self._given = given and _Ignores.of(given.base, given.patterns)

    def __call__(self, path: Path, root: Path) -> bool:
        """Whether `path`, which was found below `root`, is left out."""
        if ignores := self._given:
            if path != ignores.base and not _parts_below(ignores.base, path):
                ignores = ignores._replace(base=root)
            return bool(ignores.verdict(path, path.is_dir()))
        *folders, name = _parts_below(root, path) or ("",)
        if name in _TESTS_AND_VENDORED and path.is_dir():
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
    ) -> None:
        self._suffixes, self._exclusions = suffixes, exclusions
        found: list[Path] = []
        #: The files that were given themselves, not found in a folder.
        self.named: list[Path] = []
        self.folders: list[Path] = []
        self.excluded: list[Path] = []
        self.unreadable: list[Finding] = []
        for given in paths:
            path = Path(os.path.realpath(given))
            is_source = path.suffix in (*suffixes.sought, *suffixes.named)
            if path.is_dir():
                self.folders.append(path)
                found += self._below(path, path, _inherited_ignores(path))
            elif not (os.path.lexists(given) or str(path) in unsaved):
                raise UsageError(f"{given}: there is no such file or folder")
            elif not (is_source or from_hook):
                raise UsageError(f"{given}: not a {suffixes.languages} source file")
            elif not is_source or exclusions(path, Path.cwd() if from_hook else path.parent):
                self.excluded.append(path)
            else:
                self.named.append(path)
        self.files = sorted({*found, *self.named}, key=lambda path: path.parts)
        #: Files that may be read, and are not reported.
        self.context: list[Path] = []

    def only(self, paths: Collection[Path]) -> Walk:
        """Narrow it to some of its files, which keep their context."""
        narrow = copy(self)
        narrow.files, narrow.context = [path for path in self.files if path in paths], self.files
        return narrow

    def beside(self, paths: Sequence[Path]) -> Walk:
        """Walk other paths in the same way."""
        return Walk(paths, self._suffixes, self._exclusions)

    def _below(self, folder: Path, root: Path, ignores: list[_Ignores]) -> Iterator[Path]:
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            self.unreadable.append(unreadable(folder.name, Place(str(folder)), str(error)))
            return
        if any(entry.name == ".gitignore" for entry in entries):
            ignores = [*_read_ignores(folder, folder / ".gitignore"), *ignores]
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            if not (is_folder or entry.name.endswith(self._suffixes.sought)):
                continue
            path = folder / entry.name
            if _is_ignored(path, is_folder, ignores) or (is_folder and _is_machinery(path)):
                continue
            if self._exclusions(path, root):
                self.excluded.append(path)
            elif is_folder:
                yield from self._below(path, root, ignores)
            else:
                yield Path(os.path.realpath(path)) if entry.is_symlink() else path


def _is_machinery(folder: Path) -> bool:
    return folder.name[0] == "." or folder.name == "__pycache__" or (folder / "pyvenv.cfg").exists()


def _is_ignored(path: Path, is_folder: bool, ignores: list[_Ignores]) -> bool:
    verdicts = (one.verdict(path, is_folder) for one in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _read_ignores(base: Path, file: Path) -> list[_Ignores]:
    try:
        lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        return [_Ignores.of(base, lines)]
    except (OSError, ValueError):
        return []


def _inherited_ignores(folder: Path) -> list[_Ignores]:
    """Read the ignore files above `folder`, nearest first, unless they ignore the folder itself."""
    top = next((one for one in (folder, *folder.parents) if (one / ".git").exists()), None)
    if top is None:
        return []
    ignores = []
    for parent in folder.parents[: len(folder.parts) - len(top.parts)]:
        ignores += _read_ignores(parent, parent / ".gitignore")
    ignores += _read_ignores(top, top / ".git/info/exclude")
    return [] if _is_ignored(folder, True, ignores) else ignores
