"""Reduce a type, in words or as an annotation, to the alternatives that it allows."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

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
_ADMITS_NONE = re.compile(r"\bNone\b|\bOptional\b|\bAny\b")
_LONGEST = 300

#: Kinds that only a `Member` has. Sequences and streams are the abstract ones.
ARRAY, SEQUENCE, STREAM, MAPPING = "array", "sequence", "stream", "mapping"
#: The kind of what arithmetic gives: of any type, but no generator.
COMPUTED = "computed"
_MEMBER_KINDS = {
    **_KINDS,
    **{f"{word}s": kind for word, kind in _KINDS.items()},
    **dict.fromkeys(("function", "func"), "callable"),
    **dict.fromkeys(("set", "frozenset"), "set"),
    **dict.fromkeys(("array", "ndarray", "tensor", "variable", "arrays", "tensors"), ARRAY),
    **dict.fromkeys(("iterator", "iterable", "generator"), STREAM),
    **dict.fromkeys(("asynciterator", "asynciterable", "asyncgenerator"), STREAM),
    "sequence": SEQUENCE,
    "mapping": MAPPING,
    "bytes": "bytes",
}
_MEMBER = re.compile(
    r"(?:(?:[Aa]n?|[Oo]ptional|[Pp]ositive|[Nn]on-?negative|Python) )*(?P<name>[^\W\d][\w.]*)"
    r"(?: ?\[(?P<items>.*)\]|\s+of\s+(?P<of>.*)|(?<=[Tt]uple) ?\((?P<parts>.*)\))?"
)
_QUOTES = re.compile(r"""(["'])([\w.\[\], |]+)\1""")


class Member(NamedTuple):
    """One alternative of a type. Of one that cannot be read, only the `text` is known."""

    text: str
    name: str = ""
    #: The builtin kind, if it is of one.
    kind: str = ""
    #: What stands in its brackets, or after "of".
    items: tuple[str, ...] = ()
    #: For a tuple of a fixed length, that length.
    length: int = 0


@lru_cache(maxsize=4096)
def members_of(written: str) -> tuple[Member, ...]:
    """Give the alternatives of a type, None aside."""
    if len(written) > _LONGEST:
        return (Member(written),)
    text = _MARKUP.sub("", _DEFAULT_CLAUSE.sub("", " ".join(written.split()))).strip(" .")
    parts = [part.removeprefix("or ") for part in _alternatives(text)]
    members = [one for part in parts if not _NEUTRAL.fullmatch(part) for one in _members(part)]
    if " of " in text and any(one.items for one in members[:-1]):
        # In "list of int or str", the last may be an item or an alternative.
        first = next(i for i, one in enumerate(members) if one.items)
        rest = (Member(one.text) for one in members[first + 1 :])
        members[first:] = [members[first]._replace(items=(), length=0), *rest]
    return tuple(members)


def _members(text: str) -> tuple[Member, ...]:
    match = _MEMBER.fullmatch(text)
    if match is None:
        return (Member(text),)
    name, inner = match["name"], match["items"] or match["parts"] or ""
    last = name.rpartition(".")[2]
    if last in ("Optional", "Union") and inner:
        return members_of(_QUOTES.sub(r"\2", inner))
    kind = _MEMBER_KINDS.get(last.lower(), "")
    if name != last and kind in (SEQUENCE, STREAM, "callable", "set"):
        kind = ""  # As in "random.Generator" and "relax.Function".
    items = tuple(_alternatives(inner, ",")) if inner else (match["of"],) if match["of"] else ()
    is_fixed = kind == "tuple" and len(items) > 1 and not re.search(r"\.\.|…|\*|Unpack", inner)
    return (Member(text, name, kind, items, len(items) if is_fixed else 0),)


@lru_cache(maxsize=4096)
def kinds_of(written: str) -> frozenset[str] | None:
    """Give the builtin kinds of a type, or None if any of its alternatives is something else."""
    written = " ".join(written.split())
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


def _alternatives(text: str, only_at: str = "") -> list[str]:
    parts = []
    start = 0
    for match, depth in with_depth(_SPLIT, text, 0, len(text)):
        if not depth and match[0] not in "[({})]" and only_at in ("", match[0]):
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()]


def bare_type(written: str) -> str:
    """Give a type on one line, without what it says of a default or of being optional."""
    return _MARKER.sub("", _DEFAULT_CLAUSE.sub("", " ".join(written.split()))).rstrip(" ,")


def admits_none(annotation: str) -> bool:
    return bool(_ADMITS_NONE.search(annotation))
