"""Read the ``[tool.opdoc]`` table of a ``pyproject.toml``."""

from __future__ import annotations

import sys
from pathlib import Path

from sphinxext_opdoc.files.store import read_bytes
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.settings.schema import Settings

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def has_table(folder: Path) -> bool:
    """Whether a folder's ``pyproject.toml`` sets opdoc up. One that does not may be a template."""
    path = folder / "pyproject.toml"
    try:
        content = read_bytes(path)
    except (OSError, ValueError):
        return False
    return b"opdoc" in content and _table_in(path) is not None


def from_pyproject(start: Path) -> Settings:
    """Read the nearest ``[tool.opdoc]`` table in `start` or above it."""
    start = start.resolve()
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if path.is_file() and (table := _table_in(path)) is not None:
            return Settings().updated(table, str(path), path.resolve().parent)
    return Settings()


def _table_in(path: Path) -> dict[str, object] | None:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("tool", {}).get("opdoc")
    except (OSError, ValueError, AttributeError) as error:
        raise UsageError(f"{path}: cannot be read: {error}") from None
    if table is None or isinstance(table, dict):
        return table
    raise UsageError(f"{path}: tool.opdoc must be a table")
