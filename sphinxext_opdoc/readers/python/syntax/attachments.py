"""Find the statements that may attach a docstring. Only linking can tell which of them do."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sphinxext_opdoc.readers.python.conventions import DOC_ATTRIBUTE, is_named_for_docs
from sphinxext_opdoc.readers.python.syntax.nodes import (
    DefinitionNode,
    arguments_of,
    docstring_of,
    dotted,
    statements,
    string_of,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile

_WORDS = re.compile(r"\w\W? \W?\w")


class CallSite(NamedTuple):
    statement: ast.stmt
    #: The call, the decorator, or what is assigned to.
    node: ast.expr
    #: The dotted name that is called, or `DOC_ATTRIBUTE` for an assignment.
    callee: str


def sites_in(file: ParsedFile) -> Iterator[CallSite]:
    """Look at the top level and in classes. What stands in a function counts where it is called."""
    pending = list(file.top_level)
    for node in pending:  # It grows as it goes.
        if isinstance(node, DefinitionNode):
            if isinstance(node, ast.ClassDef):
                pending += statements(node.body)
            for one in node.decorator_list if not docstring_of(node) else ():
                given = arguments_of(one) if isinstance(one, ast.Call) else []
                if _may_attach(dotted(one), given, file) or any(map(string_of, given)):
                    yield CallSite(node, one, dotted(one))
            continue
        match node:
            case ast.Assign([ast.Attribute(_, "__doc__") as target], value) | ast.AugAssign(
                ast.Attribute(_, "__doc__") as target, _, value
            ):
                if getattr(value, "attr", None) != DOC_ATTRIBUTE:  # A copy has its original.
                    yield CallSite(node, target, DOC_ATTRIBUTE)
            case ast.Expr(ast.Call(ast.Name("setattr"), [_, ast.Constant("__doc__"), _]) as call):
                yield CallSite(node, call, DOC_ATTRIBUTE)
            case ast.Expr(ast.Call() as call) | ast.Assign(_, ast.Call() as call):
                if _may_attach(dotted(call), arguments_of(call), file):
                    yield CallSite(node, call, dotted(call))
            case ast.AnnAssign(_, _, ast.Call() as call) if is_named_for_docs(dotted(call)):
                yield CallSite(node, call, dotted(call))


def _may_attach(callee: str, given: list[ast.expr], file: ParsedFile) -> bool:
    if callee in file.functions or is_named_for_docs(callee):
        return True
    return bool(callee) and any(_opens_with_words(one, file.constants) for one in given)


def _opens_with_words(node: ast.expr, constants: Mapping[str, ast.expr]) -> bool:
    node = constants.get(node.id, node) if isinstance(node, ast.Name) else node
    while True:
        match node:
            case ast.Constant(str(value)):
                return has_words(value)
            case (
                ast.BinOp(inner)
                | ast.Call(ast.Attribute(ast.Constant() as inner))
                | ast.Call(_, [inner])
                | ast.Tuple([_, inner])
            ):
                node = inner
            case _:
                return isinstance(node, ast.JoinedStr)


def holds_only_docs(site: CallSite) -> bool:
    """Whether its strings serve nothing else, as the message of ``@deprecated("...")`` does."""
    return site.callee == DOC_ATTRIBUTE or is_named_for_docs(site.callee)


def has_words(value: str) -> bool:
    """Tell text from a name or a key."""
    return bool(_WORDS.search(value))
