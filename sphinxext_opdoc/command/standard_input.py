"""``--stdin-filename``: take standard input for a file, and never touch the file itself."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.model.errors import UsageError

_DASH = Path("-")


class Piped(NamedTuple):
    path: Path
    content: bytes


def read_piped(options: Namespace) -> Piped | None:
    path: Path | None = options.stdin_filename
    if path is None:
        if _DASH in options.paths and not _DASH.exists():
            raise UsageError("to check standard input, name its file with --stdin-filename PATH")
        return None
    if others := [one for one in options.paths if one != _DASH]:
        raise UsageError(f"--stdin-filename checks only standard input; leave out {others[0]}")
    if options.imports:
        raise UsageError("--stdin-filename does not work with --import, which reads saved files")
    if options.interactive:
        raise UsageError("--interactive reads answers from standard input; name the file instead")
    if options.update_baseline:
        raise UsageError("--update-baseline records saved files; leave out --stdin-filename")
    if path.is_dir():
        raise UsageError(f"--stdin-filename takes a file's path, and {path} is a folder")
    if options.output and options.output.resolve() == path.resolve():
        raise UsageError(f"--output takes the report, which would replace {path}")
    if sys.stdin is None:
        raise UsageError("standard input is closed")
    try:
        return Piped(path, sys.stdin.buffer.read())
    except OSError as error:
        raise UsageError(f"standard input cannot be read: {error.strerror}") from None
