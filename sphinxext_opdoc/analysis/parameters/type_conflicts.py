"""Tell how a stated type and a declared one cannot be the same."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.lineage import Lineage
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.type_words import ARRAY, MAPPING, SEQUENCE, STREAM, Member, members_of

SCALARS = frozenset({"bool", "int", "float", "str", "bytes"})
_SEQUENCES = frozenset({"list", "tuple", SEQUENCE})
#: Kinds of which one passes for the other.
_ALIKE = (
    *({SEQUENCE, kind} for kind in ("list", "tuple", "str", "bytes", ARRAY)),
    *({STREAM, kind} for kind in (*_SEQUENCES, "set", "dict", "str", "bytes", ARRAY, MAPPING)),
    # Docs give an array the type of its elements, and call any sequence an array.
    *({ARRAY, kind} for kind in ("list", "tuple", "bool", "int", "float")),
    {MAPPING, "dict"},
    {"str", "bytes"},
)
_NUMBER_METHODS = ("__array__", "__add__", "__index__", "__float__")
_CONTAINER_METHODS = ("__iter__", "__getitem__", "__len__")


class Conflict(Enum):
    """Each is the name of a witness."""

    KINDS = "kinds_differ"
    CLASSES = "classes_are_unrelated"
    ITEMS = "items_differ"
    #: The stated type has one alternative in the place of another, or one too many.
    SWAPPED_MEMBER = "member_is_swapped"
    EXTRA_MEMBER = "member_is_extra"


class Comparison:
    """Compares types as they are meant in one operator's file."""

    def __init__(self, op: Operator, project: Project, *, strict: bool = False) -> None:
        """Unless it is `strict`, as it is for a result, list does for tuple and int for float."""
        self._op = op
        self._project = project
        self._strict = strict

    def conflict(self, written: str, annotation: str) -> Conflict | None:
        if not annotation or written == annotation:
            return None
        stated, declared = members_of(written), members_of(annotation)
        if not (stated and declared):
            return None
        found = [self._against_all(one, declared) for one in stated]
        if all(found):
            return found[0]
        if not any(found):
            return None
        unstated = any(
            all(_widens(one, other) or self._against(one, other) for one in stated)
            for other in declared
        )
        unstated = unstated and len(declared) > 1
        return Conflict.SWAPPED_MEMBER if unstated else Conflict.EXTRA_MEMBER

    def _against_all(self, stated: Member, declared: Sequence[Member]) -> Conflict | None:
        found = [self._against(stated, one) for one in declared]
        return found[0] if all(found) else None

    def _against(self, stated: Member, declared: Member) -> Conflict | None:
        if not (stated.name and declared.name):
            return None
        if _last(stated) == _last(declared) or (stated.kind and stated.kind == declared.kind):
            return self._of_items(stated, declared)
        ours, theirs = self._lineage(stated), self._lineage(declared)
        if ours and theirs:
            is_wrong = _are_unrelated(ours, theirs) and not _may_mean(stated, declared)
            return Conflict.CLASSES if is_wrong else None
        if cls := ours or theirs:
            kind = declared.kind if ours else stated.kind
            return Conflict.CLASSES if _cannot_pass_for(cls, kind) else None
        kinds = {stated.kind, declared.kind}
        if kinds <= _SEQUENCES and not (self._strict and SEQUENCE not in kinds):
            return self._of_items(stated, declared)
        if (stated.kind, declared.kind) == (ARRAY, "bool") and not stated.items:
            return Conflict.KINDS
        if "" in kinds or kinds in _ALIKE:
            return None
        return None if _widens(stated, declared) and not self._strict else Conflict.KINDS

    def _of_items(self, stated: Member, declared: Member) -> Conflict | None:
        ours, theirs = ([i for i in one.items if i != "..."] for one in (stated, declared))
        if stated.kind not in (*_SEQUENCES, "dict", "set") or len(ours) != len(theirs):
            return None
        if stated.kind == "dict" and len(ours) != 2:
            return None
        lenient = Comparison(self._op, self._project)
        found = (lenient.conflict(*pair) for pair in zip(ours, theirs, strict=True))
        return Conflict.ITEMS if {*found} - {None, Conflict.EXTRA_MEMBER} else None

    def _lineage(self, member: Member) -> Lineage | None:
        if member.kind and member.name.islower():
            return None
        return self._project.api.lineage(self._project.api.scope_of(self._op), member.name)


def _widens(stated: Member, declared: Member) -> bool:
    return stated.kind == "int" and declared.kind == "float"


def _last(member: Member) -> str:
    return member.name.rpartition(".")[2].lower()


def _may_mean(stated: Member, declared: Member) -> bool:
    """Whether one name is short for the other, as "Module" is for ``IRModule``."""
    ours, theirs = _last(stated), _last(declared)
    return ours.endswith(theirs) or theirs.endswith(ours)


def _are_unrelated(one: Lineage, other: Lineage) -> bool:
    if any("Protocol" in cls.unread or "mixin" in cls.identity.lower() for cls in (one, other)):
        return False
    if (one.members | other.members) & {"__getattribute__", "__instancecheck__"}:
        return False  # A proxy passes for what it wraps.
    return not (one.may_inherit_from(other) or other.may_inherit_from(one))


def _cannot_pass_for(cls: Lineage, kind: str) -> bool:
    marks = _NUMBER_METHODS if kind in SCALARS else _CONTAINER_METHODS
    is_plain = kind in SCALARS or kind in ("list", "tuple", "dict", "set")
    return is_plain and not cls.unread and cls.members.isdisjoint(marks)
