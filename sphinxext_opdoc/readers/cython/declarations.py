"""Respell C declarations: of functions, their parameters, and variables."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.readers.cython.draft import UNKNOWN, Draft
from sphinxext_opdoc.readers.cython.expressions import respell_expressions
from sphinxext_opdoc.readers.cython.tokens import Sort, Token, Tokens, find, opener_of, split

_AFTER_PARAMETERS = ("except", "noexcept", "nogil", "with", "->")


class Header(NamedTuple):
    """What a function's header says, and its Python spelling does not."""

    #: ``def``, ``cdef``, ``cpdef`` or ``property``.
    keyword: str
    #: The C type of each parameter that has one.
    types: dict[str, str]
    returns: str = ""


def respell_function(tokens: Tokens, draft: Draft) -> Header | None:
    """Respell a header, less its colon. Give None if it has no name or no parameter list."""
    is_python = tokens[0].text in ("def", "async")
    tail = find(tokens, *_AFTER_PARAMETERS)
    tail -= tokens[tail - 1].text == "const"
    inner = None if is_python else _pointer_name(tokens[:tail])
    if inner and tokens[tokens.index(inner) + 1].text == "(":
        # As in "int (*pick(int which))(int)", the type of the result surrounds the rest.
        later = range(tokens.index(inner) + 2, tail)
        tail = next((i + 1 for i in later if tokens[i].depth == inner.depth), tail)
    if tokens[tail - 1].text != ")":
        return None
    opener = opener_of(tokens, tail - 1)
    name = opener - 1 - (tokens[opener - 1].sort is Sort.STRING)  # The string is its name in C.
    if name < 1 or not (is_python or tokens[name].sort is Sort.NAME):
        return None
    types = {}
    for parameter, _ in split(tokens[opener + 1 : tail - 1], ","):
        types.update(_respell_parameter(parameter, draft))
    if is_python:
        return Header("def", types)
    draft.replace(tokens[:name], "def ")
    draft.replace(tokens[name + 1 : opener])
    draft.replace(tokens[tail:])
    return Header(tokens[0].text, types, _spelled(tokens[1:name]))


def _respell_parameter(tokens: Tokens, draft: Draft) -> dict[str, str]:
    equals = find(tokens, "=")
    respell_expressions(tokens[equals:], draft)
    declared = tokens[: min(equals, find(tokens, ":"))]
    if [token.text for token in declared[-2:]] in (["not", "None"], ["or", "None"]):
        draft.replace(declared[-2:])
        declared = declared[:-2]
    if len(declared) == 1 and declared[0].text == "...":
        draft.replace(declared, "*_")
    if len(declared) < 2 or declared[0].text in ("*", "**"):
        return {}
    name = declared_name(declared)
    if name is None:
        return {}
    index = declared.index(name)
    draft.replace(declared[:index])
    draft.replace(declared[index + 1 :])
    return {name.text: _spelled([*declared[:index], *declared[index + 1 :]])}


def respell_variables(tokens: Tokens, draft: Draft, *, is_local: bool, is_field: bool) -> bool:
    """Make assignments of ``int a = 1, *b``, and say whether each part has a name."""
    for part, comma in split(tokens, ","):
        equals = find(part, "=")
        if comma:
            draft.replace([comma], ";")
        if not part:
            continue
        name = declared_name(part[:equals])
        if name is None:
            return False
        target = f"{name.text}:object" if is_field else name.text
        if equals == len(part):
            draft.replace(part, target if is_field else f"{target}={UNKNOWN}")
            continue
        draft.replace(part[:equals], target)
        respell_expressions(part[equals:], draft)
        if is_local:  # Its type is the declared one, whatever the value looks like.
            draft.append(part[-1], f";{name.text}={UNKNOWN}")
    return True


def declared_name(tokens: Tokens) -> Token | None:
    """Find the name in ``int *a[3]``, ``double[:, ::1] a`` or ``int (*a)(int) nogil``."""
    tokens = tokens[: find(tokens, *_AFTER_PARAMETERS)]
    outer = (one for one in reversed(tokens) if one.depth == tokens[0].depth)
    return _pointer_name(tokens) or next((one for one in outer if one.sort is Sort.NAME), None)


def _pointer_name(tokens: Tokens) -> Token | None:
    """Find the name after the first ``(*``. A star before a comma only marks keywords."""
    for index, token in enumerate(tokens[:-2]):
        stars, after = tokens[index + 1 : index + 3]
        is_outer = token.text == "(" and token.depth == tokens[0].depth
        if is_outer and stars.text in ("*", "**") and after.text != ",":
            names = (one for one in tokens[index:] if one.sort is Sort.NAME)
            return next((one for one in names if one.text != "const"), None)
    return None


def _spelled(tokens: Tokens) -> str:
    words = (t.text for t in tokens if t.text not in ("const", "inline", "api", "public", "static"))
    return " ".join(words).replace(" . ", ".")
