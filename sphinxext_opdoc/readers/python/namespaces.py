"""Follow names from one source file to another, as importing would, without importing."""

from __future__ import annotations

import ast
import os
import re
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.readers.python.source_file import (
    Definition,
    SourceFile,
    dotted,
    statements,
)
from sphinxext_opdoc.readers.python.source_files import SourceFiles

# Ways in which a module gains names that its source does not show.
_DYNAMIC = re.compile(
    r"^(?:def )?__getattr__\b|\b(?:globals|locals|vars)\(\)|sys\.modules|^\s*exec\(|__path__"
    r"|^[\w.]+\(.*\b__name__\b|^\s*setattr\(.*\bmod",
    re.MULTILINE,
)
_MOST_HOPS = 30


class Verdict(Enum):
    #: It may exist, but what it is cannot be told from source.
    UNKNOWN = "unknown"
    MISSING = "missing"


class Module(NamedTuple):
    """A module or package below `root`, the folder that would be on ``sys.path``."""

    root: str
    name: str

    @property
    def stem(self) -> str:
        return self.root.rstrip(os.sep) + f".{self.name}".replace(".", os.sep)


class _Import(NamedTuple):
    module: str
    member: str | None


Resolution = Definition | Module | Verdict


class Namespace:
    """The names that a file binds at its top level."""

    def __init__(self, file: SourceFile) -> None:
        self.bindings: dict[str, Definition | _Import | Verdict] = {}
        self.stars: list[str] = []
        self._package = file.module.split(".")
        if Path(file.path).stem != "__init__":
            self._package.pop()
        for node in statements(file.tree.body):
            self._bind(node, file)

    def _bind(self, node: ast.stmt, file: SourceFile) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                self.bindings[alias.asname or top] = _Import(
                    alias.name if alias.asname else top, None
                )
        elif isinstance(node, ast.ImportFrom):
            base = self._package[: len(self._package) - node.level + 1] if node.level else []
            module = ".".join([*base, *filter(None, [node.module])])
            for alias in node.names:
                if alias.name == "*":
                    self.stars.append(module)
                else:
                    self.bindings[alias.asname or alias.name] = _Import(module, alias.name)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.bindings[node.name] = file.by_name[node.name][-1]
        else:
            value = getattr(node, "value", None)
            alias_of = self.bindings.get(value.id) if isinstance(value, ast.Name) else None
            for name in bound_names(node):
                self.bindings[name] = alias_of or Verdict.UNKNOWN


def _is_dynamic(file: SourceFile) -> bool:
    return bool(_DYNAMIC.search(file.text))


def bound_names(node: ast.stmt) -> list[str]:
    """List the plain names that an assignment, a loop or a ``type`` statement binds."""
    targets = [*getattr(node, "targets", ()), *(getattr(node, f, None) for f in ("target", "name"))]
    parts = (part for t in targets if isinstance(t, ast.expr) for part in getattr(t, "elts", [t]))
    return [part.id for part in parts if isinstance(part, ast.Name)]


@lru_cache(maxsize=1024)
def module_of(path: str, name: str) -> Module:
    file = Path(path)
    return Module(str(file.parents[name.count(".") + (file.stem == "__init__")]), name)


def same_project(one: str, other: str) -> bool:
    """Whether two modules share a top-level package, or one's is the other's private twin."""
    tops = {name.partition(".")[0].strip("_").rstrip("0123456789") for name in (one, other)}
    return len(tops) == 1


class Resolver:
    def __init__(self, files: SourceFiles) -> None:
        self._files = files
        self._parents: dict[Definition, list[Definition | str]] = {}
        self._sources: dict[Module, list[SourceFile] | None] = {}

    def namespace(self, file: SourceFile) -> Namespace:
        return file.derived(Namespace)

    def in_file(self, file: SourceFile, name: str) -> Resolution:
        """Resolve a dotted name as code in `file` would see it."""
        first, *rest = name.split(".")
        found = self._bound(module_of(file.path, file.module), file, first, set())
        return self.below(Verdict.UNKNOWN if found is Verdict.MISSING else found, rest)

    def below(self, found: Resolution, parts: list[str]) -> Resolution:
        for part in parts:
            if isinstance(found, Module):
                found = self.member(found, part, set())
            elif isinstance(found, Definition):
                nested = found.file.by_name.get(f"{found.qualname}.{part}")
                found = nested[-1] if nested else Verdict.UNKNOWN
        return found

    def bases(self, cls: Definition) -> list[Definition | str]:
        """List a class's ancestors, nearest first; one that is out of reach by its name."""
        order: list[Definition | str] = []
        pending = list(self._direct_bases(cls))
        while pending and len(order) < 10 * _MOST_HOPS:
            order.append(base := pending.pop(0))
            if isinstance(base, Definition):
                pending[:0] = self._direct_bases(base)
        # A shared ancestor comes after all of its heirs.
        return list(dict.fromkeys(order[::-1]))[::-1]

    def _direct_bases(self, cls: Definition) -> list[Definition | str]:
        if cls in self._parents:
            return self._parents[cls]
        found: list[Definition | str] = []
        for node in getattr(cls.node, "bases", ()):
            name = dotted(node)
            base = self.in_file(cls.file, name) if name and not isinstance(node, ast.Call) else None
            is_class = isinstance(base, Definition) and isinstance(base.node, ast.ClassDef)
            found.append(
                base if isinstance(base, Definition) and is_class and base is not cls else name
            )
        self._parents[cls] = found
        return found

    def sources(self, module: Module) -> list[SourceFile] | None:
        """Give a module's code and stub, or None if one exists but cannot be read."""
        if module not in self._sources:
            stem = module.stem
            if not self._files.names_in(stem).isdisjoint(("__init__.py", "__init__.pyi")):
                stem += f"{os.sep}__init__"
            paths = filter(self._files.exists, (f"{stem}.py", f"{stem}.pyi"))
            files = [self._files.get(path) for path in paths]
            readable = [file for file in files if file]
            self._sources[module] = readable if len(readable) == len(files) else None
        return self._sources[module]

    def member(self, module: Module, name: str, seen: set[tuple[str, str]]) -> Resolution:
        child = Module(module.root, f"{module.name}.{name}")
        found: Resolution = Verdict.MISSING
        if (module.name, name) not in seen and len(seen) < 100 * _MOST_HOPS:
            seen.add((module.name, name))
            found = self._attribute(module, name, seen)
        if isinstance(found, Verdict) and self._files.has_module(child.stem):
            return child
        return found

    def _attribute(self, module: Module, name: str, seen: set[tuple[str, str]]) -> Resolution:
        files = self.sources(module)
        if files is None or not (files or self._files.exists(module.stem)):
            return Verdict.UNKNOWN  # Compiled, generated, or not Python that can be parsed.
        results = [self._bound(module, file, name, seen) for file in files]
        for result in results:
            if not isinstance(result, Verdict):
                return result
        # A stub lists what a lazy loader provides.
        open_ended = len(files) == 1 and files[0].derived(_is_dynamic)
        return Verdict.UNKNOWN if Verdict.UNKNOWN in results or open_ended else Verdict.MISSING

    def _bound(
        self, module: Module, file: SourceFile, name: str, seen: set[tuple[str, str]]
    ) -> Resolution:
        namespace = self.namespace(file)
        binding = namespace.bindings.get(name)
        if isinstance(binding, _Import):
            source = self.reachable(module, binding.module)
            if source is None or binding.member is None:
                return source or Verdict.UNKNOWN
            found = self.member(source, binding.member, seen)
            return Verdict.UNKNOWN if found is Verdict.MISSING else found
        if binding is not None:
            return binding
        verdict = Verdict.MISSING
        for star in reversed(namespace.stars):
            source = self.reachable(module, star)
            found = self.member(source, name, seen) if source else Verdict.UNKNOWN
            if not isinstance(found, Verdict):
                return found
            verdict = found if found is Verdict.UNKNOWN else verdict
        return verdict

    def reachable(self, importer: Module, name: str) -> Module | None:
        """Find a module that `importer` imports, if it is part of the same project."""
        module = Module(importer.root, name)
        loose = "." not in importer.name and "." not in name
        loose = loose and not self._files.names_in(importer.stem)
        if name and (loose or same_project(importer.name, name)):
            return module if self._files.has_module(module.stem) else None
        return None
