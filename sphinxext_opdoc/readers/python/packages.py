"""Name files and folders as Python would."""

from __future__ import annotations

import os
import re
from pathlib import Path

from sphinxext_opdoc.files.roots import PROJECT_FILES
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.python.includes import Includes

_DECLARED_NAME = re.compile(r"""^[ \t]*(?:setup\()?name[ \t]*=[ \t]*["']?([\w-]+)""", re.MULTILINE)


class Packages:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.includes = Includes(store)
        self._names: dict[str, str] = {}

    def package_of(self, folder: str | Path) -> str:
        """Name a folder, taking the outermost one with an ``__init__`` as the root."""
        key = str(folder)
        if key not in self._names:
            above, name = os.path.split(key)
            is_package = bool(name) and self._is_package(Path(key))
            self._names[key] = _joined(self.package_of(above), name) if is_package else ""
        return self._names[key]

    def module_name(self, path: str | Path) -> str:
        folder, name = os.path.split(self.includes.home_of(str(path)))
        stem = name.rpartition(".")[0] or name
        return _joined(self.package_of(folder), "" if stem == "__init__" else stem)

    def _is_package(self, folder: Path) -> bool:
        if self._has_init(folder):
            return not (self._is_project(folder) and self._only_holds_packages(folder))
        # Within a package, Python imports a folder that has no ``__init__`` too.
        may_join = folder.name.isidentifier() and folder.name != "src"
        return may_join and bool(self.package_of(folder.parent)) and not self._is_project(folder)

    def _has_init(self, folder: Path) -> bool:
        inits = (f"{folder}{os.sep}__init__{suffix}" for suffix in (".py", ".pyi", ".pyx"))
        return any(map(self._store.is_file, inits))

    def _is_project(self, folder: Path) -> bool:
        files = (f"{folder}{os.sep}{name}" for name in PROJECT_FILES)
        return any(map(self._store.is_file, files)) or (folder / ".git").exists()

    def _only_holds_packages(self, project: Path) -> bool:
        """Tell a checkout with a stray ``__init__`` from one that is itself the package."""
        own = rf"^[ \t]*(?:from[ \t]+\.|(?:from|import)[ \t]+{re.escape(project.name)}\b)"
        if re.search(own, self._store.text(project / "__init__.py"), re.MULTILINE):
            return False
        packages = {
            name.lower()
            for home in (project, project / "src")
            for name in self._store.names_in(home)
            if name.isidentifier() and self._has_init(home / name)
        }
        declared = {
            name.lower().replace("-", "_")
            for file in PROJECT_FILES
            for name in _DECLARED_NAME.findall(self._store.text(project / file))
        }
        if packages & {project.name.lower(), *declared}:
            return True
        is_part = project.name.lower() in declared or any(map(self._is_project, project.parents))
        return bool(packages) and not is_part


def _joined(package: str, name: str) -> str:
    return ".".join(filter(None, (package, name)))
