"""A parsed Python file, and the functions and classes that it defines."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.files import decode
from sphinxext_opdoc.readers.python.literals import column_of, literal_text
from sphinxext_opdoc.readers.suppressions import ignored_rules

_Result = TypeVar("_Result")

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef

#: What reading, decoding and parsing a file can raise.
READ_ERRORS = (OSError, SyntaxError, ValueError, LookupError, RecursionError, MemoryError)


def package_of(folder: Path) -> str:
    """Name a folder as Python would, taking the outermost one with an ``__init__`` as root."""
    parts = []
    while is_package(folder):
        parts.append(folder.name)
        folder = folder.parent
    return ".".join(reversed(parts))


def is_package(folder: Path) -> bool:
    return bool(folder.name) and any(
        (folder / name).is_file() for name in ("__init__.py", "__init__.pyi")
    )


def statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Give the statements of one scope, those under ``if``, ``try`` and the like included."""
    pending = body[::-1]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, (ast.Expr, ast.Assign, ast.Return, DefinitionNode)):
            continue
        inner = list(getattr(node, "body", ()))
        for clause in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            inner += clause.body
        inner += [*getattr(node, "orelse", ()), *getattr(node, "finalbody", ())]
        pending += inner[::-1]


def dotted(node: ast.expr) -> str:
    """Give the dotted name that is called, subscripted or named, or an empty string."""
    parts = []
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *parts[::-1]]) if isinstance(node, ast.Name) else ""


def string_of(node: ast.AST | None) -> ast.Constant | None:
    return node if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


@dataclass(eq=False)
class Definition:
    node: DefinitionNode
    qualname: str
    file: SourceFile
    owner: Definition | None = None

    @property
    def identity(self) -> str:
        return f"{self.file.module}.{self.qualname}".lstrip(".")

    @property
    def place(self) -> Place:
        line = self.file.lines[self.node.lineno - 1]
        return Place(self.file.path, self.node.lineno, column_of(line, self.node.col_offset))

    @property
    def first_line(self) -> int:
        decorators = self.node.decorator_list
        return decorators[0].lineno if decorators else self.node.lineno

    @property
    def docstring_node(self) -> ast.Constant | None:
        first = self.node.body[0]
        return string_of(first.value) if isinstance(first, ast.Expr) else None

    @cached_property
    def docstring(self) -> Text | None:
        node = self.docstring_node
        return self.file.text_of(node) if node else None

    @cached_property
    def code(self) -> str:
        """Give the source below the docstring."""
        doc, body = self.docstring_node, self.node.body
        opening = [*getattr(body[0], "decorator_list", ()), body[0]][0]
        first = (doc.end_lineno or 0) if doc else opening.lineno - 1
        return "\n".join(self.file.lines[first : self.node.end_lineno])

    @property
    def ignored_rules(self) -> frozenset[str]:
        """Read the comments on its header, on the line above, and after its docstring."""
        if not self.file.has_ignore_comments:
            return frozenset()
        lines, doc = self.file.lines, self.docstring_node
        around = lines[self.first_line - 1 : max(self.node.body[0].lineno - 1, self.node.lineno)]
        above = lines[self.first_line - 2] if self.first_line > 1 else ""
        if above.lstrip().startswith("#"):
            around.append(above)
        if doc and doc.end_lineno:
            closing = lines[doc.end_lineno - 1]
            around.append(closing[column_of(closing, doc.end_col_offset or 0) - 1 :])
        of_class = self.owner if self.node.name in ("__init__", "__new__") else None
        return ignored_rules("\n".join(around)).union(of_class.ignored_rules if of_class else ())

    def member(self, name: str) -> Definition | None:
        """Find what a class itself defines under a name; of overloads, the implementation."""
        found = self.file.by_name.get(f"{self.qualname}.{name}", [])
        documented = [d for d in found if d.docstring_node and d.node.decorator_list]
        is_property = any(
            dotted(n).endswith("property") for d in documented for n in d.node.decorator_list
        )
        return (documented[0] if is_property else found[-1]) if found else None


class SourceFile:
    def __init__(self, path: Path, content: bytes, module: str) -> None:
        """Parse the file, or raise one of `READ_ERRORS`."""
        self.path = str(path)
        self.module = module
        self.text = decode(path, content)
        self.lines = self.text.split("\n")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Invalid escapes are the compiler's business.
            self.tree = ast.parse(self.text, self.path)
        self._derived: dict[object, Any] = {}

    def derived(self, compute: Callable[[SourceFile], _Result]) -> _Result:
        """Give ``compute(self)``, which is worked out once and freed with the file."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: _Result = self._derived[compute]
        return result

    def release(self) -> None:
        """Free the tree now. Its definitions point back here, which would keep it for long."""
        vars(self).clear()

    @cached_property
    def has_ignore_comments(self) -> bool:
        return "opdoc:" in self.text

    def text_of(self, node: ast.Constant) -> Text:
        return literal_text(node, self.lines, self.path)

    def source_of(self, node: ast.expr) -> str:
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: column_of(lines[-1], node.end_col_offset or 0) - 1]
        lines[0] = lines[0][column_of(self.lines[node.lineno - 1], node.col_offset) - 1 :]
        return " ".join(line.strip() for line in lines)

    @cached_property
    def code(self) -> str:
        """Give the source without the docstrings of its definitions."""
        parts = []
        done = 0
        for node in filter(None, (definition.docstring_node for definition in self.definitions)):
            parts += self.lines[done : node.lineno - 1]
            done = node.end_lineno or node.lineno
        return "\n".join([*parts, *self.lines[done:]])

    @cached_property
    def constants(self) -> dict[str, ast.expr]:
        """Map the names that are assigned once, at the top level, to their values."""
        values: dict[str, list[ast.expr | None]] = {}
        for node in statements(self.tree.body):
            if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                if isinstance(target, ast.Name):
                    values.setdefault(target.id, []).append(node.value)
        return {name: found[0] for name, found in values.items() if len(found) == 1 and found[0]}

    @cached_property
    def definitions(self) -> list[Definition]:
        """List the functions, classes and methods in order, without those local to a function."""
        return list(self._definitions_in(self.tree.body, None))

    def _definitions_in(
        self, body: list[ast.stmt], owner: Definition | None
    ) -> Iterator[Definition]:
        for node in statements(body):
            if isinstance(node, DefinitionNode):
                qualname = f"{owner.qualname}.{node.name}" if owner else node.name
                yield (definition := Definition(node, qualname, self, owner))
                if isinstance(node, ast.ClassDef):
                    yield from self._definitions_in(node.body, definition)

    @cached_property
    def by_name(self) -> dict[str, list[Definition]]:
        index: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            index.setdefault(definition.qualname, []).append(definition)
        return index

    def definition_at(self, first_line: int) -> Definition | None:
        """Find the definition, local or not, that starts on a line with its decorators."""
        return self._by_line.get(first_line) or self._locals_by_line.get(first_line)

    @cached_property
    def _by_line(self) -> dict[int, Definition]:
        return {definition.first_line: definition for definition in self.definitions}

    @cached_property
    def _locals_by_line(self) -> dict[int, Definition]:
        found = {}
        scopes = [definition.node for definition in self.definitions]
        while scopes:
            for node in statements(scopes.pop().body):
                if isinstance(node, DefinitionNode):
                    definition = Definition(node, f"<locals>.{node.name}", self)
                    found[definition.first_line] = definition
                    scopes.append(node)
        return found

    @cached_property
    def strings(self) -> list[ast.Constant]:
        return [string for node in ast.walk(self.tree) if (string := string_of(node))]
