"""Refuse source that is small enough to read, but too dense to parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.files.limits import MOST_PYTHON_TOKENS

_PLAIN = re.compile(r"\w+|\S")
# A string that is left open runs to its end, so that none is tried twice.
_TOKEN = re.compile(
    r"""\#[^\n]*
    | (?P<formatted>(?i:r?[ft]|[ft]r))?(?P<quote>\"\"\"|'''|"|')
      .*?(?:(?<!\\)(?:\\\\)*(?P=quote)|\Z)
    | \w+ | \S | \n\s*""",
    re.VERBOSE | re.DOTALL,
)


def refuse_if_dense(text: str) -> None:
    if len(text) > MOST_PYTHON_TOKENS and any(islice(_tokens(text), MOST_PYTHON_TOKENS, None)):
        raise ValueError(f"it holds more than {MOST_PYTHON_TOKENS:,} tokens")


def _tokens(text: str) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(text):
        if token["formatted"]:  # It may hold any amount of code.
            yield from _PLAIN.finditer(text, *token.span())
        else:
            yield token
