"""Find a project's settings without Sphinx, reading its ``conf.py`` but never running it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from sphinxext_opdoc.settings.pyproject import from_pyproject, has_table
from sphinxext_opdoc.settings.rendering import read_rendering
from sphinxext_opdoc.settings.schema import Settings

_DOCS_FOLDERS = ("docs", "doc", "docs/source", "doc/source", "docs/src", "doc/src", ".")
_SPHINX = tuple(f"{name}/conf.py" for name in _DOCS_FOLDERS)
_MKDOCS = ("mkdocs.yml", "mkdocs.yaml", "docs/mkdocs.yml")


class Discovery:
    """Finds the settings of many folders, and reads each file once."""

    def __init__(self) -> None:
        self._has_table = cache(has_table)
        self._from_pyproject = cache(from_pyproject)
        self._read_rendering = cache(read_rendering)

    def home_of(self, folder: Path) -> Path:
        """Give the folder whose ``[tool.opdoc]`` governs `folder`, or else the working folder."""
        here = Path.cwd()
        return next(filter(self._has_table, (folder, *folder.parents, here, *here.parents)), here)

    def settings_of(self, folder: Path) -> Settings:
        settings = self._from_pyproject(self.home_of(folder))
        for conf in _site_files(folder, _SPHINX):
            if (rendering := self._read_rendering(conf)).tells_anything:
                return rendering.applied_to(settings, str(conf))
        if not (settings.markup or settings.renderer):
            for site in _site_files(folder, _MKDOCS):
                return settings.updated({"markup": "markdown"}, str(site), Path())
        return settings


def discover_settings(start: Path) -> Settings:
    return Discovery().settings_of(start.resolve())


def _site_files(start: Path, names: Sequence[str]) -> Iterator[Path]:
    for folder in (start, *start.parents):
        candidates = (folder / name for name in names)
        yield from (path for path in candidates if path.is_file())
        if (folder / ".git").exists() or folder.name == "site-packages":
            return
