"""The macros of a source tree: which one a name means, and what it expands to."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from sphinxext_opdoc.files.limits import MOST_MACRO_CHARACTERS, MOST_MACRO_TOKENS
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import (
    CppFile,
    Token,
    comma_joined,
    spelling,
    tokenize_macro,
)

Arguments = list[list[Token]]
_MOST_TWINS = 8


class MalformedError(Exception):
    """Source that cannot be made sense of. The message says why, for the user."""


@dataclass
class Budget:
    """What the macros of one file may still expand to."""

    tokens: int = MOST_MACRO_TOKENS
    characters: int = MOST_MACRO_CHARACTERS

    @property
    def exhausted(self) -> bool:
        return self.tokens < 0 or self.characters < 0

    def spend(self, tokens: list[Token]) -> None:
        self.tokens -= len(tokens) or 1
        self.characters -= sum(len(token.text) for token in tokens)
        if self.exhausted:
            limit = f"{MOST_MACRO_TOKENS:,} tokens"
            limit = limit if self.tokens < 0 else f"{MOST_MACRO_CHARACTERS:,} characters"
            raise MalformedError(f"the macros of this file expand to over {limit}")


@dataclass(eq=False)
class Macro:
    name: str
    #: None if it takes no brackets.
    parameters: tuple[str, ...] | None
    start: int
    end: int
    words: frozenset[str]
    file: CppFile

    @cached_property
    def body(self) -> list[Token]:
        return list(tokenize_macro(self.file, self.start, self.end))

    def expansion(self, arguments: Arguments, used_at: Token, budget: Budget) -> list[Token]:
        budget.spend([used_at])
        names = [name.replace("...", "") or "__VA_ARGS__" for name in self.parameters or ()]
        values = dict(zip(names, [*arguments, *[[]] * len(names)], strict=False))
        if self.parameters and self.parameters[-1].endswith("..."):
            values[names[-1]] = comma_joined(arguments[len(names) - 1 :], used_at)
        result: list[Token] = []
        operator = ""
        for token in self.body:
            if token.text in ("#", "##"):
                operator = token.text
                continue
            new = values.get(token.text, [token])
            if operator == "#":
                text = spelling(new).replace("\\", "\\\\").replace('"', '\\"')
                new = [(new or [used_at])[0]._replace(kind="string", text=f'"{text}"')]
            elif operator and result and new and result[-1].text != ",":
                new = [new[0]._replace(kind="name", text=result.pop().text + new[0].text), *new[1:]]
            budget.spend(new)
            result += new
            operator = ""
        return result


class Macros:
    def __init__(self, files: Mapping[CppFile, CppSummary]) -> None:
        self._by_name: dict[str, list[Macro]] = defaultdict(list)
        self._by_file: dict[tuple[str, CppFile], list[Macro]] = defaultdict(list)
        self._nearest: dict[tuple[str, CppFile], Macro] = {}
        for file, summary in files.items():
            for definition in summary.macros:
                macro = Macro(*definition, file)
                self._by_name[macro.name].append(macro)
                self._by_file[macro.name, file].append(macro)

    def find(self, token: Token) -> Macro | None:
        """Pick the last definition above in the same file, or else the one in the nearest file."""
        candidates = self._by_name.get(token.text)
        if not candidates:
            return None
        key = token.text, token.file
        own = self._by_file.get(key, [])
        if above := bisect_left(own, token.offset, key=lambda macro: macro.start):
            return own[above - 1]
        if key not in self._nearest:
            self._nearest[key] = max(candidates, key=lambda macro: macro.file.nearness(token.file))
        return self._nearest[key]

    def twins(self, token: Token) -> list[Macro]:
        """List a macro's other definitions in its file, as the branches of an ``#if`` give."""
        macro = self.find(token)
        own = self._by_file[macro.name, macro.file] if macro else []
        return [one for one in own if one is not macro] if len(own) <= _MOST_TWINS else []

    def reaches(self, token: Token) -> bool:
        """Whether a definition can be in force at `token`, and is not another file's own."""
        macro = self.find(token)
        if macro is None:
            return False
        home, user = macro.file, token.file
        undone = re.compile(rf"^[ \t]*#[ \t]*undef[ \t]+{macro.name}\b", re.MULTILINE)
        if home is user:
            return macro.start < token.offset and not undone.search(
                home.text, macro.end, token.offset
            )
        shared = not home.is_compiled_alone and not undone.search(home.text, macro.end)
        return shared or home.includes(user) or user.includes(home)

    def wrapping(self, names: Collection[str]) -> set[str]:
        """Name the macros that use any of `names`, however indirectly."""
        users = defaultdict(set)
        for name, macros in self._by_name.items():
            for macro in macros:
                for word in macro.words:
                    users[word].add(name)
        found: set[str] = set()
        pending = list(names)
        while pending:
            pending += (fresh := users[pending.pop()] - found)
            found |= fresh
        return found.difference(names)
