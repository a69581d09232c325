"""The Python reader's one way to the file system, which notes all that it consults."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.readers.files import Overlay, read_bytes
from sphinxext_opdoc.readers.python.source_file import READ_ERRORS, SourceFile, package_of

# A syntax tree takes some forty times the room of its source.
_KEPT_CHARACTERS = 1_000_000


class _Listing(NamedTuple):
    names: frozenset[str]
    stems: frozenset[str]
    fingerprint: str


class SourceFiles:
    """Keeps parsed files and folder listings, until `start_afresh` or `forget` drops them."""

    def __init__(self, overlay: Overlay | None = None) -> None:
        self._overlay = overlay
        self._parsed: dict[str, SourceFile | None] = {}
        self._fingerprints: dict[str, str] = {}
        self._listings: dict[str, _Listing] = {}
        self._packages: dict[str, str] = {}
        #: Why each file that `get` gave None for cannot be read.
        self.errors: dict[str, Exception] = {}
        #: The fingerprint of each file, and of each folder (ending in a slash), that was used.
        self.consulted: dict[str, str] = {}

    def forget(self) -> None:
        for memory in (self._parsed, self._fingerprints, self._listings, self._packages):
            memory.clear()

    def start_afresh(self) -> None:
        """Begin a new record, and free all but the files that others looked into last."""
        self.consulted = {}
        room = _KEPT_CHARACTERS
        for path, file in reversed(list(self._parsed.items())):
            room -= len(file.text) if file else 0
            if room < 0 and file:
                del self._parsed[path]
                file.release()

    def unchanged(self, consulted: Mapping[str, str]) -> bool:
        return all(self._fingerprint(path) == then for path, then in consulted.items())

    def package_of(self, folder: str | Path) -> str:
        key = str(folder)
        if key not in self._packages:
            self._packages[key] = package_of(Path(folder))
        return self._packages[key]

    def module_name(self, path: str | Path) -> str:
        folder, name = os.path.split(path)
        stem = name.rpartition(".")[0] or name
        return ".".join(filter(None, (self.package_of(folder), stem * (stem != "__init__"))))

    def names_in(self, folder: str | Path) -> frozenset[str]:
        return self._consult_listing(str(folder)).names

    def python_files_in(self, folder: Path) -> list[Path]:
        return [folder / name for name in sorted(self.names_in(folder)) if name.endswith(".py")]

    def exists(self, path: str | Path) -> bool:
        folder, name = os.path.split(path)
        return name in self._consult_listing(folder).names

    def has_module(self, stem: str) -> bool:
        """Whether a package, a source file or a compiled module goes by this path."""
        folder, name = os.path.split(stem)
        return name in self._consult_listing(folder).stems

    def get(self, path: str | Path) -> SourceFile | None:
        """Give the parsed file, or None if it cannot be read."""
        key = str(path)
        file = self._parsed.pop(key) if key in self._parsed else self._parse(key)
        self._parsed[key] = file  # Now the most recently used.
        self.consulted[key] = self._fingerprints[key]
        return file

    def _parse(self, path: str) -> SourceFile | None:
        try:
            return SourceFile(Path(path), self._read(path), self.module_name(path))
        except READ_ERRORS as error:
            self.errors[path] = error.with_traceback(None)
            return None

    def _read(self, path: str) -> bytes:
        try:
            content = read_bytes(Path(path), self._overlay)
        except (OSError, ValueError) as error:
            self._fingerprints[path] = f"{self.module_name(path)} {error}"
            raise
        self._fingerprints[path] = f"{self.module_name(path)} {_digest(content)}"
        return content

    def _fingerprint(self, path: str) -> str:
        if path.endswith("/"):
            return self._consult_listing(path[:-1]).fingerprint
        if path not in self._fingerprints:
            with contextlib.suppress(OSError, ValueError):
                self._read(path)
        return self._fingerprints[path]

    def _consult_listing(self, folder: str) -> _Listing:
        if folder not in self._listings:
            self._listings[folder] = _list(folder)
        listing = self._listings[folder]
        self.consulted[f"{folder}/"] = listing.fingerprint
        return listing


def _list(folder: str) -> _Listing:
    try:
        entries = [entry.name for entry in os.scandir(folder)]
    except (OSError, ValueError):
        entries = []
    names = sorted(name for name in entries if name[0] != "." and name != "__pycache__")
    stems = frozenset(name.partition(".")[0] for name in names)
    return _Listing(frozenset(names), stems, _digest(os.fsencode("/".join(names))))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
