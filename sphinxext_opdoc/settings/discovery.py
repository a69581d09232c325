"""Find a project's settings without Sphinx, reading its ``conf.py`` but never running it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.settings.rendering import read_rendering
from sphinxext_opdoc.settings.schema import Settings, from_pyproject

_DOCS_FOLDERS = ("docs", "doc", "docs/source", "doc/source", "docs/src", "doc/src", ".")


def discover_settings(start: Path) -> Settings:
    """Read the settings that govern `start`, or failing that the working folder."""
    settings = from_pyproject(start)
    if not settings.sources:
        settings = from_pyproject(Path.cwd())
    for conf in _conf_files(start.resolve()):
        if (rendering := read_rendering(conf)).tells_anything:
            return rendering.applied_to(settings, str(conf))
    return settings


def _conf_files(start: Path) -> Iterator[Path]:
    for folder in (start, *start.parents):
        candidates = (folder / name / "conf.py" for name in _DOCS_FOLDERS)
        yield from (path for path in candidates if path.is_file())
        if (folder / ".git").exists() or folder.name == "site-packages":
            return
