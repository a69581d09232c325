"""C++ types and default values, as the model writes them."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.signature import Default
from sphinxext_opdoc.readers.cpp.tokens import Token, spelling, string_text

_NUMBER = re.compile(r"((?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)[fFuUlL]*")
_PUNCTUATION = {"{": "[", "}": "]", ",": ", ", "-": "-", "true": "True", "false": "False"}
_TYPES = (
    (r"(?:\w+::)*(?:[oO]ptional)<(.+)>", None),
    (r"(?:\w+::)*(?:Array|Tuple|vector)<.*>|(?:\w+::)*TShape", "list"),
    (r"bool|Bool", "bool"),
    (r"(?:unsigned )?(?:u?int(?:\d+_t)?|long|size_t|index_t|dim_t|unsigned|Integer)", "int"),
    (r"float|double|real_t", "float"),
    (r"(?:\w+::)*[sS]tring", "str"),
)
_LONGEST_TYPE = 1000
_NO_VALUE = re.compile(
    r"(?:\w*::)*(?:none\(\)|nullopt|nullptr|NULL|(?:optional|NullValue)<.*>(?:\(\)|\{\}))"
)
_ELSE = re.compile(r"[ \t]*(?:/[/*].*)?\n\s*#\s*el")
_FILLED_OPTIONAL = re.compile(r"(?:\w*::)*optional<[\w: ]+>\([^()]+\)")


def is_no_value(tokens: list[Token]) -> bool:
    """Whether it is what Python sees as None: a null, or an optional that holds nothing."""
    return bool(_NO_VALUE.fullmatch(spelling(tokens)))


def default_of(tokens: list[Token]) -> Default:
    """Translate a literal, a braced list of them or a dtype. Anything else is unknown."""
    if is_no_value(tokens):
        return Default("None", literal=True)
    if _has_branches(tokens):
        return Default(spelling(tokens), literal=False)
    texts = [token.text for token in tokens]
    if _FILLED_OPTIONAL.fullmatch(spelling(tokens)):
        return default_of(tokens[texts.index("(") + 1 : -1])
    if "{" in texts and texts[-1] == ")":  # Array<int>({1, 1})
        tokens = tokens[texts.index("{") : -1]
    if tokens and tokens[-1].text.startswith("DT_") and len(tokens) <= 3:
        dtype = standard_dtype(tokens[-1].text)
        return Default(repr(dtype), literal=True) if dtype else Default(texts[-1], literal=False)
    parts = []
    for token in tokens:
        if token.kind == "string":
            parts.append(repr(string_text(token).value))
        elif number := _NUMBER.fullmatch(token.text):
            parts.append(number[1])
        elif token.text in _PUNCTUATION:
            parts.append(_PUNCTUATION[token.text])
        else:
            return Default(spelling(tokens), literal=False)
    return Default("".join(parts), literal=bool(parts))


def _has_branches(tokens: list[Token]) -> bool:
    return any(_ELSE.match(one.file.text, one.offset + len(one.text)) for one in tokens[:-1])


def type_of(written: str) -> str:
    """Give the Python name of a plain C++ type, and leave any other as it is."""
    for pattern, name in _TYPES if len(written) <= _LONGEST_TYPE else ():
        if match := re.fullmatch(pattern, written):
            return name or f"{type_of(match[1])} | None"
    return written
