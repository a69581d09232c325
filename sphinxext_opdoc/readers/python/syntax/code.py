"""A file's code, as opposed to its documentation."""

from __future__ import annotations

import ast
from typing import Any

from sphinxext_opdoc.readers.python.syntax.nodes import parse


def code_of(text: str) -> object:
    """Describe the tree level by level. `ast.dump` would overflow the stack on a long sum."""
    outline: list[object] = []
    pending: list[Any] = [parse(text)]
    for part in pending:  # It grows as it goes.
        kind = type(part)
        if kind is ast.Constant:
            outline.append(str if type(part.value) is str else (type(part.value), part.value))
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
