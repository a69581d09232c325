"""The one way to source files: it lays unsaved text over them, and notes all that is consulted."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import stat
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.files.limits import LARGEST_FILE, LARGEST_NOTEBOOK

# A question is a path, which asks for its content, or a path and one of these. The last is followed
# by the fingerprint of the content, and answered by the patterns that are not in it.
_LISTING, _IS_FILE, _LACKS = "/", "\0", "\1"
#: Bytes of the files read last that are kept, since several readers go over the same ones.
_KEPT_BYTES = 12_000_000


class _Listing(NamedTuple):
    names: frozenset[str]
    stems: frozenset[str]


def read_bytes(path: str | Path) -> bytes:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is not a regular file")  # Opening a pipe would wait for ever.
    _refuse_if_large(path, status.st_size)
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def _refuse_if_large(path: str | Path, size: int) -> None:
    limit = LARGEST_NOTEBOOK if str(path).lower().endswith(".ipynb") else LARGEST_FILE
    if size > limit:
        raise ValueError(f"it is larger than {limit // 2**20} MiB")


def obstacle_to_writing(path: str | Path) -> str | None:
    """Say why a file is not to be replaced, as far as its status tells."""
    try:
        status = os.stat(path)
    except OSError as error:
        return error.strerror
    if not status.st_mode & 0o222:
        return "it is read-only"
    return "it has other hard links, which would keep the old text" if status.st_nlink > 1 else None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def path_asked_about(question: str) -> str:
    return question.partition(_LACKS)[0].rstrip(_IS_FILE)


class Store:
    """Takes the disk to stand still until `refresh` is called."""

    def __init__(self, unsaved: Mapping[str, bytes] | None = None) -> None:
        self.unsaved = dict(unsaved or {})
        #: Each question that was asked since this was last emptied, with its answer's fingerprint.
        self.consulted: dict[str, str] = {}
        #: Kept here by `shared_search`, since they hold only until the next `refresh`.
        self.searches: dict[tuple[str, ...], Any] = {}
        self._fingerprints: dict[str, str] = {}
        self._listings: dict[str, _Listing] = {}
        self._contents: dict[str, bytes] = {}
        self._room = _KEPT_BYTES

    def refresh(self) -> None:
        self.searches.clear()
        self._fingerprints.clear()
        self._listings.clear()
        self._contents, self._room = {}, _KEPT_BYTES

    def lay_over(self, path: str | Path, content: bytes | None) -> None:
        """Read `content` in place of the file, or with None the file again."""
        if content is None:
            self.unsaved.pop(str(path), None)
        else:
            self.unsaved[str(path)] = content
        self.refresh()

    def read(self, path: str | Path) -> bytes:
        """Give a file's content, or raise OSError or ValueError."""
        key = str(path)
        if key not in self._contents:
            try:
                content = self.unsaved[key] if key in self.unsaved else self.on_disk(key)
                _refuse_if_large(key, len(content))
            except (OSError, ValueError) as error:
                self._fingerprints[key] = str(error)
                raise
            if len(content) > self._room:
                self._contents, self._room = {}, _KEPT_BYTES
            self._fingerprints[key], self._contents[key] = digest(content), content
            self._room -= len(content)
        return self._contents[key]

    def text(self, path: str | Path) -> str:
        """Consult a small file that need not exist, such as a project's settings."""
        if not self.is_file(path):
            return ""
        self.consult(str(path))
        try:
            return self.read(path).decode("utf-8-sig", "replace")
        except (OSError, ValueError):
            return ""

    def on_disk(self, path: str) -> bytes:
        return read_bytes(path)

    def is_on_disk(self, path: str) -> bool:
        return os.path.isfile(path)

    def names_on_disk(self, folder: str) -> set[str]:
        try:
            return set(os.listdir(folder))
        except (OSError, ValueError):
            return set()

    def write(self, path: Path, content: bytes, *, original: bytes) -> str | None:
        """Replace what was read as `original`, or say why not."""
        self.refresh()
        try:
            if path.read_bytes() != original:
                return "it changed since it was read"
            if obstacle := obstacle_to_writing(path):
                return obstacle
            write_atomically(path, content, must_keep_owner=True)
        except OSError as error:
            return error.strerror
        return None

    def consult(self, question: str) -> str:
        """Give the fingerprint of a file's content, and note that something rests on it."""
        fingerprint = self.consulted[question] = self._fingerprint(question)
        return fingerprint

    def note_lacking(self, paths: Iterable[str], pattern: str) -> None:
        """Note that something rests on these files only in that `pattern` is not in them."""
        # Most files lack the same patterns, and so share one string, in the cache too.
        extended = cache(lambda before: f"{before}{_LACKS}{pattern}")
        for path in paths:
            question = f"{path}{_LACKS}{self._fingerprint(path)}"
            self.consulted[question] = extended(self.consulted.get(question, ""))

    def unchanged(self, consulted: Mapping[str, str]) -> bool:
        return all(
            self._still_lacks(question, then)
            if then.startswith(_LACKS)
            else self._fingerprint(question) == then
            for question, then in consulted.items()
        )

    def is_file(self, path: str | Path) -> bool:
        return bool(self.consult(f"{path}{_IS_FILE}"))

    def names_in(self, folder: str | Path) -> frozenset[str]:
        self.consult(f"{folder}{_LISTING}")
        return self._listings[str(folder)].names

    def exists(self, path: str | Path) -> bool:
        folder, name = os.path.split(path)
        return name in self.names_in(folder)

    def has_stem(self, stem: str) -> bool:
        """Whether a folder, or a file of any suffix, goes by this path."""
        folder, name = os.path.split(stem)
        self.consult(f"{folder}{_LISTING}")
        return name in self._listings[folder].stems

    def _still_lacks(self, question: str, patterns: str) -> bool:
        path, _, fingerprint = question.rpartition(_LACKS)
        if self._fingerprint(path) == fingerprint:
            return True
        try:
            content = self.read(path)
        except (OSError, ValueError):
            return False
        return not any(re.search(one.encode(), content) for one in patterns.split(_LACKS)[1:])

    def _fingerprint(self, question: str) -> str:
        if question in self._fingerprints:
            return self._fingerprints[question]
        path = question[:-1]
        if question.endswith(_LISTING):
            self._fingerprints[question] = self._list(path)
        elif question.endswith(_IS_FILE):
            found = path in self.unsaved or self.is_on_disk(path)
            self._fingerprints[question] = "file" if found else ""
        else:
            with contextlib.suppress(OSError, ValueError):
                self.read(question)
        return self._fingerprints[question]

    def _list(self, folder: str) -> str:
        entries = {name for home, name in map(os.path.split, self.unsaved) if home == folder}
        entries |= self.names_on_disk(folder)
        names = sorted(name for name in entries if name[0] != "." and name != "__pycache__")
        stems = frozenset(name.partition(".")[0] for name in names)
        self._listings[folder] = _Listing(frozenset(names), stems)
        return digest(os.fsencode("/".join(names)))
