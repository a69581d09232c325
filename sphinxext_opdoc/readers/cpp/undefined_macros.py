"""Notice registrations through a wrapper macro that none of the files read defines."""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from sphinxext_opdoc.readers.cpp.macros import Macros, MalformedError
from sphinxext_opdoc.readers.cpp.stream import Stream
from sphinxext_opdoc.readers.cpp.summary import DECLARING_CALL, REGISTERING_NAME
from sphinxext_opdoc.readers.cpp.tokens import CppFile, Token, spelling

# Registries of plain functions, such as data iterators, describe their entries in the same way.
_FUNCTION_CALLS = frozenset({"set_body", "set_function"})
_DEEPEST_ALIAS = 20


class UndefinedMacro(NamedTuple):
    origin: Token
    macro: str
    #: The statement's start, as it is written.
    written: str
    #: Its calls or its text show that it is a registration. Otherwise only its name suggests so.
    certain: bool


class UndefinedMacroFinder:
    def __init__(self, file: CppFile, macros: Macros, starts: Collection[str]) -> None:
        self._file = file
        self._macros = macros
        self._starts = starts
        self._stream = Stream(file, macros)
        self._examined = 0

    def at(self, name: str, offset: int) -> UndefinedMacro | None:
        """Look at the statement that `name` starts."""
        origin = Token("name", name, self._file, offset)
        if offset < self._examined:
            return None
        macro, inner_methods = self._undefined_behind(origin)
        if macro is None:
            return None
        stream = self._stream
        stream.seek(offset + len(name))
        try:
            arguments = stream.arguments()
            methods = [*inner_methods, *self._methods()]
        except MalformedError:
            return None
        finally:
            self._examined = stream.offset
        named_so = REGISTERING_NAME.match(macro) is not None
        given_prose = any(t.kind == "string" and " " in t.text for one in arguments for t in one)
        certain = any(DECLARING_CALL.match(f".{method}(") for method in methods)
        if "signature" in methods:  # Only its arguments tell.
            certain = certain or bool(DECLARING_CALL.search(self._file.text, offset, stream.offset))
        given_schema = any("OpSchema()" in spelling(one[:6]) for one in arguments[1:])
        certain = certain or given_schema or (named_so and given_prose)
        if not (certain or named_so) or _FUNCTION_CALLS.intersection(methods):
            return None
        written = f"{name}({spelling(arguments[0] if arguments else [])})"
        return UndefinedMacro(origin, macro, written, certain)

    def _undefined_behind(self, token: Token) -> tuple[str | None, list[str]]:
        """Follow macros to the one that is not defined, and list the methods that they call."""
        methods: list[str] = []
        for _ in range(_DEEPEST_ALIAS):
            macro = self._macros.find(token)
            if macro is None:
                is_macro = token.kind == "name" and token.text.isupper()
                return token.text if is_macro else None, methods
            if not macro.body:
                break
            methods += [name.text for dot, name in pairwise(macro.body) if dot.text == "."]
            token = next((t for t in macro.body if REGISTERING_NAME.match(t.text)), macro.body[0])
        return None, []

    def _methods(self) -> list[str]:
        stream = self._stream
        methods: list[str] = []
        while not methods or not methods[-1].startswith("OP_END"):
            if stream.sees("."):
                stream.take()
                methods.append(stream.take().text)
                while not stream.sees("(") and not stream.sees(";"):
                    stream.take()
            elif self._adds_calls(stream.peek()):
                stream.take()
            else:
                break
            if stream.sees("("):
                stream.arguments()
        return methods

    def _adds_calls(self, token: Token | None) -> bool:
        """Whether a token may be a macro in the middle of a chain."""
        if token is None or token.kind != "name" or token.text in self._starts:
            return False
        return token.text.isupper() and not REGISTERING_NAME.match(token.text)
