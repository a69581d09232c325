"""Tell a syntax error in a program from text that never was one."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.python_code import Row, parse_code, parse_rows
from sphinxext_opdoc.model.examples import Break, Breakage

_TOKEN = re.compile(
    r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*'''
    r"|\\\n|[][(){}\n]"
)
_TARGETS = r"[A-Za-z_][\w.]*(?:, ?\w+)*"
OPENS_STATEMENT = re.compile(
    rf"\s*(?:(?:{_TARGETS} ?= ?|return )?[A-Za-z_][\w.]*\(|{_TARGETS} ?= ?[\[{{(\"']"
    r"|[A-Za-z_][\w.]*\[[\"'][^]\n]*\] = "
    r"|import [\w.]+(?:$|,| as )|from [\w.]+ import|(?:def|class) \w+[(:]|with [\w.]+\("
    r"|for [\w, ()]+ in [\w.]+(?:[(\[:]|$))",
    re.MULTILINE,
)
_OPENS_PROMPTED = re.compile(
    rf"\s*(?:{_TARGETS} ?= ?\S|(?:import|from|def|class|for|with|if|while|print) |\w+[.\[]\w)"
)
# Placeholders, templates, arrows, maths, and what only IPython reads.
_NOT_LITERAL = re.compile(
    r"<[A-Za-z_][^<>\n]*>|\.\.(?<!\d\.\.)|%\(?\w+\)s|[=(,] ?%|\{\{|[$?`]|!(?!=)|[-=]>(?!.*:$)|<-"
    r"|[^\0-\x7f]|\betc\b|\\\w|\[, |\|\||&&|\)[A-Za-z]",
    re.MULTILINE,
)
_ELISION = re.compile(r"(?<=[,(\[{])\s*\.\.\.+\s*(?:,|(?=[)\]}]))")
_EQUATION = re.compile(r"\s*[\w.]+\(.*\)\s*:?=(?!=)")
_SIGNATURE = re.compile(r"\s*[\w.]+\((?:\s*\w+,)*\s*(?:\w+: ?[\w.]+\s*[\[,=)|]|[*/],)")
# Facts in a row, as in ``rank = 2, size = 6``.
_LISTING = re.compile(r"\s*[\w.]+ ?= ?(?:\([^()]*\)|\[[^][]*\]|[^][()]*), [\w.]+ ?=")


class _Statement(NamedTuple):
    first: int
    #: Without comments, and with its strings emptied.
    code: str
    open_brackets: str


def _statements(rows: Sequence[Row]) -> list[_Statement]:
    text = "\n".join(row.text for row in rows)
    found, first, line, done, code, brackets = [], 0, 0, 0, "", ""
    for token in _TOKEN.finditer(text):
        mark = token[0]
        code += text[done : token.start()] + {"#": "", "'": '""', '"': '""'}.get(mark[0], mark)
        done, line = token.end(), line + mark.count("\n")
        if mark in "([{":
            brackets += mark
        elif mark in ")]}":
            brackets = brackets[:-1]
        elif mark == "\n" and not brackets:
            found.append(_Statement(first, code, ""))
            first, code = line, ""
    return [*found, _Statement(first, code + text[done:], brackets)]


def leaves_bracket_open(rows: Sequence[Row]) -> bool:
    return bool(_statements(rows)[-1].open_brackets)


def has_one_reading(rows: Sequence[Row], mistake: Break) -> bool:
    """Whether a colon or a bracket at the end of that line is all that the code lacks."""
    index = next(i for i, row in enumerate(rows) if row.span == mistake.span)
    row = rows[index]
    if "#" in row.text or row.text.endswith((",", "(", "[")):
        return False
    mended = ([*rows[:index], Row(row.start, row.text + end), *rows[index + 1 :]] for end in ":)]")
    return any(isinstance(parse_rows(one), ast.Module) for one in mended)


def syntax_mistake(rows: Sequence[Row], error: SyntaxError, *, prompted: bool) -> Break | None:
    """Report an error only in a statement that sets out as Python, and leaves nothing out."""
    if not error.lineno:
        return None
    line = min(error.lineno, len(rows)) - 1
    if rows[line].text.endswith("\\"):
        return None  # What it escapes depends on the kind of literal.
    if prompted and error.msg.startswith("unindent does not match"):
        return Break(rows[line].span, Breakage.SYNTAX, error.msg)
    statements = _statements(rows)
    # A stray bracket is the fault of the statement before it.
    earlier = [one for one in statements if one.first <= line and one.code.strip(" \n)]}")]
    if not earlier:
        return None
    code = earlier[-1].code
    opens = OPENS_STATEMENT.match(code) or (prompted and _OPENS_PROMPTED.match(code))
    if not opens or any(form.match(code) for form in (_EQUATION, _SIGNATURE, _LISTING)):
        return None
    if isinstance(error, IndentationError):
        # A body may be left out, or be only a comment.
        if len(earlier) < 2 or any(one.code.rstrip().endswith(":") for one in earlier[-2:]):
            return None
        if not OPENS_STATEMENT.match(earlier[-2].code):
            return None
    shortened = _ELISION.sub("", code)
    if _NOT_LITERAL.search(shortened):
        return None
    if shortened != code:
        whole = shortened.strip()
        if whole.endswith(":") or whole.startswith("def "):
            whole = f"{whole.removesuffix(':')}: pass"
        if isinstance(parse_code(whole), ast.Module):
            return None
    detail = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg).partition(". ")[0]
    return Break(rows[line].span, Breakage.SYNTAX, detail)
