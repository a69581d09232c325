"""Name files and folders as Python would."""

from __future__ import annotations

import os
from pathlib import Path

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.python.includes import Includes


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
            inits = (f"{key}{os.sep}__init__{suffix}" for suffix in (".py", ".pyi", ".pyx"))
            is_package = bool(name) and any(map(self._store.is_file, inits))
            self._names[key] = _joined(self.package_of(above), name) if is_package else ""
        return self._names[key]

    def module_name(self, path: str | Path) -> str:
        folder, name = os.path.split(self.includes.home_of(str(path)))
        stem = name.rpartition(".")[0] or name
        return _joined(self.package_of(folder), stem * (stem != "__init__"))


def _joined(package: str, name: str) -> str:
    return ".".join(filter(None, (package, name)))
