"""Edits to a text that keep each line, and each column that is not written over."""

from __future__ import annotations

import re

from sphinxext_opdoc.readers.cython.tokens import Token, Tokens

#: Python for a value of which nothing is known.
UNKNOWN = "_()"


class Draft:
    def __init__(self, text: str) -> None:
        self._text = text
        self._edits: list[tuple[int, int, str]] = []

    def replace(self, tokens: Tokens, new: str = "") -> None:
        """Write over the tokens and what is between them. Only a longer text moves columns."""
        if tokens:
            start, end = tokens[0].start, tokens[-1].end
            first, *rest = re.sub(r"[^\n]", " ", self._text[start:end]).split("\n")
            self._edits.append((start, end, "\\\n".join([new.ljust(len(first)), *rest])))

    def append(self, token: Token, new: str) -> None:
        self._edits.append((token.end, token.end, new))

    def take(self, tokens: Tokens) -> str:
        """Give the tokens' text with the edits so far, which are then forgotten."""
        parts, position = [], tokens[0].start
        for start, end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            if start >= position:
                parts += [self._text[position:start], new]
                position = end
        self._edits.clear()
        return "".join(parts) + self._text[position : tokens[-1].end]
