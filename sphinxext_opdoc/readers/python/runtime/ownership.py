"""Tell a project's own modules from those that it only imports."""

from __future__ import annotations

import sys
import sysconfig
from functools import cache
from pathlib import Path

from sphinxext_opdoc.readers.python.runtime.locations import file_of


@cache
def foreign_owner(defined_in: str, reached_in: str) -> str | None:
    """Name whom a module belongs to, or give None if it is part of the project that uses it."""
    theirs, ours = defined_in.partition(".")[0], reached_in.partition(".")[0]
    if _is_standard(theirs):
        return "the standard library"
    if theirs == ours or theirs not in sys.modules:
        return None
    our_names, their_names = _distributions(ours), _distributions(theirs)
    if our_names or their_names:
        related = bool(our_names & their_names)
    else:
        related = _parent_folder(theirs) == _parent_folder(ours)
    return None if related else f"the package '{theirs}'"


def _is_standard(top: str) -> bool:
    if top not in sys.stdlib_module_names:
        return False
    file = file_of(top)  # A project may shadow a standard name.
    return file is None or file.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())


@cache
def _distributions(top: str) -> set[str]:
    """Name who installed a package. `packages_distributions` would stat every installed file."""
    from importlib.metadata import distributions

    return {
        distribution.name
        for distribution in distributions(path=[str(_parent_folder(top))])
        for record in ["\n" + (distribution.read_text("RECORD") or "")]
        if f"\n{top}/" in record or f"\n{top}." in record
    }


def _parent_folder(top: str) -> Path | None:
    file = file_of(top)
    if file is None:
        return None
    return file.parent.parent if file.stem == "__init__" else file.parent
