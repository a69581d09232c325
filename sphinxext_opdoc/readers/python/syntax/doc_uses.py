"""Find what a file's code does with docstrings, and with the definitions that have them.

Definitions go by their last name, so a use reaches too many rather than too few.
"""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import pairwise

from sphinxext_opdoc.model.text import LineIndex
from sphinxext_opdoc.readers.python.conventions import RECEIVERS
from sphinxext_opdoc.readers.python.syntax.nodes import (
    FunctionNode,
    dotted,
    parse,
    statements,
    string_of,
    strings_among,
)
from sphinxext_opdoc.readers.python.syntax.visit import nodes_in

#: Among the names of a `Reach`, the module of the file itself.
OWN_MODULE = "<module>"
READING_WORDS = ("__doc__", "getdoc")

_FUNCTION = re.compile(r"\n([ \t]*)(?:async )?def .*(?:\n+\1[ \t)].*)*")
_SHOWING = frozenset({"__doc__", "doc", "description", "help", "epilog"})
_HARMLESS_CALLS = frozenset({"print", "bool", "property", "isinstance"})
_TIDYING = frozenset({"strip", "cleandoc", "dedent"})
_REFLECTING = frozenset({"dir", "vars", "getattr", "getmembers", "__dict__", "items", "values"})
_OF_MODULE = frozenset({"globals", "locals", "__name__", "__all__"})
_BINDING = frozenset(
    {ast.arg, ast.FunctionDef, ast.Assign, ast.AnnAssign, ast.For, ast.comprehension, ast.NamedExpr}
)

#: A node with all that it stands in, the module first.
Chain = tuple[ast.AST, ...]


class Use(IntEnum):
    #: It is tested for presence, shown, or passed on as it is.
    NONE = 0
    #: Other documentation is built from it.
    FILLED = 1
    #: The program may act on what it says.
    READ = 2


@dataclass
class Reach:
    """The definitions that an expression may stand for."""

    names: set[str] = field(default_factory=set)
    #: It stands for whatever these are called with, too.
    callees: set[str] = field(default_factory=set)
    methods: set[str] = field(default_factory=set)
    #: And for these classes with their subclasses.
    bases: set[str] = field(default_factory=set)
    #: And for the members of all of them.
    members: bool = False


class DocUses:
    def __init__(self, text: str, words: Collection[str]) -> None:
        """Only the functions that have one of the `words` are parsed."""

        def emptied(function: re.Match[str]) -> str:
            is_needed = any(word in function[0] for word in words)
            return function[0] if is_needed else f"\n{function[1]}def _(): pass"

        try:
            self._tree = parse(brief := _FUNCTION.sub(emptied, text))
        except SyntaxError:  # A string's lines misled the cut.
            self._tree = parse(brief := text)
        self._text, self._index = brief, LineIndex(brief)
        self._has_docs, self._stores_docs = "__doc__" in brief, cache(_stores_docs)
        self._bindings: dict[ast.AST, dict[str, list[ast.AST]]] = {}

    def reads(self) -> Iterator[tuple[Reach, Use]]:
        """Give each use that the file itself makes of a docstring."""
        for chain in self._chains(READING_WORDS):
            if (subject := _documented(chain)) is None:
                continue
            reach, builds = self._reach([subject], chain), self._builds_docs(chain)
            if not _is_harmless(chain):
                yield reach, Use.FILLED if builds else Use.READ
            elif _is_assigned_as_doc(chain):  # A copy must stay true of both.
                yield Reach(reach.names), Use.FILLED

    def constants(self) -> Iterator[tuple[str, str]]:
        """Give each constant that becomes a docstring, with its owner."""
        for chain in self._chains(["__doc__"]):
            match chain[-1]:
                case ast.Assign([target], ast.Name(name)) if _is_doc(target):
                    owner = self._reach([_documented((*chain, target), ast.Store)], chain)
                    yield from ((name, one) for one in owner.names)

    def serves_for_more(self, constant: str) -> bool:
        uses = (chain for chain in self._chains([constant]) if _is_loaded(chain[-1], constant))
        return not all(map(_is_assigned_as_doc, uses))

    def handed_to(self, readers: Collection[str]) -> Iterator[tuple[str, Reach, bool]]:
        """Give what each reader is called with, and whether docs are built of its answer."""
        for chain in self._chains(readers):
            node = chain[-1]
            if isinstance(node, ast.Call):
                given = [*node.args, *(keyword.value for keyword in node.keywords)]
                # A reader may be an argument itself, as of ``map`` or ``partial``.
                called = {*_parts(node.func), *(dotted(a) for a in given if type(a) is ast.Name)}
                for reader in called.intersection(readers):
                    reach = self._reach(given, chain)
                    reach.callees |= _made_by(chain)
                    yield reader, reach, self._builds_docs(chain)
            elif isinstance(node, ast.alias) and node.asname and node.name in readers:
                yield node.name, Reach(callees={node.asname}), False
            elif isinstance(node, ast.Assign) and isinstance(node.value, (ast.Name, ast.Attribute)):
                reader = _parts(node.value)[-1]
                if reader in readers and not _function_of(chain):
                    yield reader, Reach(callees={_parts(node.targets[0])[-1]}), False

    def _builds_docs(self, chain: Chain) -> bool:
        """Whether the function, or else the statement, stores a ``__doc__`` that is no copy."""
        scope = _function_of(chain) or next(s for s in reversed(chain) if isinstance(s, ast.stmt))
        return self._has_docs and self._stores_docs(scope)

    def _chains(self, words: Collection[str]) -> Iterator[Chain]:
        """Visit only the nodes that cover a line with one of the words."""
        pattern = "|".join(re.escape(word) for word in words if word in self._text)
        found = re.finditer(rf"(?:{pattern})\b", self._text) if pattern else ()
        lines = [self._index.position(match.start())[0] for match in found]
        pending: list[Chain] = [(self._tree,)] if lines else []
        while pending:
            yield (chain := pending.pop())
            for child in ast.iter_child_nodes(chain[-1]):
                first = (getattr(child, "decorator_list", None) or [child])[0]
                at = bisect_left(lines, getattr(first, "lineno", 0))
                if at < len(lines) and lines[at] <= getattr(child, "end_lineno", lines[at]):
                    pending.append((*chain, child))

    def _reach(self, nodes: Collection[ast.AST | None], chain: Chain) -> Reach:
        function = _function_of(chain)
        loops = next((one for one in chain if hasattr(one, "generators")), None)
        local = self._bound_in(scope) if (scope := function or loops) else {}
        reach, pending, seen = Reach(), list(filter(None, nodes)), set()
        while pending:
            match node := pending.pop():
                case ast.Name(name) if name in _OF_MODULE:
                    reach.names.add(OWN_MODULE)
                    reach.members = True
                case ast.Name(name) if name not in seen:
                    seen.add(name)
                    reach.names.update({name} - local.keys())
                    pending += local.get(name) or self._bound_in(self._tree).get(name, ())
                case ast.arg(name) if function:
                    _add_parameter(reach, name, chain)
                case ast.Attribute(value, name):
                    reach.members |= name in _REFLECTING
                    reach.names.update({name} - _REFLECTING - _OF_MODULE)
                    if name in _REFLECTING or name == "__class__":
                        pending.append(value)
                    elif dotted(value) in RECEIVERS:  # The constructor may have been given it.
                        reach.callees.update(c.name for c in chain if isinstance(c, ast.ClassDef))
                case ast.Call(callee, arguments):
                    name = _parts(callee)[-1]
                    reach.members |= name in _REFLECTING
                    pending += arguments
                    if name in _REFLECTING | _OF_MODULE:
                        pending.append(callee)
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                    reach.names.add(name)
                case _:
                    pending += ast.iter_child_nodes(node)
        return reach

    def _bound_in(self, scope: ast.AST) -> dict[str, list[ast.AST]]:
        """Map each variable to all that it may have its value from."""
        if scope not in self._bindings:
            bound = self._bindings[scope] = {}
            is_top = scope is self._tree
            for node in statements(self._tree.body) if is_top else nodes_in(scope, _BINDING):
                match node:
                    case ast.arg(name) | ast.FunctionDef(name) if node is not scope:
                        bound.setdefault(name, []).append(node)
                    case (
                        ast.Assign([target, *_], value)
                        | ast.AnnAssign(target, _, ast.expr() as value)
                        | ast.For(target, value)
                        | ast.comprehension(target, value)
                        | ast.NamedExpr(target, value)
                    ):
                        for part in nodes_in(target, {ast.Name}):
                            if isinstance(part.ctx, ast.Store):
                                bound.setdefault(part.id, []).append(value)
        return self._bindings[scope]


def _parts(node: ast.expr) -> list[str]:
    return dotted(node).split(".")


def _is_doc(node: ast.AST) -> bool:
    return "__doc__" in (getattr(node, "attr", None), getattr(node, "id", None))


def _is_loaded(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)


def _function_of(chain: Chain) -> FunctionNode | None:
    """Give the outermost function whose body the node is in."""
    pairs = pairwise(chain)
    return next((f for f, inner in pairs if isinstance(f, FunctionNode) and inner in f.body), None)


def _documented(chain: Chain, access: type = ast.Load) -> ast.AST | None:
    """Give what the node takes the docstring of, if it does."""
    node = chain[-1]
    if _is_doc(node):
        is_updated = isinstance(chain[-2], ast.AugAssign)
        if not (isinstance(getattr(node, "ctx", None), access) or is_updated):
            return None
        if isinstance(node, ast.Attribute):
            return node.value
        owners = [] if _function_of(chain) else [c for c in chain if isinstance(c, ast.ClassDef)]
        return owners[-1] if owners else ast.Name(OWN_MODULE)
    if isinstance(node, ast.Call) and node.args:
        callee, named = _parts(node.func)[-1], strings_among(node.args[1:2])
        if callee == "getdoc" or (callee == "getattr" and named == ["__doc__"]):
            return node.args[0]
    return None


def _is_harmless(chain: Chain) -> bool:
    node, around = chain[-1], chain[-2]
    match around:
        case ast.BoolOp() | ast.FormattedValue() | ast.JoinedStr():
            return _is_harmless(chain[:-1])
        case ast.If(test) | ast.While(test) | ast.Assert(test) | ast.IfExp(test):
            return node is test or (type(around) is ast.IfExp and _is_harmless(chain[:-1]))
        case ast.UnaryOp() | ast.Compare(_, _, [ast.Constant(None)]):
            return True
        case ast.Assign(targets):
            return all(map(_is_doc, targets))
        case ast.keyword(name):
            return name in _SHOWING
        case ast.Attribute(_, name):
            return name in _TIDYING and _is_harmless(chain[:-1])
        case ast.Call(callee):
            name = _parts(callee)[-1]
            is_tidied = callee is node or name in _TIDYING
            return name in _HARMLESS_CALLS or (is_tidied and _is_harmless(chain[:-1]))
    return False


def _is_assigned_as_doc(chain: Chain) -> bool:
    return any(isinstance(one, ast.Assign) and all(map(_is_doc, one.targets)) for one in chain)


def _stores_docs(scope: ast.AST) -> bool:
    for node in nodes_in(scope, {ast.Assign, ast.AugAssign, ast.Call}):
        match node:
            case (
                ast.Assign([target, *_], value)
                | ast.AugAssign(target, _, value)
                | ast.Call(ast.Name("setattr"), [_, target, value])
            ):
                key = string_of(getattr(target, "slice", target))
                stores = _is_doc(target) or (key and key.value == "__doc__")
                if stores and (type(node) is ast.AugAssign or not _is_doc(value)):
                    return True
    return False


def _add_parameter(reach: Reach, name: str, chain: Chain) -> None:
    function = _function_of(chain)
    assert function is not None
    owner = chain[chain.index(function) - 1]
    if not isinstance(owner, ast.ClassDef):
        reach.callees.add(function.name)
    elif name in RECEIVERS:
        reach.bases.add(owner.name)
    elif function.name.startswith("__"):
        reach.callees.add(owner.name)
    else:
        reach.methods.add(function.name)


def _made_by(chain: Chain) -> set[str]:
    """Name what a reader's result goes by, since a factory's result is a reader too."""
    match chain[-2], _function_of(chain):
        case ast.Assign([target, *_]), None if not _is_doc(target):
            return {_parts(target)[-1]}
        case ast.Return(), (ast.FunctionDef() as function) if function in chain[1:2]:
            return {function.name}
    return set()
