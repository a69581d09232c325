"""A one-line progress display, for long runs on a terminal."""

from __future__ import annotations

import sys
import time

_QUIET_SECONDS = 0.5
_CLEAR_LINE = "\r\x1b[K"


class Progress:
    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = False

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    def show(self, text: str) -> None:
        if sys.stderr.isatty() and time.monotonic() >= self._due:
            print(f"{_CLEAR_LINE}opdoc: {text[:70]}", end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + 0.1, True
