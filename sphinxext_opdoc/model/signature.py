"""What an operator really accepts."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.values import UNKNOWN, evaluate, same_value


class Role(Enum):
    """What a parameter is to its operator. Names are unique within a role."""

    ARGUMENT = "parameter"
    INPUT = "input"
    ATTRIBUTE = "attribute"
    OUTPUT = "output"
    TYPE_ARGUMENT = "type argument"
    CONSTRAINT = "type constraint"


class Passing(Enum):
    POSITIONAL_ONLY = "positional-only"
    POSITIONAL = "positional"
    KEYWORD_ONLY = "keyword-only"
    VAR_POSITIONAL = "*"
    VAR_KEYWORD = "**"


class Status(Enum):
    """Whether callers are meant to pass a parameter."""

    ORDINARY = "ordinary"
    DEPRECATED = "deprecated"
    #: A decorator, a partial or the binding of a method fills it in.
    SUPPLIED = "supplied"
    #: Whatever makes the operator gives it to all that it makes.
    STOCK = "stock"
    #: Only some of the operator's signatures have it.
    IN_SOME_FORMS = "in some forms"


class Form(Enum):
    """Where a signature is stated."""

    DECLARED = "declared"
    OVERLOAD = "overload"
    #: In a docstring, or by a compiled object, which need not show every default.
    DESCRIBED = "described"


class Default(NamedTuple):
    """A default as Python text. Unless it is `literal`, its value is unknown."""

    text: str
    literal: bool


#: The default of what may be left out, and then has no value.
ABSENT = Default("None", literal=False)
#: A value that the code works out, and that may be anything.
UNTOLD = Default("", literal=False)


class Parameter(NamedTuple):
    name: str
    passing: Passing = Passing.POSITIONAL
    default: Default | None = None
    annotation: str = ""
    role: Role = Role.ARGUMENT
    status: Status = Status.ORDINARY
    #: For a tensor, the element types that it may have, if they are all known.
    dtypes: frozenset[str] | None = None
    #: False where code decides whether it may be left out.
    default_known: bool = True
    #: The only values that its registration allows.
    choices: tuple[object, ...] = ()
    #: For a type constraint, the element types that it surely allows.
    least_dtypes: frozenset[str] = frozenset()
    #: Its annotation stands for a C type, and in C a flag is an integer.
    c_typed: bool = False
    #: What a decorator, or another branch of an ``#if``, may give it in place of `default`.
    other_defaults: tuple[Default, ...] = ()

    def may_be_given(self, value: object) -> bool:
        """Whether one of the `other_defaults` is this value, or cannot be told."""
        others = (evaluate(one.text) if one.literal else UNKNOWN for one in self.other_defaults)
        return any(other is UNKNOWN or same_value(value, other) for other in others)

    def also_defaulting_to(self, others: Iterable[Default | None]) -> Parameter:
        known = dict.fromkeys((*self.other_defaults, *others))
        return self._replace(other_defaults=tuple(d for d in known if d and d != self.default))

    @property
    def ordinary(self) -> bool:
        return self.status is Status.ORDINARY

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
    #: What a method calls the object that it is bound to.
    receivers: frozenset[str] = frozenset()
    #: Keywords that a wrapper, or another of the operator's signatures, takes.
    further_names: frozenset[str] = frozenset()
    #: What was not read, and may accept yet more names.
    unread: Reason | None = None
    form: Form = Form.DECLARED
    #: Every name that ``*args`` and ``**kwargs`` accept, if they could be followed to their end.
    gathered: frozenset[str] | None = None


class Signature(_SignatureFields):
    """The parameters that a caller passes, so without `self` or `cls`."""

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(parameter.name for parameter in self.parameters)

    @cached_property
    def other_names(self) -> frozenset[str]:
        """Give the names that are no parameters, and that a docstring may rightly use."""
        return self.receivers.union(self.further_names, self.gathered or ())

    @cached_property
    def variadics(self) -> tuple[Parameter, ...]:
        return tuple(parameter for parameter in self.parameters if parameter.variadic)

    def takes(self, passing: Passing) -> bool:
        return any(parameter.passing is passing for parameter in self.parameters)

    @property
    def declared(self) -> bool:
        return self.form is Form.DECLARED

    @property
    def hidden(self) -> bool:
        """Whether it is only ``(*args, **kwargs)``, which tells nothing."""
        return len(self.parameters) == 2 and all(p.variadic for p in self.parameters)

    def marking(self, names: Collection[str], status: Status) -> Signature:
        if not names:
            return self
        marked = (p._replace(status=status) if p.name in names else p for p in self.parameters)
        return self._replace(parameters=tuple(marked))

    def with_presets(self, presets: Collection[tuple[str, Default]]) -> Signature:
        """Add, by the parameter's name, values that something else may pass."""
        if self.names.isdisjoint(name for name, _ in presets):
            return self
        parameters = (
            p.also_defaulting_to(value for name, value in presets if name == p.name)
            for p in self.parameters
        )
        return self._replace(parameters=tuple(parameters))

    def also_taking(self, names: Collection[str]) -> Signature:
        # Thousands of overloads share one set, which a union would copy for each.
        further = self.further_names.union(names) if self.further_names else frozenset(names)
        return self._replace(further_names=further) if names else self


def merged(forms: Sequence[Signature]) -> Signature:
    """Make one signature of several: the longest, which also takes what the others do."""
    if len(forms) == 1:
        return forms[0]
    longest = max(forms, key=lambda form: len(form.parameters))
    everywhere = frozenset.intersection(*(form.names for form in forms))
    anywhere = frozenset().union(*(form.names | form.further_names for form in forms))
    longest = longest.marking(longest.names - everywhere, Status.IN_SOME_FORMS)
    return longest.also_taking(anywhere)
