"""Read what each ``return`` of a body gives."""

from __future__ import annotations

import ast

from sphinxext_opdoc.model.behaviour import NOTHING, ONE_VALUE, Result
from sphinxext_opdoc.model.type_words import COMPUTED
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_DISPLAYS: dict[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp), "list"),
    **dict.fromkeys((ast.Dict, ast.DictComp), "dict"),
    **dict.fromkeys((ast.Set, ast.SetComp), "set"),
    ast.JoinedStr: "str",
    ast.Tuple: "tuple",
}
_BUILTINS = {
    **{name: name for name in ("bool", "int", "float", "str", "list", "tuple", "dict", "set")},
    **dict.fromkeys(("isinstance", "issubclass", "hasattr", "callable"), "bool"),
    **dict.fromkeys(("sum", "min", "max", "abs", "round"), COMPUTED),
    "len": "int",
    "sorted": "list",
    "repr": "str",
}


def read_result(value: ast.expr | None, visit: Visit, parameters: ast.arguments) -> Result:
    if value is None or (isinstance(value, ast.Constant) and value.value is None):
        return Result(NOTHING)
    items = value.elts if isinstance(value, ast.Tuple) else [value]
    if not items or any(isinstance(item, ast.Starred) for item in items):
        return Result(ONE_VALUE, ("",), "tuple")
    names = tuple(item.id if isinstance(item, ast.Name) else "" for item in items)
    if isinstance(value, ast.Name):
        return Result(ONE_VALUE, names, _kind_of_variable(value.id, visit, parameters))
    return Result(len(items), names, _kind(value))


def _kind(value: ast.expr | None) -> str:
    match value:
        case ast.Constant(bool() | int() | float() | str() | bytes() as constant):
            return type(constant).__name__
        case ast.Call(ast.Name(name)):
            return _BUILTINS.get(name, "")
        case ast.Call(ast.Attribute(ast.Constant(str()), "join" | "format")):
            return "str"
        case ast.BinOp(_, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.FloorDiv()):
            return COMPUTED
        case ast.UnaryOp(ast.Not()) | ast.Compare(_, [ast.Is() | ast.IsNot() | ast.In()]):
            return "bool"
    return _DISPLAYS.get(type(value), "")


def _kind_of_variable(name: str, visit: Visit, parameters: ast.arguments) -> str:
    """Know a variable that only ever holds one kind of value."""
    kinds = {"" for one in visit.definitions if one.name == name}
    for one in visit.all(ast.Assign):
        if any(_binds(target, name) for target in one.targets):
            is_whole = all(isinstance(target, ast.Name) for target in one.targets)
            kinds.add(_kind(one.value) if is_whole else "")
    kinds.update(_kind(one.value) for one in visit.all(ast.AnnAssign) if _binds(one.target, name))
    if len(kinds) != 1 or not kinds <= {"list", "dict", "set", COMPUTED}:
        return ""
    targets = [one.target for kind in (ast.For, ast.NamedExpr) for one in visit.all(kind)]
    targets += [one.optional_vars for one in visit.all(ast.withitem)]
    is_given = any(isinstance(one, ast.arg) and one.arg == name for one in ast.walk(parameters))
    is_shared = visit.all(ast.Global) or visit.all(ast.Nonlocal)
    return "" if is_given or is_shared or any(_binds(t, name) for t in targets) else kinds.pop()


def _binds(target: ast.expr | None, name: str) -> bool:
    if isinstance(target, ast.Name):
        return target.id == name
    return any(_binds(part, name) for part in getattr(target, "elts", ()))
