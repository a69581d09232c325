"""Find what a body does with its ``**kwargs``, and which parameters it only warns against."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python.summary import Forwarding
from sphinxext_opdoc.readers.python.syntax.nodes import FunctionNode, callee_of, string_of
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_LOOKUPS = frozenset({"pop", "get", "setdefault"})
_SEES_EVERY_VARIABLE = frozenset({"locals", "vars", "eval", "exec", "currentframe", "_getframe"})
_DEPRECATION = re.compile(r"[Dd]eprecat|FutureWarning")


def read_forwarding(node: FunctionNode, work: list[ast.stmt], visit: Visit) -> Forwarding | None:
    """Give all that becomes of ``**kwargs``, or None if it is put to a use that hides its keys."""
    if node.args.kwarg is None or not _SEES_EVERY_VARIABLE.isdisjoint(visit.names):
        return None
    rest, many = node.args.kwarg.arg, node.args.vararg.arg if node.args.vararg else ""
    keys: set[str] = set()
    callees: set[str] = set()
    pending: list[ast.AST] = [*work] if visit.definitions or {rest, many} & {*visit.names} else []
    while pending:
        part = pending.pop()
        if _is(part, rest, many):
            return None
        if key := _key(part, rest):
            keys.add(key)
            pending += part.args[1:] if isinstance(part, ast.Call) else ()
        elif isinstance(part, ast.Call) and any(_spreads(one, rest) for one in part.keywords):
            is_named = isinstance(part.func, (ast.Name, ast.Attribute))
            callees.add(callee_of(part) if is_named else "")
            pending += (one for one in part.keywords if not _spreads(one, rest))
            pending += (one for one in (part.func, *part.args) if not _spreads(one, many))
        elif isinstance(part, ast.If) and _is_any_left(part.test, rest):
            pending += part.orelse if _only_complains(part.body) else (*part.body, *part.orelse)
        elif not isinstance(part, ast.Delete):
            pending += ast.iter_child_nodes(part)
    return Forwarding(frozenset(keys), frozenset(callees))


def _is(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Name) and node.id in names


def _spreads(node: ast.AST, name: str) -> bool:
    match node:
        case ast.keyword(None, value) | ast.Starred(value):
            return _is(value, name)
    return False


def _key(node: ast.AST, rest: str) -> str:
    match node:
        case ast.Subscript(mapping, key) | ast.Compare(key, [ast.In() | ast.NotIn()], [mapping]):
            pass
        case ast.Call(ast.Attribute(mapping, method), [key, *_]) if method in _LOOKUPS:
            pass
        case _:
            return ""
    literal = string_of(key)
    return str(literal.value) if literal and _is(mapping, rest) else ""


def _is_any_left(test: ast.expr, rest: str) -> bool:
    match test:
        case ast.Compare(left, _, [ast.Constant() | ast.Dict([])]) | ast.UnaryOp(ast.Not(), left):
            return _is_any_left(left, rest)
        case ast.Call(ast.Name("len"), [mapping]):
            return _is(mapping, rest)
    return _is(test, rest)


def _only_complains(body: list[ast.stmt]) -> bool:
    plain = all(isinstance(one, (ast.Assign, ast.Expr)) for one in body[:-1])
    return plain and isinstance(body[-1], ast.Raise)


def only_deprecated(signature: Signature, work: list[ast.stmt], visit: Visit) -> set[str]:
    """Give the options that are read only where passing them draws a deprecation warning."""
    optional = {p.name for p in signature.parameters if p.default}
    if not optional or not any(map(_warns, visit.calls)):
        return set()
    warned: set[str] = set()
    used: set[str] = set()
    pending: list[ast.AST] = [*work]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.If) and any(map(_deprecates, node.body)):
            tested = set(_variables(node.test))
            warned |= tested
            used.update(name for one in node.body for name in _variables(one) if name not in tested)
            pending += node.orelse
        elif isinstance(node, ast.Name):
            used.update(_variables(node))
        else:
            pending += ast.iter_child_nodes(node)
    return optional & warned - used


def always_deprecates(work: list[ast.stmt]) -> bool:
    """Whether every call draws a deprecation warning, since nothing returns before it."""
    for index, statement in enumerate(work):
        if _deprecates(statement):
            before = (node for one in work[:index] for node in ast.walk(one))
            return not any(isinstance(node, ast.Return) for node in before)
    return False


def _variables(node: ast.AST) -> Iterator[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return (name.id for name in names if isinstance(name.ctx, ast.Load))


def _warns(call: ast.Call) -> bool:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    return "warn" in name or "eprecat" in name


def _deprecates(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call() as call) if _warns(call):
            return bool(_DEPRECATION.search(ast.unparse(call)))
    return False
