"""Find the docstrings that a file assigns or completes through ``__doc__``."""

from __future__ import annotations

import ast
from typing import NamedTuple

from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.source_file import SourceFile, dotted, statements, string_of


class AssignedDoc(NamedTuple):
    #: None when none of the text is written out.
    text: Text | None
    template: bool


def assigned_docs(file: SourceFile) -> dict[str, AssignedDoc]:
    """Map qualified names to what ``name.__doc__ = ...`` and its variants make of them."""
    found: dict[str, AssignedDoc] = {}
    for definition in file.definitions:
        first = definition.node.body[0]
        # Python discards a formatted string in this place, which leaves no docstring.
        if isinstance(first, ast.Expr) and isinstance(first.value, (ast.JoinedStr, ast.BinOp)):
            found[definition.qualname] = AssignedDoc(None, template=True)
    if "__doc__" not in file.text:
        return found
    classes = [d for d in file.definitions if isinstance(d.node, ast.ClassDef)]
    for prefix, body in [("", file.tree.body), *((f"{c.qualname}.", c.node.body) for c in classes)]:
        for node in statements(body):
            if not isinstance(node, (ast.Assign, ast.AugAssign)):
                continue
            target = prefix + dotted(
                node.targets[0] if isinstance(node, ast.Assign) else node.target
            )
            name = target.removesuffix(".__doc__")
            if name != target and name in file.by_name:
                found[name] = _assigned(node, file, file.by_name[name][-1].docstring)
    return found


def _assigned(node: ast.Assign | ast.AugAssign, file: SourceFile, own: Text | None) -> AssignedDoc:
    value = node.value
    if isinstance(node, ast.AugAssign):
        return AssignedDoc(own, template=True)
    if isinstance(value, ast.Name):
        value = file.constants.get(value.id, value)
    if literal := string_of(value):
        return AssignedDoc(file.text_of(literal), template=False)
    if own and dotted(node.targets[0]) in file.source_of(value):
        return AssignedDoc(own, template=True)
    head = value
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
        head = value.func.value  # "...".format(...)
    literal = string_of(head.left if isinstance(head, ast.BinOp) else head)
    return AssignedDoc(file.text_of(literal) if literal else None, template=True)
