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
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sphinxext_opdoc.files.store import read_bytes

FOLDER_NAME = ".opdoc_cache"
#: The environment variable with a secret, under which a cache may be carried to another checkout.
_KEY_VARIABLE = "OPDOC_CACHE_KEY"
_PACKAGE = __name__.partition(".")[0]
#: The libraries that have a say in a verdict, each with a file that changes when that say does.
_LIBRARIES = {"docutils": "__init__.py", "numpydoc": "docscrape.py", "symspellpy": "__init__.py"}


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
            if hmac.compare_digest(signature, self._signature(name, question, body)):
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
                    file.write(self._signature(name, question, body) + b"\n" + body)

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

    def _signature(self, name: str, question: object, body: bytes) -> bytes:
        key = ascii((self._secret, _program(), name, question))
        return hmac.digest(key.encode(), body, "sha256").hex().encode()

    @cached_property
    def _secret(self) -> object:
        """Nobody can commit or foresee it, so a cache that came with a checkout is void."""
        if key := os.environ.get(_KEY_VARIABLE):
            return key
        marker = (self._folder / ".gitignore").lstat()
        return marker.st_ino, marker.st_ctime_ns


@cache
def _program() -> str:
    """Identify what does the judging by its content, which a fresh install does not change."""
    paths = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(Path(__file__).parents[2])
        for name in names
        if name.endswith((".py", ".txt"))
    ]
    paths.sort()
    for library, name in _LIBRARIES.items():
        if (spec := find_spec(library)) and spec.origin:
            paths.append(os.path.join(os.path.dirname(spec.origin), name))
    return hashlib.sha256(b"\0".join([sys.version.encode(), *map(read_bytes, paths)])).hexdigest()
