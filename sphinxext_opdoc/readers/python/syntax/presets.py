"""Find the values that a decorator may pass to what it wraps, where it is used and defined."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sphinxext_opdoc.model.signature import UNTOLD, Default
from sphinxext_opdoc.readers.python.summary import Presets
from sphinxext_opdoc.readers.python.syntax.headers import default_of, defaults_of
from sphinxext_opdoc.readers.python.syntax.nodes import (
    FunctionNode,
    dotted,
    string_of,
    strings_among,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile
from sphinxext_opdoc.readers.python.syntax.visit import Visit, nodes_in

_TAKES_KEYWORDS = ("partial", "update", "dict")
_TAKES_KEY_AND_VALUE = ("setdefault", "get", "pop")

#: A value of None is one that the code does not show.
_Pairs = Iterator[tuple[str, ast.expr | None]]


def presets_of_use(decorator: ast.expr, file: ParsedFile) -> Presets:
    """Read ``@option("--size", default=8)``, ``@defaults(size=8)`` and the like."""
    if isinstance(decorator, ast.Name):
        decorator = file.constants.get(decorator.id, decorator)
    if not isinstance(decorator, ast.Call):
        return ()

    def pairs(call: ast.Call) -> _Pairs:
        yield from _option(call)
        yield from _keywords(call)
        yield from _key_and_value(call)
        for one in (*call.args, *(keyword.value for keyword in call.keywords if not keyword.arg)):
            yield from _items(file.constants.get(one.id) if isinstance(one, ast.Name) else one)

    return _presets(pairs(decorator), file)


def presets_of_definition(node: FunctionNode, visit: Visit, file: ParsedFile) -> Presets:
    """Give nothing for a function that neither makes another nor declares an option."""
    makes_function = visit.all(ast.arguments) or "partial" in visit.names or node.name == "__call__"
    if not (makes_function or "default" in visit.names):
        return ()
    parts = nodes_in(node, {ast.arguments, ast.Assign, ast.Dict, ast.Call})
    return _presets((pair for part in parts for pair in _passed(part, node)), file)


def _passed(node: ast.AST, decorator: FunctionNode) -> _Pairs:
    match node:
        case ast.arguments() if node is not decorator.args:
            yield from defaults_of(node).items()
        case ast.Assign([ast.Subscript(slice=ast.Constant(str(key)))], value):
            yield key, value
        case ast.Dict():
            yield from _items(node)
        case ast.Call(callee, given, keywords):
            last = dotted(callee).rpartition(".")[2]
            spreads = any(isinstance(one, ast.Starred) for one in given)
            if spreads or last in _TAKES_KEYWORDS or not all(one.arg for one in keywords):
                yield from _keywords(node)
            yield from _key_and_value(node) if last in _TAKES_KEY_AND_VALUE else _option(node)


def _option(call: ast.Call) -> _Pairs:
    """An option of a command line passes something even if it states no default."""
    names = strings_among(call.args)
    default = next((one.value for one in call.keywords if one.arg == "default"), None)
    if default or any(name.startswith("--") for name in names):
        for name in names:
            yield name.partition("/")[0].strip("- ").replace("-", "_").lower(), default


def _keywords(call: ast.Call) -> _Pairs:
    return ((one.arg, one.value) for one in call.keywords if one.arg)


def _key_and_value(call: ast.Call) -> _Pairs:
    match call.args:
        case [ast.Constant(str(key)), value]:
            yield key, value


def _items(node: ast.expr | None) -> _Pairs:
    """A list under a parameter's name is what a validator allows, not what is passed."""
    for key, value in zip(node.keys, node.values, strict=True) if type(node) is ast.Dict else ():
        if (name := string_of(key)) and not isinstance(value, ast.List):
            yield str(name.value), value


def _presets(pairs: _Pairs, file: ParsedFile) -> Presets:
    def told(value: ast.expr | None) -> Default:
        return default if value and (default := default_of(value, file)).literal else UNTOLD

    return tuple(dict.fromkeys((name, told(value)) for name, value in pairs))
