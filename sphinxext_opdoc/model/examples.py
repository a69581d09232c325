"""What the examples of a docstring do. They are read, and never run."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span


class Statement(NamedTuple):
    """What follows a prompt. Code without prompts is one statement."""

    source: Span
    output: Span


class Call(NamedTuple):
    name: str
    #: The dotted names before it.
    holder: str
    #: From the first of those names to the end of the called one.
    callee: Span
    statement: Statement
    #: It stands in a comment, or is applied as a decorator.
    aside: bool


class Arguments(NamedTuple):
    #: The whole call.
    span: Span
    positional: int
    keywords: tuple[str, ...]
    #: Some are unpacked or left to the imagination.
    partial: bool
    #: The example goes on to show that the call fails.
    fails: bool
    #: It is a term of an equation, as in ``relu(x) = max(x, 0)``.
    in_equation: bool
    #: Where each keyword stands, for a call that was read with the code around it.
    keyword_spans: tuple[Span, ...] = ()


class Bindings(NamedTuple):
    """The names to which the examples give a meaning of their own."""

    #: By ``def``, ``class``, ``as`` or a plain assignment.
    defined: frozenset[str]
    #: By any assignment, with unpacking too.
    assigned: frozenset[str]
    #: Each name of a ``from`` import, with the package that it comes from.
    imported: frozenset[tuple[str, str]]


class Breakage(Enum):
    SYNTAX = "syntax"
    #: A line of code stands where output would.
    LOST_PROMPT = "lost prompt"
    #: A statement goes on in lines with no ``...``.
    LOST_CONTINUATION = "lost continuation"
    #: Such as ``>>`` or ``>>>x``.
    MALFORMED_PROMPT = "malformed prompt"


class Break(NamedTuple):
    """A place where an example is no Python, though it is meant to be."""

    span: Span
    kind: Breakage
    #: What the parser said.
    detail: str = ""
    #: Nothing but its looks says that the block is a program.
    undeclared: bool = False


class Variable(NamedTuple):
    name: str
    span: Span
    #: Where its statement starts.
    statement: int
