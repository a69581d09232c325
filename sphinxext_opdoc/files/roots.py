"""Find the root of the project that a file belongs to."""

from __future__ import annotations

import os
from itertools import chain
from pathlib import Path

PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


def is_project_root(folder: Path) -> bool:
    return os.path.exists(f"{folder}/.git") or os.path.exists(f"{folder}/pyproject.toml")


def root_of(folder: Path) -> Path:
    """Where nothing marks a root, it is the working folder if that holds this one."""
    here, upwards = Path.cwd(), (folder, *folder.parents)
    unmarked = here if folder.is_relative_to(here) else folder
    return next(chain(filter(is_project_root, upwards), filter(_has_setup, upwards)), unmarked)


def _has_setup(folder: Path) -> bool:
    """A package may have a module of that name too."""
    return os.path.exists(f"{folder}/setup.py") and not os.path.exists(f"{folder}/__init__.py")


def name_in_project(path: Path) -> str:
    """Give a page's name: its path from the project's root. That of a folder ends in a slash."""
    if path.is_dir():
        return f"{path.relative_to(root_of(path)).as_posix()}/"
    return path.relative_to(root_of(path.parent)).as_posix()
