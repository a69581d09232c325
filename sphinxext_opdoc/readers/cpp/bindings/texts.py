"""Find the text that an expression stands for, through wrappers, macros and constants."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import groupby, islice, takewhile

from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.tokens import CppFile, Token, string_text, tokenize

_CONSTANT = re.compile(
    r'\b(?:char|auto|string|string_view)\b[\s*&]*(?:const\b\s*)?(\w+)\s*(?:\[\s*\]\s*)?[={(]\s*(?=(?:u8)?R?")'
)
#: What may stand around a literal that is passed on whole, as in ``dedent("...").c_str()``.
_WRAPPING = frozenset({"(", ")", "{", "}", "::", "."})
_MOST_LITERALS = 5000


class Texts:
    def __init__(self, files: Collection[CppFile]) -> None:
        self._files = files

    def of(self, tokens: list[Token]) -> Text | None:
        """Give the text, or of a conditional's the longest, or None if it is computed."""
        return max(self.alternatives(tokens), key=lambda text: len(text.value), default=None)

    def alternatives(self, tokens: list[Token]) -> list[Text]:
        """List the texts of a conditional, or else the one text."""
        words = [token.text for token in tokens]
        branches = [tokens]
        if "?" in words:
            rest = tokens[words.index("?") + 1 :]
            branches = [list(run) for _, run in groupby(rest, lambda t: t.text in ("?", ":"))]
        return list(filter(None, map(self._whole, branches)))

    def _whole(self, tokens: list[Token]) -> Text | None:
        if not all(token.kind != "other" or token.text in _WRAPPING for token in tokens):
            return None
        following = [*(token.text for token in tokens[1:]), ""]
        # What is left are the operands: a function, a method or a namespace is none.
        operands = [
            (index, token)
            for index, (token, after) in enumerate(zip(tokens, following, strict=False))
            if token.kind == "string" or (token.kind == "name" and after not in ("(", "{", "::"))
        ]
        if not operands or operands[-1][0] - operands[0][0] >= len(operands):
            return None
        first = operands[0][1]
        if len(operands) == 1 and first.kind == "name":
            # A macro such as DOC(name) makes another name of its argument.
            return (
                None if tokens[0].text.isupper() and tokens[0] != first else self._constant(first)
            )
        if any(token.kind != "string" for _, token in operands):
            return None
        return Text.join(string_text(token) for _, token in operands)

    def _constant(self, name: Token) -> Text | None:
        """Read a constant of another file, unless several are as near."""
        found = self._constants.get(name.text, [])
        ranks = [(name.file.includes(file), file.nearness(name.file)) for file, _ in found]
        if not found or ranks.count(max(ranks)) > 1:
            return None
        file, offset = found[ranks.index(max(ranks))]
        tokens = islice(tokenize(file, offset), _MOST_LITERALS)
        value = list(takewhile(lambda token: token.text not in (";", ")", "}"), tokens))
        is_literal = value and all(token.kind == "string" for token in value)
        return Text.join(map(string_text, value)) if is_literal else None

    @cached_property
    def _constants(self) -> dict[str, list[tuple[CppFile, int]]]:
        found = defaultdict(list)
        for file in self._files:
            for match in _CONSTANT.finditer(file.text):
                found[match[1]].append((file, match.end()))
        return found
