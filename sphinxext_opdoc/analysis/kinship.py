"""What an operator is called, and how it stands to another."""

from __future__ import annotations

import re
from functools import lru_cache

from sphinxext_opdoc.english.stems import Words, stems
from sphinxext_opdoc.model.operator import Kind, Operator


def own_name(op: Operator) -> str:
    """Give the last name of an operator, or for a constructor that of its class."""
    return op.name.split(".")[-2 if op.kind is Kind.CONSTRUCTOR else -1]


def owner_name(op: Operator) -> str:
    """Give the class of a method or property, and otherwise an empty string."""
    return op.name.split(".")[-2] if op.kind in (Kind.METHOD, Kind.PROPERTY) else ""


def are_siblings(op: Operator, other: Operator) -> bool:
    """Whether two stand in one class or file, or have names that differ in one word of several."""
    if owner_name(op) != owner_name(other) or (op.kind is not other.kind and not owner_name(op)):
        return False
    ours, theirs = name_words(op), name_words(other)
    is_family = len(ours) == len(theirs) > 1 and len({*ours} ^ {*theirs}) == 2
    return is_family or op.place.path == other.place.path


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


def is_alias(op: Operator, other: Operator) -> bool:
    """Whether the two have the same code, signature and text."""
    if op.kind is Kind.REGISTRATION or op.behaviour.digest != other.behaviour.digest:
        return False
    has_code = not op.is_written or bool(op.behaviour.digest)
    return has_code and (op.signature, op.doc.prose) == (other.signature, other.doc.prose)


def code_words(op: Operator) -> set[str]:
    """Give the stems of all that an operator's code calls, registers and returns."""
    return {word for name in op.behaviour.names for word in stems(name)}
