"""Tell which Cython files are one module, from the bytes alone."""

from __future__ import annotations

import os
import re
from pathlib import Path

from sphinxext_opdoc.files.store import Store

_INCLUDE = re.compile(rb"""(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*include[ \t]*["']([^"'\r\n\0]+)["']""")
#: How many folders, from its own upwards, are searched for what includes a file.
_HIGHEST = 3


class Includes:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._included: dict[str, list[str]] = {}
        self._homes: dict[str, str] = {}

    def included_by(self, path: str) -> list[str]:
        """List the files that become part of this one, however indirectly."""
        if path not in self._included:
            found = [path]
            for one in found:
                found += [
                    new for new in self._named_in(one, path).values() if new and new not in found
                ]
            self._included[path] = found[1:]
        return self._included[path]

    def home_of(self, path: str) -> str:
        """Give the ``.pyx`` that includes a ``.pxi``, the nearest of several, or else the file."""
        if not path.endswith(".pxi"):
            return path
        if path not in self._homes:
            sources = (
                str(folder / name)
                for folder in Path(path).parents[:_HIGHEST]
                for name in sorted(self._store.names_in(folder))
                if name.endswith(".pyx")
            )
            self._homes[path] = next((s for s in sources if path in self.included_by(s)), path)
        return self._homes[path]

    def missing_from(self, path: str) -> list[str]:
        """List the names of the files that it includes, and that are not there."""
        return [
            name for name, found in self._named_in(path, self.home_of(path)).items() if not found
        ]

    def _named_in(self, path: str, home: str) -> dict[str, str]:
        try:
            self._store.consult(path)
            content = self._store.read(path)
        except (OSError, ValueError):
            return {}
        # Beside the file, or from a folder that is likely to be on the include path.
        folders = [Path(path).parent, *Path(home).parents[:_HIGHEST]]
        found = {}
        for name in map(os.fsdecode, _INCLUDE.findall(content) if b"include" in content else ()):
            paths = (os.path.normpath(folder / name) for folder in folders)
            found[name] = next(filter(self._store.exists, paths), "")
        return found
