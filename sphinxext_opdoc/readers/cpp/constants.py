"""Tell whether a C++ literal is a constant that serves for more than documentation."""

from __future__ import annotations

import re

from sphinxext_opdoc.readers.cpp.tokens import COMMENT, STRING

_NAMED = re.compile(r"(?:#\s*define\s+(\w+)|(\w+)\s*(?:\[\w*\]\s*)?=)[\s\\\"]*$")
_DOCUMENTS = re.compile(r"doc|describe|\bdef|class_|enum_|attr|input|output|argument|field", re.I)
_REACH = 100_000


def has_other_uses(text: str, offset: int) -> bool:
    """Judge the literal at `offset` by the statements of its file that name it."""
    code = re.sub(f"{COMMENT}|{STRING}", lambda match: '"' * len(match[0]), text)
    before = code[max(offset - _REACH, 0) : offset].rstrip('" \t\r\n\\')[-200:]
    if not (named := _NAMED.search(before)):
        return False
    name = re.compile(rf"\b{named[1] or named[2]}\b")
    uses = (one for one in code.split(";") if name.search(one))
    defines = re.compile(rf"define\s+{name.pattern}|{name.pattern}\s*(?:\[\w*\]\s*)?=(?!=)")
    return not all(defines.search(one) or _DOCUMENTS.search(name.sub("", one)) for one in uses)
