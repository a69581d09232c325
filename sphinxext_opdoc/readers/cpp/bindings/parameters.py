"""What a bound function takes, from its ``arg`` annotations and its C++ parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile, zip_longest

from sphinxext_opdoc.model.signature import Default, Parameter, Passing
from sphinxext_opdoc.readers.cpp.bindings.code import Code, Run
from sphinxext_opdoc.readers.cpp.macros import MalformedError
from sphinxext_opdoc.readers.cpp.tokens import Token, spelling, string_text
from sphinxext_opdoc.readers.cpp.values import default_of, is_no_value, type_of

_VARIADIC = {"args": Passing.VAR_POSITIONAL, "kwargs": Passing.VAR_KEYWORD}
_NAMED_AS_VARIADIC = re.compile(r"(?::: )?(?:(?P<space>\w+) :: )?(?P<kind>args|kwargs)(?: [&\w]+)*")
_CONSTRUCTORS = ("init", "init_alias", "init_implicit", "new_")


def callee(code: Code, run: Run) -> int:
    """Step over the namespaces that open an expression."""
    index = run.start + (code.words[run.start] == "::")
    while index + 2 < run.end and code.words[index + 1] == "::":
        index += 2
    return index


def is_constructor(code: Code, run: Run) -> bool:
    head = callee(code, run)
    return code.words[head] in _CONSTRUCTORS and code.words[head + 1] in ("<", "(")


def annotated(code: Code, run: Run) -> Parameter | None:
    """Read ``arg("x") = 1``, ``"x"_a`` or ``arg_v("x", 1)``. ``arg()`` has an empty name."""
    head, words = callee(code, run), code.words
    equals = next((i for i in code.outermost(run) if words[i] == "="), None)
    value = None if equals is None else Run(equals + 1, run.end)
    literals = list(takewhile(lambda token: token.kind == "string", code[run]))
    if literals and words[run.start + len(literals)] == "_a":
        name = literals
    elif words[head] in ("arg", "arg_v") and words[head + 1] in ("(", "{"):
        given = code.arguments(head + 1)
        name = code.expanded(given[0]) if given else []
        value = given[1] if len(given) > 1 else value
    else:
        return None
    if any(token.kind != "string" for token in name):
        return None
    text = "".join(string_text(token).value for token in name)
    if len(name) > 1 and not text.isidentifier():
        cause = f"its docstring is joined to the argument {name[-1].text}; put a comma between them"
        raise MalformedError(cause)
    passing = Passing.POSITIONAL if text else Passing.POSITIONAL_ONLY
    parameter = Parameter(text, passing, _default(code[value]) if value else None)
    values = (takewhile(lambda one: one.text != "=", rival[::-1]) for rival in code.rivals_of(run))
    return parameter.also_defaulting_to(_default(list(last)[::-1]) for last in values)


def _default(tokens: list[Token]) -> Default:
    # Only the type tells what its arguments mean.
    if tokens and tokens[-1].text in (")", "}") and not is_no_value(tokens):
        return Default(spelling(tokens), literal=False)
    return default_of(tokens)


def cpp_parameters(
    code: Code, run: Run, functions: Mapping[str, list[int]], *, has_self: bool
) -> list[Parameter] | None:
    """List what a lambda, an ``init<...>`` or a function of this file takes, with no names."""
    words, head = code.words, callee(code, run)
    if is_constructor(code, run):
        opening = code.after_template(head + 1)
        if factories := code.arguments(opening):
            run, has_self = factories[0], False
        else:
            return _unnamed(code, code.split(Run(head + 2, opening - 1)))
    if words[run.start] == "[":
        opening = code.partner.get(run.start, run.start) + 1
        return _unnamed(code, code.arguments(opening)[has_self:] if words[opening] == "(" else [])
    name = "".join(words[run.start : run.end]).removeprefix("&")
    if len(defined := functions.get(name, [])) != 1:
        return None
    return _unnamed(code, code.arguments(defined[0])[has_self and "::" not in name :])


def _unnamed(code: Code, declarations: list[Run]) -> list[Parameter] | None:
    parameters = []
    for run in declarations:
        words = [code.words[index] for index in code.outermost(run)]
        if "..." in words:
            return None
        found = _NAMED_AS_VARIADIC.fullmatch(" ".join(word for word in words if word != "const"))
        if found and code.is_from_library(found["space"] or "", kind := found["kind"]):
            parameters.append(Parameter(kind, _VARIADIC[kind]))
        elif words != ["void"]:
            parameters.append(Parameter("", Passing.POSITIONAL_ONLY, annotation=_scalar(words)))
    return parameters


def _scalar(declaration: list[str]) -> str:
    """Name the Python type of a plain number, flag or string. Casters may convert any other."""
    words = [word for word in declaration if word not in ("const", "std", "::", "&")]
    is_plain = 0 < len(words) < 3 and words[-1].isidentifier()
    name = type_of(words[0]) if is_plain else ""
    return name if name in ("bool", "int", "float", "str") else ""


def combined(annotations: list[Parameter], taken: list[Parameter] | None) -> Iterator[Parameter]:
    """Put ``*args`` and ``**kwargs`` among the annotated parameters.

    nanobind wants an annotation for each of the two, and pybind11 wants none.
    """
    if not taken or not any(p.variadic for p in taken):
        if taken and len(taken) == len(annotations):
            pairs = zip(annotations, taken, strict=True)
            annotations = [one._replace(annotation=real.annotation) for one, real in pairs]
        yield from annotations or taken or ()
        return
    if len(annotations) != len(taken):
        rest = iter(annotations)
        annotations = [p if p.variadic else next(rest, p) for p in taken] + list(rest)
    by_keyword = False
    for annotation, real in zip_longest(annotations, taken):
        if real and real.variadic:
            by_keyword = True
            yield real._replace(name=annotation.name or real.name)
        else:
            yield annotation._replace(passing=Passing.KEYWORD_ONLY) if by_keyword else annotation
