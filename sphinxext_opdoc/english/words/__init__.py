"""Word lists, as text files that anyone can read."""

from __future__ import annotations

from functools import cache
from pathlib import Path


def lines_of(name: str) -> list[str]:
    """Give the lines of a list, without comments and blanks."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [kept for line in lines if (kept := line.partition("#")[0].strip())]


@cache
def words_of(name: str) -> frozenset[str]:
    return frozenset(word for line in lines_of(name) for word in line.split())
