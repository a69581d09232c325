"""Split Cython into statements. Python's own tokenizer refuses some of its tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Python refuses more, and each level costs another pass over what it holds.
_DEEPEST = 200
_UNCLOSED = "this string is never closed"
_TOKEN = re.compile(
    r"""
    (?P<gap>[ \t\f]+|\\\n|\#[^\n]*)
  | (?P<newline>\n|\Z)
  | (?P<format>(?i:r?[ft]|[ft]r)(?:\"\"\"|'''|"|'))
  | (?P<STRING>(?i:[rbuc]{0,2})(?:
        \"\"\"[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*\"\"\"
      | '''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*'''
      | "(?!"")[^"\\\n]*(?:\\.[^"\\\n]*)*"
      | '(?!'')[^'\\\n]*(?:\\.[^'\\\n]*)*'))
  | (?P<NAME>[^\W\d]\w*)
  | (?P<NUMBER>\.?\d(?:[eE][-+]\d|[\w.])*)
  | (?P<MARK>\.\.\.|\*\*=?|<<=?|->|[-+*/%&|^<>=!:@]=|.)
    """,
    re.VERBOSE | re.DOTALL,
)
# What matters in the words of an f-string.
_IN_FORMAT = re.compile(r"""\\[^{}]|\{\{?|\}|\"\"\"|'''|["'\n]""")


class Sort(Enum):
    STRING = "string"
    NAME = "name"
    NUMBER = "number"
    MARK = "mark"


class Token(NamedTuple):
    sort: Sort
    text: str
    start: int
    #: How many brackets are around it. A bracket is not inside itself.
    depth: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Tokens = Sequence[Token]


class Statement(NamedTuple):
    """A logical line."""

    tokens: Tokens
    line: int
    indent: int


def statements(text: str) -> Iterator[Statement]:
    """Raise `SyntaxError` for a string or a bracket that is left open."""
    tokens: list[Token] = []
    opened: list[Token] = []
    line, counted = 1, 0
    for group, word, offset in _scan(text):
        if group == "newline" and tokens and not opened:
            start = tokens[0].start
            line, counted = line + text.count("\n", counted, start), start
            margin = text[text.rfind("\n", 0, start) + 1 : start]
            yield Statement(tokens, line, len(margin.rpartition("\f")[2].expandtabs()))
            tokens = []
        if group in ("gap", "newline"):
            continue
        if word in ("'", '"'):
            raise error_at(text, offset, _UNCLOSED)
        if word in (")", "]", "}") and not (opened and _CLOSERS[opened.pop().text] == word):
            raise error_at(text, offset, f"'{word}' closes nothing")
        tokens.append(Token(Sort[group], word, offset, len(opened)))
        if word in _CLOSERS:
            opened.append(tokens[-1])
            if len(opened) > _DEEPEST:
                raise error_at(text, offset, "too many nested brackets")
    if opened:
        raise error_at(text, opened[-1].start, f"'{opened[-1].text}' is never closed")


def _scan(text: str) -> Iterator[tuple[str, str, int]]:
    """Give the kind, text and offset of each token and gap, and a last end of line."""
    start = 0
    while start < len(text) and (match := _TOKEN.match(text, start)):
        group, end = match.lastgroup or "", match.end()
        if group == "format":
            group, end = "STRING", _end_of_format(text, match)
        yield group, text[start:end], start
        start = end
    yield "newline", "", start


def _end_of_format(text: str, opening: re.Match[str]) -> int:
    """The fields of an f-string are code, which may hold line breaks and any quotes."""
    # Each is a quote, "field", "spec" for what follows a field's colon, or a bracket.
    within, at = [opening[0].lstrip("rftRFT")], opening.end()
    while within:
        inner = within[-1]
        is_code = inner == "field" or inner in _CLOSERS
        match = _TOKEN.match(text, at) if is_code else _IN_FORMAT.search(text, at)
        if not match or not match[0] or (match[0] == "\n" and inner in ("'", '"')):
            raise error_at(text, opening.start(), _UNCLOSED)
        word, at = match[0], match.end()
        if is_code:
            if match.lastgroup == "format" or word in _CLOSERS:
                within.append(word.lstrip("rftRFT"))
            elif word in _CLOSERS.values():
                within.pop()
            elif inner == "field" and word[0] == ":":
                within[-1] = "spec"
        elif word == "{" or (inner, word) == ("spec", "{{"):
            within.append("field")
            at = match.start() + 1
        elif word.startswith(closer := "}" if inner == "spec" else inner):
            within.pop()
            at = match.start() + len(closer)
    return at


def error_at(text: str, offset: int, cause: str) -> SyntaxError:
    return SyntaxError(cause, ("", text.count("\n", 0, offset) + 1, 1, ""))


def find(tokens: Tokens, *words: str) -> int:
    """Give the index of the first of `words` outside brackets, or else the length."""
    depth = tokens[0].depth if tokens else 0
    found = (i for i, token in enumerate(tokens) if token.depth == depth and token.text in words)
    return next(found, len(tokens))


def split(tokens: Tokens, separator: str) -> Iterator[tuple[Tokens, Token | None]]:
    """Give each part, with the separator after it."""
    start, in_lambda = 0, False
    for index, token in enumerate(tokens):
        if token.depth != tokens[0].depth:
            continue
        if token.text in ("lambda", ":"):
            in_lambda = token.text == "lambda"
        elif token.text == separator and not in_lambda:
            yield tokens[start:index], token
            start = index + 1
    yield tokens[start:], None


def opener_of(tokens: Tokens, closer: int) -> int:
    return next(i for i in range(closer - 1, -1, -1) if tokens[i].depth == tokens[closer].depth)


def code_of(text: str) -> object:
    """Give all but the comments and what the strings say."""
    return [
        (one.indent, [token.sort is Sort.STRING or token.text for token in one.tokens])
        for one in statements(text)
    ]
