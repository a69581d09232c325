"""Find the packages that a page speaks of: those of its project."""

from __future__ import annotations

from pathlib import Path

from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.scope import Module, Scope

_SOURCE_FOLDERS = (".", "src", "python", "lib")
_NOT_LIBRARIES = frozenset(
    {"benchmark", "benchmarks", "doc", "docs", "example", "examples", "scripts", "test", "tests"}
    | {"tools", "tutorials"}
)


def scope_of_page(path: Path, store: Store) -> Scope:
    root = root_of(path.parent)
    packages = (
        Module(str(folder), name)
        for folder in (root / one for one in _SOURCE_FOLDERS)
        for name in sorted(store.names_in(folder) - _NOT_LIBRARIES)
        if name.isidentifier() and store.is_file(folder / name / "__init__.py")
    )
    return Scope(tuple(packages))
