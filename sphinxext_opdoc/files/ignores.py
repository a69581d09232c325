"""Tell what git ignores.

Only git knows which files are tracked and what its configuration adds, so it is asked. Where it
has no answer, as in an exported tree, the ``.gitignore`` files are read.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.files.git import run_git
from sphinxext_opdoc.files.patterns import Matcher, parts_below
from sphinxext_opdoc.files.store import read_bytes

_LIST_IGNORED = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")


class Ignores(NamedTuple):
    """What is ignored among the entries of one folder."""

    #: git's own answer, if it gave one.
    listed: frozenset[Path] | None = None
    #: Otherwise the pattern files, nearest first, each with its folder.
    files: tuple[tuple[Path, Matcher], ...] = ()
    #: There is a repository that git could not read, so what is hidden may be tracked.
    is_guess: bool = False

    def hides(self, path: Path, is_folder: bool) -> bool:
        if self.listed is not None:
            return path in self.listed
        verdicts = (one.verdict(parts_below(base, path), is_folder) for base, one in self.files)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def with_file(self, base: Path, name: str) -> Ignores:
        try:
            lines = read_bytes(base / name).decode("utf-8-sig", "surrogateescape").splitlines()
        except (OSError, ValueError):
            return self
        return self._replace(files=((base, Matcher(lines)), *self.files))


class Repositories:
    """Asks git once about each repository."""

    def __init__(self) -> None:
        self._at_top = cache(_at_top)

    def above(self, folder: Path) -> Ignores:
        """Give what a named folder inherits. To name an ignored one is to ask for its content."""
        ignores = Ignores()
        for step in (folder, *folder.parents):
            if os.path.exists(step / ".git"):
                for name in parts_below(step, folder):
                    ignores = self.within(step, (".git", ".gitignore"), ignores)
                    step /= name
                    if ignores.hides(step, True):
                        return Ignores()
                break
        return ignores

    def hides(self, path: Path, root: Path) -> bool:
        """Whether a walk of `root` would pass a file by as ignored."""
        folder, ignores = root, Ignores() if os.path.exists(root / ".git") else self.above(root)
        for name in parts_below(root, path):
            ignores = self.within(folder, (".git", ".gitignore"), ignores)
            folder /= name
            if ignores.hides(folder, folder != path):
                return True
        return False

    def within(self, folder: Path, names: Collection[str], outer: Ignores) -> Ignores:
        """Step into a folder, whose entries may have these `names`."""
        ignores = outer
        if ".git" in names and os.path.exists(folder / ".git"):
            ignores = self._at_top(folder)
        if ignores.listed is None and ".gitignore" in names:
            return ignores.with_file(folder, ".gitignore")
        return ignores


def _at_top(top: Path) -> Ignores:
    if (listed := _ask_git(top)) is not None:
        return Ignores(listed)
    return Ignores(is_guess=True).with_file(top, ".git/info/exclude")


def _ask_git(top: Path) -> frozenset[Path] | None:
    try:
        listed = run_git(top, *_LIST_IGNORED, ceiling=top.parent)
    except OSError:
        return None
    if listed is None:
        return None
    paths = {top / os.fsdecode(name) for name in listed.split(b"\0") if name}
    # git also lists a folder that is not ignored itself when all its entries are.
    return frozenset(paths.difference(path.parent for path in paths))
