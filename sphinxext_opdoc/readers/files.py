"""Which files are source, and the one way in which they are opened and decoded."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path

from sphinxext_opdoc.files.limits import LARGEST_FILE

CPP_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".cc", ".cpp", ".cxx", ".cu")

#: Content to read in place of what is on disk, while fixes are tried out.
Overlay = Mapping[Path, bytes]


def read_bytes(path: Path, overlay: Overlay | None = None) -> bytes:
    if overlay and path in overlay:
        return overlay[path]
    if path.exists() and not path.is_file():
        raise ValueError("it is not a regular file")  # Opening a pipe would wait for ever.
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"it is larger than {LARGEST_FILE // 2**20} MiB")
    return path.read_bytes()


def decode(path: Path, content: bytes) -> str:
    """Decode as the file's compiler would, with every line ending in a plain newline."""
    if path.suffix not in CPP_SUFFIXES:
        return decode_source(content)
    if b"\0" in content:
        raise ValueError("it holds null bytes, as UTF-16 does; save it as UTF-8")
    if b"\r" in content and b"\n" not in content:
        raise ValueError("its lines end in a lone carriage return; save it with LF or CRLF")
    return content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


@lru_cache(maxsize=32)
def source_lines(path: str) -> list[str]:
    """Give a file's lines for showing, or none if it cannot be read."""
    try:
        return decode(Path(path), read_bytes(Path(path))).split("\n")
    except (OSError, ValueError, SyntaxError, LookupError):
        return []
