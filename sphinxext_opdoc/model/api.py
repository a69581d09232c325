"""What a dotted name leads to: it is found, absent or unknown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.lineage import Lineage
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.references import Parts
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Place

__all__ = ["Absent", "Answer", "Api", "Found", "Parts", "Unknown"]


class Found:
    """A module, class or function. What takes further reading is worked out on demand."""

    identity: str
    kind: Kind
    #: That of its definition.
    place: Place | None = None
    signature: Signature | None = None
    #: All that its ``**kwargs`` accepts, if it is handed on to what rejects any other name.
    keywords: frozenset[str] | None = None
    #: A decorator may supply an argument.
    decorated: bool = False
    #: The lengths of the tuples that it returns, if it returns nothing else.
    result_counts: frozenset[int] = frozenset()
    #: For a class, the identities of its ancestors.
    ancestors: frozenset[str] = frozenset()


class Absent(NamedTuple):
    """The first part of a name that its module or class is known not to have."""

    holder: Found
    #: As messages call the holder.
    holder_name: str
    name: str
    #: It is in no package, so the text may mean a library of the same name.
    in_loose_module: bool = False


class Unknown:
    """It may exist, but what it is cannot be told."""


Answer = Found | Absent | Unknown


class Api:
    """Answers for the names in a scope. This one knows nothing."""

    def scope_of(self, document: Document) -> Scope:
        """Give the document's own scope, or else that of its file."""
        return document.scope or Scope()

    def resolve(self, scope: Scope, parts: Parts) -> Answer:
        """Follow a name that starts with one of the scope's packages."""
        return Unknown()

    def members(self, found: Found) -> frozenset[str]:
        """Name what a module offers, or what a class and its ancestors define."""
        return frozenset()

    def full_name(self, scope: Scope, name: str) -> Parts:
        """Write out what a bare name means in the module, or else in the packages above it.

        For a page, it is what the site imports, or the module that the project knows by the name.
        """
        return ()

    def may_have(self, scope: Scope, name: str) -> bool:
        """Whether any code has the name, so leaving docstrings and comments aside."""
        return True

    def may_supply(self, scope: Scope, absent: Absent, *, quoted: bool) -> bool:
        """Whether the package imports or assigns the name, or if `quoted` has it as a string."""
        return True

    def is_declared(self, scope: Scope, name: str) -> bool:
        """Whether a page of the manual describes the dotted name by hand."""
        return False

    def home_of_class(self, scope: Scope, package: str, name: str) -> str | None:
        """Name the module that defines a class somewhere below a package."""
        return None

    def homes(self, scope: Scope, package: str, name: str) -> list[Parts]:
        """List the public names in a package that end in this one, and lead somewhere."""
        return []

    def overridden(self, op: Operator) -> Iterator[Operator]:
        """Give the documented methods that it overrides, or a class's bases, the nearest first."""
        return iter(())

    def lineage(self, scope: Scope, name: str) -> Lineage | None:
        """Find a class as the module's code would, or else from the top of its package."""
        return None

    def overridden_parameters(self, document: Document) -> frozenset[str]:
        """Name what the bases of a method's class take there, or those of a class on creation."""
        return frozenset()

    def is_hidden(self, document: Document) -> bool:
        """Whether its name is public, but its module is not, and nothing exports it."""
        return False

    def value_set(self, scope: Scope, name: str) -> ValueSet | None:
        """Give the values of an alias, an enum or a constant that the module names."""
        return None

    def absent_from_package(self, scope: Scope, name: str) -> Absent | None:
        """Follow a name only through modules, since classes gain members in many ways."""
        parts = tuple(name.split("."))
        for length in range(2, len(parts) + 1):
            answer = self.resolve(scope, parts[:length])
            if not (isinstance(answer, Found) and answer.kind is Kind.MODULE):
                return answer if isinstance(answer, Absent) and not answer.in_loose_module else None
        return None
