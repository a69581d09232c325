"""The rule on stated types."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.claims import Cue, StatedDtype
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.type_words import bare_type, kinds_of
from sphinxext_opdoc.model.values import SENTINEL_STRINGS, UNKNOWN, evaluate, stands_for_nothing
from sphinxext_opdoc.rules.rule import Fault, testifying

_HOLD_ITEMS = ("tuple", "list", "dict")
_SEQUENCES = frozenset({"tuple", "list"})


def wrong_type(op: Operator, project: Project) -> Iterator[Fault]:
    '''A stated type is ruled out by the annotation, the default or the registration.

    Only kinds that cannot be the same are compared, so ``int or None`` never differs from
    ``Optional[int]``, and a type that opdoc does not know, such as ``array_like``, allows
    anything. A list against a tuple of any length is a hint, and so is a switch whose type
    names its odd default, as in ``str, default: False``.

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
        if parameter.dtypes:
            yield from _unregistered_dtypes(op, pair, parameter.dtypes)
        if not (parameter.annotation or parameter.default) or entry.type.empty:
            continue
        stated = op.doc.claims(entry).kinds
        if not stated or parameter.variadic or not parameter.ordinary:
            continue
        if witnesses := testifying((annotation_differs, default_differs), op, pair, stated):
            said = f"'{name.text}' is said to be {bare_type(op.doc[entry.type])}"
            truth = f"it is declared as {parameter.annotation}"
            hint = _are_both_sequences(parameter.annotation, stated)
            if parameter.default and not annotation_differs(op, pair, stated):
                hint = _is_announced_switch(op, pair, stated)
                truth = f"defaults to {parameter.default.text}"
            yield Fault(entry.type, f"{said}, but {truth}", name.text, hint, witnesses=witnesses)
    if op.signature and op.signature.returns and op.kind is not Kind.CLASS:
        results = [entry for section in op.doc.about(Topic.RETURNS) for entry in section.entries]
        if len(results) == 1 and result_differs(op, results[0], op.signature.returns):
            said = f"the result is said to be {op.doc[results[0].type]}"
            message = f"{said}, but it is declared as {op.signature.returns}"
            yield Fault(results[0].type, message, witnesses=(result_differs.__name__,))


def _are_both_sequences(annotation: str, stated: frozenset[str]) -> bool:
    """Whether it is only list against tuple, of any length, where either mostly works."""
    declared = kinds_of(annotation) or frozenset()
    has_length = "tuple" in declared and "[" in annotation and "..." not in annotation
    return bool(stated & _SEQUENCES and declared & _SEQUENCES) and not has_length


def _is_announced_switch(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether the type itself adds the default: False for "off", or a word for a third state."""
    return any(
        pair.entry.type.holds(claim.span.start)
        and (
            (claim.value is False and "str" in stated)
            or (isinstance(claim.value, str) and "bool" in stated)
        )
        for claim in op.doc.claims(pair.entry).defaults
    )


def _unregistered_dtypes(op: Operator, pair: Pair, allowed: frozenset[str]) -> Iterator[Fault]:
    """Listing fewer element types than are registered is common, and misleads nobody."""
    listed = op.doc.claims(pair.entry).dtypes
    if wrong := [one.span for one in listed if dtype_is_unregistered(op, one, allowed)]:
        named = ", ".join(dict.fromkeys(op.doc[span] for span in wrong))
        said = f"'{pair.name.text}' is said to take {named}"
        message = f"{said}, but is registered for {', '.join(sorted(allowed))}"
        yield Fault(wrong[0], message, pair.name.text, witnesses=(dtype_is_unregistered.__name__,))


def dtype_is_unregistered(op: Operator, stated: StatedDtype, allowed: frozenset[str]) -> bool:
    if op.doc[stated.span].lower() == "float":  # Alone, it may mean any float.
        return not any("float" in dtype for dtype in allowed)
    return stated.standard not in allowed


def annotation_differs(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    return _rules_out(pair.parameter.annotation, stated)


def result_differs(op: Operator, entry: Entry, annotation: str) -> bool:
    stated = op.doc.claims(entry).kinds
    if not stated or "tuple" in (kinds_of(annotation) or ()):
        return False  # One entry may describe only the chief part of a tuple.
    return _rules_out(annotation, stated)


def _rules_out(annotation: str, stated: frozenset[str]) -> bool:
    declared = kinds_of(annotation)
    if declared and declared & {"float", "bool"}:
        declared |= {"int"}
    return bool(declared and stated.isdisjoint(declared))


def default_differs(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether the default is no value of the stated kinds, nor a sentinel."""
    if not (pair.parameter.default and pair.parameter.default.literal):
        return False
    value = evaluate(pair.parameter.default.text)
    if value is None or value is UNKNOWN or type(value).__name__ in stated:
        return False
    declared = kinds_of(pair.parameter.annotation)
    if declared and type(value).__name__ not in declared:
        return False  # It does not fit the annotation either, which the docstring follows.
    if stated.intersection(_HOLD_ITEMS) and op.doc.claims(pair.entry).has(Cue.ALLOWS_SINGLE):
        return False  # The text widens the type.
    if isinstance(value, bool):
        return "int" not in stated and (value or stated <= {"float", "str"})
    if isinstance(value, (int, float)):
        whole = value % 1 == 0 or value in (float("inf"), float("-inf"))
        fits = "float" in stated or ("int" in stated and whole)
        return not (fits or value == -1 or ("bool" in stated and value in (0, 1)))
    if isinstance(value, str):
        offered = f"{value}" in op.doc[pair.entry.span] and stated != {"bool"}
        return not (offered or value.lower() in SENTINEL_STRINGS or stands_for_nothing(value, None))
    return bool(value) and isinstance(value, (tuple, list)) and stated.isdisjoint(_HOLD_ITEMS)
