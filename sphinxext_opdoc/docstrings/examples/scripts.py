"""Follow the names of a docstring's examples, as if they were one program."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.python_code import is_open_call
from sphinxext_opdoc.docstrings.examples.snippets import Snippet, read_snippets
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.examples import (
    INSTANCE,
    Arguments,
    Break,
    Breakage,
    Reference,
    Script,
    Variable,
)

_WORD = re.compile(r"\w+")
Parts = tuple[str, ...]


class _Use(NamedTuple):
    parts: Parts
    snippet: Snippet
    node: ast.expr
    call: ast.Call | None
    unpacked: int


def read_script(doc: Docstring) -> Script:
    snippets = read_snippets(doc)
    names = _Names()
    for snippet in snippets.parsed:
        try:
            names.read(snippet)
        except RecursionError:
            snippets.unread += snippet.rows
    unread = {word for row in snippets.unread for word in _WORD.findall(row.text)}
    unbound = {n: v for n, v in names.used.items() if n not in names.bound and n not in unread}
    for name, row in snippets.unprompted:
        if name in unbound and unbound[name].span.start > row.start:
            snippets.breaks.append(Break(row.span, Breakage.LOST_PROMPT))
            del unbound[name]
    return Script(
        tuple(snippets.breaks),
        (*names.imported, *filter(None, (names.reference(use, unread) for use in names.uses))),
        tuple(names.bound.values()),
        tuple(unbound.values()),
        frozenset(names.bound.keys() - names.used.keys() - unread),
        tuple(names.imports.items()),
        tuple(names.stars),
    )


def _parts(node: ast.expr) -> Parts:
    """Give ``a.b().c`` as its parts, and nothing for what does not start with a name."""
    if isinstance(node, ast.Name):
        return (node.id,)
    if isinstance(node, ast.Attribute) and (holder := _parts(node.value)):
        return (*holder, node.attr)
    if isinstance(node, ast.Call) and (callee := _parts(node.func)):
        return (*callee, INSTANCE)
    return ()


class _Names:
    def __init__(self) -> None:
        self.bound: dict[str, Variable] = {}
        self.used: dict[str, Variable] = {}
        self.uses: list[_Use] = []
        self.imports: dict[str, Parts] = {}
        self.imported: list[Reference] = []
        self.stars: list[Parts] = []
        #: What each name is bound to, with an empty tuple for whatever cannot be told.
        self._meanings: dict[str, set[Parts]] = {}
        self._given_attributes: set[str] = set()
        self._statement = 0
        self._guarded = False

    def read(self, snippet: Snippet) -> None:
        self._snippet = snippet
        for statement in snippet.tree.body:
            self._statement = snippet.span(statement).start
            self._guarded = snippet.fails or isinstance(statement, ast.Try)
            self._visit(statement)

    def reference(self, use: _Use, unread: set[str]) -> Reference | None:
        parts = use.parts
        if parts[0] in self.bound and parts[0] not in self.imports:
            made = self._meaning(parts[0], unread)
            if not made or len(parts) == 1:
                return None
            parts = (*made, *parts[1:])
        imported = parts[0] in self.imports
        if imported and self._meanings[parts[0]] == {self.imports[parts[0]]}:
            parts = (*self.imports[parts[0]], *parts[1:])
        elif parts[0] in self.bound or parts[0] in unread:
            return None
        if not self._given_attributes.isdisjoint(parts[1:]):
            return None
        passed = _arguments(use.snippet, use.call) if use.call else None
        return Reference(parts, use.snippet.span(use.node), imported, passed, use.unpacked)

    def _meaning(self, name: str, unread: set[str]) -> Parts:
        meanings = self._meanings[name]
        return next(iter(meanings)) if len(meanings) == 1 and name not in unread else ()

    def _bind(
        self, name: str, node: ast.expr | ast.stmt | ast.alias | ast.arg, meaning: Parts = ()
    ) -> None:
        self._meanings.setdefault(name, set()).add(meaning)
        if name not in self.bound:
            self.bound[name] = Variable(name, self._snippet.span(node), self._statement)

    def _use(self, node: ast.expr, call: ast.Call | None = None, unpacked: int = 0) -> None:
        parts = () if self._guarded else _parts(node)
        # In pseudo-code, a bare function may be any that the reader knows.
        if len(parts) > 1 or (parts and call and self._snippet.is_program):
            self.uses.append(_Use(parts, self._snippet, node, call, unpacked))
        while isinstance(node, ast.Attribute):
            node = node.value
        if not isinstance(node, ast.Name):
            self._visit(node)
        elif node.id not in self.used:
            self.used[node.id] = Variable(node.id, self._snippet.span(node), self._statement)

    def _visit(self, node: ast.AST, unpacked: int = 0) -> None:
        if isinstance(node, ast.Constant):
            return
        if isinstance(node, ast.Name | ast.Attribute):
            if isinstance(node.ctx, ast.Load):
                self._use(node)
            elif isinstance(node, ast.Name):
                self._bind(node.id, node)
            else:
                self._given_attributes.add(node.attr)
                self._visit(node.value)
        elif isinstance(node, ast.Call):
            self._use(node.func, node, unpacked)
            for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
                self._visit(argument)
        elif isinstance(node, ast.Assign) and len(node.targets) == 1:
            self._assign(node.targets[0], node.value)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self._import(node)
        else:
            if isinstance(node, ast.arg):
                self._bind(node.arg, node)
            elif isinstance(name := getattr(node, "name", None), str):
                self._bind(name, node)  # type: ignore[arg-type]
            for child in ast.iter_child_nodes(node):
                self._visit(child)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        elements = target.elts if isinstance(target, ast.Tuple | ast.List) else []
        is_open = any(isinstance(element, ast.Starred) for element in elements)
        self._visit(value, 0 if is_open else len(elements))
        if isinstance(target, ast.Name) and isinstance(value, ast.Call):
            self._bind(target.id, target, _parts(value))
        else:
            self._visit(target)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        module: Parts = ()
        if isinstance(node, ast.ImportFrom):
            module = tuple(("." * node.level + (node.module or "")).split("."))
        for alias in node.names:
            if alias.name == "*":
                self.stars.append(parts := module)
            else:
                parts = (*module, *alias.name.split("."))
                name = alias.asname or alias.name.partition(".")[0]
                self.imports[name] = parts if module or alias.asname else parts[:1]
                self._bind(name, alias, self.imports[name])
            if not self._guarded:
                self.imported.append(Reference(parts, self._snippet.span(alias), True))


def _arguments(snippet: Snippet, call: ast.Call) -> Arguments:
    keywords = tuple(keyword.arg for keyword in call.keywords if keyword.arg)
    partial = is_open_call(call) or not (call.args or keywords)
    return Arguments(snippet.span(call), len(call.args), keywords, partial, False, False)
