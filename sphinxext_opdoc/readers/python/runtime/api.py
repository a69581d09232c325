"""Answer for dotted names from live objects."""

from __future__ import annotations

import importlib
import inspect
import sys
from functools import cached_property

from sphinxext_opdoc.model.api import Absent, Answer, Api, Found, Parts, Unknown
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.runtime.signatures import callable_signature
from sphinxext_opdoc.readers.python.runtime.targets import PROPERTIES, Target, function_of

_NOTHING = object()


class LiveObject(Found):
    def __init__(self, parts: Parts, trail: list[object]) -> None:
        """`trail` has the object that each of the `parts` led to."""
        self._parts, self._trail, self.obj = parts, trail, trail[-1]

    @cached_property
    def target(self) -> Target:
        depth = max((i for i, one in enumerate(self._trail, 1) if inspect.ismodule(one)), default=1)
        owner = next(filter(inspect.isclass, self._trail[-2:-1]), None)
        return Target(self.obj, ".".join(self._parts), ".".join(self._parts[:depth]), owner)

    @cached_property
    def identity(self) -> str:  # type: ignore[override]
        names = [getattr(function_of(self.obj), key, "") for key in ("__module__", "__qualname__")]
        return ".".join(map(str, names)) if all(names) else self.target.name

    @cached_property
    def kind(self) -> Kind:  # type: ignore[override]
        if inspect.isclass(self.obj) or inspect.ismodule(self.obj):
            return Kind.CLASS if inspect.isclass(self.obj) else Kind.MODULE
        if isinstance(self.obj, PROPERTIES):
            return Kind.PROPERTY
        return Kind.METHOD if self.target.owner else Kind.FUNCTION

    @cached_property
    def signature(self) -> Signature | None:  # type: ignore[override]
        return callable_signature(self.obj) if callable(self.obj) else None

    @cached_property
    def place(self) -> Place | None:  # type: ignore[override]
        if code := getattr(function_of(self.obj), "__code__", None):
            return Place(code.co_filename, code.co_firstlineno)
        path = file_of(getattr(self.obj, "__module__", self.target.module))
        return Place(str(path), getattr(self.obj, "__firstlineno__", 1)) if path else None


class LiveApi(Api):
    """Asks the modules that happen to be imported already, and runs none of their code."""

    def resolve(self, scope: Scope, parts: Parts) -> Answer:
        top = self._module(parts[0]) if parts[0] in scope.names else None
        if top is None:
            return Unknown()
        trail = [top]
        for depth, part in enumerate(parts[1:], 1):
            if (found := self._step(trail[-1], parts, depth)) is _NOTHING:
                return Absent(LiveObject(parts[:depth], trail), ".".join(parts[:depth]), part)
            trail.append(found)
        return LiveObject(parts, trail)

    def members(self, found: Found) -> frozenset[str]:
        names = dir(found.obj) if isinstance(found, LiveObject) else ()
        return frozenset(name for name in names if not name.startswith("_"))

    def _module(self, name: str) -> object:
        return sys.modules.get(name)

    def _step(self, holder: object, parts: Parts, depth: int) -> object:
        return inspect.getattr_static(holder, parts[depth], _NOTHING)


class ImportingApi(LiveApi):
    """Imports what it is asked about, and raises whatever that raises."""

    def __init__(self) -> None:
        self._modules: dict[str, object] = {}

    def _module(self, name: str) -> object:
        """Import a module, once, or give None if its package has no such module."""
        if name not in self._modules:
            try:
                self._modules[name] = importlib.import_module(name)
            except (Exception, SystemExit) as error:
                is_gone = isinstance(error, ModuleNotFoundError) and error.name == name
                self._modules[name] = None if is_gone and "." in name else error
        if isinstance(found := self._modules[name], BaseException):
            raise found
        return found

    def _step(self, holder: object, parts: Parts, depth: int) -> object:
        found = getattr(holder, parts[depth], _NOTHING)
        # A function may hide the module of the same name that holds it.
        is_hidden = depth + 1 < len(parts) and inspect.isroutine(found)
        is_package = inspect.ismodule(holder) and hasattr(holder, "__path__")
        is_sought = is_package and (is_hidden or found is _NOTHING)
        return (is_sought and self._module(".".join(parts[: depth + 1]))) or found
