"""Read a value out of prose and compare it with a real one. Nothing here runs any text."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from sphinxext_opdoc.model.dtypes import standard_dtype

#: What `evaluate` gives for text that is no plain value.
UNKNOWN = object()

#: Strings that mean "work it out", behind which a docstring rightly states the outcome.
SENTINEL_STRINGS = frozenset({"", "auto", "default", "warn", "deprecated", "legacy", "infer"})

_PLACEHOLDER = re.compile(
    r"<.*>|_+[a-z]\w*_|\?\?+"
    r"|[\W_]*(?:un(?:set|defined|specified)|missing|sentinel"
    r"|no[t_ -]*(?:set|given|value|default))[\W_]*",
    re.IGNORECASE,
)
_WORDS = {"true": True, "false": False, "none": None, "inf": math.inf, "pi": math.pi}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # Overflows at once, where ** on integers would grind on.
}
_STRING_OR_CARET = re.compile(r"""('[^']*'|"[^"]*")|\^""")
_LONGEST = 200


@lru_cache(maxsize=4096)
def evaluate(text: str) -> object:
    """Give the value, which callers share and so must not change."""
    if len(text) > _LONGEST or "\\" in text:
        return UNKNOWN
    try:
        python = _STRING_OR_CARET.sub(lambda match: match[1] or "**", text.strip())
        return _value(ast.parse(python, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return UNKNOWN


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value) if value is not ...:
            return value
        case ast.Name(word) | ast.Attribute(attr=word) if word.lower() in _WORDS:
            return _WORDS[word.lower()]
        case ast.Tuple(items):
            return tuple(map(_value, items))
        case ast.List(items):
            return list(map(_value, items))
        case ast.Dict([], []):
            return {}
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return _number(operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, kind, right) if type(kind) in _ARITHMETIC:
            return _ARITHMETIC[type(kind)](_number(left), _number(right))
    raise ValueError("not a plain value")


def _number(node: ast.expr) -> int | float:
    value = _value(node)
    if not isinstance(value, (int, float)):
        raise TypeError("not a number")
    return value


def same_value(stated: object, real: object) -> bool:
    """Compare as a reader would: 1 is 1.0 and (1, 1), and 'Same' is 'same'."""
    if isinstance(real, (tuple, list)):
        items = stated if isinstance(stated, (tuple, list)) else [stated] * (len(real) or 1)
        if isinstance(stated, str) and (inner := evaluate(stated)) is not UNKNOWN:
            return same_value(inner, real)
        return len(items) == len(real) and all(map(same_value, items, real))
    if isinstance(stated, (tuple, list)):
        return bool(stated) and all(same_value(item, real) for item in stated)
    if isinstance(stated, (int, float)) and isinstance(real, (int, float)):
        return math.isclose(stated, real, rel_tol=1e-6) or _rounds_to(real, stated)
    if isinstance(stated, str) and not isinstance(real, (str, bytes)):
        inner = evaluate(stated.removesuffix("f"))
        return inner is not UNKNOWN and not isinstance(inner, str) and same_value(inner, real)
    return _plain(stated) == _plain(real)


def _rounds_to(real: float, stated: float) -> bool:
    digits = len(repr(stated).partition(".")[2]) if isinstance(stated, float) else 0
    return digits > 1 and len(repr(real)) > digits + 5 and round(real, digits) == stated


def _plain(value: object) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return standard_dtype(text) or re.sub(r"(?<=\w)[-_ ](?=\w)", "", text).lower()


def stands_for_nothing(real: str, stated: object) -> bool:
    """Whether a string is made so that nobody would pass it, as "<unset>" is."""
    if _PLACEHOLDER.fullmatch(real):
        return not (isinstance(stated, str) and _PLACEHOLDER.fullmatch(stated))  # As "<pad>" is.
    return stated is None and len(real) > 1 and not any(map(str.isalnum, real))
