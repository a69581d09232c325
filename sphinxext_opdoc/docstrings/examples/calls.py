"""Read the statements and calls of code blocks.

`doctest` does not serve here: it gives no offsets, and rejects a whole text over one prompt that
is out of line.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.examples.python_code import is_open_call, parse_code
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.examples import Arguments, Bindings, Call, Statement
from sphinxext_opdoc.model.text import Span

_STATEMENT = re.compile(r">>>.*(?:\n[^\S\n]*\.\.\..*)*")
_CALLEE = re.compile(r"(?<![\w.)\]])((?:\w+\.){0,6})(\w+)\(")
_BRACKET = re.compile(r"""'[^'\n]{0,200}'|"[^"\n]{0,200}"|#[^\n]*|[()]""")
_CONTINUATION = re.compile(r"\n[^\S\n]*\.\.\.")
_FAILS = re.compile(r"Traceback|Error\b|[Rr]aises|\bfails?\b|\bwrong\b|\binvalid\b")
_DEFINED = re.compile(r"\b(?:(?:def|class|as) (?=(\w+))|(\w+) = )")
_ASSIGNED = re.compile(r"\b(\w+)\b(?=[\w, ]{0,40} = )")
_IMPORTED = re.compile(r"from (?=\S)(\w{0,100})\S{0,200} import (.*)")
_WORD = re.compile(r"\w+")
_RELATION = re.compile(r"\s(?:[:~=]?=|<=+>|[-=]+>|[≈≡→])(?:\s|$)|[)\]]\w*=")
_LONGEST_CALL = 1500
_REACH = 300


def read_statements(doc: Docstring) -> Iterator[Statement]:
    for block in doc.code_blocks:
        prompted = [Span(*match.span()) for match in _STATEMENT.finditer(doc.text.value, *block)]
        starts = [*(source.start for source in prompted), block.end]
        if starts[0] > block.start:
            yield Statement(Span(block.start, starts[0]), Span(starts[0], starts[0]))
        for source, end in zip(prompted, starts[1:], strict=True):
            yield Statement(source, Span(source.end, end))


def read_calls(doc: Docstring) -> Iterator[Call]:
    text = doc.text.value
    for statement in doc.statements:
        for match in _CALLEE.finditer(text, *statement.source):
            start = match.start()
            line = text[max(statement.source.start, start - _REACH) : start].rpartition("\n")[2]
            aside = "#" in line or line.rstrip().endswith("@")
            yield Call(match[2], match[1][:-1], Span(start, match.end(2)), statement, aside)


def read_arguments(text: str, call: Call) -> Arguments | None:
    limit = call.statement.output.end
    end = _closing(text, call.callee.end, min(limit, call.callee.end + _LONGEST_CALL))
    if end is None:
        return None
    match parse_code("f" + _CONTINUATION.sub("\n", text[call.callee.end : end])):
        case ast.Module([ast.Expr(ast.Call() as node)]):
            pass
        case _:
            return None
    keywords = tuple(keyword.arg for keyword in node.keywords if keyword.arg)
    partial = is_open_call(node) or not node.args
    fails = bool(_FAILS.search(text, end, min(limit, end + _REACH)))
    span = Span(call.callee.start, end)
    return Arguments(span, len(node.args), keywords, partial, fails, _is_term(text, call, span))


def _is_term(text: str, call: Call, span: Span) -> bool:
    """Whether the line around a call states a relation, and is nothing that one would run."""
    before = text[max(call.statement.source.start, span.start - _REACH) : span.start]
    after = text[span.end : min(call.statement.source.end, span.end + _REACH)]
    line = before.rpartition("\n")[2] + "f()" + after.partition("\n")[0].partition("#")[0]
    if not _RELATION.search(line):
        return False
    prompted = line.lstrip().startswith((">>>", "..."))
    line = line.strip().lstrip(">. ")
    if line.count("(") != line.count(")") or line.endswith((":", ",", "\\")):
        return False  # The statement goes on.
    tree = parse_code(line)
    if isinstance(tree, SyntaxError):
        return True
    match tree.body:
        case [ast.Expr(ast.Compare())] | [ast.Assign([ast.Subscript(ast.Call())])]:
            return not prompted
    return False


def _closing(text: str, start: int, limit: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text, start, limit):
        depth += (bracket[0] == "(") - (bracket[0] == ")")
        if not depth:
            return bracket.end()
    return None


def read_bindings(code: str) -> Bindings:
    imports = _IMPORTED.findall(code)
    return Bindings(
        frozenset(declared or assigned for declared, assigned in _DEFINED.findall(code)),
        frozenset(_ASSIGNED.findall(code)),
        frozenset((name, package) for package, names in imports for name in _WORD.findall(names)),
    )
