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


#: Among the parts of a `Reference`, what calling the part before gives.
INSTANCE = "()"


class Reference(NamedTuple):
    """A dotted name that an example imports, reads or calls."""

    #: With the examples' imports and instances written out.
    parts: tuple[str, ...]
    span: Span
    #: An import says what the first part is. Otherwise the examples take it for granted.
    imported: bool
    passed: Arguments | None = None
    #: The number of names among which the result of the call is unpacked.
    unpacked: int = 0


class Variable(NamedTuple):
    name: str
    span: Span
    #: Where its statement starts.
    statement: int


class Script(NamedTuple):
    """All the examples of a docstring, read as one program."""

    breaks: tuple[Break, ...] = ()
    references: tuple[Reference, ...] = ()
    #: The first binding of each name, and the first use of each name that has none.
    bound: tuple[Variable, ...] = ()
    unbound: tuple[Variable, ...] = ()
    #: The names that are bound and never used.
    unused: frozenset[str] = frozenset()
    #: Each name that an import binds, with what it stands for.
    imports: tuple[tuple[str, tuple[str, ...]], ...] = ()
    #: The modules from which all is imported.
    stars: tuple[tuple[str, ...], ...] = ()
