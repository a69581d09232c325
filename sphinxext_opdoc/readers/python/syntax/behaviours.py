"""Draw a definition's `Behaviour` from the visit of its body."""

from __future__ import annotations

import ast
import marshal
import re
import zlib
from collections.abc import Iterator, Sequence

from sphinxext_opdoc.model.behaviour import NOTHING, Behaviour, Result, Use
from sphinxext_opdoc.readers.python.syntax.arguments import always_deprecates
from sphinxext_opdoc.readers.python.syntax.nodes import (
    FunctionNode,
    arguments_of,
    callee_of,
    dotted,
    statements,
    strings_among,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile
from sphinxext_opdoc.readers.python.syntax.results import read_result
from sphinxext_opdoc.readers.python.syntax.uses import read_uses
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_NEVER_RETURNS = re.compile(r"raise|error|implemented|support|abstract|fail|exit|throw", re.I)
_IDLE = (ast.Pass, ast.Return, ast.Delete, ast.Raise, ast.If, ast.Import, ast.ImportFrom)


def read_vocabulary(visit: Visit, inner: Sequence[Behaviour]) -> Behaviour:
    """Give only what a scope names. `inner` is what the definitions in it do."""
    names, strings = set(visit.names), {str(string.value) for string in visit.strings}
    calls = set(visit.callees)
    uses: tuple[tuple[str, Use], ...] = ()
    deprecated = False
    for definition, one in zip(visit.definitions, inner, strict=True):
        names |= one.names
        strings |= one.strings
        calls |= one.calls
        if definition.name == "__init__":  # What it does with an argument, the class does.
            uses = one.uses
        deprecated |= one.deprecated and definition.name in ("__init__", "__new__")
    calls.discard("")
    defines = frozenset(definition.name for definition in visit.definitions)
    words = frozenset(names), frozenset(strings), frozenset(calls)
    return Behaviour(*words, defines, uses=uses, deprecated=deprecated)


def read_behaviour(
    node: FunctionNode,
    work: list[ast.stmt],
    visit: Visit,
    inner: Sequence[Behaviour],
    file: ParsedFile,
) -> Behaviour:
    """`work` is the body without its docstring, and `visit` a detailed one."""
    yields = bool(visit.all(ast.Yield) or visit.all(ast.YieldFrom))
    results = _results(node, work, visit)
    behaviour = read_vocabulary(visit, inner)._replace(
        results=() if yields and not any(result.count for result in results) else results,
        yields=yields,
        raises=frozenset(dotted(one.exc) for one in visit.all(ast.Raise) if one.exc) - {""},
        uses=read_uses(node, work, visit, file),
        digest=_digest(visit, inner) if work else 0,
        deprecated=always_deprecates(work),
    )
    rest = node.args.kwarg
    is_used = rest and rest.arg in behaviour.names
    return _with_keys(behaviour, rest.arg, visit) if rest and is_used else behaviour


def _digest(visit: Visit, inner: Sequence[Behaviour]) -> int:
    strings = [string.value for string in visit.strings]
    # Format 2 writes equal values alike, whether or not they are one object.
    trace = marshal.dumps((visit.names, strings, visit.marks, [one.digest for one in inner]), 2)
    return zlib.crc32(trace)


def _results(node: FunctionNode, work: list[ast.stmt], visit: Visit) -> tuple[Result, ...]:
    returns = sorted(visit.all(ast.Return), key=lambda one: one.lineno)
    results = tuple(dict.fromkeys(read_result(one.value, visit, node.args) for one in returns))
    if any(result.count for result in results):
        return results
    return () if _is_stub(work) else (Result(NOTHING),)


def _is_stub(work: list[ast.stmt]) -> bool:
    """Whether the code only stands in for what a subclass or a backend provides."""
    if not work or isinstance(work[-1], (ast.Raise, ast.Assert)):
        return True
    last = work[-1].value if isinstance(work[-1], ast.Expr) else None
    if isinstance(last, ast.Call) and _NEVER_RETURNS.search(dotted(last)):
        return True
    return all(
        isinstance(s, _IDLE) or (isinstance(s, ast.Expr) and not isinstance(s.value, ast.Call))
        for s in statements(work)
    )


def _with_keys(behaviour: Behaviour, rest: str, visit: Visit) -> Behaviour:
    """Add what becomes of the mapping `rest`."""

    def is_rest(node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == rest

    def key_nodes() -> Iterator[ast.AST]:
        yield from (one.slice for one in visit.all(ast.Subscript) if is_rest(one.value))
        yield from (one.left for one in visit.all(ast.Compare) if is_rest(one.comparators[0]))
        for call in visit.calls:
            if isinstance(call.func, ast.Attribute) and is_rest(call.func.value):
                yield from call.args[:1]
        for call in handed:  # A helper that picks keys is told their names, or pairs with them.
            yield from (part for one in call.args for part in getattr(one, "elts", [one])[:1])

    spread, handed = [], []
    for call in visit.calls:
        if any(keyword.arg is None and is_rest(keyword.value) for keyword in call.keywords):
            spread.append(call)
        elif any(map(is_rest, arguments_of(call))):
            handed.append(call)
    return behaviour._replace(
        keys=frozenset(strings_among(key_nodes())),
        spreads_keys_to=frozenset(map(callee_of, spread)),
        hands_keys_to=frozenset(map(callee_of, handed)),
    )
