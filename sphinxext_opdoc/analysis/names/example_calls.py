"""What the names in an operator's examples lead to, and whether it accepts their calls."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.examples import Reference
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.package import Absent, Target

_MOST_REFERENCES = 300


class Resolved(NamedTuple):
    reference: Reference
    found: Target | Absent
    #: The examples do not say where the name comes from.
    implied: bool
    #: The file has it as a nickname, which readers may know for another module.
    nicknamed: bool

    def is_operator(self, op: Operator) -> bool:
        own = op.identity.rpartition(".")[0] if op.kind is Kind.CONSTRUCTOR else op.identity
        return isinstance(self.found, Target) and self.found.identity == own


def resolved_names(project: Project, op: Operator) -> list[Resolved]:
    if op.kind is Kind.REGISTRATION or op.doc.template or not op.doc.code_blocks:
        return []
    return list(_resolve(project, op))


def _resolve(project: Project, op: Operator) -> Iterator[Resolved]:
    top = op.package
    meanings: dict[str, tuple[str, ...]] = {}
    for reference in op.doc.script.references[:_MOST_REFERENCES]:
        first, *rest = parts = reference.parts
        implied = not reference.imported and first != top
        if implied:
            if first not in meanings:
                meanings[first] = _implied_name(project, op, first)
            parts = (*meanings[first], *rest) if meanings[first] else ()
        if parts and (found := project.package.find(op.place.path, parts)):
            yield Resolved(reference, found, implied, implied and meanings[first][-1] != first)


def _implied_name(project: Project, op: Operator, name: str) -> tuple[str, ...]:
    """Work out a name that the examples take for granted, as doctest and a reader would."""
    is_parameter = op.signature and name in op.signature.names | op.signature.receivers
    if is_parameter or hasattr(builtins, name) or name in sys.stdlib_module_names:
        return ()
    for star in reversed(op.doc.script.stars):
        found = project.package.find(op.place.path, (*star, name))
        if not isinstance(found, Absent):
            return (*star, name) if found else ()
    return project.package.full_name(op.place.path, name)
