"""What the interpreter computes with, beside plain data and `UNKNOWN`."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile

Value = Any
_SCALARS = (str, int, float, type(None))


class LimitError(Exception):
    """The work is more than any docstring takes."""


@dataclass(eq=False)
class Scope:
    file: ParsedFile
    #: The dotted name of the module, class or call that it belongs to.
    name: str
    #: Looks up what it does not bind.
    outer: Callable[[str], Value]
    names: dict[str, Value] = field(default_factory=dict)
    #: The statements at hand may or may not run.
    in_doubt: bool = False
    may_have_returned: bool = False

    def get(self, name: str) -> Value:
        return self.names[name] if name in self.names else self.outer(name)


@dataclass(frozen=True)
class Named:
    """A module, class, function or constant, of which only the dotted name may be known."""

    name: str
    function: tuple[ast.FunctionDef, Scope] | None = field(default=None, compare=False)


def is_scalar(value: Value) -> bool:
    return isinstance(value, _SCALARS)


def is_flat(value: Value) -> bool:
    """Whether it is known in full, and is cheap to compare."""
    return all(map(is_scalar, value if isinstance(value, (list, tuple, dict)) else [value]))
