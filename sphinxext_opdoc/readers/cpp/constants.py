"""Tell whether a C++ literal is a constant that serves for more than documentation."""

from __future__ import annotations

import re
from functools import lru_cache

from sphinxext_opdoc.readers.cpp.tokens import COMMENT, STRING

_NAMED = re.compile(r"(?:#\s*define\s+(\w+)|(\w+)\s*(?:\[\w*\]\s*)?=)[\s\\\"]*$")
_DOCUMENTS = re.compile(r"doc|describe|\bdef|class_|enum_|attr|input|output|argument|field", re.I)
_REACH = 100_000


@lru_cache(maxsize=1)  # A file's findings come one after another.
def _code_of(text: str) -> str:
    return re.sub(f"{COMMENT}|{STRING}", lambda match: '"' * len(match[0]), text)


def has_other_uses(text: str, offset: int) -> bool:
    """Judge the literal at `offset` by the statements of its file that name it."""
    code = _code_of(text)
    before = code[max(offset - _REACH, 0) : offset].rstrip('" \t\r\n\\')[-200:]
    named = _NAMED.search(before)
    pending = [named[1] or named[2]] if named else []
    for name in pending:  # It grows by each alias.
        word = re.compile(rf"\b{name}\b")
        defines = re.compile(rf"define\s+{name}\b|\b{name}\s*(?:\[\w*\]\s*)?=(?!=)")
        for statement in filter(word.search, code.split(";")):
            if defines.search(statement) or _DOCUMENTS.search(word.sub("", statement)):
                continue
            if not (alias := re.search(rf"(\w+)\s*=\s*{name}\s*$", statement)):
                return True
            pending += {alias[1]}.difference(pending)
    return False
