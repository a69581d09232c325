"""What the names in an operator's examples lead to, and whether it accepts their calls."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.api import Absent, Found
from sphinxext_opdoc.model.examples import Reference
from sphinxext_opdoc.model.operator import Document, Kind, Operator

_MOST_REFERENCES = 300


class Resolved(NamedTuple):
    reference: Reference
    found: Found | Absent
    #: The examples do not say where the name comes from.
    implied: bool
    #: The file has it as a nickname, which readers may know for another module.
    nicknamed: bool

    def is_operator(self, document: Document) -> bool:
        own = (
            document.identity.rpartition(".")[0]
            if document.kind is Kind.CONSTRUCTOR
            else document.identity
        )
        return isinstance(self.found, Found) and self.found.identity == own


def resolved_names(project: Project, document: Document) -> list[Resolved]:
    if document.kind is Kind.REGISTRATION or document.doc.template or not document.doc.code_blocks:
        return []
    return list(_resolve(project, document))


def _resolve(project: Project, document: Document) -> Iterator[Resolved]:
    scope = project.api.scope_of(document)
    meanings: dict[str, tuple[str, ...]] = {}
    for reference in document.doc.script.references[:_MOST_REFERENCES]:
        first, *rest = parts = reference.parts
        implied = not reference.imported and first not in scope.names
        if implied:
            if first not in meanings:
                meanings[first] = _implied_name(project, document, first)
            parts = (*meanings[first], *rest) if meanings[first] else ()
        found = project.api.resolve(scope, parts) if parts else None
        if isinstance(found, Found | Absent):
            yield Resolved(reference, found, implied, implied and meanings[first][-1] != first)


def _implied_name(project: Project, document: Document, name: str) -> tuple[str, ...]:
    """Work out a name that the examples take for granted, as doctest and a reader would."""
    signature = document.signature if isinstance(document, Operator) else None
    is_parameter = signature and name in signature.names | signature.receivers
    if is_parameter or hasattr(builtins, name) or name in sys.stdlib_module_names:
        return ()
    for star in reversed(document.doc.script.stars):
        found = project.api.resolve(project.api.scope_of(document), (*star, name))
        if not isinstance(found, Absent):
            return (*star, name) if isinstance(found, Found) else ()
    return project.api.full_name(project.api.scope_of(document), name)
