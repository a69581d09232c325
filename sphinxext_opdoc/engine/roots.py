"""Find the folder at which a file's project starts."""

from __future__ import annotations

from pathlib import Path

from sphinxext_opdoc.files.roots import is_project_root
from sphinxext_opdoc.settings.schema import Settings


def project_root(path: Path, settings: Settings) -> Path:
    for folder in path.parents:
        if folder in settings.registries:
            return folder
    return next(filter(is_project_root, path.parents), path.parent)
