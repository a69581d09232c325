"""A file's code, as opposed to its documentation."""

from __future__ import annotations

import ast
from typing import Any

from sphinxext_opdoc.readers.python.conventions import is_named_for_docs
from sphinxext_opdoc.readers.python.syntax.attachments import has_words
from sphinxext_opdoc.readers.python.syntax.nodes import dotted, parse, string_of, strings_among


def code_of(text: str) -> object:
    """Describe the tree level by level. `ast.dump` would overflow the stack on a long sum."""
    outline: list[object] = []
    tree = parse(text)
    documentation = _documentation(tree)
    pending: list[Any] = [tree]
    for part in pending:  # It grows as it goes.
        kind = type(part)
        if kind is ast.Constant:
            outline.append(str if part in documentation else (type(part.value), part.value))
        elif kind is list:
            outline.append((list, len(part)))
            pending += part
        elif isinstance(part, ast.AST):
            outline.append(kind)
            for field in part._fields:
                pending.append(getattr(part, field, None))
        else:
            outline.append(part)
    return outline


def _documentation(tree: ast.Module) -> set[ast.AST]:
    """Give the strings that are a statement, that a ``__doc__`` is made of, or attached."""
    values: list[ast.AST] = []
    assigned: dict[str, list[ast.AST]] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant() as value):
                values.append(value)
            case ast.Call(callee) if is_named_for_docs(dotted(callee)):
                values += [s for s in ast.walk(node) if any(map(has_words, strings_among([s])))]
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                if dotted(target).rpartition(".")[2] == "__doc__":
                    values.append(value)
                else:
                    assigned.setdefault(dotted(target), []).append(value)
    values += [
        one for name in values if type(name) is ast.Name for one in assigned.get(name.id, ())
    ]
    return {part for value in values for part in ast.walk(value) if string_of(part)}
