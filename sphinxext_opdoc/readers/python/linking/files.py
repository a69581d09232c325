"""Summaries under the module names that their folders give them."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.readers.languages import CYTHON, MODULES, Language, family_of, language_of
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.python.summary import FileSummary, Import, Written
from sphinxext_opdoc.readers.sources import Failure, Sources


@dataclass(eq=False)
class SourceFile:
    path: str
    module: str
    summary: FileSummary

    @cached_property
    def language(self) -> Language | None:
        return language_of(self.path)

    @property
    def definitions(self) -> list[Definition]:
        return [Definition(self, written) for written in self.summary.definitions]

    def named(self, qualname: str) -> list[Definition]:
        return [Definition(self, written) for written in self.summary.by_name.get(qualname, ())]

    @cached_property
    def parameters_of_forms(self) -> dict[str, frozenset[str]]:
        """Map each qualified name to the parameters of all that are defined under it."""
        return {
            qualname: frozenset().union(*(one.signature.names for one in forms if one.signature))
            for qualname, forms in self.summary.by_name.items()
        }

    def definition_at(self, first_line: int) -> Definition | None:
        """Find the definition that starts on a line with its decorators."""
        written = self._by_line.get(first_line)
        return Definition(self, written) if written else None

    @cached_property
    def _by_line(self) -> dict[int, Written]:
        return {written.first_line: written for written in self.summary.definitions}

    def absolute(self, imported: Import) -> str:
        """Name the module that an import in this file means."""
        if not imported.level:
            return imported.module
        package = self.module.split(".")
        if not os.path.split(self.path)[1].startswith("__init__."):
            package.pop()
        base = package[: len(package) - imported.level + 1]
        return ".".join([*base, *filter(None, [imported.module])])


class Definition(NamedTuple):
    file: SourceFile
    written: Written

    @property
    def identity(self) -> str:
        return f"{self.file.module}.{self.written.qualname}".lstrip(".")

    @property
    def owner(self) -> Definition | None:
        return Definition(self.file, self.written.owner) if self.written.owner else None

    def member(self, name: str) -> Definition | None:
        """Find what a class itself defines under a name; of overloads, the implementation."""
        named = self.file.summary.by_name.get(f"{self.written.qualname}.{name}", ())
        # Classes may share a name.
        found = named and [one for one in named if one.owner is self.written]
        if not found:
            return None
        documented = [one for one in found if one.docstring and one.decorators]
        is_property = any(d.name.endswith("property") for one in documented for d in one.decorators)
        return Definition(self.file, documented[0] if is_property else found[-1])


class SourceFiles:
    """Serves one piece of work, so that all which it knows was consulted for that piece."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.store = sources.store
        self.packages = Packages(sources.store)
        self._files: dict[str, SourceFile | None] = {}

    def get(self, path: str | Path) -> SourceFile | None:
        """Give the file, or None if it cannot be read."""
        key = str(path)
        if key not in self._files:
            summary = self.sources.summary(key)
            failed = isinstance(summary, Failure)
            module = self.packages.module_name(key)
            self._files[key] = None if failed else SourceFile(key, module, summary)
        return self._files[key]

    def parts_of(self, file: SourceFile) -> list[SourceFile]:
        """List the files that share one namespace with `file`, which comes first."""
        if file.language is not CYTHON:
            return [file]
        includes = self.packages.includes
        stem = includes.home_of(file.path).rpartition(".")[0]
        main = filter(self.store.exists, (f"{stem}.pyx", f"{stem}.pxd"))
        paths = [path for one in main for path in (one, *includes.included_by(one))]
        paths.sort(key=lambda path: path.endswith(".pxd"))  # Definitions before declarations.
        return list(dict.fromkeys([file, *filter(None, map(self.get, paths))]))

    def modules_in(self, folder: Path) -> list[str]:
        """List the files of a folder that a walk would read, by their paths."""
        return [
            f"{folder}{os.sep}{name}"
            for name in sorted(self.store.names_in(folder))
            if family_of(name) is MODULES
        ]
