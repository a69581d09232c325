"""Find the constants and functions that stand outside any function, in any file of a tree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.readers.cpp.comments import ignored_around
from sphinxext_opdoc.readers.cpp.conditions import DISABLED, Conditions, skip_disabled
from sphinxext_opdoc.readers.cpp.schemas.syntax import Node, nested
from sphinxext_opdoc.readers.cpp.tokens import (
    CHARACTER,
    COMMENT,
    DIRECTIVE,
    STRING,
    CppFile,
    Token,
    tokenize,
)

_LANDMARK = re.compile(
    rf"(?P<directive>{DIRECTIVE})|(?=[/\"'RuUL(){{}};=])"
    rf"(?:(?P<comment>{COMMENT})|{STRING}|{CHARACTER}|(?P<mark>[(){{}};=]))",
    re.MULTILINE,
)
_SCOPE = re.compile(r"\b(?:namespace|class|struct|extern)\b\s*(?:[A-Z_]+\s+(?=\w))?([\w:]*)")
_DECLARED = re.compile(r"(?<![\w:])((?:\w+::)*)(\w+)\s*(?:\[\w*\]\s*)?\Z")
_LONGEST_HEAD = 300


@dataclass(eq=False)
class Definition:
    file: CppFile
    #: The namespaces and classes around it.
    scopes: frozenset[str]
    #: No other file can name it, unless by including this one.
    private: bool
    #: Where its name stands, and what follows: from ``=``, ``(`` or ``{`` to its end.
    start: int
    rest: int
    end: int

    @cached_property
    def nodes(self) -> list[Node]:
        return nested(first_branches(self.file, self.rest, self.end))

    @property
    def is_list(self) -> bool:
        return "<" in self.file.text[self.start : self.rest]

    @cached_property
    def ignored_rules(self) -> frozenset[Ignored]:
        return ignored_around(self.file, self.start, self.end)


def first_branches(file: CppFile, start: int, end: int) -> Iterator[Token]:
    """Give the tokens of a range, less the directives and what follows an ``#else``."""
    conditions = Conditions()
    for token in tokenize(file, start):
        if token.offset >= end:
            return
        if token.kind == "directive":
            conditions.follow(token.text)
        elif not conditions.hidden:
            yield token


class Definitions:
    def __init__(self, files: Iterable[CppFile]) -> None:
        self._files = list(files)
        self._by_file: dict[CppFile, dict[str, list[Definition]]] = {}
        self._by_name: dict[str, list[Definition]] = {}

    def find(self, name: Token, qualifiers: Sequence[str]) -> list[Definition]:
        """List what a name may mean, the likeliest first, and each file's in their order."""
        if name.text not in self._by_name:
            self._by_name[name.text] = [
                one for file in self._holders[name.text] for one in self._in(file)[name.text]
            ]
        user = name.file
        visible = [
            one
            for one in self._by_name[name.text]
            if (not one.private or one.file is user or user.includes(one.file))
            and (not qualifiers or qualifiers[-1] in one.scopes or qualifiers[-1].isupper())
        ]
        return sorted(visible, key=lambda one: -one.file.nearness(user))

    @cached_property
    def _holders(self) -> dict[str, list[CppFile]]:
        """Map each word that might be declared to its files, so that few need a closer look."""
        holders = defaultdict(list)
        for file in self._files:
            for word in set(re.findall(r"\w+", file.text)):
                holders[word].append(file)
        return holders

    def _in(self, file: CppFile) -> dict[str, list[Definition]]:
        if file not in self._by_file:
            self._by_file[file] = defaultdict(list)
            for name, definition in _declarations(file):
                self._by_file[file][name].append(definition)
        return self._by_file[file]


def _marks(text: str) -> Iterator[tuple[str, int, int]]:
    """Give each bracket, ``;`` and ``=``, its offset, and where the plain code before it starts."""
    position = since = 0
    while match := _LANDMARK.search(text, position):
        position = match.end()
        if match["mark"]:
            yield match["mark"], match.start(), since
        elif match["directive"] and DISABLED.match(match[0]):
            position = skip_disabled(text, position)
        since = position


def _declarations(file: CppFile) -> Iterator[tuple[str, Definition]]:
    text = file.text
    scopes: list[str] = []
    depth = 0
    #: The start of the statement that is being read, up to its first mark.
    head: tuple[str, int, int] | None = None
    for mark, at, since in _marks(text):
        if not depth:
            lead = text[max(since, at - _LONGEST_HEAD) : at]
            if mark == "{" and not head and (scope := _SCOPE.search(lead)):
                scopes.append(scope[1])
                continue
            if mark == "}":
                del scopes[-1:]
                head = None
                continue
            # A macro's call needs no semicolon, and a function's type may hold brackets.
            if not head or (head[0] == "(" and _starts_anew(mark, lead)):
                head = mark, at, at - len(lead)
        depth = max(0, depth + (mark in "({") - (mark in ")}"))
        if head and not depth and (mark == ";" or (mark == "}" and head[0] != "=")):
            _, rest, start = head
            head = None
            if rest < at and (declared := _DECLARED.search(text, start, rest)):
                names = frozenset("::".join([*scopes, declared[1]]).split("::"))
                local = "static" in text[start:rest].split() or "" in scopes
                private = local and file.is_compiled_alone
                end = at + (mark == "}")
                yield (
                    declared[2],
                    Definition(file, names, private, start + _margin(text, start), rest, end),
                )


def _starts_anew(mark: str, lead: str) -> bool:
    return mark in "(=" and bool(lead.strip()) and not lead.lstrip().startswith(("noexcept", ":"))


def _margin(text: str, start: int) -> int:
    lead = text[start : start + _LONGEST_HEAD]
    return len(lead) - len(lead.lstrip())
