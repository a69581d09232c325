"""What the code below a docstring does. Comments and docstrings are no part of it."""

from __future__ import annotations

import re
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.signature import Default

#: As a `Result.count`: a bare return, and a return of anything but a written-out tuple.
NOTHING, ONE_VALUE = 0, 1

_WORD = re.compile(r"[^\W\d]\w*")


class Result(NamedTuple):
    """One ``return``."""

    count: int  # type: ignore[assignment]
    #: For each value, the name of the variable that it is, or an empty string.
    names: tuple[str, ...] = ()
    #: The builtin kind of the whole, if the code shows it.
    kind: str = ""


class Test(Enum):
    EQUALS = "equals"
    IS_FALSE = "is false"
    IS_NOT_POSITIVE = "is not positive"


class Fallback(NamedTuple):
    """A value that takes an argument's place when the argument passes a test."""

    test: Test
    #: What it is compared with, as Python text.
    operand: str
    value: Default


class Use(NamedTuple):
    """What the code does with one parameter."""

    read: bool = False
    tested_for_none: bool = False
    fallbacks: tuple[Fallback, ...] = ()
    #: The only values that an unconditional guard lets through.
    accepted: ValueSet | None = None
    #: The values of each comparison with it.
    compared: tuple[tuple[object, ...], ...] = ()
    #: What always takes the place of None, before the argument is put to any use.
    behind_none: Default | None = None
    #: What may take the place of any other default.
    stand_ins: tuple[Default, ...] = ()


class _BehaviourFields(NamedTuple):
    #: Every variable, attribute, keyword and import.
    names: frozenset[str] = frozenset()
    strings: frozenset[str] = frozenset()
    #: The dotted names that it calls.
    calls: frozenset[str] = frozenset()
    #: The functions and classes that are defined right in it.
    defines: frozenset[str] = frozenset()
    #: The ways out. There are none if they are unknown, as for a stub.
    results: tuple[Result, ...] = ()
    yields: bool = False
    raises: frozenset[str] = frozenset()
    #: The keys that it takes out of its ``**kwargs``.
    keys: frozenset[str] = frozenset()
    #: The dotted names that it calls with ``**kwargs`` unpacked, and with the mapping itself.
    spreads_keys_to: frozenset[str] = frozenset()
    hands_keys_to: frozenset[str] = frozenset()
    #: Only the parameters of which more is known than whether they are read.
    uses: tuple[tuple[str, Use], ...] = ()
    #: The same for two bodies that do the same, and 0 for one with no code.
    digest: int = 0
    #: A decorator may change how it is called and what it returns.
    decorated: bool = False
    #: It or its class is on its way out, by a decorator, a directive or a warning on every use.
    deprecated: bool = False
    #: For a class, the last names of those that it derives from directly.
    bases: frozenset[str] = frozenset()


class Behaviour(_BehaviourFields):
    """For a class, that of all its members together."""

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """Give the names, and the words of the strings."""
        return self.names.union(_WORD.findall(" ".join(self.strings)))

    @property
    def result_counts(self) -> set[int]:
        return {result.count for result in self.results}

    def use_of(self, parameter: str) -> Use:
        known = (use for name, use in self.uses if name == parameter)
        return next(known, None) or Use(read=parameter in self.names)
