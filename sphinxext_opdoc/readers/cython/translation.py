"""Respell a Cython file as Python, with each docstring and comment where it was."""

from __future__ import annotations

import keyword
import re
from typing import NamedTuple

from sphinxext_opdoc.readers.cython.declarations import (
    Header,
    declared_name,
    respell_function,
    respell_variables,
)
from sphinxext_opdoc.readers.cython.draft import UNKNOWN, Draft
from sphinxext_opdoc.readers.cython.expressions import respell_expressions
from sphinxext_opdoc.readers.cython.tokens import Sort, Statement, Tokens, error_at, find, split
from sphinxext_opdoc.readers.python.syntax.nodes import parse

_C_KEYWORDS = ("cdef", "cpdef", "ctypedef")
_MODIFIERS = frozenset({*_C_KEYWORDS, "public", "readonly", "api", "packed", "inline", "static"})
_C_TYPES = ("struct", "union", "enum", "cppclass", "fused")
_FORMAT = re.compile(r"r?[ft]", re.IGNORECASE)
_WORD = re.compile(r"\b[A-Za-z_]\w*\b", re.ASCII)
_COMPILE_TIME = {"IF": "if", "ELIF": "elif", "ELSE": "else"}
#: For each keyword that opens a block, what must precede it for the header to parse alone.
_BLOCKS = {
    **dict.fromkeys(("if", "while", "for", "with", "async", "def", "class"), ""),
    **dict.fromkeys(("elif", "else"), "if 0:0\n"),
    **dict.fromkeys(("except", "finally"), "try:0\n"),
    "try": "",
}


class Translation(NamedTuple):
    text: str
    #: By the line on which each starts.
    headers: dict[int, Header]
    #: The lines of the statements of which only the names were kept.
    unread: list[int]


class _Block(NamedTuple):
    indent: int
    #: What its statements are: "code", "declarations", or "foreign" for what Python never sees.
    holds: str = "code"
    is_local: bool = False
    #: Its variables are the fields of a dataclass.
    has_fields: bool = False


def translate(text: str, statements: list[Statement], *, careful: bool) -> Translation:
    """If `careful`, try each statement, and put a stand-in for one that is not Python yet."""
    return _Translator(text, careful).translate(statements)


class _Translator:
    def __init__(self, text: str, careful: bool) -> None:
        self._text, self._careful = text, careful
        self._draft = Draft(text)
        self._headers: dict[int, Header] = {}
        self._unread: list[int] = []
        self._blocks = [_Block(-1)]
        #: Whether the decorators just read make a dataclass.
        self._makes_dataclass = False

    def translate(self, statements: list[Statement]) -> Translation:
        parts, position = [], 0
        for statement, below in zip(statements, [*statements[1:], None], strict=False):
            while self._blocks[-1].indent >= statement.indent:
                self._blocks.pop()
            tokens = statement.tokens
            has_doc = below and below.indent > statement.indent and _is_string(below.tokens)
            self._respell(statement, has_doc=bool(has_doc))
            self._respell_formats(tokens)
            if tokens[0].text == "@":
                self._makes_dataclass |= "dataclass" in (token.text for token in tokens)
            else:
                self._makes_dataclass = False
            python = self._draft.take(tokens)
            if self._careful and not _parses(python):
                python = self._stand_in(statement)
            parts += [self._text[position : tokens[0].start], python]
            position = tokens[-1].end
        return Translation("".join(parts) + self._text[position:], self._headers, self._unread)

    def _enter(self, statement: Statement, holds: str = "code", *, is_local: bool = False) -> None:
        outer = self._blocks[-1]
        has_fields = outer.has_fields if holds == "declarations" else self._makes_dataclass
        self._blocks.append(_Block(statement.indent, holds, is_local or outer.is_local, has_fields))

    def _respell_formats(self, tokens: Tokens) -> None:
        """Keep only the words of an f-string that this Python is too old to parse."""
        for token in tokens:
            if token.sort is Sort.STRING and _FORMAT.match(token.text) and not _parses(token.text):
                words = (word for word in _WORD.findall(token.text) if not keyword.iskeyword(word))
                self._draft.replace([token], f'f"{{_({",".join(words)})}}"')

    def _respell(self, statement: Statement, *, has_doc: bool) -> None:
        tokens, holds = statement.tokens, self._blocks[-1].holds
        words = [token.text for token in tokens[:3]]
        if holds == "foreign":
            self._draft.replace(tokens, "if 1:" if tokens[-1].text == ":" else "pass")
        elif _is_string(tokens) or words == ["pass"] or words[0] == "@":
            pass
        elif words[0] in _C_KEYWORDS or (holds == "declarations" and words[0] not in _COMPILE_TIME):
            self._c_statement(statement, has_doc=has_doc)
        elif words[0] == "def" or words[:2] == ["async", "def"]:
            self._function(statement)
        elif words[0] == "property" and words[2:] == [":"]:
            self._draft.replace(tokens[:2], f"def {words[1]}(_)")
            self._headers[statement.line] = Header("property", {})
        else:
            self._code(tokens)

    def _code(self, tokens: Tokens) -> None:
        draft, first = self._draft, tokens[0].text
        colon = find(tokens, ":")
        second = tokens[1] if len(tokens) > 1 else None
        if first == "include" and second and second.sort is Sort.STRING:
            draft.replace(tokens, "pass")
        elif first == "DEF" and second and second.sort is Sort.NAME:
            draft.replace(tokens[:1], "0;")
            respell_expressions(tokens[1:], draft)
        elif first == "for" and (origin := find(tokens[:colon], "from")) < colon:
            draft.replace([tokens[origin]], "in")
            draft.replace(tokens[(by := find(tokens[:colon], "by")) : min(by + 1, colon)], ",")
            respell_expressions(tokens, draft)
        elif first in ("from", "cimport"):
            draft.replace(tokens[(index := find(tokens, "cimport")) : index + 1], "import")
        elif first == "raise" and (comma := find(tokens, ",")) < find(tokens, ";"):
            draft.replace([tokens[comma]], ";")  # As Python 2 had it.
            respell_expressions(tokens, draft)
        elif first in ("print", "exec") and second and second.sort is not Sort.MARK:
            draft.replace(tokens[:1], f"{first},")
            respell_expressions(tokens[1:], draft)
        else:
            if first in _COMPILE_TIME and colon < len(tokens):
                draft.replace(tokens[:1], _COMPILE_TIME[first])
            respell_expressions(tokens, draft)

    def _function(self, statement: Statement) -> None:
        tokens = statement.tokens
        colon = find(tokens, ":")
        header = respell_function(tokens[:colon], self._draft)
        if header is None:
            raise error_at(self._text, tokens[0].start, "this header cannot be read")
        self._headers[statement.line] = header
        respell_expressions(tokens[colon:], self._draft)
        self._enter(statement, is_local=True)

    def _c_statement(self, statement: Statement, *, has_doc: bool) -> None:
        tokens, draft = statement.tokens, self._draft
        start = next((i for i, t in enumerate(tokens) if t.text not in _MODIFIERS), 0)
        word, colon = tokens[start].text, find(tokens, ":")
        opens_block = colon < min(len(tokens), find(tokens, "="))
        if word == ":" or (word == "nogil" and opens_block):
            if tokens[-1].text == ":":
                draft.replace(tokens, "if 1:")
                self._enter(statement, "declarations")
            else:
                self._variables(tokens)
        elif word == "class" and opens_block:
            draft.replace(tokens[: start + 1], "class")
            draft.replace(tokens[find(tokens[:colon], "[") : colon])
            self._enter(statement)
        elif word in _C_TYPES and has_doc and word != "cppclass" and colon > start + 1:
            name = tokens[start + 1 + (tokens[start + 1].text in ("class", "struct"))].text
            draft.replace(tokens[:colon], f"class {name}(_)")
            self._headers[statement.line] = Header(tokens[0].text, {})
            self._enter(statement, "declarations")
        elif word in (*_C_TYPES, "extern", "class") or tokens[0].text == "ctypedef":
            draft.replace(tokens, "if 1:" if tokens[-1].text == ":" else "pass")
            self._enter(statement, "foreign")
        elif opens_block:
            self._function(statement)
        elif _is_prototype(tokens):
            draft.replace(tokens, "def _():0")  # It may be decorated.
            self._headers[statement.line] = Header("cdef", {})
        else:
            self._variables(tokens)

    def _variables(self, tokens: Tokens) -> None:
        _, holds, is_local, is_field = self._blocks[-1]
        for index, (part, _) in enumerate(split(tokens, ";")):
            if index and part and part[0].text != "cdef" and holds == "code":
                respell_expressions(part, self._draft)
            elif not respell_variables(part, self._draft, is_local=is_local, is_field=is_field):
                return

    def _stand_in(self, statement: Statement) -> str:
        """Keep a statement's names, and its place in the blocks around it."""
        tokens = statement.tokens
        if statement.line in self._headers or find(tokens, "class") < min(3, len(tokens)):
            raise error_at(self._text, tokens[0].start, "this header cannot be read")
        if _is_string(tokens):
            raise error_at(
                self._text, tokens[0].start, "this string has a null byte or a bad escape"
            )
        names = (t.text for t in tokens if t.sort is Sort.NAME and not keyword.iskeyword(t.text))
        python = f"_({','.join(names)})"
        first = tokens[0].text
        if first in ("elif", "except"):
            python = f"{first} {python}:" + ("" if tokens[-1].text == ":" else UNKNOWN)
        elif tokens[-1].text == ":":
            python = f"if {python}:"
        elif first == "@":
            python = f"@{python}"
        self._unread.append(statement.line)
        self._draft.replace(tokens, python)
        return self._draft.take(tokens)


def _is_string(tokens: Tokens) -> bool:
    return all(token.sort is Sort.STRING for token in tokens)


def _is_prototype(tokens: Tokens) -> bool:
    """Whether it declares a function that is defined elsewhere."""
    if any(token.text == "=" and not token.depth for token in tokens):
        return False
    name = declared_name(tokens)
    after = tokens.index(name) + 1 if name else len(tokens)
    return after < len(tokens) and tokens[after].text == "("


def _parses(python: str) -> bool:
    first = re.split(r"[\s:(*]", python, maxsplit=1)[0]
    body = "0" if python.rstrip(" \\\n").endswith(":") else ""
    if body and first in ("match", "case"):
        return True
    after = {"try": "\nfinally:0"}.get(first, "\ndef _():0" if python[0] == "@" else "")
    try:
        parse(_BLOCKS.get(first, "") + python + body + after)
    except SyntaxError:
        return False
    return True
