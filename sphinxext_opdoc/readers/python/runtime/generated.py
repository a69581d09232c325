"""Recognise the parameters that a code generator adds to every operator of a module."""

from __future__ import annotations

import inspect
import re
import sys
from collections import Counter
from types import FunctionType

_ENOUGH_OPERATORS = 10
_NEARLY_ALL = 0.9


def boilerplate_of(module: str) -> frozenset[str]:
    """Give the names that nearly all sourceless functions of `module` leave undocumented."""
    members = vars(sys.modules[module]).values() if module in sys.modules else ()
    generated = [
        member
        for member in list(members)
        if type(member) is FunctionType and member.__code__.co_filename.startswith("<")
    ]
    taken: Counter[str] = Counter()
    omitted: Counter[str] = Counter()
    for function in generated:
        names = set(inspect.getargs(function.__code__).args)
        entries = re.findall(r"^\s*(?::param )?(\w+) ?[:(]", function.__doc__ or "", re.MULTILINE)
        taken.update(names)
        omitted.update(names.difference(entries))
    return frozenset(
        name
        for name, count in omitted.items()
        if count >= max(_ENOUGH_OPERATORS, _NEARLY_ALL * taken[name])
    )
