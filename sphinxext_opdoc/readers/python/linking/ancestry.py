"""What the source tells of a class together with its ancestors."""

from __future__ import annotations

import builtins
from collections.abc import Sequence

from sphinxext_opdoc.model.lineage import Lineage
from sphinxext_opdoc.readers.languages import CYTHON
from sphinxext_opdoc.readers.python.conventions import is_decorated
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile
from sphinxext_opdoc.readers.python.linking.namespaces import same_project
from sphinxext_opdoc.readers.python.summary import ClassShape, Import

#: A class and its ancestors, nearest first. One that is out of reach is there by its name.
Ancestry = Sequence[Definition | str]

_ADD_NOTHING = frozenset({"object", "ABC", "Generic", "Protocol"})
_PLAIN_BASES = frozenset({"object", "ABC", "Generic"})
_MAKE_MEMBERS = frozenset({"setattr", "__getattr__", "__getattribute__", "__dict__", "__new__"})


def is_inert(base: str) -> bool:
    """Whether a base that was not read is known to add no parameter and no attribute."""
    return base.rpartition(".")[2] in _ADD_NOTHING


def shape_of(cls: Definition) -> ClassShape:
    assert cls.written.shape is not None
    return cls.written.shape


def metaclasses_of(cls: Definition) -> list[str]:
    """Name the metaclasses that may change what the class takes or has."""
    return [name for name in shape_of(cls).metaclasses if name and not name.endswith("ABCMeta")]


def lineage_of(ancestry: Ancestry) -> Lineage:
    read = [base for base in ancestry if isinstance(base, Definition)]
    unread = {base for base in ancestry if isinstance(base, str)}
    # A base that a call makes, as ``with_metaclass(Meta, Base)`` does, may be anything.
    named = {(one.file, base) for one in read for base in shape_of(one).bases}
    foreign = {base for file, base in named if base in unread and _is_foreign(file, base)}
    return Lineage(
        read[0].identity,
        frozenset(one.identity for one in read[1:]),
        _last_names(foreign),
        _last_names(unread - foreign),
        frozenset().union(*(one.written.behaviour.defines for one in read)),
        not all(map(is_inert, unread)) or any(map(_makes_members, read)),
    )


def member_of(ancestry: Ancestry, name: str) -> Definition | None:
    for base in ancestry:
        if isinstance(base, Definition):
            if member := base.member(name):
                return member
            if name in base.written.behaviour.names and base is not ancestry[0]:
                return None  # It may be assigned there.
        elif not is_inert(base):
            return None
    return None


def call_of(ancestry: Ancestry) -> Definition | None:
    """Find what calling an instance runs, which for a PyTorch module is ``forward``."""
    unread = [base for base in ancestry if isinstance(base, str) and not is_inert(base)]
    is_module = len(unread) == 1 and unread[0] in ("torch.nn.Module", "nn.Module", "Module")
    if any(isinstance(one, Definition) and "__call__" in shape_of(one).members for one in ancestry):
        return member_of(ancestry, "__call__")
    return member_of(ancestry, "forward") if is_module else None


def has_new(ancestry: Ancestry) -> bool:
    """Whether ``__new__`` may give something else, so that ``__init__`` is never called."""
    return any(isinstance(one, Definition) and one.member("__new__") for one in ancestry)


def _makes_members(cls: Definition) -> bool:
    behaviour = cls.written.behaviour
    return (
        cls.file.language is CYTHON  # Its attributes may be declared in another file.
        or not _MAKE_MEMBERS.isdisjoint(behaviour.names | behaviour.defines)
        or any(not name.endswith("ABCMeta") for name in shape_of(cls).metaclasses)
        or is_decorated(cls.written)
    )


def _last_names(names: set[str]) -> frozenset[str]:
    return frozenset(name.rpartition(".")[2] for name in names) - _PLAIN_BASES


def _is_foreign(file: SourceFile, name: str) -> bool:
    binding = file.summary.namespace.bindings.get(name.partition(".")[0])
    if isinstance(binding, Import):
        return not same_project(file.module, file.absolute(binding))
    return hasattr(builtins, name)
