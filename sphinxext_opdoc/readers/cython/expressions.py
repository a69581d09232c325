"""Respell the C in Cython's expressions: casts, addresses, types and literals."""

from __future__ import annotations

import keyword
import re

from sphinxext_opdoc.readers.cython.draft import Draft
from sphinxext_opdoc.readers.cython.tokens import Sort, Token, Tokens

_CONSTANTS = frozenset({"True", "False", "None"})
_TYPE_WORDS = frozenset({"const", "volatile", "unsigned", "signed", "long", "short", "new"})
_C_NUMBER = re.compile(r"(?:0+(?=\d+[uUlL]*$))?(.+?)[uUlL]*")
_LONGEST_CAST = 100


def respell_expressions(tokens: Tokens, draft: Draft) -> None:
    index, wants_operand = 0, True
    while index < len(tokens):
        token, last = tokens[index], index
        following = tokens[index + 1] if index + 1 < len(tokens) else token
        if wants_operand and token.text == "<":
            last = _end_of_cast(tokens, index)
            if last > index:
                draft.replace(tokens[index : last + 1], _cast(tokens, index, last))
        elif (wants_operand and token.text == "&") or _qualifies(token, following):
            draft.replace([token], "+")
        elif not wants_operand and token.text in ("*", "**", "&") and following.text in ")],":
            draft.replace([token])  # As in sizeof(char *).
        else:
            if token.sort is Sort.NUMBER and (number := _C_NUMBER.fullmatch(token.text)):
                draft.replace([token], number[1])
            elif token.sort is Sort.STRING and token.text[0] in "cC":
                draft.replace([token], "b" + token.text[1:])
            wants_operand = not _ends_operand(token)
        index = last + 1


def _cast(tokens: Tokens, first: int, last: int) -> str:
    """Inside a statement a cast is left out. At its start, something must hold the indentation."""
    return "" if first else "0;" if last + 1 < len(tokens) else "0"


def _end_of_cast(tokens: Tokens, start: int) -> int:
    for index in range(start + 1, min(start + _LONGEST_CAST, len(tokens))):
        if tokens[index].depth < tokens[start].depth:
            break
        if tokens[index].text == ">" and tokens[index].depth == tokens[start].depth:
            return index
    return start


def _qualifies(token: Token, following: Token) -> bool:
    is_name = following.sort is Sort.NAME and not keyword.iskeyword(following.text)
    return token.text in _TYPE_WORDS and following is not token and is_name


def _ends_operand(token: Token) -> bool:
    if token.sort is Sort.MARK:
        return token.text in (")", "]", "}", "...")
    return token.text in _CONSTANTS or not keyword.iskeyword(token.text)
