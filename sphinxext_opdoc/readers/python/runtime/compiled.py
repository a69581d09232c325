"""Read compiled objects with the help of their source, which is what the user can edit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Protocol

from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.runtime.bound_objects import BoundObjects
from sphinxext_opdoc.readers.python.runtime.bound_sources import BoundSources
from sphinxext_opdoc.readers.python.runtime.cython_objects import CythonObjects
from sphinxext_opdoc.readers.python.runtime.locations import Locator
from sphinxext_opdoc.readers.python.runtime.ownership import foreign_owner
from sphinxext_opdoc.readers.python.runtime.targets import Target


class Maker(Protocol):
    """Knows the objects of one tool that makes extension modules."""

    def module_of(self, target: Target) -> str | None:
        """Name the module that defines the object, or give None if it is not one of these."""

    def read(self, target: Target, module: str) -> list[Operator | Skip]:
        """Read the object, and a class's constructors too."""

    def signatures(self, target: Target, module: str) -> tuple[Signature, ...]:
        """Give each way to call it, or none if that is unknown."""


class CompiledObjects:
    def __init__(
        self, files: SourceFiles, locator: Locator, checked_files: Callable[[], Sequence[Path]]
    ) -> None:
        """`checked_files` is asked once, and only when a compiled object is met."""
        checked_files = cache(checked_files)
        self._bindings = BoundSources(files.sources, checked_files)
        self._makers: tuple[Maker, ...] = (
            CythonObjects(files, checked_files),
            BoundObjects(locator, self._bindings),
        )

    @property
    def context(self) -> Sequence[Operator]:
        """Give what was read along with the objects so far. Cython's is found by its folder."""
        return self._bindings.context

    def read(self, target: Target) -> list[Operator | Skip]:
        """Read it under the name by which it was reached, or give nothing if no maker knows it."""
        for maker in self._makers:
            module = maker.module_of(target)
            if module is None:
                continue
            if owner := foreign_owner(module, target.module):
                return [Skip(target.name, Reason.FOREIGN, owner)]
            found = maker.read(target, module)
            return [one if isinstance(one, Skip) else _as_reached(one, target) for one in found]
        return []

    def signatures(self, target: Target) -> tuple[Signature, ...]:
        for maker in self._makers:
            if (module := maker.module_of(target)) is not None:
                return maker.signatures(target, module)
        return ()


def _as_reached(op: Operator, target: Target) -> Operator:
    name = target.name
    if op.kind is Kind.CONSTRUCTOR and isinstance(target.obj, type):
        name += "." + op.name.rpartition(".")[2]
    if name == op.name:
        return op
    if name.rpartition(".")[2] != op.name.rpartition(".")[2]:
        return replace(op, aliases=(name,))  # Its text is written for its own name.
    return replace(op, name=name, aliases=(op.name,))  # Settings may use either.
