"""The rule on stated types."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from sphinxext_opdoc.analysis.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate
from sphinxext_opdoc.rules.parameters.defaults import SENTINEL_STRINGS
from sphinxext_opdoc.rules.rule import Fault
from sphinxext_opdoc.rules.type_words import kinds_of

_WORD = re.compile(r"\w+")
_DTYPE_LIST = re.compile(
    r"(?:following\s+(?:data\s*|d)?types?\s*[:：]|\bof\s+d?type:?)([\w\s,，、\"]{1,600})"
)
_HOLD_ITEMS = ("tuple", "list", "dict")


def wrong_type(op: Operator, project: Project) -> Iterator[Fault]:
    '''A stated type is ruled out by the annotation, the default or the registration.

    Only kinds that cannot be the same are compared, so ``int or None`` never differs from
    ``Optional[int]``, and a type that opdoc does not know, such as ``array_like``, allows
    anything.

    Bad::

        def pad(data, fill=0.5):
            """Add a border.

            Args:
                data (Tensor): The values.
                fill (str): What the border holds.
            """

    Good::

        def pad(data, fill=0.5):
            """Add a border.

            Args:
                data (Tensor): The values.
                fill (float): What the border holds.
            """
    '''
    for pair in pair_up(op).pairs:
        name, entry, parameter = pair
        yield from _unregistered_dtypes(op, pair)
        written = " ".join(op.doc[entry.type].split())
        stated = kinds_of(written)
        if not stated or parameter.variadic or not parameter.ordinary:
            continue
        said = f"'{name.text}' is said to be {written}"
        if _rules_out(parameter.annotation, stated):
            message = f"{said}, but it is declared as {parameter.annotation}"
            yield Fault(entry.type, message, name.text)
        elif parameter.default and parameter.default.literal and _misfit(op, pair, stated):
            yield Fault(entry.type, f"{said}, but defaults to {parameter.default.text}", name.text)
    results = [entry for section in op.doc.about(Topic.RETURNS) for entry in section.entries]
    if op.signature and len(results) == 1 and op.kind is not Kind.CLASS:
        written, declared = op.doc[results[0].type], op.signature.returns
        stated = kinds_of(written)
        # One entry may describe only the chief part of a tuple.
        if stated and "tuple" not in (kinds_of(declared) or ()) and _rules_out(declared, stated):
            message = f"the result is said to be {written}, but it is declared as {declared}"
            yield Fault(results[0].type, message)


def _unregistered_dtypes(op: Operator, pair: Pair) -> Iterator[Fault]:
    """Listing fewer element types than are registered is common, and misleads nobody."""
    allowed, text = pair.parameter.dtypes, op.doc.text.value
    listing = _DTYPE_LIST.search(text, *pair.entry.description) if allowed else None
    if allowed is None or listing is None:
        return
    listed = _WORD.finditer(text, *listing.span(1))
    words = list(takewhile(lambda word: word[0] not in ("not", "except", "when", "if"), listed))
    wrong = [w for w in words if (dtype := standard_dtype(w[0])) and dtype not in allowed]
    # Alone, "float" may mean any float.
    wrong = [w for w in wrong if w[0].lower() != "float" or not any("float" in t for t in allowed)]
    if wrong:
        named = ", ".join(dict.fromkeys(word[0] for word in wrong))
        message = f"'{pair.name.text}' is said to take {named}, but is registered for"
        yield Fault(
            Span(*wrong[0].span()), f"{message} {', '.join(sorted(allowed))}", pair.name.text
        )


def _rules_out(annotation: str, stated: frozenset[str]) -> bool:
    declared = kinds_of(annotation)
    if declared and declared & {"float", "bool"}:
        declared |= {"int"}
    return bool(declared and stated.isdisjoint(declared))


def _misfit(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether the default is no value of the stated kinds, nor a sentinel."""
    assert pair.parameter.default is not None
    value = evaluate(pair.parameter.default.text)
    if value is None or value is UNKNOWN or type(value).__name__ in stated:
        return False
    declared = kinds_of(pair.parameter.annotation)
    if declared and type(value).__name__ not in declared:
        return False  # It does not fit the annotation either, which the docstring follows.
    widened = re.search(r"\b(?:single|scalar)\b", op.doc[pair.entry.description])
    if widened and stated.intersection(_HOLD_ITEMS):
        return False  # The text widens the type.
    if isinstance(value, bool):
        return "int" not in stated and (value or stated <= {"float", "str"})
    if isinstance(value, (int, float)):
        whole = value % 1 == 0 or value in (float("inf"), float("-inf"))
        fits = "float" in stated or ("int" in stated and whole)
        return not (fits or value == -1 or ("bool" in stated and value in (0, 1)))
    if isinstance(value, str):
        offered = f"{value}" in op.doc[pair.entry.span] and stated != {"bool"}
        return not (offered or value.lower() in SENTINEL_STRINGS)
    return bool(value) and isinstance(value, (tuple, list)) and stated.isdisjoint(_HOLD_ITEMS)
