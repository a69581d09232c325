"""Give a module's names their values, following only the statements that one is asked for."""

from __future__ import annotations

import ast
import builtins
from bisect import bisect_left
from collections.abc import Iterator
from copy import copy

from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.languages import PYTHON
from sphinxext_opdoc.readers.python.evaluation.statements import Statements
from sphinxext_opdoc.readers.python.evaluation.values import Named, Scope, Value
from sphinxext_opdoc.readers.python.linking.files import SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver, module_of
from sphinxext_opdoc.readers.python.summary import Import
from sphinxext_opdoc.readers.python.syntax.bindings import imports_of
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, dotted, statements
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile


class TopLevel:
    """Each statement has a scope of its own, which sees what the earlier ones left."""

    def __init__(self, source: SourceFile, file: ParsedFile, interpreter: Interpreter) -> None:
        self.source, self.file, self._interpreter = source, file, interpreter
        self._changes: dict[str, list[int]] = {}
        for index, node in enumerate(file.tree.body):
            for name in set(_changed_by(node)):
                self._changes.setdefault(name, []).append(index)
        self._scopes: dict[int, Scope] = {}
        self._now = len(file.tree.body)

    def run(self, index: int) -> Scope:
        scope = self._scopes[index] = Scope(self.file, self.source.module, self.get)
        earlier, self._now = self._now, index
        try:
            self._interpreter.execute(self.file.tree.body[index], scope)
        except BaseException:
            del self._scopes[index]
            raise
        finally:
            self._now = earlier
        return scope

    def get(self, name: str) -> Value:
        """Look up a name as it stands at the statement that is running, or else at the end."""
        running = self._scopes.get(self._now)
        if running and name in running.names:
            return running.names[name]
        changes = self._changes.get(name, [])
        value = self._left_by(changes[: bisect_left(changes, self._now)], name)
        if running and self._now in changes:  # Earlier statements must not see it change.
            value = running.names[name] = copy(value) if type(value) in (dict, list) else value
        return value

    def _left_by(self, changes: list[int], name: str) -> Value:
        own = Named(f"{self.source.module}.{name}")
        for index in reversed(changes):
            scope = self._scopes.get(index) or self._interpreter.aside(self, index)
            if name in scope.names:
                value = scope.names[name]
                is_made = isinstance(getattr(self.file.tree.body[index], "value", None), ast.Call)
                if is_made and isinstance(value, Named) and "<locals>" in value.name:
                    return Named(own.name, value.function)
                return own if value is UNKNOWN else value
        if name == "__name__":
            return self.source.module
        return Named(name) if hasattr(builtins, name) else own


class Interpreter(Statements):
    def __init__(self, files: SourceFiles, resolver: Resolver) -> None:
        self._files, self._resolver = files, resolver
        self._modules: dict[str, TopLevel] = {}

    def enter(self, source: SourceFile) -> TopLevel:
        """Start on a file. Imports are followed within its project."""
        self._home = module_of(source.path, source.module)
        return self._top_level(source)

    def aside(self, module: TopLevel, index: int) -> Scope:
        """Run a statement only for the value of a name."""
        return module.run(index)

    def parsed(self, path: str) -> ParsedFile:
        return self._modules[path].file

    def _top_level(self, source: SourceFile) -> TopLevel:
        if source.path not in self._modules:
            file = ParsedFile(source.path, self._files.sources.text(source.path))
            self._modules[source.path] = TopLevel(source, file, self)
        return self._modules[source.path]

    def execute(self, node: ast.stmt, scope: Scope) -> tuple[type[ast.stmt], Value] | None:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            source = self._modules[scope.file.path].source
            scope.names.update((name, _named(one, source)) for name, one in imports_of(node))
        return super().execute(node, scope)

    def loaded(self, value: Value) -> Value:
        if not isinstance(value, Named) or value.function:
            return value
        self.spend(1)
        holder, _, name = value.name.rpartition(".")
        module = self._resolver.reachable(self._home, holder)
        paths = self._resolver.paths(module) if module else []
        source = self._files.get(paths[0]) if paths and paths[0].endswith(PYTHON.suffixes) else None
        if source is None or name not in source.summary.namespace.bindings:
            return value
        binding = source.summary.namespace.bindings[name]
        if getattr(binding, "shape", None):
            return value
        if isinstance(binding, Import):
            found = _named(binding, source)
        else:
            found = self._top_level(source).get(name)
        return found if found == value else self.loaded(found)


def _named(imported: Import, source: SourceFile) -> Named:
    return Named(".".join(filter(None, (source.absolute(imported), imported.member))))


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    """Name what a statement binds, stores into, or calls a method of."""
    for node in statements([statement]):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (name for name, _ in imports_of(node))
        elif isinstance(node, DefinitionNode):
            yield node.name
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield dotted(node.value).rpartition(".")[0]
        for target in filter(None, getattr(node, "targets", [getattr(node, "target", None)])):
            yield from map(dotted, getattr(target, "elts", [target]))
