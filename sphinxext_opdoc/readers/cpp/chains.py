"""Call chains such as ``OPENER(name).method(...).method(...)``, as a dialect is given them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.text import Place, Span, Text
from sphinxext_opdoc.readers.cpp.macros import Arguments
from sphinxext_opdoc.readers.cpp.tokens import (
    Token,
    string_text,
)


class Call(NamedTuple):
    name: Token
    arguments: Arguments
    #: It stands after an ``#else``, so it may be the twin of an earlier call.
    alternative: bool = False
    #: What stands in its angle brackets.
    template: Sequence[Token] = ()

    def argument(self, index: int) -> list[Token]:
        return self.arguments[index] if index < len(self.arguments) else []


@dataclass(eq=False)
class Chain:
    opener: Call
    #: Where the user wrote it: the opener, or the wrapper macro that led to it.
    origin: Token
    namespaces: frozenset[str]
    #: The comment right above it.
    comment: Span | None
    calls: list[Call] = field(default_factory=list)
    #: It uses a macro that was not found, which may add anything.
    incomplete: bool = False
    ignored_rules: frozenset[Ignored] = frozenset()
    #: The name that it declares, if its opener is a class: ``Builder variable(name)``.
    variable: str = ""

    @property
    def place(self) -> Place:
        return self.origin.place

    def named(self, *names: str) -> list[Call]:
        return [call for call in self.calls if call.name.text in names]


def literal(tokens: list[Token]) -> Text | None:
    """Join an argument's string literals, or give None if it has none."""
    parts = [string_text(token) for token in tokens if token.kind == "string"]
    return Text.join(parts) if parts else None


def plain_literal(tokens: list[Token]) -> Text | None:
    return None if is_computed(tokens) else literal(tokens)


def is_computed(tokens: list[Token]) -> bool:
    """Whether an argument is more than string literals."""
    return any(token.kind != "string" for token in tokens)
