"""Remember results between runs, for as long as everything behind them stays the same."""

from __future__ import annotations

import contextlib
import hashlib
import hmac
import json
import os
import sys
from collections.abc import Mapping
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.readers.files import read_bytes
from sphinxext_opdoc.readers.python.source_files import SourceFiles

FOLDER_NAME = ".opdoc_cache"


class Cache:
    """Entries are signed JSON. Whatever goes wrong with one, it is only a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = SourceFiles()

    def get(self, name: str, question: object) -> Any:
        """Give the answer that `put` stored, or None if anything that it rests on has changed."""
        try:
            signature, _, body = read_bytes(self._entry(name)).partition(b"\n")
            if not hmac.compare_digest(signature, self._signature(question, body)):
                return None
        except (OSError, ValueError):
            return None
        consulted, answer = json.loads(body)
        return answer if self._files.unchanged(consulted) else None

    def put(self, name: str, question: object, consulted: Mapping[str, str], answer: Any) -> None:
        body = json.dumps([consulted, answer]).encode()
        entry, marker = self._entry(name), self._folder / ".gitignore"
        with contextlib.suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            if self._folder.is_symlink() or entry.is_symlink():
                return  # A checkout must not choose what is overwritten.
            with contextlib.suppress(FileExistsError), marker.open("x") as file:
                file.write("*\n")
            write_atomically(entry, self._signature(question, body) + b"\n" + body)

    def _entry(self, name: str) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(name)).hexdigest()[:32]

    def _signature(self, question: object, body: bytes) -> bytes:
        # Nobody can commit or foresee these two, so a cache that came with a checkout is void.
        marker = (self._folder / ".gitignore").lstat()
        key = ascii((marker.st_ino, marker.st_ctime_ns, self._program, question))
        return hmac.new(key.encode(), body, "sha256").hexdigest().encode()

    @cached_property
    def _program(self) -> str:
        """Identify what does the judging: Python, opdoc's own files, and the dictionary."""
        spelling = find_spec("spellchecker")
        paths = [str(spelling and spelling.origin)]
        for folder, _, names in os.walk(Path(__file__).parents[1]):
            paths += (f"{folder}/{name}" for name in names if name.endswith((".py", ".txt")))
        stats = sorted((path, (s := Path(path).stat()).st_size, s.st_mtime_ns) for path in paths)
        return hashlib.sha256(ascii((sys.version, stats)).encode()).hexdigest()
