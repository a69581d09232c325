"""Evaluate the expressions that text is built with. Any other is `UNKNOWN`."""

from __future__ import annotations

import ast
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.python.evaluation import strings
from sphinxext_opdoc.readers.python.evaluation.library import FUNCTIONS, call_method, keyed
from sphinxext_opdoc.readers.python.evaluation.values import (
    LimitError,
    Named,
    Scope,
    Value,
    is_flat,
)

#: What an operation raises on values that it does not suit, the unknown ones among them.
MISFITS = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, re.error)
_COMPARISONS: dict[type, Callable[[Value, Value], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Expressions(ABC):
    #: How many steps are left. A long value takes several.
    steps = 0

    @abstractmethod
    def loaded(self, value: Value) -> Value:
        """Give what a `Named` stands for, if the project's source tells."""

    @abstractmethod
    def call(self, callee: Named, given: list[Value], keywords: dict[str, Value]) -> Value: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None: ...

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise LimitError

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        try:
            value = self._evaluate(node, scope)
        except MISFITS:
            value = UNKNOWN
        size = len(value) if isinstance(value, (str, list, tuple, dict)) else 0
        pieces = len(value.text.anchors) if isinstance(value, strings.Placed) else 0
        cost = size // 1000 + pieces // 20 if isinstance(value, str) else size // 40
        self.spend(1 + cost)
        return value

    def data(self, node: ast.expr, scope: Scope) -> Value:
        return self.loaded(self.evaluate(node, scope))

    def truth(self, node: ast.expr, scope: Scope) -> bool | None:
        return _truth(self.data(node, scope))

    def attribute(self, owner: Value, name: str) -> Value:
        if not isinstance(owner, Named) or name == "__doc__":
            return UNKNOWN
        if name in ("__func__", "__self__", "fget"):  # These lead to the same docstring.
            return owner
        is_own_name = name in ("__name__", "__qualname__")
        return owner.name.rpartition(".")[2] if is_own_name else Named(f"{owner.name}.{name}")

    def _evaluate(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Constant(value):
                return strings.placed(scope.file.text_of(node)) if type(value) is str else value
            case ast.Name(name):
                return scope.get(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.evaluate(owner, scope), name)
            case ast.Call():
                return self._call(node, scope)
            case ast.JoinedStr(parts):
                fields = [self._field(p, scope) for p in parts if type(p) is ast.FormattedValue]
                return strings.f_string(node, scope.file, fields)
            case ast.BinOp(left, sign, right):
                return self._combined(self.data(left, scope), sign, self.data(right, scope))
            case ast.Tuple(items) | ast.Set(items):
                return tuple(self._items(items, scope))
            case ast.List(items):
                return self._items(items, scope)
            case ast.Dict(keys, values):
                table: dict[Value, Value] = {}
                for key, one in zip(keys, values, strict=True):
                    held = self.data(one, scope)
                    table |= keyed([(self.data(key, scope), held)] if key else held)
                return table
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return [self.evaluate(item, turn) for turn in self._turns(loops, scope)]
            case ast.DictComp(key, item, loops):
                turns = self._turns(loops, scope)
                return keyed((self.data(key, turn), self.data(item, turn)) for turn in turns)
            case ast.Subscript(owner, ast.Slice(lower, upper, None)):
                whole = self.data(owner, scope)
                cut = slice(*(end and self.data(end, scope) for end in (lower, upper)))
                start, end, _ = cut.indices(len(whole))
                return strings.part(whole, start, end) if isinstance(whole, str) else whole[cut]
            case ast.Subscript(owner, key):
                whole, index = self.data(owner, scope), self.data(key, scope)
                return whole[index] if is_flat(index) else UNKNOWN
            case ast.IfExp(test, body, other) if (holds := self.truth(test, scope)) is not None:
                return self.evaluate(body if holds else other, scope)
            case ast.BoolOp(sign, operands):
                return self._either(operands, isinstance(sign, ast.Or), scope)
            case ast.UnaryOp(ast.Not(), test) if (holds := self.truth(test, scope)) is not None:
                return not holds
            case ast.UnaryOp(ast.USub(), number):
                return -self.data(number, scope)
            case ast.Compare(left, [sign], [right]):
                one, other = self.data(left, scope), self.data(right, scope)
                is_told = other is None and _truth(one) is not None
                if is_told or (is_flat(one) and is_flat(other)):
                    return _COMPARISONS[type(sign)](one, other)
        return UNKNOWN

    def _field(self, field: ast.FormattedValue, scope: Scope) -> str:
        value = UNKNOWN if field.format_spec else self.data(field.value, scope)
        return strings.shown(value, chr(field.conversion) if field.conversion > 0 else "s")

    def _combined(self, left: Value, sign: ast.operator, right: Value) -> Value:
        match left, sign, right:
            case (str(), ast.Add(), _) | (_, ast.Add(), str()):
                return strings.joined([left, right])
            case str(), ast.Mod(), _:
                return strings.interpolated(left, right)
            case str(), ast.Mult(), int() if right < strings.LONGEST:
                return strings.joined([left] * right)
            case _, ast.Add(), _:
                return left + right
            case int(), ast.Sub(), int():
                return left - right
            case dict(), ast.BitOr(), dict():
                return left | right
        return UNKNOWN

    def _either(self, operands: list[ast.expr], stops_at: bool, scope: Scope) -> Value:
        is_sure = True
        for operand in operands:
            value = self.data(operand, scope)
            if _truth(value) is stops_at:  # Even after an unknown one, so a fallback text is read.
                return value
            is_sure = is_sure and _truth(value) is not None
        return value if is_sure else UNKNOWN

    def _items(self, items: list[ast.expr], scope: Scope) -> list[Value]:
        values: list[Value] = []
        for item in items:
            if isinstance(item, ast.Starred):
                values += self.data(item.value, scope)
            else:
                values.append(self.evaluate(item, scope))
        return values

    def _turns(self, loops: list[ast.comprehension], scope: Scope) -> Iterator[Scope]:
        if not loops:
            yield scope
            return
        turn = Scope(scope.file, scope.name, scope.get)
        for item in self.data(loops[0].iter, scope):
            self.spend(1)
            self.assign(loops[0].target, item, turn)
            tests = [self.truth(test, turn) for test in loops[0].ifs]
            if None in tests:
                raise ValueError("which items there are is unknown")
            if all(tests):
                yield from self._turns(loops[1:], turn)

    def arguments(self, node: ast.Call, scope: Scope) -> tuple[list[Value], dict[str, Value]]:
        keywords = {}
        for keyword in node.keywords:
            if keyword.arg:
                keywords[keyword.arg] = self.evaluate(keyword.value, scope)
            elif isinstance(table := self.data(keyword.value, scope), dict):
                keywords.update(table)
            else:
                keywords["**"] = UNKNOWN
        return self._items(node.args, scope), keywords

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        given, keywords = self.arguments(node, scope)
        if isinstance(node.func, ast.Attribute):
            owner, name = self.data(node.func.value, scope), node.func.attr
            if not isinstance(owner, Named):
                if scope.in_doubt and name in ("append", "extend"):
                    name, given = "append", [UNKNOWN]
                return call_method(owner, name, *self._all_loaded(given, keywords))
            callee = self.attribute(owner, name)
        else:
            callee = self.evaluate(node.func, scope)
        match callee, given:
            case Named("getattr"), [owner, name, *_]:
                name = self.loaded(name)
                is_name = isinstance(name, str) and name.isidentifier()
                return self.attribute(owner, name) if is_name else UNKNOWN
            case Named(name), _ if name in FUNCTIONS:
                given, keywords = self._all_loaded(given, keywords)
                return FUNCTIONS[name](*given, **keywords)
        return self.call(callee, given, keywords) if isinstance(callee, Named) else UNKNOWN

    def _all_loaded(
        self, given: list[Value], keywords: dict[str, Value]
    ) -> tuple[list[Value], dict[str, Value]]:
        return [*map(self.loaded, given)], {k: self.loaded(v) for k, v in keywords.items()}


def _truth(value: Value) -> bool | None:
    return None if value is UNKNOWN or isinstance(value, Named) else bool(value)
