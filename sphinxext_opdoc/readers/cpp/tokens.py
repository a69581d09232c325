"""C++ text as tokens that know their place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from sphinxext_opdoc.model.text import LineIndex, Place, Text

# What must be stepped over whole. An unclosed one runs to the end, so that none is tried twice.
COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)|//(?:[^\n\\]+|\\\n?)*"
STRING = (
    r'(?:u8|[uUL])?R"(?P<delimiter>[^\s()\\]{0,16})\((?s:.*?)(?:\)(?P=delimiter)"|\Z)'
    r'|(?:u8|[uUL])?"(?:[^"\\\n]+|\\(?s:.))*"?'
)
CHARACTER = r"'(?:[^'\\\n]|\\.){1,8}'"
DIRECTIVE = r"^[ \t]*\#(?:[^\n\\/]+|\\\n?|/\*(?s:.*?)(?:\*/|\Z)|/)*"

CLOSERS = {"(": ")", "{": "}", "[": "]"}
_CODE = (
    rf"(?P<space>[ \t\r\f]+|\\?\n)|(?P<comment>{COMMENT})"
    rf"|(?P<string>{STRING})|(?P<name>[A-Za-z_$][\w$]*)"
    rf"|(?P<other>\.?\d(?:[\w.']|(?<=[eE])[-+])*|{CHARACTER}|\#\#|::|\.\.\.|\S)"
)
_TOKEN = re.compile(rf"(?P<directive>{DIRECTIVE})|{_CODE}", re.MULTILINE)
# In a macro's body "#" is an operator, even at the start of a continued line.
_MACRO_TOKEN = re.compile(_CODE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "\n": "", '"': '"', "'": "'", "\\": "\\"}
_FULL_WIDTH = {"，": ",", "；": ";", "（": "(", "）": ")"}


class CppFile:
    def __init__(self, path: str, load: Callable[[], str]) -> None:
        self.path = path
        self._load = load

    @cached_property
    def text(self) -> str:
        return self._load()

    @cached_property
    def without_strings(self) -> str:
        """Give the text with each string blanked out, and all else in its place."""
        return _MACRO_TOKEN.sub(
            lambda token: re.sub(r".", " ", token[0]) if token["string"] else token[0], self.text
        )

    @property
    def is_compiled_alone(self) -> bool:
        """Whether it is no header, so that other files do not as a rule see its names."""
        return self.path.lower().endswith((".cc", ".cpp", ".cxx", ".cu"))

    def nearness(self, other: CppFile) -> int:
        """Count the leading parts that two files' paths share."""
        pairs = zip(self._parts, other._parts, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def includes(self, other: CppFile) -> bool:
        return other._parts[-1] in self._included

    @cached_property
    def _included(self) -> frozenset[str]:
        return frozenset(PurePath(path).name for path in _INCLUDE.findall(self.text))

    @cached_property
    def _parts(self) -> tuple[str, ...]:
        return PurePath(self.path).parts

    @cached_property
    def _index(self) -> LineIndex:
        return LineIndex(self.text)

    def place(self, offset: int) -> Place:
        return Place(self.path, *self._index.position(offset))


class Token(NamedTuple):
    #: One of "name", "string", "directive" and "other".
    kind: str
    text: str
    file: CppFile
    offset: int

    @property
    def place(self) -> Place:
        return self.file.place(self.offset)

    @property
    def is_written(self) -> bool:
        """Whether it stands in the file as it is, rather than being made by ``#`` or ``##``."""
        return self.file.text.startswith(self.text, self.offset)


def tokenize(file: CppFile, start: int = 0) -> Iterator[Token]:
    return _tokens(file, _TOKEN.finditer(file.text, start))


def tokenize_macro(file: CppFile, start: int, end: int) -> Iterator[Token]:
    return _tokens(file, _MACRO_TOKEN.finditer(file.text, start, end))


def _tokens(file: CppFile, matches: Iterator[re.Match[str]]) -> Iterator[Token]:
    for match in matches:
        kind = "string" if match["string"] else match.lastgroup
        if kind and kind not in ("space", "comment"):
            yield Token(kind, _FULL_WIDTH.get(match[0], match[0]), file, match.start())


def code_of(text: str) -> str:
    return re.sub(f"{COMMENT}|{STRING}", '""', text)


def spelling(tokens: Sequence[Token]) -> str:
    """Write tokens out again, compactly."""
    return re.sub(r"(?<=\W) | (?=\W)", "", " ".join(t.text for t in tokens)).replace(",", ", ")


def comma_joined(arguments: Iterable[Sequence[Token]], at: Token) -> list[Token]:
    """Undo the splitting of arguments. The commas are placed at `at`."""
    comma = at._replace(kind="other", text=",")
    return [token for argument in arguments for token in (comma, *argument)][1:]


def name_text(token: Token) -> Text:
    return Text.at(token.text, token.place, exact=token.is_written)


def string_text(token: Token) -> Text:
    """Give the value of a string literal, mapped to the file through its escapes."""
    source, exact = token.text, token.is_written

    def part(value: str, at: int) -> Text:
        return Text.at(value, token.file.place(token.offset + at * exact), exact=exact)

    start = source.index('"') + 1
    if source[:start].endswith('R"'):
        body = source.index("(") + 1
        return part(source[body:].removesuffix(f'){source[start : body - 1]}"'), body)
    end = len(source) - (source.endswith('"') and len(source) > start)
    parts = []
    for escape in _ESCAPE.finditer(source, start, end):
        parts.append(
            part(source[start : escape.start()] + _ESCAPED.get(escape[1], escape[0]), start)
        )
        start = escape.end()
    return Text.join([*parts, part(source[start:end], start)])
