"""Reduce a type, in words or as an annotation, to the builtin kinds that it allows."""

from __future__ import annotations

import re
from functools import lru_cache

from sphinxext_opdoc.model.brackets import with_depth

_KINDS = {
    **dict.fromkeys(("bool", "boolean"), "bool"),
    **dict.fromkeys(("int", "integer", "long", "int32", "int64"), "int"),
    **dict.fromkeys(("float", "double", "float32", "float64"), "float"),
    **dict.fromkeys(("str", "string"), "str"),
    **dict.fromkeys(("dict", "dictionary"), "dict"),
    **dict.fromkeys(("list", "listint", "listfloat", "listbool", "liststring"), "list"),
    "tuple": "tuple",
    "callable": "callable",
}
_NEUTRAL = re.compile(r"optional|required|none(?:type)?|keyword[- ]only|", re.IGNORECASE)
_DEFAULT_CLAUSE = re.compile(r"[,;(]?\s*\(?\bdefaults?\b.*|\s=.*", re.IGNORECASE | re.DOTALL)
_MARKER = re.compile(r", ?[*`]*(?:optional|required)\b[*`]*", re.IGNORECASE)
_MARKUP = re.compile(r":[\w:]+:(?=`)|[`~]|\b(?:typing|builtins|collections\.abc)\.")
_WRAPPER = re.compile(r"(?:Optional|Union)\[(.*)\]", re.DOTALL)
_HEAD = re.compile(r"(?:an? |positive |non-?negative )?(\w+)(?:\[.*\]|\s+of\s[^,|]*)?", re.DOTALL)
_SPLIT = re.compile(r"[][(){}]|[,|/]|\sor\s")
_LONGEST = 300


@lru_cache(maxsize=4096)
def kinds_of(written: str) -> frozenset[str] | None:
    """Give the builtin kinds of a type, or None if any of its alternatives is something else."""
    if len(written) > _LONGEST:
        return None
    text = _MARKUP.sub("", _DEFAULT_CLAUSE.sub("", written)).strip(" .")
    kinds: set[str] = set()
    for part in _alternatives(text):
        if _NEUTRAL.fullmatch(part):
            continue
        if wrapped := _WRAPPER.fullmatch(part):
            inner = kinds_of(wrapped[1])
        else:
            head = _HEAD.fullmatch(part)
            kind = _KINDS.get(head[1].lower()) if head else None
            inner = frozenset({kind}) if kind else None
        if inner is None:
            return None
        kinds |= inner
    return frozenset(kinds) or None


def _alternatives(text: str) -> list[str]:
    parts = []
    start = 0
    for match, depth in with_depth(_SPLIT, text, 0, len(text)):
        if not depth and match[0] not in "[({})]":
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()]


def bare_type(written: str) -> str:
    """Give a type on one line, without what it says of a default or of being optional."""
    return _MARKER.sub("", _DEFAULT_CLAUSE.sub("", " ".join(written.split()))).rstrip(" ,")
