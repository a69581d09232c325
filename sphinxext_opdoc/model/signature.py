"""What an operator really accepts."""

from __future__ import annotations

from enum import Enum
from functools import cached_property
from typing import NamedTuple


class Role(Enum):
    """What a parameter is to its operator. Names are unique within a role."""

    ARGUMENT = "parameter"
    INPUT = "input"
    ATTRIBUTE = "attribute"
    OUTPUT = "output"


class Passing(Enum):
    POSITIONAL_ONLY = "positional-only"
    POSITIONAL = "positional"
    KEYWORD_ONLY = "keyword-only"
    VAR_POSITIONAL = "*"
    VAR_KEYWORD = "**"


class Default(NamedTuple):
    """A default as Python text. Unless it is `literal`, its value is unknown."""

    text: str
    literal: bool


class Parameter(NamedTuple):
    name: str
    passing: Passing = Passing.POSITIONAL
    default: Default | None = None
    annotation: str = ""
    role: Role = Role.ARGUMENT
    #: Needs no entry: it is deprecated, supplied by a decorator, or a generator's boilerplate.
    exempt: bool = False
    #: For a tensor, the element types that it may have, if they are all known.
    dtypes: frozenset[str] | None = None
    #: Whether it may be left out is decided by code, so it is unknown.
    vague: bool = False

    @property
    def variadic(self) -> bool:
        return self.passing is Passing.VAR_POSITIONAL or self.passing is Passing.VAR_KEYWORD

    @property
    def positional(self) -> bool:
        return self.passing is Passing.POSITIONAL or self.passing is Passing.POSITIONAL_ONLY

    @property
    def required(self) -> bool:
        return self.default is None and not self.variadic


class _SignatureFields(NamedTuple):
    parameters: tuple[Parameter, ...] = ()
    returns: str = ""
    #: Names that may have an entry without being parameters, such as `self` or a renamed keyword.
    tolerated: frozenset[str] = frozenset()
    #: Something that was not read, such as a decorator, may accept further names.
    open_ended: bool = False
    #: False for a form written in a docstring, which need not show every default.
    exact: bool = True


class Signature(_SignatureFields):
    """The parameters that a caller passes, so without `self` or `cls`."""

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(parameter.name for parameter in self.parameters)

    @cached_property
    def variadics(self) -> tuple[Parameter, ...]:
        return tuple(parameter for parameter in self.parameters if parameter.variadic)

    @cached_property
    def _passings(self) -> frozenset[Passing]:
        return frozenset(parameter.passing for parameter in self.parameters)

    def takes(self, passing: Passing) -> bool:
        return passing in self._passings

    @property
    def hidden(self) -> bool:
        """Whether it is only ``(*args, **kwargs)``, which tells nothing."""
        return len(self.parameters) == 2 and all(p.variadic for p in self.parameters)

    def exempting(self, names: frozenset[str] | set[str]) -> Signature:
        marked = (p._replace(exempt=True) if p.name in names else p for p in self.parameters)
        return self._replace(parameters=tuple(marked))

    def tolerating(self, names: frozenset[str] | set[str]) -> Signature:
        return self._replace(tolerated=self.tolerated | names)
