"""What the package around an operator holds."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.model.signature import Signature


class Target(NamedTuple):
    """The module, function or class that a name leads to."""

    identity: str
    signature: Signature | None = None
    #: A decorator may supply an argument.
    decorated: bool = False
    #: The lengths of the tuples that it returns, if it returns nothing else.
    result_counts: frozenset[int] = frozenset()
    #: For a class, the identities of its ancestors.
    ancestors: frozenset[str] = frozenset()


class Absent(NamedTuple):
    """A name that its module or class is known not to have."""

    holder: str
    name: str
    #: What the holder does have.
    offered: frozenset[str] = frozenset()
    #: The holder is a class, or a module outside any package, which a library may be named like.
    in_class: bool = False
    in_loose_module: bool = False


class Package:
    """Answers for the package of the file at `path`. This one knows nothing."""

    def find(self, path: str, parts: tuple[str, ...]) -> Target | Absent | None:
        """Follow a name that starts with the package's own."""
        return None

    def full_name(self, path: str, name: str) -> tuple[str, ...]:
        """Write out what a bare name means in the file, or else in the packages above it."""
        return ()

    def may_have(self, path: str, name: str) -> bool:
        """Whether any of its code has the name, so leaving docstrings and comments aside."""
        return True

    def may_inherit(self, path: str, cls: str) -> bool:
        """Whether a class of the file may have members that the package does not show."""
        return True
