"""Keep summaries and verdicts between runs."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import hmac
import importlib
import io
import os
import pickle
import sys
from enum import Enum
from functools import cached_property
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

FOLDER_NAME = ".opdoc_cache"
_PACKAGE = __name__.partition(".")[0]


def _is_record(kind: type) -> bool:
    return issubclass(kind, (tuple, Enum)) or dataclasses.is_dataclass(kind)


class _RecordReader(pickle.Unpickler):
    """Builds opdoc's own plain records, and calls nothing else."""

    def find_class(self, module: str, name: str) -> type:
        if module.startswith((f"{_PACKAGE}.model.", f"{_PACKAGE}.readers.")):
            found = getattr(importlib.import_module(module), name, None)
            if isinstance(found, type) and found.__module__ == module and _is_record(found):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no record")


class Cache:
    """Entries are signed records. Whatever goes wrong with one, it is only a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str, question: object) -> Any:
        """Give the answer that `put` stored for this very question, or None."""
        entry = self._entry(name)
        if not os.path.isfile(entry):
            return None
        try:
            with open(entry, "rb") as file:
                signature, _, body = file.read().partition(b"\n")
            if hmac.compare_digest(signature, self._signature(question, body)):
                return _RecordReader(io.BytesIO(body)).load()
        except (OSError, pickle.UnpicklingError):
            pass
        return None

    def put(self, name: str, question: object, answer: Any) -> None:
        entry = self._entry(name)
        with contextlib.suppress(OSError, RecursionError):
            if self._is_writable:
                body = pickle.dumps(answer, pickle.HIGHEST_PROTOCOL)
                if os.path.lexists(entry):
                    os.unlink(entry)  # It may be a link. Half an entry fails its signature.
                with open(entry, "xb") as file:
                    file.write(self._signature(question, body) + b"\n" + body)

    @cached_property
    def _is_writable(self) -> bool:
        self._folder.mkdir(exist_ok=True)
        if self._folder.is_symlink():
            return False  # A checkout must not choose what is overwritten.
        with contextlib.suppress(FileExistsError), (self._folder / ".gitignore").open("x") as file:
            file.write("*\n")
        return True

    def _entry(self, name: str) -> str:
        return os.path.join(self._folder, hashlib.sha256(os.fsencode(name)).hexdigest()[:32])

    def _signature(self, question: object, body: bytes) -> bytes:
        key = ascii((self._secret, self._program, question))
        return hmac.digest(key.encode(), body, "sha256").hex().encode()

    @cached_property
    def _secret(self) -> tuple[int, int]:
        """Nobody can commit or foresee these, so a cache that came with a checkout is void."""
        marker = (self._folder / ".gitignore").lstat()
        return marker.st_ino, marker.st_ctime_ns

    @cached_property
    def _program(self) -> str:
        """Identify what does the judging: Python, opdoc's own files, and the dictionary."""
        spelling = find_spec("symspellpy")
        paths = [str(spelling and spelling.origin)]
        for folder, _, names in os.walk(str(files(_PACKAGE))):
            paths += (f"{folder}/{name}" for name in names if name.endswith((".py", ".txt")))
        stats = sorted((path, (s := os.stat(path)).st_size, s.st_mtime_ns) for path in paths)
        return hashlib.sha256(ascii((sys.version, stats)).encode()).hexdigest()
