"""A file's code, as opposed to its documentation."""

from __future__ import annotations

import ast

from sphinxext_opdoc.readers.python.syntax.nodes import parse


def code_of(text: str) -> object:
    return [_outline(node) for node in ast.walk(parse(text))]


def _outline(node: ast.AST) -> object:
    """Describe a node without its children. `ast.dump` would overflow the stack on a long sum."""
    if isinstance(node, ast.Constant):
        return str if isinstance(node.value, str) else (type(node.value), node.value)
    fields = (value if isinstance(value, list) else [value] for _, value in ast.iter_fields(node))
    return type(node), [[ast.AST if isinstance(v, ast.AST) else v for v in f] for f in fields]
