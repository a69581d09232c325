"""Find the docstrings that a file assigns or completes through ``__doc__``."""

from __future__ import annotations

import ast

from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.summary import AssignedDoc, Written
from sphinxext_opdoc.readers.python.syntax.nodes import (
    DefinitionNode,
    dotted,
    statements,
    string_of,
    target_of,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile


def note_assigned_docs(
    file: ParsedFile, nodes: dict[Written, DefinitionNode], by_name: dict[str, list[Written]]
) -> None:
    """Give definitions what ``name.__doc__ = ...`` and its variants make of them."""
    for written, definition in nodes.items():
        first = definition.body[0]
        # Python discards a formatted string in this place, which leaves no docstring.
        if isinstance(first, ast.Expr) and isinstance(first.value, (ast.JoinedStr, ast.BinOp)):
            written.assigned = AssignedDoc(None, template=True)
    if "__doc__" not in file.text:
        return
    classes = ((f"{one.qualname}.", node.body) for one, node in nodes.items() if one.shape)
    for prefix, body in [("", file.tree.body), *classes]:
        for node in statements(body):
            if not isinstance(node, (ast.Assign, ast.AugAssign)):
                continue
            name, _, attribute = (prefix + dotted(target_of(node))).rpartition(".")
            for written in by_name.get(name, ()) if attribute == "__doc__" else ():
                written.assigned = _assigned(node, file, by_name[name][-1].docstring)


def _assigned(node: ast.Assign | ast.AugAssign, file: ParsedFile, own: Text | None) -> AssignedDoc:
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
