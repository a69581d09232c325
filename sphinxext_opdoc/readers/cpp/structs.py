"""Parameter structs, whose fields are an operator's attributes."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field

from sphinxext_opdoc.docstrings.registered.described import Item
from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Role
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.chains import Chain, is_computed, literal
from sphinxext_opdoc.readers.cpp.tokens import Token
from sphinxext_opdoc.readers.cpp.values import type_of

_FARTHEST_DECLARATION = 20_000


@dataclass(eq=False)
class Struct:
    name: str
    chain: Chain
    items: list[Item] = field(default_factory=list)
    #: Other keywords for its fields.
    aliases: set[str] = field(default_factory=set)
    _names: set[str] = field(default_factory=set)

    def add(
        self, name: Text, defaults: list[Default], said: list[Token], choices: tuple[str, ...] = ()
    ) -> None:
        """Each branch of an ``#if`` may give one of the `defaults`."""
        default = defaults[-1] if defaults else None
        kind = " | ".join(map(repr, choices)) or self._declared_type(name.value)
        parameter = Parameter(
            name.value, Passing.KEYWORD_ONLY, default, kind, Role.ATTRIBUTE, choices=choices
        ).also_defaulting_to(defaults)
        if name.value not in self._names:
            self._names.add(name.value)
            self.items.append(Item(parameter, name, literal(said), is_computed(said)))

    def _declared_type(self, member: str) -> str:
        text, end = self.chain.origin.file.text, self.chain.origin.offset
        start = text.rfind(f" {self.name} ", max(0, end - _FARTHEST_DECLARATION), end)
        pattern = (
            rf"^[ \t]*([\w:]+(?:<[^;\n]{{1,100}}>)?) (?:\w+, ){{0,9}}{re.escape(member)}\b[^(\n]*;"
        )
        match = re.search(pattern, text[start:end], re.MULTILINE) if start >= 0 else None
        return type_of(match[1]) if match else ""


class Structs:
    def __init__(self) -> None:
        self._by_name: dict[str, list[Struct]] = defaultdict(list)
        self._latest: Struct | None = None

    def declare(self, chain: Chain) -> Struct:
        names = [token.text for token in chain.opener.argument(0) if token.kind == "name"]
        self._latest = Struct(names[-1] if names else "", chain)
        self._by_name[self._latest.name].append(self._latest)
        return self._latest

    def holding(self, field_chain: Chain) -> Struct | None:
        """Give the struct that a field's declaration stands in."""
        latest = self._latest
        return latest if latest and latest.chain.origin.file is field_chain.origin.file else None

    def find(self, name: str, user: Chain) -> Struct | None:
        """Pick, of the structs with one name, the one in the user's namespace and nearest file."""

        def nearness(struct: Struct) -> tuple[int, int]:
            shared = len(struct.chain.namespaces & user.namespaces)
            home = struct.chain.origin.file
            return shared - len(struct.chain.namespaces), home.nearness(user.origin.file)

        return max(self._by_name.get(name, ()), key=nearness, default=None)
