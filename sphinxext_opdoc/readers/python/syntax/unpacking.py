"""Find the parameters whose shape a function always takes apart."""

from __future__ import annotations

import ast
from collections.abc import Iterator


def unpacked_shapes(work: list[ast.stmt]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Give each variable with the names of its axes, as in ``rows, columns = data.shape``."""
    for at, statement in enumerate(work):
        match statement:
            case ast.Assign([ast.Tuple(targets)], value) if name := _measured(value):
                axes = tuple(target.id for target in targets if isinstance(target, ast.Name))
                if len(axes) == len(targets) and _arrives_as_given(name, work[:at]):
                    yield name, axes


def _measured(value: ast.expr) -> str:
    match value:
        case ast.Attribute(ast.Name(name), "shape"):
            return name
        case ast.Call(ast.Attribute(ast.Name(name), "size"), [], []):
            return name
    return ""


def _arrives_as_given(name: str, before: list[ast.stmt]) -> bool:
    return not any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        for statement in before
        for node in ast.walk(statement)
    )
