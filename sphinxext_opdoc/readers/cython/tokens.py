"""Split Cython into statements. Python's own tokenizer refuses some of its tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Python refuses more, and each level costs another pass over what it holds.
_DEEPEST = 200
_TOKEN = re.compile(
    r"""
    (?P<gap>[ \t\f]+|\\\n|\#[^\n]*)
  | (?P<newline>\n|\Z)
  | (?P<STRING>(?i:[rbuftc]{0,2})(?:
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
    for match in _TOKEN.finditer(text):
        group, word = match.lastgroup or "", match[0]
        if group == "newline" and tokens and not opened:
            start = tokens[0].start
            line, counted = line + text.count("\n", counted, start), start
            margin = text[text.rfind("\n", 0, start) + 1 : start]
            yield Statement(tokens, line, len(margin.rpartition("\f")[2].expandtabs()))
            tokens = []
        if group in ("gap", "newline"):
            continue
        if word in ("'", '"'):
            raise error_at(text, match.start(), "this string is never closed")
        if word in (")", "]", "}") and not (opened and _CLOSERS[opened.pop().text] == word):
            raise error_at(text, match.start(), f"'{word}' closes nothing")
        tokens.append(Token(Sort[group], word, match.start(), len(opened)))
        if word in _CLOSERS:
            opened.append(tokens[-1])
            if len(opened) > _DEEPEST:
                raise error_at(text, match.start(), "too many nested brackets")
    if opened:
        raise error_at(text, opened[-1].start, f"'{opened[-1].text}' is never closed")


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
