"""What an expression can come to: text, a number, a list, a function, or something unknown."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from sphinxext_opdoc.model.text import Span, Text
from sphinxext_opdoc.readers.cpp.tokens import Token

#: Stands in a text for a part that could not be worked out.
GAP = "\ufffc"

#: `Text`, a number, a list, None, `Symbol`, `Unknown`, a function or a schema.
Value = Any

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: a * b if abs(a) + abs(b) < 2**64 else None,
    "/": lambda a, b: None if not b else a / b if float in (type(a), type(b)) else int(a / b),
}


class Unknown(NamedTuple):
    #: Where the trail was lost.
    token: Token


class Symbol(NamedTuple):
    """A member of one of ONNX's own enums."""

    owner: str
    name: str


def as_text(value: Value, at: Token) -> Text:
    return value if isinstance(value, Text) else Text.at(GAP, at.place, exact=False)


def truth(value: Value) -> bool | None:
    if isinstance(value, (Unknown, Symbol)):
        return None
    return bool(value) if isinstance(value, (int, float)) else value is not None


def combined(left: Value, sign: Token, right: Value) -> Value:
    if sign.text in ("&&", "||"):
        sides, decisive = (truth(left), truth(right)), sign.text == "||"
        return decisive if decisive in sides else Unknown(sign) if None in sides else not decisive
    if sign.text == "+" and Text in (type(left), type(right)):
        return Text.join([as_text(left, sign), as_text(right, sign)])
    if sign.text in ("==", "!="):
        one, other = (side.value if isinstance(side, Text) else side for side in (left, right))
        if not any(
            isinstance(s, Unknown) or (isinstance(s, str) and GAP in s) for s in (one, other)
        ):
            return _ARITHMETIC[sign.text](one, other)
    elif isinstance(left, (int, float)) and isinstance(right, (int, float)):
        result = _ARITHMETIC[sign.text](left, right)
        return Unknown(sign) if result is None else result
    return Unknown(sign)


def replaced(text: Text, old: str, new: Text) -> Text:
    """Do as ``ReplaceAll`` does. Each part keeps its own place in the source."""
    parts, start = [], 0
    for piece in text.value.split(old):
        parts += [text.part(Span(start, start + len(piece))), new]
        start += len(piece) + len(old)
    return Text.join(parts[:-1])
