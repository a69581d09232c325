"""Choose among the branches of an ``#if``. Of all conditions, only ``0`` is known to fail."""

from __future__ import annotations

import re
from typing import NamedTuple

DISABLED = re.compile(r"\s*#\s*if\s+0\b")
_BRANCH = re.compile(r"^[ \t]*#[ \t]*(if|el|endif)", re.MULTILINE)


def skip_disabled(text: str, position: int) -> int:
    """Find the ``#else`` or ``#endif`` that ends an ``#if 0``."""
    depth = 0
    for match in _BRANCH.finditer(text, position):
        if match[1] != "if" and not depth:
            return match.start()
        depth += {"if": 1, "el": 0, "endif": -1}[match[1]]
    return len(text)


class _Condition(NamedTuple):
    #: Its present branch is passed over.
    hidden: bool
    #: A branch that may hold has been met.
    settled: bool


class Conditions:
    """The ``#if``s that are open at some point of a file."""

    def __init__(self) -> None:
        self._open: list[_Condition] = []

    @property
    def hidden(self) -> bool:
        return bool(self._open) and self._open[-1].hidden

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def shown_depth(self) -> int:
        """Count the outer ones, whose present branch is read."""
        return sum(not one.hidden for one in self._open)

    def follow(self, directive: str, *, read_all: bool = False) -> None:
        """Read the first branch that may hold, and with `read_all` the one that starts here too."""
        word = directive.lstrip(" \t#")
        if word.startswith("if"):
            disabled = bool(DISABLED.match(directive))
            self._open.append(_Condition(disabled or self.hidden, settled=not disabled))
        elif self._open and word.startswith("el"):
            is_surplus = self._open.pop().settled and not read_all
            self._open.append(_Condition(is_surplus or self.hidden, settled=True))
        elif self._open and word.startswith("endif"):
            self._open.pop()
