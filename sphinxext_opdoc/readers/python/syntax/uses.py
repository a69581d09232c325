"""Find what a function does with each parameter: tests it, replaces it, restricts it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from sphinxext_opdoc.model.behaviour import Fallback, Test, Use
from sphinxext_opdoc.model.signature import Default
from sphinxext_opdoc.readers.python.syntax.guards import Guards
from sphinxext_opdoc.readers.python.syntax.nodes import FunctionNode, dotted, literal_of, own_name
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile
from sphinxext_opdoc.readers.python.syntax.stand_ins import read_stand_ins
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_Condition = tuple[str, Test, str]
_ONLY_READ = Use(read=True)


def read_uses(
    node: FunctionNode, work: list[ast.stmt], visit: Visit, file: ParsedFile
) -> tuple[tuple[str, Use], ...]:
    given = node.args
    parameters = {one.arg for one in (*given.posonlyargs, *given.args, *given.kwonlyargs)}
    if parameters.isdisjoint(visit.names):
        return ()
    tested = parameters.intersection(map(_tested_for_none, visit.all(ast.Compare)))
    fallbacks = defaultdict(list)
    for (name, test, operand), value in _replacements(visit, parameters):
        shown = literal_of(value) or Default(dotted(value), literal=False)
        fallbacks[name].append(Fallback(test, operand, shown))
    guards = Guards(work, visit, parameters)
    stand_ins = read_stand_ins(node, visit, file)
    uses = {
        name: Use(
            True,
            name in tested,
            tuple(fallbacks[name]),
            guards.accepted(name),
            guards.compared(name),
            _behind_none(name, work) if len(fallbacks[name]) == 1 else None,
            stand_ins.get(name, ()),
        )
        for name in sorted(tested | fallbacks.keys() | stand_ins.keys() | guards.subjects)
    }
    return tuple((name, use) for name, use in uses.items() if use != _ONLY_READ)


def _tested_for_none(node: ast.Compare) -> str:
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
            return own_name(left)
    return ""


def _condition(test: ast.expr, *, holds: bool = True) -> _Condition | None:
    """Say what is known of a variable where `test` holds, or where it does not."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return _condition(operand, holds=not holds)
        case ast.Name(name) if not holds:
            return name, Test.IS_FALSE, ""
        case ast.Compare(ast.Name(name), [relation], [operand]):
            same = (ast.Is, ast.Eq) if holds else (ast.IsNot, ast.NotEq)
            if isinstance(relation, same) and (literal := literal_of(operand)):
                return name, Test.EQUALS, literal.text
            below = (ast.Lt, ast.LtE) if holds else (ast.Gt, ast.GtE)
            if isinstance(relation, below) and getattr(operand, "value", None) == 0:
                return name, Test.IS_NOT_POSITIVE, ""
    return None


def _replacements(visit: Visit, parameters: set[str]) -> Iterator[tuple[_Condition, ast.expr]]:
    for node in visit.all(ast.If):
        for holds, branch in ((True, node.body), (False, node.orelse)):
            found = _condition(node.test, holds=holds) if branch else None
            if found and found[0] in parameters:
                yield from ((found, value) for value in _assigned(branch, found[0]))
    for node in visit.all(ast.IfExp):
        for holds, other, kept in ((True, node.body, node.orelse), (False, node.orelse, node.body)):
            found = _condition(node.test, holds=holds) if own_name(kept) in parameters else None
            if found and found[0] == own_name(kept):
                yield found, other
    for node in visit.all(ast.BoolOp):
        match node:
            case ast.BoolOp(ast.Or(), [ast.Name(name), other]) if name in parameters:
                if any(one.value is node for one in visit.all(ast.Assign)[:50]):
                    yield (name, Test.IS_FALSE, ""), other


def _assigned(branch: list[ast.stmt], name: str) -> Iterator[ast.expr]:
    for statement in branch:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = zip(targets, values, strict=False)
                yield from (value for target, value in pairs if own_name(target) == name)
            case ast.Assign([target], value) if own_name(target) == name:
                yield value


def _behind_none(name: str, work: list[ast.stmt]) -> Default | None:
    """Give what the first statement to touch a parameter puts in the place of None."""
    lacking = ((name, Test.EQUALS, "None"), (name, Test.IS_FALSE, ""))
    value: ast.expr | None = None
    match next((one for one in work if name in Visit([one]).names), None):
        case ast.If(test, body, orelse):
            block = body if _condition(test) in lacking else []
            block = orelse if _condition(test, holds=False) in lacking else block
            if not any(isinstance(one, ast.If) for one in block):
                value = next(_assigned(block, name), None)
        case ast.Assign(value=given) | ast.AnnAssign(value=given):
            match given:
                case ast.BoolOp(ast.Or(), [ast.Name(kept), other]) if kept == name:
                    value = other
                case ast.IfExp(test, other, ast.Name(kept)) if kept == name:
                    value = other if _condition(test) in lacking else None
                case ast.IfExp(test, ast.Name(kept), other) if kept == name:
                    value = other if _condition(test, holds=False) in lacking else None
    if isinstance(value, (ast.Name, ast.Attribute)):
        return Default(dotted(value), literal=False)
    return literal_of(value) if value else None
