"""The macros of a source tree, and a token stream that expands them within a bound."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from sphinxext_opdoc.files.limits import MOST_MACRO_CHARACTERS, MOST_MACRO_TOKENS
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import (
    CppFile,
    Token,
    spelling,
    tokenize,
    tokenize_macro,
)

_CLOSERS = {"(": ")", "{": "}", "[": "]"}

Arguments = list[list[Token]]


class MalformedError(Exception):
    """Source that cannot be made sense of. The message says why, for the user."""


@dataclass
class _Budget:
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

    def expansion(self, arguments: Arguments, used_at: Token, budget: _Budget) -> list[Token]:
        budget.spend([used_at])
        names = [name.replace("...", "") or "__VA_ARGS__" for name in self.parameters or ()]
        values = dict(zip(names, [*arguments, *[[]] * len(names)], strict=False))
        if self.parameters and self.parameters[-1].endswith("..."):
            comma = used_at._replace(kind="other", text=",")
            values[names[-1]] = [t for one in arguments[len(names) - 1 :] for t in (comma, *one)][
                1:
            ]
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


class Stream:
    """The tokens of one file from some offset on, with expansions put back in front."""

    def __init__(self, file: CppFile, macros: Macros) -> None:
        self._file = file
        self._macros = macros
        self._budget = _Budget()
        #: For each open ``#if``, whether it or one around it is past its ``#else``.
        self._conditions: list[bool] = []
        self.seek(0)

    def seek(self, offset: int) -> None:
        self._source = tokenize(self._file, offset)
        self._expanded: deque[Token] = deque()
        self._ahead: deque[Token] = deque()
        #: Where the last token that was taken from the file ends.
        self.offset = offset

    @property
    def in_expansion(self) -> bool:
        return bool(self._expanded)

    @property
    def in_other_branch(self) -> bool:
        """Whether this is past an ``#else``, where a twin of what came before may stand."""
        return any(self._conditions[-1:])

    @property
    def exhausted(self) -> bool:
        return self._budget.exhausted

    def follow(self, directive: str) -> None:
        word = directive.lstrip(" \t#")
        if word.startswith("if"):
            self._conditions.append(self.in_other_branch)
        elif word.startswith(("else", "elif")) and self._conditions:
            self._conditions[-1] = True
        elif word.startswith("endif") and self._conditions:
            self._conditions.pop()

    def peek(self, distance: int = 0) -> Token | None:
        if distance < len(self._expanded):
            return self._expanded[distance]
        distance -= len(self._expanded)
        for index in range(len(self._ahead) + 1000):
            if index == len(self._ahead):
                if (token := next(self._source, None)) is None:
                    return None
                self._ahead.append(token)
            if self._ahead[index].kind != "directive":
                if not distance:
                    return self._ahead[index]
                distance -= 1
        return None

    def sees(self, text: str, distance: int = 0) -> bool:
        token = self.peek(distance)
        return token is not None and token.text == text

    def take(self) -> Token:
        if self._expanded:
            return self._expanded.popleft()
        while token := self._ahead.popleft() if self._ahead else next(self._source, None):
            self.offset = token.offset + len(token.text)
            if token.kind != "directive":
                return token
            self.follow(token.text)
        raise MalformedError("the file ends in the middle of a registration")

    def arguments(self, fresh_starts: Collection[str] = (), brackets: str = "({[") -> Arguments:
        """Take ``(a, b)``. If a bracket is never closed, ``.NAME(`` of `fresh_starts` ends it."""
        self.take()
        found: Arguments = [[]]
        open_brackets = ["("]
        while open_brackets:
            if fresh_starts and self.sees(".") and any(self.sees(n, 1) for n in fresh_starts):
                break
            token = self.take()
            if token.kind == "other" and token.text in brackets:
                open_brackets.append(token.text)
            elif token.text == _CLOSERS[open_brackets[-1]]:
                open_brackets.pop()
            if token.text == "," and len(open_brackets) == 1:
                found.append([])
            elif open_brackets:
                found[-1].append(token)
        return found if found != [[]] else []

    def expand(self) -> bool:
        """Replace the macro that comes next with its expansion, if one does."""
        token = self.peek()
        macro = self._macros.find(token) if token and token.kind == "name" else None
        if macro is None or (macro.parameters is not None and not self.sees("(", 1)):
            return False
        used_at = self.take()
        arguments = [] if macro.parameters is None else self.arguments(brackets="(")
        tokens = macro.expansion(arguments, used_at, self._budget)
        # As in the preprocessor, a macro does not expand inside itself.
        tokens = [t._replace(kind="other") if t.text == macro.name else t for t in tokens]
        self._expanded.extendleft(reversed(tokens))
        return True

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """Expand the macros within an argument that has been taken."""
        if not any(token.kind == "name" and self._macros.find(token) for token in tokens):
            return tokens
        end = tokens[0]._replace(kind="end", text="")
        self._expanded.extendleft([end, *reversed(tokens)])
        result = []
        while self.peek() is not end:
            if not self.expand():
                result.append(self.take())
        self.take()
        return result
