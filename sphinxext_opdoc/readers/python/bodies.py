"""Gather what a function's code tells about its results."""

from __future__ import annotations

import ast
import re

from sphinxext_opdoc.model.operator import NOTHING, ONE_VALUE, Body
from sphinxext_opdoc.readers.python.decorators import TRANSPARENT, decorator_names
from sphinxext_opdoc.readers.python.source_file import Definition, dotted, statements

_NEVER_RETURNS = re.compile(r"raise|error|implemented|support|abstract|fail|exit|throw", re.I)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def read_body(definition: Definition) -> Body:
    code = definition.code
    node = definition.node
    decorated = not TRANSPARENT.issuperset(decorator_names(definition))
    if isinstance(node, ast.ClassDef) or decorated:
        return Body(code, decorated=decorated)
    work = node.body[1:] if definition.docstring_node else node.body
    if "yield" in code and _yields(work):
        return Body(code, yields=True)
    counts = frozenset(_count(s.value) for s in statements(work) if isinstance(s, ast.Return))
    if counts <= {NOTHING} and _is_stub(work):
        return Body(code)
    return Body(code, counts or frozenset({NOTHING}))


def _count(value: ast.expr | None) -> int:
    if value is None or (isinstance(value, ast.Constant) and value.value is None):
        return NOTHING
    if isinstance(value, ast.Tuple) and not any(isinstance(e, ast.Starred) for e in value.elts):
        return max(len(value.elts), ONE_VALUE)
    return ONE_VALUE


def _yields(work: list[ast.stmt]) -> bool:
    pending: list[ast.AST] = list(work)
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Yield, ast.YieldFrom)):
            return True
        if not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)
    return False


def _is_stub(work: list[ast.stmt]) -> bool:
    """Whether the code only stands in for what a subclass or a backend provides."""
    if not work or isinstance(work[-1], (ast.Raise, ast.Assert)):
        return True
    last = work[-1].value if isinstance(work[-1], ast.Expr) else None
    if isinstance(last, ast.Call) and _NEVER_RETURNS.search(dotted(last)):
        return True
    idle = (ast.Pass, ast.Return, ast.Delete, ast.Raise, ast.If, ast.Import, ast.ImportFrom)
    return all(
        isinstance(s, idle) or (isinstance(s, ast.Expr) and not isinstance(s.value, ast.Call))
        for s in statements(work)
    )
