"""Small questions about a class and its ancestors."""

from __future__ import annotations

from collections.abc import Sequence

from sphinxext_opdoc.readers.python.linking.files import Definition
from sphinxext_opdoc.readers.python.summary import ClassShape

#: A class and its ancestors, nearest first. One that is out of reach is there by its name.
Ancestry = Sequence[Definition | str]

_ADD_NOTHING = frozenset({"object", "ABC", "Generic", "Protocol"})


def is_inert(base: str) -> bool:
    """Whether a base that was not read is known to add no parameter and no attribute."""
    return base.rpartition(".")[2] in _ADD_NOTHING


def shape_of(cls: Definition) -> ClassShape:
    assert cls.written.shape is not None
    return cls.written.shape


def metaclasses_of(cls: Definition) -> list[str]:
    """Name the metaclasses that may change what the class takes or has."""
    return [name for name in shape_of(cls).metaclasses if name and not name.endswith("ABCMeta")]
