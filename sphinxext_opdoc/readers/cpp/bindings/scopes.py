"""The modules and classes that things are bound to, followed across functions and files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from sphinxext_opdoc.readers.cpp.tokens import CppFile

_MOST_STEPS = 60


@dataclass(eq=False)
class Scope:
    """What one expression shows of a module or class."""

    file: CppFile
    #: What Python calls it.
    name: str = ""
    parent: Scope | None = None
    is_class: bool | None = None
    #: The ``T`` of ``class_<T>``.
    cpp_type: str = ""
    #: The function that takes it as the parameter of that index, or with None returns it.
    passage: tuple[str, int | None] | None = None


@dataclass
class Links:
    """Where the scopes that one place leaves unnamed are made."""

    classes: dict[str, list[Scope]] = field(default_factory=lambda: defaultdict(list))
    passed: dict[tuple[str, int | None], list[Scope]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _origins: dict[tuple[object, CppFile], Scope | None] = field(default_factory=dict)

    def lineage(self, scope: Scope | None) -> list[Scope]:
        """List a scope and those around it, the outermost first, as far as they can be named."""
        found: list[Scope] = []
        seen: set[Scope] = set()
        while scope and scope not in seen and len(seen) < _MOST_STEPS:
            seen.add(scope)
            if scope.name:
                found.append(scope)
                scope = scope.parent
                continue
            origin = self._origin(scope)
            if scope.cpp_type and not (origin and origin.is_class):
                # The C++ name is the best guess at one that is computed, or given elsewhere.
                name = scope.cpp_type.partition("<")[0]
                origin = Scope(scope.file, name, scope.parent, is_class=True)
            scope = origin
        return found[::-1]

    def _origin(self, scope: Scope) -> Scope | None:
        if scope.parent:
            return None
        key = (scope.cpp_type, scope.passage), scope.file
        if key not in self._origins:
            passed = self.passed.get(scope.passage, ()) if scope.passage else ()
            others = (one for one in passed if one.passage != scope.passage)
            made = self.classes.get(scope.cpp_type) or others
            self._origins[key] = _nearest(made, scope.file)
        return self._origins[key]


def _nearest(scopes: Iterable[Scope], file: CppFile) -> Scope | None:
    def closeness(scope: Scope) -> tuple[int, int]:
        return scope.file.nearness(file), -scope.file.nearness(scope.file)

    return max(scopes, key=closeness, default=None)
