"""Gather what surrounds the checked operators: the rest of their folder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Kind, Operator, Reading
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.readers.python.dotted_names import DottedNames
from sphinxext_opdoc.readers.python.source import SourceReader
from sphinxext_opdoc.readers.python.source_files import SourceFiles
from sphinxext_opdoc.readers.python.syntax.nodes import docstring_of
from sphinxext_opdoc.readers.python.syntax.visit import Visit
from sphinxext_opdoc.settings.schema import Settings


class Surroundings:
    """Builds the same project around an operator whichever front end found it."""

    def __init__(self, files: SourceFiles, *, ask_imported: bool = True) -> None:
        """With `ask_imported`, modules that are already imported can vouch for a name."""
        self.reader = SourceReader(files)
        self._names = DottedNames(files, self.reader.resolver, ask_imported)
        self._readings: dict[Path, Reading] = {}

    def read(self, path: Path) -> Reading:
        if path not in self._readings:
            self._readings[path] = self.reader.read(path)
        return self._readings[path]

    def project(self, folder: Path, checked: Sequence[Operator], settings: Settings) -> Project:
        known = {op.identity for op in checked}
        # Whoever reads registrations reads their whole tree, so they come with their context.
        registered = [op for op in checked if op.kind is Kind.REGISTRATION]
        names = (
            name for op in registered if op.signature for name in (op.name, *op.signature.names)
        )
        paths = (
            self.reader.files.python_files_in(folder)
            if folder.is_absolute() and len(registered) < len(checked)
            else []
        )
        paths = [path for path in paths if not path.name.startswith("test_")]
        readings = (self._readings.get(path) or self.reader.read(path, known) for path in paths)
        context = [op for one in readings for op in one.operators if op.identity not in known]
        operators = [op for op in (*checked, *context) if not op.inherited_from]
        operators.sort(key=lambda op: (op.place, op.identity))
        files = filter(None, map(self.reader.files.get, paths))
        visits = [visit for file in files for visit in file.derived(_visits)]
        return Project(
            operators,
            settings.renderer or Renderer.NUMPYDOC,
            frozenset(
                w for n in (*names, *(n for v in visits for n in v.names)) for w in n.split(".")
            ),
            frozenset(w for v in visits for s in v.strings for w in re.findall(r"\w+", s.value)),
            frozenset(word.lower() for word in settings.words),
            settings.opposites,
            self._names.missing_part,
            settings.hints,
        )


def _visits(file):
    visits = [Visit(file.tree.body)]
    for visit in visits:
        for node in visit.definitions:
            work = node.body[1:] if docstring_of(node) else node.body
            visits.append(
                Visit(
                    [
                        node.name,
                        *work,
                        *node.decorator_list,
                        getattr(node, "args", 0),
                        *getattr(node, "bases", ()),
                    ]
                )
            )
    return visits
