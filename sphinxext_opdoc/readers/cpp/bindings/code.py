"""A file's tokens with their brackets paired, and with the macros that bind something expanded."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, groupby, islice
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.cpp.conditions import DISABLED, Conditions
from sphinxext_opdoc.readers.cpp.macros import Macros
from sphinxext_opdoc.readers.cpp.stream import Stream
from sphinxext_opdoc.readers.cpp.tokens import CppFile, Token, tokenize

_OPENERS = {")": "(", "}": "{", "]": "["}
_TRAILING_COMMENT = re.compile(r"[ \t,);]*/[/*].{0,200}")
_ALIAS = re.compile(r"namespace (\w+) = (?::: )?(?:pybind11|nanobind) ;")
_QUALIFIER = re.compile(r'\b(\w+) :: (?:arg \( "|class_ <|module_ )')
_LONGEST_TEMPLATE = 200
_IN_NO_TEMPLATE = frozenset({";", "{", "}", ")", "]", "=", "?", "."})


class Run(NamedTuple):
    """A half-open range of a file's tokens."""

    start: int
    end: int


class Code:
    def __init__(self, file: CppFile, macros: Macros, wrappers: Collection[str]) -> None:
        self.file = file
        self._macros = macros
        self._stream = Stream(file, macros)
        self.tokens: list[Token] = []
        #: For each token that a macro gave, where that macro is used.
        self._uses: dict[int, Span] = {}
        #: The branches of an ``#if`` that were passed over, each with the one that was read.
        self._rivals: list[tuple[Run, list[Token]]] = []
        self._read(wrappers)
        #: Ends in blanks, so that looking a little past either end is safe.
        self.words = [token.text for token in self.tokens] + [""] * 4
        self.partner = self._paired_brackets()

    def __getitem__(self, run: Run) -> list[Token]:
        return self.tokens[run.start : run.end]

    def is_name(self, index: int) -> bool:
        return 0 <= index < len(self.tokens) and self.tokens[index].kind == "name"

    def is_from_library(self, namespace: str, name: str) -> bool:
        """Whether a type is pybind11's or nanobind's, and no namesake of the project's own."""
        if namespace:
            return namespace in self._library_namespaces
        return name in self._library_names

    @cached_property
    def _library_names(self) -> set[str]:
        """Give those of ``args`` and ``kwargs`` that mean the library's without a namespace."""
        text, spaces = self._spelled, "|".join(self._library_namespaces)
        opens = re.search(rf"namespace (?::: )?(?:{spaces}) [;{{]", text)
        # If the file never spells the namespace, a header has opened it.
        names = {"args", "kwargs"} if opens or not _QUALIFIER.search(text) else set()
        names.update(re.findall(rf"using (?:\w+ = )?(?:{spaces}) :: (\w+) ", text))
        return names.difference(re.findall(r"\b(?:struct|class) (\w+) [{:;]", text))

    @cached_property
    def _spelled(self) -> str:
        return " ".join(self.words)

    @cached_property
    def _library_namespaces(self) -> set[str]:
        aliases = (*_ALIAS.findall(self._spelled), *_QUALIFIER.findall(self._spelled))
        return {"pybind11", "nanobind", "py", "nb", *aliases}

    def written(self, index: int) -> Span:
        """Locate a token in this file, or else the macro that gave it."""
        token = self.tokens[index]
        return self._uses.get(index) or Span(token.offset, token.offset + len(token.text))

    def comments_around(self, argument: Run) -> tuple[str, str]:
        """Give the comments on the lines above an argument, and the one that ends its line."""
        text = self.file.text
        start, end = self.written(argument.start).start, self.written(argument.end - 1).end
        above = text[self.written(argument.start - 1).end : start].partition("\n")[2]
        beside = _TRAILING_COMMENT.match(text, end)
        return above, beside[0] if beside else ""

    def rivals_of(self, argument: Run) -> Iterator[list[Token]]:
        """Give what other branches of an ``#if`` have in the place of an argument, or a part."""
        named = {token.text for token in self[argument] if token.kind == "string"}
        for (start, end), tokens in self._rivals:
            if start < argument.end and argument.start < end:
                is_within = argument.start <= start and end <= argument.end + 1
                parts = [list(part) for _, part in groupby(tokens, lambda one: one.text == ",")]
                same = (part for part in parts if any(one.text in named for one in part))
                yield from islice(chain(same, parts if is_within else ()), 1)

    def expanded(self, run: Run) -> list[Token]:
        return self._stream.expanded(self[run])

    def outermost(self, run: Run) -> Iterator[int]:
        """Step through a run, from each opening bracket to what follows its partner."""
        index = run.start
        while index < run.end:
            yield index
            if self.words[index] == "<":
                index = max(index + 1, self.after_template(index))
            else:
                index = max(index, self.partner.get(index, index)) + 1

    def arguments(self, opening: int) -> list[Run]:
        """Split what a bracket holds at its commas."""
        return self.split(Run(opening + 1, self.partner.get(opening, opening + 1)))

    def split(self, inner: Run) -> list[Run]:
        commas = [index for index in self.outermost(inner) if self.words[index] == ","]
        bounds = zip([inner.start - 1, *commas], [*commas, inner.end], strict=True)
        return [Run(before + 1, end) for before, end in bounds if end > before + 1]

    def after_template(self, start: int) -> int:
        """Step over ``<...>``, if that is what starts here."""
        depth, index = 0, start
        for _ in range(_LONGEST_TEMPLATE if self.words[start] == "<" else 0):
            word = self.words[index]
            if not word or word in _IN_NO_TEMPLATE or word.endswith('"'):
                break
            depth += (word == "<") - (word == ">")
            index = max(index, self.partner.get(index, index)) + 1
            if not depth:
                return index
        return start

    def before_template(self, end: int) -> int:
        """Step back from the end of ``name<...>`` to the name."""
        if self.words[end] == ">":
            for index in range(end - 1, max(0, end - _LONGEST_TEMPLATE), -1):
                if self.words[index] == "<" and self.after_template(index) == end + 1:
                    return index - 1
        return end

    def _read(self, wrappers: Collection[str]) -> None:
        conditions = Conditions()
        source = tokenize(self.file)
        starts: list[int] = []
        hidden: list[Token] = []
        while token := next(source, None):
            if token.kind == "directive":
                conditions.follow(token.text, read_all=self._is_whole(starts[-1] if starts else 0))
                starts = [*starts, len(self.tokens)][: conditions.depth]
                hidden = []
                if conditions.hidden and not DISABLED.match(token.text):
                    first = starts[conditions.shown_depth]
                    self._rivals.append((Run(first, len(self.tokens)), hidden))
            elif conditions.hidden:
                hidden.append(token)
            elif token.text in wrappers and self._macros.reaches(token):
                source = tokenize(self.file, self._expand(token, wrappers))
            else:
                self.tokens.append(token)

    def _is_whole(self, start: int) -> bool:
        """Whole statements and calls can follow one another, and arguments cannot."""
        opening = [token.text for token in self.tokens[max(start - 1, 0) : start + 1]]
        last = self.tokens[-1].text if self.tokens else ";"
        return last in (";", "}", ")") and {",", "="}.isdisjoint(opening)

    def _expand(self, macro: Token, wrappers: Collection[str]) -> int:
        """Add what a macro stands for, and give the offset after its use."""
        stream, first = self._stream, len(self.tokens)
        stream.seek(macro.offset)
        while token := stream.peek():
            if not (token.text in wrappers and stream.expand()):
                self.tokens.append(stream.take())
            if not stream.in_expansion:
                break
        given = Run(first, len(self.tokens))
        self._rivals += [(given, twin.body) for twin in self._macros.twins(macro)]
        use = Span(macro.offset, stream.offset)
        self._uses.update(dict.fromkeys(range(first, len(self.tokens)), use))
        return stream.offset

    def _paired_brackets(self) -> dict[int, int]:
        """Pair them both ways. One that a brace overtakes stays unpaired."""
        partner = {}
        unclosed: list[int] = []
        for index, word in enumerate(self.words):
            if word in ("(", "{", "["):
                unclosed.append(index)
            elif word in _OPENERS:
                while word == "}" and unclosed and self.words[unclosed[-1]] != "{":
                    unclosed.pop()
                if unclosed and self.words[unclosed[-1]] == _OPENERS[word]:
                    partner[index] = opening = unclosed.pop()
                    partner[opening] = index
        return partner
