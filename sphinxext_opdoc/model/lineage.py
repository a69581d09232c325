"""What is known of a class that a type names."""

from __future__ import annotations

from typing import NamedTuple


class Lineage(NamedTuple):
    identity: str
    #: The identities of the ancestors that were read.
    ancestors: frozenset[str]
    #: The last names of the others: those from other libraries, and those that may be anything.
    foreign: frozenset[str]
    untraced: frozenset[str]
    #: What it and the ancestors that were read define.
    members: frozenset[str]
    #: It may have members that the package does not show.
    is_open: bool

    @property
    def unread(self) -> frozenset[str]:
        return self.foreign | self.untraced

    def may_inherit_from(self, other: Lineage) -> bool:
        if other.identity in {self.identity, *self.ancestors}:
            return True
        # No class inherits from another through a base that they share.
        return bool(self.untraced - other.untraced)
