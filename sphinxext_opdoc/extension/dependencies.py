"""Find the files whose code shapes an object at import: its constants, decorators and bases.

autodoc only tracks the module that defines an object. A value does not tell where it came from,
so names are followed through the source of the modules that are loaded.
"""

from __future__ import annotations

import ast
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.languages import PYTHON, READ_ERRORS
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, FunctionNode, dotted, parse

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
_INSTALL_FOLDERS = frozenset({"site-packages", "dist-packages"})
_STAR = "*"


class Use(NamedTuple):
    """A dotted name, as read in a module."""

    module: str
    name: str
    #: It is called at import, so the bodies of its functions matter too.
    called: bool = False


class _Bindings(NamedTuple):
    #: The statements that bind or change each global.
    statements: dict[str, list[ast.stmt]]
    #: The module and the name in it that each global is imported from.
    imports: dict[str, list[tuple[str, str]]]


@cache
def is_installed(path: str) -> bool:
    file = Path(path)
    return not _INSTALL_FOLDERS.isdisjoint(file.parts) or file.is_relative_to(_STANDARD_LIBRARY)


class Dependencies:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._bindings_of = lru_cache(maxsize=64)(self._read)  # Syntax trees are large.
        self._leads: dict[Use, set[Use]] = {}

    def files_behind(self, uses: Iterable[Use]) -> set[str]:
        """Give the project's files that these names rest on, directly or not."""
        seen = set(uses)
        pending = list(seen)
        while pending:
            use = pending.pop()
            if use not in self._leads:
                self._leads[use] = set(self._follow(use))
            pending += self._leads[use] - seen
            seen |= self._leads[use]
        modules = {use.module for use in seen}
        return {str(path) for module in modules if (path := _own_source(module))}

    def _follow(self, use: Use) -> Iterator[Use]:
        head, _, rest = use.name.partition(".")
        bindings = self._bindings_of(use.module)
        # A folder without __init__.py has no source, and still leads to its modules.
        value = _globals(use.module).get(head)
        if issubclass(type(value), ModuleType) and rest:
            yield Use(vars(value).get("__name__", ""), rest, use.called)
        if bindings is None:
            return
        for module, name in bindings.imports.get(head, ()):
            yield Use(module, name, use.called)
        for module, _ in bindings.imports.get(_STAR, ()):
            # One that lacks the name today may gain it, or start to export it.
            yield from (Use(module, head, use.called), Use(module, "__all__"))
        for statement in bindings.statements.get(head, ()):
            yield from _uses(statement, use.module, use.called)

    def _read(self, module: str) -> _Bindings | None:
        if (path := _own_source(module)) is None:
            return None
        try:
            tree = parse(PYTHON.decode(self._store.read(path)))
        except READ_ERRORS:
            return None
        bindings = _Bindings({}, {})
        for statement in tree.body:
            for name in set(_changed_names(statement)):
                bindings.statements.setdefault(name, []).append(statement)
            for node in _outside_functions(statement):
                if isinstance(node, ast.ImportFrom):
                    for alias in node.names:
                        source = (_source_of(node, module), alias.name)
                        bindings.imports.setdefault(alias.asname or alias.name, []).append(source)
        return bindings


def _own_source(module: str) -> Path | None:
    path = file_of(module)
    return path if path and path.suffix == ".py" and not is_installed(str(path)) else None


def _globals(module: str) -> dict[str, object]:
    return getattr(sys.modules.get(module), "__dict__", {})


def _source_of(node: ast.ImportFrom, module: str) -> str:
    try:
        package = str(_globals(module).get("__package__") or "")
        return resolve_name("." * node.level + (node.module or ""), package)
    except ImportError:
        return ""


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, FunctionNode):
            pending += ast.iter_child_nodes(node)


def _changed_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.ClassDef):
        yield statement.name
        return
    for node in _outside_functions(statement):
        if isinstance(node, DefinitionNode):
            yield node.name
        elif isinstance(node, ast.Expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            # A bare call may change whatever it is given.
            yield from (part.id for part in ast.walk(node) if isinstance(part, ast.Name))


def _uses(root: ast.AST, module: str, called: bool) -> Iterator[Use]:
    pending = [(root, called)]
    while pending:
        node, called = pending.pop()
        if isinstance(node, (ast.Name, ast.Attribute)) and (name := dotted(node)):
            yield Use(module, name, called)
        elif isinstance(node, ast.ImportFrom):
            yield from (Use(_source_of(node, module), alias.name, called) for alias in node.names)
        else:
            pending += [(one, True) for one in getattr(node, "decorator_list", ())]
            if isinstance(node, FunctionNode) and not called:
                pending.append((node.args, False))
            else:
                called = called or isinstance(node, ast.Call)
                pending += [(part, called) for part in ast.iter_child_nodes(node)]
