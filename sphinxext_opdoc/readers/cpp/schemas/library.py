"""The names of C++ and of ONNX that are known without their headers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.schemas.schema import Schema
from sphinxext_opdoc.readers.cpp.schemas.values import GAP, Symbol, Unknown, Value, as_text
from sphinxext_opdoc.readers.cpp.tokens import Token

_CONSTANTS = {"true": True, "false": False, "nullptr": None, "NULL": None}
_CONSTANTS |= {"OPTIONAL": False, "OPTIONAL_VALUE": False}
_ENUM = re.compile(
    r"(AttributeProto|AttrType|TensorProto)(?:(?:_|::)[A-Z][a-z]\w*?)*(?:_|::)([A-Z\d_]+)"
)
_OPTIONS = frozenset({"Single", "Optional", "Variadic"})
_INTEGER = re.compile(r"u?int(?:\d+_t)?|long|size_t")
_UNCHANGED = frozenset({"move", "string", "string_view", "GET_OP_DOC_STR"})
_LARGEST_FLOAT = 3.4028234663852886e38
_LIMITS = {"max": _LARGEST_FLOAT, "lowest": -_LARGEST_FLOAT}
_MOST_COPIES = 100
_FAMILY = re.compile(r"all_(float|numeric|tensor)_types(?:_ir\d+|_with_bfloat)?")
_FLOATS = ("float16", "float", "double")
_NUMBERS = (*_FLOATS, "int32", "int64")
_FAMILIES = {"float": _FLOATS, "numeric": _NUMBERS, "tensor": (*_NUMBERS, "string", "bool")}


def constant(name: Token, qualifiers: Sequence[str]) -> Value:
    if name.text in _CONSTANTS and not qualifiers:
        return _CONSTANTS[name.text]
    if name.text in _OPTIONS and "OpSchema" in qualifiers:
        return Symbol("OpSchema", name.text)
    if match := _ENUM.search("::".join([*qualifiers, name.text])):
        return Symbol(match[1], match[2])
    return Unknown(name)


def tensor_type(name: Token, qualifiers: Sequence[str]) -> Value:
    """Read ``types::Float`` where the header that defines it was not named."""
    if qualifiers[-1:] == ["types"]:
        return Text.at(f"tensor({name.text.lower()})", name.place, exact=False)
    return Unknown(name)


def family(name: Token) -> Value:
    """Give what ``all_numeric_types()`` and its kin hold in every release, and then a gap."""
    match = _FAMILY.fullmatch(name.text)
    if match is None:
        return Unknown(name)
    known = (f"tensor({element})" for element in _FAMILIES[match[1]])
    return [Text.at(one, name.place, exact=False) for one in (*known, GAP)]


def converted(kind: Sequence[str], value: Value) -> Value:
    """Cast to the type that has these words."""
    if isinstance(value, (int, float)) and abs(value) < 2**64:
        if "float" in kind or "double" in kind:
            return float(value)
        if any(map(_INTEGER.fullmatch, kind)):
            return int(value)
    return value


def called(name: Token, template: Sequence[str], arguments: list[Value], braced: bool) -> Value:
    word = name.text
    match arguments:
        case _ if word == "OpSchema":
            return Schema(*arguments[:1])
        case _ if word in ("vector", "array", "initializer_list") and (braced or not arguments):
            return arguments
        case [list(items)] if word == "vector":
            return list(items)
        case [int(count), item] if word == "vector" and count < _MOST_COPIES:
            return [item] * count
        case [] if word == "string":
            return Text.at("", name.place)
        case [] if word in _LIMITS and "float" in template:
            return _LIMITS[word]
        case [value] if word in _UNCHANGED:
            return value
        case [value] if word in ("static_cast", "float", "double") or _INTEGER.fullmatch(word):
            return converted([word, *template], value)
        case [int(number)] if word == "to_string":
            return Text.at(str(number), name.place, exact=False)
        case [Symbol("TensorProto", element)] if word == "ToDataTypeString":
            return Text.at(element.lower(), name.place, exact=False)
        case [Text() as inner] if word == "Map" and template:
            return Text.at(f"map({template[-1].lower()}, {inner.value})", name.place, exact=False)
        case [_, *_] if word == "MakeString":
            return Text.join(as_text(one, name) for one in arguments)
    return Unknown(name)


def member(owner: Value, method: Token, arguments: list[Value]) -> tuple[Value, Value]:
    """Call a method of a string or a vector. Give the result, and what the owner is afterwards."""
    unknown = Unknown(method)
    match owner, method.text, arguments:
        case _, "c_str" | "data" | "reserve", _:
            return owner, owner
        case Text(value), "empty" | "size", []:
            size = len(value) if method.text == "size" else not value
            return unknown if GAP in value else size, owner
        case Text(), "append", [more]:
            longer = Text.join([owner, as_text(more, method)])
            return longer, longer
        case list(), "empty" | "size", []:
            return len(owner) if method.text == "size" else not owner, owner
        case list(), "begin" | "end" | "cbegin" | "cend", []:
            return (owner, 0 if "begin" in method.text else len(owner)), owner
        case list(), "push_back" | "emplace_back", [item]:
            return None, [*owner, item]
        case list(), "insert", [(_, int(at)), (list(items), int(start)), (_, int(end))]:
            return None, [*owner[:at], *items[start:end], *owner[at:]]
        case list(), "insert", [(_, int(at)), list(items)]:
            return None, [*owner[:at], *items, *owner[at:]]
    return unknown, unknown


def is_number_type(word: str) -> bool:
    return word in ("float", "double") or bool(_INTEGER.fullmatch(word))
