"""Find the chains of a file, through wrapper macros."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.cpp.chains import Call, Chain
from sphinxext_opdoc.readers.cpp.comments import WIDEST_GAP, Comments, ignored_around
from sphinxext_opdoc.readers.cpp.conditions import DISABLED, skip_disabled
from sphinxext_opdoc.readers.cpp.macros import Macros, MalformedError
from sphinxext_opdoc.readers.cpp.stream import Stream
from sphinxext_opdoc.readers.cpp.summary import CAPITALISED, DECLARING_CALL, CppSummary
from sphinxext_opdoc.readers.cpp.tokens import (
    CHARACTER,
    COMMENT,
    DIRECTIVE,
    STRING,
    CppFile,
    Token,
)
from sphinxext_opdoc.readers.cpp.undefined_macros import UndefinedMacro, UndefinedMacroFinder

_LANDMARKS = (
    rf"(?P<directive>{DIRECTIVE})|(?P<comment>{COMMENT})|{STRING}|{CHARACTER}"
    r"|\bnamespace\s+(?P<namespace>[\w:]+)\s*\{"
)
_MACRO_CALL = r"\b[A-Z][A-Z0-9_]*(?=[ \t]*\()"
_OPENS_ARGUMENTS = re.compile(r"[ \t]*\(")
_THEN_DECLARING = re.compile(rf"\s*\([^();]*\)\s*{DECLARING_CALL.pattern}")
_ENDS_ARGUMENT = re.compile(r"\s*[,)]")
_OPEN_CALL = re.compile(r"\b(\w+)\s*\([\w\s,]*\Z")
_LONGEST_TEMPLATE = 200
_MOST_NAMESPACES = 100


class Failure(NamedTuple):
    origin: Token
    cause: str


class ChainFinder:
    def __init__(
        self,
        macros: Macros,
        openers: Mapping[str, Collection[str]],
        closers: Collection[str],
        classes: Collection[str],
    ) -> None:
        """`openers` maps each name that starts a chain to the methods that resynchronise it."""
        self._macros = macros
        self._openers = openers
        self._closers = closers
        self._classes = classes
        self._wrappers = macros.wrapping(openers)
        self._starts = self._wrappers.union(openers)
        # No summary lists names such as OP or unary, and other files may mean other things by them.
        self._common = {name for name in self._wrappers if not re.fullmatch(CAPITALISED, name)}
        common = rf"\b(?:{'|'.join(sorted(self._common)) or '(?!)'})\b"
        self._common_name = re.compile(common)
        self._landmark = re.compile(
            rf"{_LANDMARKS}|(?P<name>{CAPITALISED}|{_MACRO_CALL}|{common})", re.MULTILINE
        )

    def may_start(self, file: CppFile, summary: CppSummary) -> bool:
        if summary.suggestive or not self._starts.isdisjoint(summary.capitalised):
            return True
        return bool(self._common and self._common_name.search(file.text))

    def find(self, file: CppFile) -> list[Chain | Failure | UndefinedMacro]:
        text = file.text
        found: list[Chain | Failure | UndefinedMacro] = []
        stream = Stream(file, self._macros)
        comments = Comments(text, self._starts)
        undefined = UndefinedMacroFinder(file, self._macros, self._starts)
        namespaces: frozenset[str] = frozenset()
        position = 0
        while not stream.exhausted and (match := self._landmark.search(text, position)):
            start, position = match.span()
            if match["comment"]:
                if (end := comments.missing_end(start, position)) is None:
                    comments.add(start, position)
                else:
                    opener = Token("other", PurePath(file.path).name, file, start)
                    found.append(Failure(opener, "this comment is not closed; end it with */"))
                    position = end
            elif match["directive"]:
                stream.follow(match[0])
                position = skip_disabled(text, position) if DISABLED.match(match[0]) else position
            elif match["namespace"] and len(namespaces) < _MOST_NAMESPACES:
                namespaces |= set(match["namespace"].split("::"))
            elif not (name := match["name"]):
                continue
            elif name in self._starts:
                if name in self._common and not self._is_wrapper(Token("name", name, file, start)):
                    continue
                start = self._outer_macro(file, start, position)
                stream.seek(start)
                statement = self._statement(stream, namespaces, comments.above(start))
                ignored = ignored_around(file, start, stream.offset)
                for chain in statement:
                    if isinstance(chain, Chain):
                        chain.ignored_rules = ignored
                found += statement
                position = max(position, stream.offset)
            elif _starts_statement(text, start, position) and (
                unknown := undefined.at(name, start)
            ):
                found.append(unknown)
        return found

    def _is_wrapper(self, name: Token) -> bool:
        """Whether its definition is in force, or else the call after it shows a registration."""
        after = name.offset + len(name.text)
        return self._macros.reaches(name) or bool(_THEN_DECLARING.match(name.file.text, after))

    def _outer_macro(self, file: CppFile, start: int, end: int) -> int:
        """Step back from a wrapper to the list macro that it is handed to: ``EACH_OP(UNARY)``."""
        text = file.text
        if not _ENDS_ARGUMENT.match(text, end):
            return start
        outer = _OPEN_CALL.search(text, max(0, start - WIDEST_GAP), start)
        macro = self._macros.find(Token("name", outer[1], file, outer.start())) if outer else None
        return outer.start() if outer and macro and macro.parameters else start

    def _statement(
        self, stream: Stream, namespaces: frozenset[str], comment: Span | None
    ) -> list[Chain | Failure]:
        """Read what starts at the next token, and all that its expansion holds."""
        origin = stream.peek()
        assert origin is not None
        found: list[Chain | Failure] = []
        try:
            if origin.text not in self._starts:
                stream.expand()
            while token := stream.peek():
                if token.text in self._openers and (declared := self._declaration(stream)):
                    variable, made = declared.name.text, declared._replace(name=token)
                    found.append(Chain(made, origin, namespaces, comment, variable=variable))
                elif token.text in self._openers and (opener := self._call(stream, token.text)):
                    found.append(chain := Chain(opener, origin, namespaces, comment))
                    self._follow(stream, chain)
                elif token.text not in self._openers and not self._unwrap(stream, token):
                    stream.take()
                if not stream.in_expansion:
                    break
        except MalformedError as error:
            return [Failure(origin, str(error))]
        return found

    def _unwrap(self, stream: Stream, token: Token) -> bool:
        return token.text in self._wrappers and stream.expand()

    def _declaration(self, stream: Stream) -> Call | None:
        """Take ``Class variable(arguments)``, as a call of the variable."""
        opener, variable = stream.peek(), stream.peek(1)
        if opener is None or opener.text not in self._classes:
            return None
        if variable is None or variable.kind != "name" or not stream.sees("(", 2):
            return None
        return self._call(stream, stream.take().text)

    def _call(self, stream: Stream, opener: str) -> Call | None:
        """Take ``name<T>(arguments)``. If no argument follows, ``T`` stands for the first."""
        name = stream.take()
        template = _template_arguments(stream)
        if not stream.sees("("):
            return None
        alternative = stream.in_other_branch
        arguments = stream.arguments(self._openers[opener]) or ([template] if template else [])
        # "Defined in file:line" is no part of a description, and nothing reads lambdas.
        arguments = [[t for t in a if not t.text.endswith("ADD_FILELINE")] for a in arguments]
        arguments = [stream.expanded(a) if _is_plain(a) else a for a in arguments]
        return Call(name, arguments, alternative, template)

    def _follow(self, stream: Stream, chain: Chain) -> None:
        opener = chain.opener.name.text
        while token := stream.peek():
            if token.text == ".":
                stream.take()
                if stream.sees("template"):
                    stream.take()
                while stream.expand():
                    pass
                if call := self._call(stream, opener):
                    chain.calls.append(call)
                    if call.name.text in self._closers:
                        return
            elif token.text in (")", "}", ",") and self._openers[opener] and _resumes(stream):
                stream.take()  # A bracket too many.
            elif token.kind != "name" or token.text in self._starts or not token.text.isupper():
                # A macro may stand without a semicolon, but an expression has broken off.
                chain.incomplete |= opener in self._classes and token.kind != "other"
                return
            elif not stream.expand():
                stream.take()
                if stream.sees("("):
                    stream.arguments()
                chain.incomplete = True


def _starts_statement(text: str, start: int, end: int) -> bool:
    """Whether a name is called, and comes first on its line or right after another statement."""
    if not _OPENS_ARGUMENTS.match(text, end):
        return False
    return text[max(0, start - WIDEST_GAP) : start].rstrip(" \t")[-1:] in ("", "\n", ";", "{", "}")


def _is_plain(argument: list[Token]) -> bool:
    return not any(token.text in ("{", "[", "<") and token.kind == "other" for token in argument)


def _resumes(stream: Stream) -> bool:
    return stream.sees(".", 1) or (stream.sees(")", 1) and stream.sees(".", 2))


def _template_arguments(stream: Stream) -> list[Token]:
    tokens: list[Token] = []
    depth = 0
    while (depth or (not tokens and stream.sees("<"))) and len(tokens) < _LONGEST_TEMPLATE:
        tokens.append(stream.take())
        depth += (tokens[-1].text == "<") - (tokens[-1].text == ">")
    return tokens[1:-1]
