"""What an operator is called, and how it stands to another."""

from __future__ import annotations

import re
from functools import lru_cache

from sphinxext_opdoc.english.stems import Words, stems
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.operator import Operator

_FEW_CALLS = 7


def own_name(op: Document) -> str:
    """Give the last name of an operator, or for a constructor that of its class."""
    return op.name.split(".")[-2 if op.kind is Kind.CONSTRUCTOR else -1]


def owner_name(op: Document) -> str:
    """Give the class of a method or property, and otherwise an empty string."""
    return op.name.split(".")[-2] if op.kind in (Kind.METHOD, Kind.PROPERTY) else ""


def are_siblings(op: Operator, other: Operator) -> bool:
    """Whether two stand in one class or file, or have names that differ in one word of several."""
    if owner_name(op) != owner_name(other) or (op.kind is not other.kind and not owner_name(op)):
        return False
    return are_of_one_family(op, other) or op.place.path == other.place.path


def are_of_one_family(op: Operator, other: Operator) -> bool:
    """Whether their names differ in one word of several."""
    ours, theirs = name_words(op), name_words(other)
    return len(ours) == len(theirs) > 1 and len({*ours} ^ {*theirs}) == 2


@lru_cache(maxsize=1024)
def name_words(op: Operator) -> Words:
    return stems(own_name(op))


def acknowledges(op: Operator, other: Operator) -> bool:
    """Whether an operator's description names the other, in words that are not the other's own."""
    name = own_name(other)
    if "_" not in name.strip("_") or name in other.doc.prose:
        return False
    doc = op.doc
    end = min((section.body.start for section in doc.sections), default=len(doc.prose))
    return name in re.findall(r"\w+", doc.prose[doc.summary.end : end])


def related(op: Operator, other: Operator) -> bool:
    """Whether one uses the other or is its alias, so that it may rightly speak of it."""
    for user, used in ((op, other), (other, op)):
        name = own_name(used).strip("_")
        if not user.behaviour.mentioned.isdisjoint((name, f"_{name}")):
            return True
    return is_alias(op, other) and op.kind is Kind.FUNCTION


def uses(op: Operator, other: Operator) -> bool:
    """Whether an operator's code names the other, or hands its name on as a string."""
    name = own_name(other)
    spellings = (name, name.strip("_"), f"_{name}")
    return not (
        op.behaviour.names.isdisjoint(spellings) and op.behaviour.strings.isdisjoint(spellings)
    )


def are_base_and_heir(op: Operator, other: Operator) -> bool:
    """Whether one is a class that derives from the other."""
    return own_name(other) in op.behaviour.bases or own_name(op) in other.behaviour.bases


def wraps(op: Operator, other: Operator) -> bool:
    """Whether an operator uses the other, and may do little else. A class may hold one."""
    is_thin = len(op.behaviour.calls) <= _FEW_CALLS or op.kind is Kind.CLASS
    return is_thin and uses(op, other)


def only_hands_on(op: Operator, other: Operator) -> bool:
    """Whether an operator's code names nothing but the other."""
    names = {name.strip("_") for name in op.behaviour.names - {"self"}}
    return names == {own_name(other).strip("_")}


def is_alias(op: Operator, other: Operator) -> bool:
    """Whether the two have the same code, signature and text."""
    if op.kind is Kind.REGISTRATION or op.behaviour.digest != other.behaviour.digest:
        return False
    has_code = not op.is_written or bool(op.behaviour.digest)
    return has_code and (op.signature, op.doc.prose) == (other.signature, other.doc.prose)


def code_words(op: Operator) -> set[str]:
    """Give the stems of all that an operator's code calls, registers and returns."""
    return {word for name in op.behaviour.names for word in stems(name)}


def work_differently(op: Operator, other: Operator) -> bool:
    """Whether two take mostly different arguments, or have code with few words in common.

    Code that only hands on to something else shows nothing: it may be an alias.
    """
    if not (op.signature and other.signature):
        return False
    ours, theirs = op.signature.names, other.signature.names
    takes_other = 2 * len(ours & theirs) < len(ours | theirs)
    if min(len(op.behaviour.calls), len(other.behaviour.calls)) > 1 and takes_other:
        return True
    if wraps(op, other) or wraps(other, op):
        return False
    does, its = (
        code_words(one).union(*map(stems, names)) for one, names in ((op, ours), (other, theirs))
    )
    return 4 * len(does & its) < len(does | its)


def is_called_by_position(op: Operator) -> bool:
    """Whether it is a special method, whose arguments the interpreter passes without names."""
    name = op.name.rpartition(".")[2]
    return name.startswith("__") and name not in ("__init__", "__new__", "__call__")


def speaks_of(op: Operator, name: str) -> bool:
    """Whether its text has a name outside the examples, as a class's has its usual heir."""
    return name in op.doc.prose or any(name in op.doc[code.span] for code in op.doc.inline_code)
