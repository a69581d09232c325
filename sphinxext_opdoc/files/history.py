"""Read an earlier commit from git's objects. Nothing here writes, not even git's index."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.files.git import run_git
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.errors import UsageError

_REGULAR = b":100"


class Base(NamedTuple):
    """How the merge base differs from the working tree."""

    top: Path
    #: What the files that were changed or deleted held. Only source has its content here.
    old: dict[str, bytes]
    #: The files and folders that it lacked.
    added: frozenset[str]


def read_base(folder: Path, ref: str, is_source: Callable[[str], bool]) -> Base:
    git = _Git(folder, ref)
    commit = git.merge_base()
    untracked = git.run("ls-files", "--others", "--exclude-standard", "-z").split(b"\0")[:-1]
    if commit is None:
        tracked = git.run("ls-files", "-z").split(b"\0")
        return Base(git.top, {}, git.with_folders([*untracked, *tracked], []))
    fields = git.run("diff-index", "--no-renames", "-z", commit, "--").split(b"\0")
    rows = [(head.split(), name) for head, name in zip(fields[::2], fields[1::2], strict=False)]
    blobs = {git.path(name): head[2] for head, name in rows if head[0].startswith(_REGULAR)}
    old = dict.fromkeys(blobs, b"") | git.contents({p: blobs[p] for p in filter(is_source, blobs)})
    new = [name for head, name in rows if head[4] == b"A"]
    new += [name for name in untracked if git.path(name) not in old]
    folders = git.run("ls-tree", "-rdz", "--name-only", commit).split(b"\0") if new else []
    changed = {path: was for path, was in old.items() if not _is_on_disk(path, was)}
    return Base(git.top, changed, git.with_folders(new, folders))


def _is_on_disk(path: str, content: bytes) -> bool:
    """git lists a file that was only touched, or that was checked out with other line ends."""
    return os.path.isfile(path) and Path(path).read_bytes().splitlines() == content.splitlines()


class _Git:
    def __init__(self, folder: Path, ref: str) -> None:
        self._ref = ref
        self.top = next(one for one in (folder, *folder.parents) if one.is_dir())
        top = self._try("rev-parse", "--show-toplevel")
        if not top:
            raise self._error(f"{self.top} is in no git repository that can be read; run it in one")
        self.top = Path(os.fsdecode(top.rstrip(b"\n"))).resolve()

    def merge_base(self) -> str | None:
        """Give the commit to compare with, or None before a repository's first."""
        named = self._try("rev-parse", "--verify", "--end-of-options", f"{self._ref}^{{commit}}")
        if not named and self._ref == "HEAD":
            return None
        if base := named and self._try("merge-base", named.decode().strip(), "HEAD"):
            return base.decode().strip()
        if self.run("rev-parse", "--is-shallow-repository").startswith(b"true"):
            raise self._error(
                "this clone is shallow, and lacks the base; fetch it with 'git fetch --unshallow',"
                " or check out with 'fetch-depth: 0'"
            )
        if named:
            raise self._error("it shares no commit with HEAD; name a branch that HEAD came from")
        raise self._error("git knows no such ref; check its spelling, or get it with 'git fetch'")

    def contents(self, blobs: dict[str, bytes]) -> dict[str, bytes]:
        asked = b"".join(blob + b"\n" for blob in blobs.values())
        stream = io.BytesIO(self.run("cat-file", "--batch", given=asked) if blobs else b"")
        found = {}
        for path in blobs:
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise self._error(
                    f"this clone lacks the old {path}; get it with 'git fetch --refetch'"
                )
            found[path] = stream.read(int(size) + 1)[:-1]
        return found

    def path(self, name: bytes) -> str:
        return str(self.top / os.fsdecode(name))

    def with_folders(self, new: list[bytes], old_folders: list[bytes]) -> frozenset[str]:
        """Give the paths of new files, and of the folders that came with them."""
        folders = {
            os.fsencode(up.as_posix()) for name in new for up in Path(os.fsdecode(name)).parents
        }
        return frozenset(map(self.path, {*new, *folders} - {*old_folders, b".", b""}))

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        if (answer := self._try(*arguments, given=given)) is None:
            raise self._error(f"'git {arguments[0]}' failed; see that 'git status' works here")
        return answer

    def _try(self, *arguments: str, given: bytes = b"") -> bytes | None:
        try:
            return run_git(self.top, *arguments, given=given)
        except OSError as error:
            raise self._error(f"git cannot be run ({error.strerror}); install it") from None

    def _error(self, problem: str) -> UsageError:
        return UsageError(f"since {self._ref}: {problem}")


class BaseStore(Store):
    """The files as they were. What has not changed is read from the disk."""

    def __init__(self, base: Base) -> None:
        super().__init__()
        self._base = base
        #: What each folder had of the files that changed, and of the folders above them.
        self._held: dict[str, set[str]] = {}
        for path in map(Path, base.old):
            for one in (path, *path.parents[:-1]):
                self._held.setdefault(str(one.parent), set()).add(one.name)

    def on_disk(self, path: str) -> bytes:
        if path in self._base.added:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self._base.old[path] if path in self._base.old else super().on_disk(path)

    def is_on_disk(self, path: str) -> bool:
        return path in self._base.old or (path not in self._base.added and super().is_on_disk(path))

    def names_on_disk(self, folder: str) -> set[str]:
        names = super().names_on_disk(folder).union(self._held.get(folder, ()))
        return {name for name in names if os.path.join(folder, name) not in self._base.added}
