"""Find the class that a type names, with its ancestors."""

from __future__ import annotations

import builtins

from sphinxext_opdoc.model.lineage import Lineage
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import (
    Module,
    Resolver,
    module_of,
    same_project,
)
from sphinxext_opdoc.readers.python.summary import Import

_PLAIN_BASES = frozenset({"object", "ABC", "Generic"})


class Lineages:
    def __init__(self, files: SourceFiles, resolver: Resolver) -> None:
        self._files = files
        self._resolver = resolver

    def lineage(self, path: str, name: str) -> Lineage | None:
        """Follow a name as the file's code would, or else from the top of its package."""
        file = self._files.get(path) if family_of(path) is MODULES else None
        if file is None:
            return None
        parts = name.split(".")
        if parts[0] in file.summary.namespace.bindings:
            found = self._resolver.in_file(file, name)
        else:
            top = Module(module_of(path, file.module).root, file.module.partition(".")[0])
            found = self._resolver.below(top, parts[parts[0] == top.name :])
        if not (isinstance(found, Definition) and found.written.shape):
            return None
        bases = self._resolver.bases(found)
        read = [found, *(base for base in bases if isinstance(base, Definition))]
        unread = {base for base in bases if isinstance(base, str)}
        # A base that a call makes, as ``with_metaclass(Meta, Base)`` does, may be anything.
        shapes = [(one.file, one.written.shape) for one in read]
        named = {(file, base) for file, shape in shapes if shape for base in shape.bases}
        foreign = {base for file, base in named if base in unread and _is_foreign(file, base)}
        return Lineage(
            found.identity,
            frozenset(one.identity for one in read[1:]),
            _last_names(foreign),
            _last_names(unread - foreign),
            frozenset().union(*(one.written.behaviour.defines for one in read)),
        )


def _last_names(names: set[str]) -> frozenset[str]:
    return frozenset(name.rpartition(".")[2] for name in names) - _PLAIN_BASES


def _is_foreign(file: SourceFile, name: str) -> bool:
    binding = file.summary.namespace.bindings.get(name.partition(".")[0])
    if isinstance(binding, Import):
        return not same_project(file.module, file.absolute(binding))
    return hasattr(builtins, name)
