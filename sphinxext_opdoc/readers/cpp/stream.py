"""A stream of tokens that expands macros on request, within a bound."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection

from sphinxext_opdoc.readers.cpp.macros import Arguments, Budget, Macros, MalformedError
from sphinxext_opdoc.readers.cpp.tokens import (
    CLOSERS,
    CppFile,
    Token,
    tokenize,
)


class Stream:
    """The tokens of one file from some offset on, with expansions put back in front."""

    def __init__(self, file: CppFile, macros: Macros) -> None:
        self._file = file
        self._macros = macros
        self._budget = Budget()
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
            elif token.text == CLOSERS[open_brackets[-1]]:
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
