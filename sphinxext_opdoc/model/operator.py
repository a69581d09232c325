"""An operator: a definition, its signature and its documentation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Place

#: In `Operator.ignored_rules`, stands for all of them.
EVERY_RULE = "*"
NO_DOCSTRING = "it has no docstring"


class Kind(Enum):
    FUNCTION = "function"
    METHOD = "method"
    PROPERTY = "property"
    CLASS = "class"
    CONSTRUCTOR = "constructor"
    REGISTRATION = "registration"


#: In `Body.result_counts`, a bare return, and a return of anything but a written-out tuple.
NOTHING, ONE_VALUE = 0, 1


class Body(NamedTuple):
    """The code below a docstring, as a witness."""

    code: str
    #: How many values each way out returns; empty if that is unknown.
    result_counts: frozenset[int] = frozenset()
    yields: bool = False
    #: A decorator may change how it is called and what it returns.
    decorated: bool = False


class Overwriting(NamedTuple):
    """A description that competes with `other`, and the undescribed operator above it, if any."""

    place: Place
    other: Place
    neighbour: str


@dataclass(frozen=True, eq=False)
class Operator:
    #: The dotted name by which it was reached.
    name: str
    #: The defining module and qualified name: the same under every alias and front end.
    identity: str
    kind: Kind
    place: Place
    doc: Docstring
    #: None when it cannot be known.
    signature: Signature | None
    body: Body | None = None
    aliases: tuple[str, ...] = ()
    #: Further names that its own definition gives it, by which examples may call it.
    registered_aliases: tuple[str, ...] = ()
    #: For a class or constructor, the parameters that the other's docstring answers for.
    documented_elsewhere: frozenset[str] = frozenset()
    #: For a class, the parameters of calling an instance.
    call_parameters: frozenset[str] = frozenset()
    #: For an override that shows its base's docstring, the signature that it was written for.
    inherited_from: Signature | None = None
    overwritings: tuple[Overwriting, ...] = ()
    #: What comments on its definition switch off.
    ignored_rules: frozenset[str] = frozenset()

    @property
    def short_name(self) -> str:
        """Name it without its module."""
        if self.kind is Kind.REGISTRATION:
            return self.name
        parts = 1 if self.kind in (Kind.FUNCTION, Kind.CLASS) else 2
        return ".".join(self.name.split(".")[-parts:])


class Skip(NamedTuple):
    """Something that was not checked, or not fully, and why."""

    name: str
    reason: str


@dataclass
class Reading:
    """What a reader made of some objects or files."""

    operators: list[Operator] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    unreadable: list[Finding] = field(default_factory=list)

    def add(self, results: Iterable[Operator | Skip]) -> None:
        for result in results:
            if isinstance(result, Skip):
                self.skipped.append(result)
            else:
                self.operators.append(result)

    def extend(self, other: Reading) -> None:
        self.operators += other.operators
        self.skipped += other.skipped
        self.unreadable += other.unreadable
