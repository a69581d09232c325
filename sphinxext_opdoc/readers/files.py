"""Which files are source, and the one way in which they are opened."""

from __future__ import annotations

from pathlib import Path

from sphinxext_opdoc.limits import LARGEST_FILE

CPP_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".cc", ".cpp", ".cxx", ".cu")


def read_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise ValueError("it is not a regular file")  # Opening a pipe would wait for ever.
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"it is larger than {LARGEST_FILE // 2**20} MiB")
    return path.read_bytes()
