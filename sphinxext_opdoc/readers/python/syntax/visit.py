"""The one pass over a scope's nodes, which sorts out what the facts are made from."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any

from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, dotted

# Contexts and type comments tell nothing.
_CHILDREN = {
    kind: tuple(field for field in kind._fields if field not in ("ctx", "type_comment"))
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
# What of a definition is evaluated in the scope around it.
_HEADER = ("name", "decorator_list", "args", "returns", "bases", "keywords")
_DEFINITIONS = frozenset({ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef})


def _listed(child: object) -> list[Any]:
    return child if type(child) is list else [child]


def nodes_in(root: ast.AST, kinds: Container[type]) -> list[Any]:
    """Pick from what `ast.walk` gives, in a third of its time."""
    found: list[Any] = [root]
    for node in found:  # It grows as it goes.
        for field in _CHILDREN.get(type(node), ()):
            child = getattr(node, field, None)
            found += child if type(child) is list else (child,)
    return [node for node in found if type(node) in kinds]


class Visit:
    """Everything in some statements, short of the bodies of the definitions among them."""

    def __init__(self, roots: Iterable[ast.AST], *, detailed: bool = False) -> None:
        """Unless it is `detailed`, it leaves no marks, and `all` knows only of parameters."""
        self.names: list[str] = []
        self.strings: list[ast.Constant] = []
        #: Constants other than strings, and the kinds of operators and statements.
        self.marks: list[object] = []
        self.calls: list[ast.Call] = []
        self.attributes: list[ast.Attribute] = []
        self.definitions: list[DefinitionNode] = []
        self._others: dict[type, list[Any]] = defaultdict(list)
        self._run(list(roots), detailed)

    def all(self, kind: type[Any]) -> list[Any]:
        """List the nodes of a kind that has no list of its own."""
        return self._others.get(kind, [])

    @cached_property
    def callees(self) -> list[str]:
        """Give the dotted name of each of the `calls`."""
        return [dotted(call.func) for call in self.calls]

    def _run(self, pending: list[Any], detailed: bool) -> None:
        # This loop sees every node of every file, so the commonest kinds go first and by hand.
        name, mark, push = self.names.append, self.marks.append, pending.append
        variable, attribute, constant, call = ast.Name, ast.Attribute, ast.Constant, ast.Call
        for node in pending:  # It grows as it goes.
            kind = type(node)
            if kind is variable:
                name(node.id)
            elif kind is attribute:
                name(node.attr)
                self.attributes.append(node)
                push(node.value)
            elif kind is constant:
                if type(node.value) is str:
                    self.strings.append(node)
                else:
                    mark(node.value)
            elif kind is call:
                self.calls.append(node)
                push(node.func)
                pending += node.args
                pending += node.keywords
            elif kind is str:  # A keyword, an argument, an import or the like.
                name(node)
            elif kind in _DEFINITIONS:
                self.definitions.append(node)
                for field in _HEADER:
                    pending += _listed(getattr(node, field, []))
            elif kind in _CHILDREN:
                if detailed or kind is ast.arguments:
                    mark(kind.__name__)
                    self._others[kind].append(node)
                for field in _CHILDREN[kind]:
                    child = getattr(node, field, None)
                    if type(child) is list:
                        pending += child
                    elif child is not None:
                        push(child)
        self.definitions.sort(key=lambda definition: definition.lineno)
