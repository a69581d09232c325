"""Strings that keep each character's place in its literal while they are cut and joined."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count

from sphinxext_opdoc.model.text import Place, Span, Text
from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.python.evaluation.values import LimitError, Value, is_flat
from sphinxext_opdoc.readers.python.syntax.literals import literal_text, source_at
from sphinxext_opdoc.readers.python.syntax.nodes import parse
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile, extent_of

#: Stands for a part that could not be worked out. It reads as a placeholder.
GAP = "{_unknown_}"
LONGEST = 200_000
_FIELD = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}")
_PERCENT = re.compile(r"%%|%(?:\(([^)]*)\))?([-#+.\d]*[a-zA-Z])")
_LITERAL = re.compile(r"""#[^\n]*|(\w*)(("{3}|'{3}|"|')(?:\\.|[^\\])*?\3)""", re.DOTALL)


class Placed(str):
    text: Text


def placed(text: Text) -> Placed:
    string = Placed(text.value)
    string.text = text
    return string


def text_of(string: str) -> Text:
    """What no literal holds is placed in no file."""
    return string.text if isinstance(string, Placed) else Text.at(string, Place(""), exact=False)


def shown(value: Value, conversion: str = "s") -> str:
    if not is_flat(value) or conversion not in ("s", "d", "r"):
        return GAP
    if conversion == "r":
        return repr(value)
    return value if isinstance(value, str) else str(value)


def part(string: str, start: int, end: int) -> str:
    return placed(text_of(string).part(Span(start, end))) if start < end else ""


def joined(parts: Iterable[Value]) -> str:
    texts, room = [], LONGEST
    for one in filter(None, map(shown, parts)):
        texts.append(text_of(one))
        if (room := room - len(one)) < 0:
            raise LimitError
    return placed(Text.join(texts)) if texts else ""


def found_in(string: str, pieces: Iterable[str]) -> Iterator[str]:
    """Place pieces that were cut from a string, in their order."""
    done = 0
    for piece in pieces:
        start = string.find(piece, done)
        done = done if start < 0 else start + len(piece)
        yield piece if start < 0 else part(string, start, done)


def replaced(string: str, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> str:
    def parts() -> Iterator[str]:
        done = 0
        for match in pattern.finditer(string):
            yield from (part(string, done, match.start()), new(match))
            done = match.end()
        yield part(string, done, len(string))

    return joined(parts())


def _filled(template: str, pattern: re.Pattern[str], fill: Callable[[re.Match[str]], str]) -> str:
    def new(match: re.Match[str]) -> str:
        is_doubled = match.lastindex is None
        return part(template, match.start(), match.start() + 1) if is_doubled else fill(match)

    return replaced(template, pattern, new)


def formatted(template: str, arguments: Sequence[Value], keywords: Mapping[str, Value]) -> str:
    turns, values = count(), {**{str(n): one for n, one in enumerate(arguments)}, **keywords}

    def fill(match: re.Match[str]) -> str:
        key, _, conversion = match[1].partition("!")
        return shown(values.get(key or str(next(turns)), UNKNOWN), conversion or "s")

    return _filled(template, _FIELD, fill)


def interpolated(template: str, values: Value) -> str:
    turns = iter(values if isinstance(values, tuple) else [values])
    named = values if isinstance(values, dict) else {}

    def fill(match: re.Match[str]) -> str:
        return shown(named.get(match[1], UNKNOWN) if match[1] else next(turns, UNKNOWN), match[2])

    return _filled(template, _PERCENT, fill)


def f_string(node: ast.JoinedStr, file: ParsedFile, fields: Sequence[str]) -> str:
    """Fill the literal as it is written, since `ast` does not say where its parts stand."""
    turns = iter(fields)
    parts = (str(one.value) if type(one) is ast.Constant else next(turns) for one in node.values)
    value, extent = joined(parts), extent_of(node)
    source = "\n".join(source_at(extent, file.lines))
    plain = " ".join(re.sub("[fF]", "", m[1]) + m[2] for m in _LITERAL.finditer(source) if m[2])
    try:
        written = ast.literal_eval(parse(plain).body[0].value)  # type: ignore[attr-defined]
    except (SyntaxError, ValueError):  # A field has the literal's own quotes.
        written = ""
    template, turns = placed(literal_text(written, extent, file.lines, file.path)), iter(fields)
    filled = _filled(template, _FIELD, lambda _: next(turns, ""))
    unplaced = Text.at(str(value), template.text.position(0), exact=False)
    return filled if filled == value else placed(unplaced)
