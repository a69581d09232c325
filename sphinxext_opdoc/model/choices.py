"""The values that a parameter may have, as code allows them."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

_WRAPPERS = frozenset({"Optional", "Union"})
_LONGEST_ANNOTATION = 4000


class Basis(Enum):
    """What in the code makes a set of values."""

    ANNOTATION = "annotation"
    ENUM = "enum"
    #: A tuple or the like, or the keys of a mapping.
    COLLECTION = "collection"
    #: One value under a name.
    CONSTANT = "constant"
    GUARD = "guard"
    REGISTRATION = "registration"


class ValueSet(NamedTuple):
    """Some values, in any language."""

    basis: Basis
    #: Strings, numbers, truth values or None.
    values: tuple[object, ...] = ()
    #: The dotted names of further sets or types that it takes in. An empty one is unknown.
    names: tuple[str, ...] = ()
    #: Further spellings that need no listing, such as the names of an enum's members.
    synonyms: tuple[str, ...] = ()

    def joined(self, other: ValueSet) -> ValueSet:
        values = tuple(dict.fromkeys(self.values + other.values))
        return ValueSet(
            self.basis, values, self.names + other.names, self.synonyms + other.synonyms
        )


@lru_cache(maxsize=4096)
def annotated_values(annotation: str) -> ValueSet:
    """Split an annotation into the values of its ``Literal``s, and its other members."""
    members = list(_members_of_text(annotation))
    values = tuple(one.value for one in members if isinstance(one, ast.Constant))
    return ValueSet(Basis.ANNOTATION, values, tuple(m for m in members if isinstance(m, str)))


def _members_of_text(text: str) -> Iterator[ast.Constant | str]:
    try:
        if len(text) > _LONGEST_ANNOTATION or "\\" in text:
            raise ValueError("not a plain annotation")
        yield from _members(ast.parse(text.strip(), mode="eval").body, literal=False)
    except (SyntaxError, ValueError, RecursionError):
        yield ""


def _members(node: ast.expr, *, literal: bool) -> Iterator[ast.Constant | str]:
    match node:
        case ast.Constant(str(text)) if not literal:
            yield from _members_of_text(text)
        case ast.Constant():
            yield node
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            yield ast.Constant(-number)
        case ast.BinOp(left, ast.BitOr(), right):
            yield from _members(left, literal=literal)
            yield from _members(right, literal=literal)
        case ast.Subscript(ast.Name(head) | ast.Attribute(attr=head), inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if head == "Annotated":
                items = items[:1]
            elif head != "Literal" and head not in _WRAPPERS:
                yield head
                return
            for item in items:
                yield from _members(item, literal=head == "Literal")
        case ast.Name() | ast.Attribute():
            yield ast.unparse(node)
        case _:
            yield ""
