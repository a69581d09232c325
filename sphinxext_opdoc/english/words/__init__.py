"""Word lists, as text files that anyone can read."""

from __future__ import annotations

from pathlib import Path


def lines_of(name: str) -> list[str]:
    """Give the lines of a list that are neither blank nor comments."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
