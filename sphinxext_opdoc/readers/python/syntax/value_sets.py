"""Find the sets of values that a file names: aliases of literals, enums and constants."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sphinxext_opdoc.model.choices import Basis, ValueSet, annotated_values
from sphinxext_opdoc.readers.python.syntax.nodes import dotted
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile

_COPIES = frozenset({"set", "frozenset", "tuple", "list", "sorted", "get_args"})
_GROWS = ("append", "extend", "add", "update", "insert", "setdefault")
_MOST_VALUES = 60


def read_value_sets(file: ParsedFile) -> dict[str, ValueSet]:
    lines = file.lines if file.constants and "] = " in file.text else ()
    stores = "".join(f"\n{line.lstrip()}" for line in lines if "] = " in line)
    sets = ((name, _set(name, node, file, stores)) for name, node in file.constants.items())
    found = {name: one for name, one in sets if one}
    for node in file.top_level:
        if isinstance(node, ast.ClassDef):
            if any(dotted(base).endswith("Enum") for base in node.bases):
                found[node.name] = _enum(node)
        elif type(node).__name__ == "TypeAlias":  # Python 3.12's ``type`` statement.
            parts = vars(node)
            found[parts["name"].id] = annotated_values(ast.unparse(parts["value"]))
    return found


def _set(name: str, node: ast.expr, file: ParsedFile, stores: str) -> ValueSet | None:
    if isinstance(node, ast.Constant):
        return ValueSet(Basis.CONSTANT, (node.value,)) if name.isupper() else None
    if isinstance(node, ast.Subscript) or isinstance(getattr(node, "op", None), ast.BitOr):
        return annotated_values(ast.unparse(node))
    found = collection_of(node)
    if not (found and found.values):
        return None
    # Where a file adds to a collection, its literal is only the start.
    signs = [f"{name}.{method}(" for method in _GROWS] if f"{name}." in file.text else []
    is_filled = f"\n{name}[" in stores
    return None if is_filled or any(sign in file.text for sign in signs) else found


def is_grown_by(call: ast.Call, name: str) -> bool:
    owner, _, method = dotted(call.func).rpartition(".")
    return owner == name and method in _GROWS


def collection_of(node: ast.expr) -> ValueSet | None:
    """Give what ``in`` would find in an expression, if it is written out or named."""
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
            values = tuple(item.value for item in items if isinstance(item, ast.Constant))
            is_plain = 0 < len(values) == len(items) <= _MOST_VALUES
            return ValueSet(Basis.COLLECTION, values) if is_plain else None
        case ast.Call(ast.Attribute(mapping, "keys"), []):
            return collection_of(mapping)
        case ast.Call(callee, [inner]) if dotted(callee).rpartition(".")[2] in _COPIES:
            return collection_of(inner)
        case ast.Name() | ast.Attribute(ast.Name()):
            return ValueSet(Basis.COLLECTION, names=(dotted(node),))
    return None


def _enum(cls: ast.ClassDef) -> ValueSet:
    members = dict(_members(cls))
    # Only a string is passed as it is. Any other member is known by its name.
    values = (value if isinstance(value, str) else name for name, value in members.items())
    takes_more = any(getattr(node, "name", "") == "_missing_" for node in cls.body)
    unknown = ("",) if takes_more or not members else ()
    return ValueSet(Basis.ENUM, tuple(dict.fromkeys(values)), unknown, tuple(members))


def _members(cls: ast.ClassDef) -> Iterator[tuple[str, object]]:
    for node in cls.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value and not name.startswith("_"):
                    yield name, value.value if isinstance(value, ast.Constant) else None
