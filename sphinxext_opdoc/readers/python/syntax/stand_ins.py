"""Find what a body puts in the place of a parameter that was left at its default."""

from __future__ import annotations

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.signature import UNTOLD, Default
from sphinxext_opdoc.model.values import UNKNOWN, evaluate
from sphinxext_opdoc.readers.python.syntax.headers import default_of, defaults_of
from sphinxext_opdoc.readers.python.syntax.nodes import FunctionNode, dotted, own_name
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_RELATIONS: dict[type, Callable[[Any, Any], object]] = {
    **dict.fromkeys((ast.Eq, ast.Is), operator.eq),
    **dict.fromkeys((ast.NotEq, ast.IsNot), operator.ne),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda one, many: one in many,
    ast.NotIn: lambda one, many: one not in many,
}
#: A choice among values is followed into this many levels of helpers.
_DEEPEST = 1

#: A test, whether it holds in the branch, and the branch.
_Branch = tuple[ast.expr, bool, list[ast.stmt] | ast.expr]


def read_stand_ins(
    node: FunctionNode, visit: Visit, file: ParsedFile
) -> dict[str, tuple[Default, ...]]:
    """Behind None anything may stand, so such a parameter needs no look."""
    defaults = {name: default_of(one, file) for name, one in defaults_of(node.args).items()}
    wanted = {name: one for name, one in defaults.items() if one.literal and one.text != "None"}
    if not wanted:
        return {}
    body = _Body(visit, file)
    found = {name: tuple(dict.fromkeys(body.stand_ins(name, one))) for name, one in wanted.items()}
    return {name: values for name, values in found.items() if values}


class _Body:
    def __init__(self, visit: Visit, file: ParsedFile, depth: int = 0) -> None:
        self._visit, self._file, self._depth = visit, file, depth
        self._branches: dict[str, list[_Branch]] = defaultdict(list)
        for branch in _branches(visit):
            for name in set(Visit(branch[:1]).names):
                self._branches[name].append(branch)

    @cached_property
    def _places(self) -> dict[str, set[Hashable]]:
        """Say where the value of each variable goes."""
        places = defaultdict(set)
        for place, value in _placed(self._visit):
            places[own_name(value)].add(place)
        return places

    def stand_ins(self, name: str, default: Default) -> Iterator[Default]:
        """Give `UNTOLD` only where the default is surely thrown away."""
        value = evaluate(default.text)
        for test, holds, branch in self._branches.get(name, ()):
            truth = self._truth(test, name, value)
            if truth is (not holds):
                yield from self._kept_without(branch, name) if type(value) is not bool else ()
                continue
            if truth is None and type(value) is bool:
                continue
            if truth and own_name(test):
                continue  # As in "if bias: self.bias = zeros()", a flag does its job.
            for new, is_for_good in self._replacements(branch, name):
                if truth is not None and is_for_good and name not in Visit([new]).names:
                    yield UNTOLD
                elif (told := default_of(new, self._file)).literal:
                    yield told
        for node in self._visit.all(ast.Assign):
            if isinstance(node.value, ast.Call) and own_name(node.targets[0]) == name:
                yield from self._through(node.value, name, default)

    def _replacements(
        self, branch: list[ast.stmt] | ast.expr, name: str
    ) -> Iterator[tuple[ast.expr, bool]]:
        """Give what goes where the parameter does elsewhere, and whether it is gone for good."""
        if isinstance(branch, ast.expr):
            yield branch, True
            return
        # A further test of it, as in an "elif", is a branch of its own.
        own = (s for s in branch if not (isinstance(s, ast.If) and name in Visit([s.test]).names))
        for place, one in _placed(Visit(own, detailed=True)):
            if place == name or place in self._places[name]:
                yield one, isinstance(place, str)

    def _kept_without(self, branch: list[ast.stmt] | ast.expr, name: str) -> Iterator[Default]:
        """Give what else goes where a branch that is not taken would have put the parameter."""
        inner = _placed(Visit(branch, detailed=True)) if isinstance(branch, list) else ()
        places = {place for place, one in inner if own_name(one) == name}
        for place, one in _placed(self._visit) if places else ():
            if place in places and (told := default_of(one, self._file)).literal:
                yield told

    def _through(self, call: ast.Call, name: str, default: Default) -> Iterator[Default]:
        """Follow ``size = max(size, 8)``, a look-up in a table, and a helper in the same file."""
        callee = dotted(call.func)
        places = [place for place, one in _arguments(call) if own_name(one) == name]
        if places and callee in ("max", "min"):
            test = ast.Lt() if callee == "max" else ast.Gt()
            for bound in call.args:
                passes = ast.Compare(ast.Name(name), [test], [bound])
                if self._truth(passes, name, evaluate(default.text)):
                    yield default_of(bound, self._file)
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get" and 0 in places:
            table = self._file.constants.get(dotted(call.func.value), call.func.value)
            rows = zip(table.keys, table.values, strict=True) if type(table) is ast.Dict else ()
            for key, one in rows:
                if key and default_of(key, self._file) == default:
                    yield default_of(one, self._file)
        helper = self._file.functions.get(callee)
        if places and helper and self._depth < _DEEPEST:
            given = dict(enumerate(one.arg for one in helper.args.posonlyargs + helper.args.args))
            inner = places[0] if isinstance(places[0], str) else given.get(places[0], "")
            body = _Body(Visit(helper.body, detailed=True), self._file, self._depth + 1)
            yield from body.stand_ins(inner, default)

    def _truth(self, test: ast.expr, name: str, value: object) -> bool | None:
        """Tell how a test comes out when the parameter has `value`, or None if that is open."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                truth = self._truth(operand, name, value)
                return None if truth is None else not truth
            case ast.BoolOp(relation, parts):
                decisive = isinstance(relation, ast.Or)
                truths = {self._truth(part, name, value) for part in parts}
                if decisive in truths:
                    return decisive
                return None if None in truths else not decisive
            case ast.Compare(left, [comparison], [right]):
                sides = [self._value(side, name, value) for side in (left, right)]
                if UNKNOWN in sides:
                    return None
                try:
                    return bool(_RELATIONS[type(comparison)](*sides))
                except TypeError:
                    return None
            case ast.Call(ast.Name("isinstance"), [subject, kinds]) if own_name(subject) == name:
                return True if type(value).__name__ in Visit([kinds]).names else None
        return bool(value) if own_name(test) == name else None

    def _value(self, node: ast.expr, name: str, value: object) -> object:
        if own_name(node) == name:
            return value
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            items = [self._value(item, name, value) for item in node.elts]
            if UNKNOWN in items:
                return UNKNOWN
            return items if type(node) is ast.List else tuple(items)
        told = default_of(node, self._file)
        return evaluate(told.text) if told.literal else UNKNOWN


def _branches(visit: Visit) -> Iterator[_Branch]:
    """Of a choice between two expressions, give the one beside a variable that is tested."""
    for node in visit.all(ast.If):
        yield node.test, True, node.body
        if node.orelse:
            yield node.test, False, node.orelse
    for node in visit.all(ast.IfExp):
        for holds, other, kept in ((True, node.body, node.orelse), (False, node.orelse, node.body)):
            if own_name(kept) in Visit([node.test]).names:
                yield node.test, holds, other
    tests = {node.test for node in (*visit.all(ast.If), *visit.all(ast.IfExp))}
    for node in visit.all(ast.BoolOp):
        if isinstance(node.op, ast.Or) and own_name(node.values[0]) and node not in tests:
            yield node.values[0], False, node.values[1]
    for node in visit.all(ast.Match):
        for case in node.cases:
            values = [one.value for one in ast.walk(case.pattern) if type(one) is ast.MatchValue]
            yield ast.Compare(node.subject, [ast.In()], [ast.Tuple(values)]), True, case.body


def _placed(visit: Visit) -> Iterator[tuple[Hashable, ast.expr]]:
    """Give each value with where it goes: a variable's name, the result, or an argument."""
    for node in visit.all(ast.Assign):
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            yield from zip(map(own_name, target.elts), value.elts, strict=False)
        elif own_name(target):
            yield own_name(target), value
    yield from ((own_name(one.target), one.value) for one in visit.all(ast.AnnAssign) if one.value)
    yield from (("return", node.value) for node in visit.all(ast.Return) if node.value)
    for callee, call in zip(visit.callees, visit.calls, strict=True):
        yield from (((callee, place), one) for place, one in _arguments(call))


def _arguments(call: ast.Call) -> Iterator[tuple[int | str, ast.expr]]:
    yield from enumerate(call.args)
    yield from ((one.arg, one.value) for one in call.keywords if one.arg)
