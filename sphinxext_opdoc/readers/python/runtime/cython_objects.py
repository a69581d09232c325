"""Read a compiled Cython object from its source, which is what the user can edit."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python.conventions import CONSTRUCTORS
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.reader import SourceReader
from sphinxext_opdoc.readers.python.runtime.alignment import align
from sphinxext_opdoc.readers.python.runtime.locations import file_of, is_extension
from sphinxext_opdoc.readers.python.runtime.targets import Target, function_of, own_doc


class CythonObjects:
    def __init__(self, files: SourceFiles, checked_files: Callable[[], Sequence[Path]]) -> None:
        """A source is sought among `checked_files`, and then beside the compiled module."""
        self._files = files
        self._reader = SourceReader(files)
        self._checked_files = checked_files
        self._parts: dict[str, list[SourceFile]] = {}

    def module_of(self, target: Target) -> str | None:
        function = function_of(target.obj)
        definition = self._definition(function)
        if definition is None:
            return None
        return getattr(function, "__objclass__", function).__module__ or definition.file.module

    def read(self, target: Target, module: str) -> list[Operator | Skip]:
        definition = self._definition(function_of(target.obj))
        if definition is None:
            return []
        doc = target.shown or own_doc(target.obj)
        written = definition.written
        op = self._reader.operator(definition)
        if op is None or op.doc.template:
            own = _without_embedded_signature(doc or "", written.name)
            text = align(own, op.doc.text if op else None, written.place)
            op = self._reader.operator(definition, text) if own.strip() else None
        found: list[Operator | Skip] = [op] if op else []
        for method in filter(None, map(definition.member, CONSTRUCTORS)):
            if constructor := self._reader.operator(method):
                found.append(constructor)
        # With no docstring at all, a method may show its base's.
        return found or ([Skip(target.name, Reason.NO_DOCSTRING)] if doc else [])

    def signatures(self, target: Target, module: str) -> tuple[Signature, ...]:
        operators = (one for one in self.read(target, module) if isinstance(one, Operator))
        return next((op.signatures for op in operators), ())

    def _definition(self, obj: object) -> Definition | None:
        holder = getattr(obj, "__self__", None) if inspect.isbuiltin(obj) else None
        holder = holder if inspect.isclass(holder) else getattr(obj, "__objclass__", obj)
        # A package may rewrite __module__, but not the globals that a function runs in.
        scope = getattr(holder, "__globals__", None)
        module = scope.get("__name__") if type(scope) is dict else getattr(holder, "__module__", "")
        qualname = getattr(obj, "__qualname__", None)
        if not (isinstance(module, str) and isinstance(qualname, str)):
            return None
        for file in self._parts_of(module):
            if found := [one for one in file.named(qualname) if not one.written.internal]:
                owner = found[-1].owner
                return owner.member(found[-1].written.name) if owner else found[-1]
        return None

    def _parts_of(self, module: str) -> list[SourceFile]:
        if module not in self._parts:
            path = self._source_of(module)
            file = self._files.get(path) if path else None
            self._parts[module] = self._files.parts_of(file) if file else []
        return self._parts[module]

    def _source_of(self, module: str) -> Path | None:
        compiled = file_of(module)
        if compiled is None or not is_extension(compiled):
            return None
        beside = compiled.with_name(compiled.name.partition(".")[0] + ".pyx")
        # A folder of sources need not be laid out as a package, but it must not be another one.
        names = {
            path: self._files.packages.module_name(path)
            for path in self._checked_sources
            if path.name == beside.name
        }
        fitting = [path for path, name in names.items() if f".{module}".endswith(f".{name}")]
        if fitting:
            return max(fitting, key=lambda path: _likeness(path, beside))
        return beside if self._files.store.exists(beside) else None

    @cached_property
    def _checked_sources(self) -> list[Path]:
        return [path for path in self._checked_files() if path.suffix == ".pyx"]


def _likeness(path: Path, other: Path) -> list[bool]:
    return [one == two for one, two in zip(path.parts[::-1], other.parts[::-1], strict=False)]


def _without_embedded_signature(doc: str, name: str) -> str:
    """Drop the line that Cython's ``embedsignature`` puts first."""
    return re.sub(rf"\A(?:\w+\.)*{re.escape(name)}[(:].*\n*", "", doc)
