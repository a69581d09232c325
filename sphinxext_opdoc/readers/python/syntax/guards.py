"""Find the values to which a function holds a parameter, by raising for any other."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.model.choices import Basis, ValueSet
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.readers.python.syntax.nodes import (
    arguments_of,
    dotted,
)
from sphinxext_opdoc.readers.python.syntax.value_sets import collection_of, is_grown_by
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_TIDIES = frozenset({"lower", "upper", "casefold", "strip"})
_VALIDATES = re.compile(r"(?:check|validate|verify)\w*(?:_in_|option|choice|str_arg|one_of)")
_CLASS_NAME = re.compile(r"_?[A-Z]\w*[a-z]\w*")
_NOTHING = ValueSet(Basis.GUARD)


def subject_of(node: ast.expr) -> str:
    """Give ``mode`` for ``mode``, ``self.mode`` and ``mode.lower()``."""
    if type(node) is ast.Name:  # Far the commonest, and a class pattern is slow.
        return node.id
    if type(node) is not ast.Attribute and type(node) is not ast.Call:
        return ""
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
        case ast.Call(ast.Attribute(inner, method), []) if method in _TIDIES:
            return subject_of(inner)
    return ""


@lru_cache(maxsize=4096)
def _is_validator(called: str) -> bool:
    return bool(_VALIDATES.search(called))


@lru_cache(maxsize=4096)
def _is_class(called: str) -> bool:
    return bool(_CLASS_NAME.fullmatch(called.rpartition(".")[2]))


def _joined(parts: list[ValueSet | None]) -> ValueSet | None:
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    values = tuple(dict.fromkeys(value for part in known for value in part.values))
    return ValueSet(Basis.GUARD, values, tuple(name for part in known for name in part.names))


def _raises(block: list[ast.stmt]) -> bool:
    match block[-1:]:
        case [ast.Raise(ast.Name(name))] if name.islower():
            return False  # To raise an error that is at hand may be what a value asks for.
        case [ast.Raise() | ast.Assert(ast.Constant(False | 0))]:
            return not any(isinstance(one, (ast.If, ast.Try, ast.For)) for one in block)
    return False


class Guards:
    """What one function's tests say of its parameters."""

    def __init__(self, work: list[ast.stmt], visit: Visit, parameters: set[str]) -> None:
        self._work = work
        self._visit = visit
        self._parameters = parameters

    @property
    def subjects(self) -> set[str]:
        """Give the only parameters of which anything may be known."""
        return self._parameters & (self._comparisons.keys() | self._handed_over)

    def compared(self, name: str) -> tuple[tuple[object, ...], ...]:
        """Give the values of each comparison with a parameter."""
        found = (self._operand(one) for one in self._comparisons.get(name, ()))
        return tuple(dict.fromkeys(one.values for one in found if one and one.values))

    def accepted(self, name: str) -> ValueSet | None:
        is_subject = name in self._comparisons or name in self._handed_over
        if not (is_subject and (self._may_raise or name in self._keys)):
            return None
        for line, found in self._guards(self._work, name):
            if found and (found.names or len(found.values) > 1):
                if not self._is_intact(name, line):
                    return None
                refused = set(self._refused(name))
                values = tuple(value for value in found.values if value not in refused)
                return found._replace(values=values, synonyms=tuple(self._warned_of(name)))
        return None

    @cached_property
    def _comparisons(self) -> dict[str, list[ast.Compare]]:
        found: dict[str, list[ast.Compare]] = {}
        for node in self._visit.all(ast.Compare):
            if (name := subject_of(node.left)) in self._parameters:
                found.setdefault(name, []).append(node)
        return found

    @cached_property
    def _handed_over(self) -> set[str]:
        """Give the names that a statement matches, looks up, or has checked or converted."""
        nodes: list[ast.expr] = []
        for statement in self._work:
            value = getattr(statement, "value", None)
            if type(value) is ast.Call:
                nodes += arguments_of(value)
            elif type(value) is ast.Subscript:
                nodes.append(value.slice)
        given = self._parameters.intersection(map(subject_of, nodes))
        matched = {subject_of(one.subject) for one in self._visit.all(ast.Match)}
        return matched | (given and given & self._keys)

    @cached_property
    def _may_raise(self) -> bool:
        return bool(self._visit.all(ast.Raise) or self._visit.all(ast.Assert))

    @cached_property
    def _keys(self) -> set[str]:
        """Give the names that are, at any depth, looked up, converted or checked."""
        nodes = [one.slice for one in self._visit.all(ast.Subscript)]
        for call, callee in zip(self._visit.calls, self._visit.callees, strict=True):
            if _is_class(callee) or _is_validator(callee):
                nodes += arguments_of(call)
        return set(map(subject_of, nodes))

    @cached_property
    def _assignments(self) -> dict[str, list[ast.stmt]]:
        found: dict[str, list[ast.stmt]] = {}
        for kind in (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr, ast.For):
            for node in self._visit.all(kind):
                for target in getattr(node, "targets", None) or [node.target]:
                    for part in getattr(target, "elts", [target]):
                        whole = part.value if isinstance(part, ast.Subscript) else part
                        found.setdefault(subject_of(whole), []).append(node)
        return found

    def _collection(self, node: ast.expr) -> ValueSet | None:
        found = collection_of(node)
        if not (found and found.names):
            return found
        name = found.names[0]
        if name in self._parameters or any(is_grown_by(call, name) for call in self._visit.calls):
            return None
        match self._assignments.get(name.removeprefix("self.")):
            case None:
                return found
            case [ast.Assign() | ast.AnnAssign() as only] if only.value:
                return collection_of(only.value)
        return None

    def _operand(self, node: ast.Compare) -> ValueSet | None:
        match node.ops, node.comparators:
            case [ast.In() | ast.NotIn()], [listed]:
                return self._collection(listed)
            case [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [ast.Constant(value)]:
                return ValueSet(Basis.GUARD, (value,))
        return None

    def _passing(self, test: ast.expr, name: str, *, holds: bool) -> ValueSet | None:
        """Give all the strings for which a test may hold, or may fail. None is for any."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return self._passing(operand, name, holds=not holds)
            case ast.BoolOp(kind, operands):
                parts = [self._passing(one, name, holds=holds) for one in operands]
                if isinstance(kind, ast.Or) == holds:
                    return _joined(parts)
                return next((part for part in parts if part and part != _NOTHING), None)
            case ast.Compare(left, [relation]) if subject_of(left) == name:
                is_positive = isinstance(relation, (ast.Eq, ast.In, ast.Is))
                return self._operand(test) if is_positive == holds else None
            case ast.Call(ast.Name("isinstance"), [value, kinds]) if subject_of(value) == name:
                return _NOTHING if ("str" in ast.unparse(kinds)) != holds else None
            case ast.Call(ast.Name("callable"), [value]) if subject_of(value) == name:
                return _NOTHING if holds else None
            case ast.Name(tested) if tested == name and not holds:
                return _NOTHING
        return None

    def _guards(self, block: list[ast.stmt], name: str) -> Iterator[tuple[int, ValueSet | None]]:
        """Give each statement's line, and what gets past it."""
        left: list[ValueSet | None] = []  # What has returned by now.
        for node in block:
            match node:
                case ast.Assign() | ast.Expr() | ast.Return():
                    if node.value and name in self._keys:
                        yield node.lineno, _joined([*left, self._looked_up(node.value, name)])
                case ast.Assert(test):
                    yield node.lineno, _joined([*left, self._passing(test, name, holds=True)])
                case ast.If():
                    yield node.lineno, _joined([*left, self._past_branches(node, name)])
                    if any(isinstance(part, ast.Return) for part in node.body):
                        taken = self._passing(node.test, name, holds=True)
                        # Another argument's way out says nothing on this one's values.
                        is_own = name in Visit([node.test]).names
                        left += [None] if node.orelse and is_own else [taken] if is_own else []
                case ast.Match(subject, cases) if subject_of(subject) == name:
                    if _raises(cases[-1].body) and ast.unparse(cases[-1].pattern) == "_":
                        yield node.lineno, _joined([_matched(one.pattern) for one in cases[:-1]])
                case ast.Raise() if left and isinstance(block[block.index(node) - 1], ast.If):
                    returns = len(self._visit.all(ast.Return))
                    yield node.lineno, _joined(left) if returns == len(left) else None

    def _past_branches(self, node: ast.If, name: str) -> ValueSet | None:
        def past(block: list[ast.stmt], *, holds: bool) -> ValueSet | None:
            if _raises(block):
                return _NOTHING
            entering = self._passing(node.test, name, holds=holds)
            if entering is not None:
                return entering
            return next((found for _, found in self._guards(block, name) if found), None)

        taken = past(node.body, holds=True)
        return None if taken is None else _joined([taken, past(node.orelse, holds=False)])

    def _looked_up(self, value: ast.expr, name: str) -> ValueSet | None:
        """Read ``{...}[mode]``, ``Mode(mode)`` and ``check_option(mode, [...])``."""
        match value:
            case ast.Subscript(table, key) if subject_of(key) == name:
                found = self._collection(table)
                is_keyed = found and all(isinstance(one, str) for one in found.values)
                return found if is_keyed else None
            case ast.Call(callee):
                given = arguments_of(value)
                others = [one for one in given if subject_of(one) != name]
                if len(others) == len(given):
                    return None
                called = dotted(callee)
                if not others and _is_class(called):
                    return ValueSet(Basis.GUARD, names=(called,))
                if _is_validator(called):
                    return next(filter(None, map(self._collection, others)), None)
        return None

    def _refused(self, name: str) -> Iterator[object]:
        """Give the values that are singled out only to raise."""
        for node in self._work:
            if isinstance(node, ast.If) and isinstance(node.test, ast.Compare):
                found = self._passing(node.test, name, holds=True)
                yield from found.values if found and _raises(node.body) else ()

    def _warned_of(self, name: str) -> Iterator[str]:
        """Give the values that draw a warning, as deprecated ones do."""
        for node in self._visit.all(ast.If):
            called = (dotted(one.value) for one in node.body if isinstance(one, ast.Expr))
            if any("warn" in callee for callee in called):
                found = self._passing(node.test, name, holds=True)
                yield from map(str, found.values if found else ())

    def _is_intact(self, name: str, line: int) -> bool:
        """Whether a guard sees the argument itself, and no translation of it."""
        for node in self._assignments.get(name, ()):
            value = getattr(node, "value", None)
            if node.lineno >= line or (value and subject_of(value) == name):
                continue
            is_derived = not isinstance(node, ast.Assign) or name in Visit([node.value]).names
            if is_derived and not _only_fills_in(value, name):
                return False
        earlier = (one for one in self._comparisons.get(name, ()) if one.lineno < line)
        if not all((found := self._operand(one)) and found.values for one in earlier):
            return False
        return not any(
            call.lineno < line and call.func.attr not in _TIDIES
            for call in self._visit.calls
            if isinstance(call.func, ast.Attribute) and subject_of(call.func.value) == name
        )


def _only_fills_in(value: ast.expr | None, name: str) -> bool:
    match value:
        case ast.BoolOp(ast.Or(), [kept, ast.Constant()]):
            return subject_of(kept) == name
        case ast.IfExp(_, kept, ast.Constant()) | ast.IfExp(_, ast.Constant(), kept):
            return subject_of(kept) == name
    return False


def _matched(pattern: ast.pattern) -> ValueSet | None:
    match pattern:
        case ast.MatchValue(ast.Constant(value)) | ast.MatchSingleton(value):
            return ValueSet(Basis.GUARD, (value,))
        case ast.MatchOr(patterns):
            return _joined(list(map(_matched, patterns)))
    return None
