"""Small questions about syntax trees."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.model.signature import Default
from sphinxext_opdoc.readers.python.syntax.density import refuse_if_dense

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef
Assignment = ast.Assign | ast.AnnAssign | ast.AugAssign

_PLAIN_DATA = (
    *(ast.Constant, ast.Tuple, ast.List, ast.Dict, ast.Load),
    *(ast.UnaryOp, ast.BinOp, ast.operator, ast.unaryop),
)


def parse(text: str, path: str = "<unknown>") -> ast.Module:
    refuse_if_dense(text)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Invalid escapes are the compiler's business.
        return ast.parse(text, path)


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
    while type(node) is ast.Call or type(node) is ast.Subscript:
        node = node.func if isinstance(node, ast.Call) else node.value
    attributes = ""
    while type(node) is ast.Attribute:
        attributes = f".{node.attr}{attributes}"
        node = node.value
    return node.id + attributes if type(node) is ast.Name else ""


def own_name(node: ast.expr) -> str:
    """Give ``size`` for both ``size`` and ``self.size``."""
    match node:
        case ast.Name(name) | ast.Attribute(ast.Name(), name):
            return name
    return ""


def string_of(node: ast.AST | None) -> ast.Constant | None:
    return node if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def strings_among(nodes: Iterable[ast.AST]) -> list[str]:
    return [str(one.value) for one in map(string_of, nodes) if one]


def arguments_of(call: ast.Call) -> list[ast.expr]:
    """Give what is passed, by position or by keyword."""
    return call.args + [keyword.value for keyword in call.keywords]


def target_of(node: Assignment) -> ast.expr:
    return node.targets[0] if isinstance(node, ast.Assign) else node.target


def docstring_of(node: DefinitionNode | ast.Module) -> ast.Constant | None:
    first = node.body[0] if node.body else None
    return string_of(first.value) if isinstance(first, ast.Expr) else None


def literal_of(node: ast.expr) -> Default | None:
    """Give a value that is plain data, or arithmetic on numbers such as ``2**10``."""
    if isinstance(node, ast.Constant) and node.value is not ...:
        return Default(repr(node.value), literal=True)
    if not all(isinstance(part, _PLAIN_DATA) for part in ast.walk(node)):
        return None
    return Default(ast.unparse(node), literal=True)


def callee_of(call: ast.Call) -> str:
    match call.func:
        case ast.Attribute(ast.Call(ast.Name("super")), method):
            return f"super().{method}"
    return dotted(call.func)
