"""Follow the statements of small helpers. What a statement may have changed is `UNKNOWN`."""

from __future__ import annotations

import ast
import contextlib

from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.python.evaluation.expressions import MISFITS, Expressions
from sphinxext_opdoc.readers.python.evaluation.values import Named, Scope, Value, is_scalar
from sphinxext_opdoc.readers.python.syntax.headers import defaults_of
from sphinxext_opdoc.readers.python.syntax.nodes import statements

#: The statement that left a block early, and the value that it returns.
_Exit = tuple[type[ast.stmt], Value] | None


class Statements(Expressions):
    def call(self, callee: Named, given: list[Value], keywords: dict[str, Value]) -> Value:
        callee = self.loaded(callee)
        if not isinstance(callee, Named) or callee.function is None:
            return UNKNOWN
        node, home = callee.function
        scope, header = Scope(home.file, f"{callee.name}.<locals>", home.get), node.args
        positional = [one.arg for one in (*header.posonlyargs, *header.args)]
        defaults, left = defaults_of(header), dict(keywords)
        scope.names.update(zip(positional, given, strict=False))
        for name in (*positional[len(given) :], *(one.arg for one in header.kwonlyargs)):
            is_default = name in defaults and name not in left and "**" not in left
            default = self.evaluate(defaults[name], home) if is_default else UNKNOWN
            scope.names[name] = left.pop(name, default)
        if header.vararg:
            scope.names[header.vararg.arg] = tuple(given[len(positional) :])
        if header.kwarg:
            scope.names[header.kwarg.arg] = UNKNOWN if "**" in left else left
        _, result = self.run(node.body, scope) or (None, None)
        return UNKNOWN if scope.may_have_returned else result

    def run(self, body: list[ast.stmt], scope: Scope) -> _Exit:
        return next(filter(None, (self.execute(node, scope) for node in body)), None)

    def execute(self, node: ast.stmt, scope: Scope) -> _Exit:
        self.spend(1)
        match node:
            case ast.Expr(ast.Call() as call):
                self.evaluate(call, scope)
            case ast.Expr(ast.Yield() | ast.YieldFrom()) | ast.Raise():
                return type(node), UNKNOWN
            case ast.Assign(targets, source):
                value = self.evaluate(source, scope)
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(target, _, ast.expr() as source):
                self.assign(target, self.evaluate(source, scope), scope)
            case ast.AugAssign(target, sign, source):
                self.assign(target, self.evaluate(ast.BinOp(target, sign, source), scope), scope)
            case ast.Return(result):
                return ast.Return, result and self.evaluate(result, scope)
            case ast.Break() | ast.Continue():
                return type(node), None
            case ast.FunctionDef(name):
                scope.names[name] = Named(f"{scope.name}.{name}", (node, scope))
            case ast.ClassDef(name) | ast.AsyncFunctionDef(name):
                scope.names[name] = Named(f"{scope.name}.{name}")
            case ast.If(test, body, other):
                holds = self.truth(test, scope)
                if holds is not None:
                    return self.run(body if holds else other, scope)
                self._run_in_doubt([body, other], scope)
            case ast.For():
                return self._loop(node, scope)
            case ast.Try(body, _, other, final):
                return self.run([*body, *other, *final], scope)
            case ast.With(_, body):
                return self.run(body, scope)
            case ast.While() | ast.Match():
                inner = ([one] for one in statements([node]) if one is not node)
                self._run_in_doubt([*inner, []], scope)
        return None

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                scope.names[name] = value
            case ast.Starred(inner):
                self.assign(inner, UNKNOWN, scope)
            case ast.Tuple(parts) | ast.List(parts):
                fits = isinstance(value, (tuple, list)) and len(value) == len(parts)
                for index, one in enumerate(parts):
                    self.assign(one, value[index] if fits else UNKNOWN, scope)
            case ast.Subscript(owner, key) if is_scalar(index := self.data(key, scope)):
                with contextlib.suppress(*MISFITS):
                    self.data(owner, scope)[index] = UNKNOWN if scope.in_doubt else value

    def _loop(self, node: ast.For, scope: Scope) -> _Exit:
        items = self.data(node.iter, scope)
        if not isinstance(items, (list, tuple, dict)):
            self.assign(node.target, UNKNOWN, scope)
            self._run_in_doubt([node.body, []], scope)
            return None
        for item in list(items):
            self.assign(node.target, item, scope)
            if (left := self.run(node.body, scope)) and left[0] is not ast.Continue:
                return None if left[0] is ast.Break else left
        return self.run(node.orelse, scope)

    def _run_in_doubt(self, branches: list[list[ast.stmt]], scope: Scope) -> None:
        """Follow each branch, and keep the values on which all that go on agree."""
        before, was_in_doubt, outcomes = scope.names, scope.in_doubt, []
        for branch in branches:
            scope.names, scope.in_doubt = dict(before), True
            left = self.run(branch, scope)
            if left is None:
                outcomes.append(scope.names)
            elif left[0] is not ast.Raise:
                scope.may_have_returned = True
        scope.names, scope.in_doubt = before, was_in_doubt
        for name in {name for names in outcomes for name in names}:
            first, *others = (
                names[name] if name in names else scope.outer(name) for names in outcomes
            )
            agree = all(one is first or (isinstance(one, Named) and one == first) for one in others)
            before[name] = first if agree else UNKNOWN
