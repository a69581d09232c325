"""The rule on stated types."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.claims.results import stated_values
from sphinxext_opdoc.analysis.claims.stated_types import listed_dtypes, stated_type
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.type_conflicts import Comparison, Conflict
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.type_words import bare_type, kinds_of, members_of
from sphinxext_opdoc.model.values import SENTINEL_STRINGS, UNKNOWN, evaluate, stands_for_nothing
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault

_QUOTED = r"""(?<!\w)['"][^'"\n]+['"]"""
_HOLD_ITEMS = ("tuple", "list", "dict")
_SEQUENCES = frozenset({"tuple", "list"})
_SMALLEST_COUNT = 100


@each_form
def wrong_type(op: Operator, project: Project) -> Iterator[Fault]:
    '''A stated type is ruled out by the annotation, the default or the registration.

    Whoever passes such a value gets an error. Only kinds that cannot be the same are compared, down
    to their items and the members of a union.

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
        parameter = pair.parameter
        if parameter.role is Role.CONSTRAINT:
            continue  # That is for `wrong-choices`.
        if parameter.dtypes:
            yield from _unregistered_dtypes(op, pair, parameter.dtypes)
        if parameter.ordinary and (parameter.annotation or parameter.default):
            yield from _of_parameter(op, project, pair)
    if op.signature and op.signature.returns and op.kind not in (Kind.CLASS, Kind.CONSTRUCTOR):
        yield from _of_result(op, project, op.signature.returns)


def _of_parameter(op: Operator, project: Project, pair: Pair) -> Iterator[Fault]:
    name, entry, parameter = pair
    span = stated_type(op.doc, entry)
    if span.empty or parameter.variadic:
        return
    written = op.doc[span]
    stated = kinds_of(written) or frozenset()
    if parameter.c_typed and stated and stated | {parameter.annotation} <= {"int", "bool"}:
        return
    if op.edition and "bool" in stated and parameter.annotation == "int":
        return  # A schema has no Boolean attributes.
    declared = f"it is declared as {parameter.annotation}"
    default = f"defaults to {parameter.default.text}" if parameter.default else ""
    witness, hint = "", False
    if stated and annotation_differs(op, pair, stated):
        witness, truth = annotation_differs.__name__, declared
        hint = _are_both_sequences(parameter.annotation, stated)
    elif stated and default_differs(op, pair, stated):
        witness, truth = default_differs.__name__, default
        hint = _is_announced_switch(op, pair, stated) or _only_lacks_number(op, pair, stated)
    elif len(entry.names) > 1:
        return  # The type may be that of all the names together.
    elif stated == {"int"} and fraction_is_allowed(pair):
        witness, truth = fraction_is_allowed.__name__, declared if parameter.annotation else default
        # Where it counts something, the code is at fault if anything is.
        is_count = "number" in _words_of(op, entry)
        hint = is_count or not isinstance(_default_of(pair), float)
    elif conflict := Comparison(op, project).conflict(written, parameter.annotation):
        witness, truth = conflict.value, declared
        hint = conflict is Conflict.EXTRA_MEMBER
    if witness:
        message = f"'{name.text}' is said to be {bare_type(written)}, but {truth}"
        yield Fault(span, message, name.text, hint, witnesses=(witness,))


def _of_result(op: Operator, project: Project, annotation: str) -> Iterator[Fault]:
    """Judge a single result. Tuples and what is yielded are for `wrong-returns`."""
    results = [entry for section in op.doc.about(Topic.RETURNS) for entry in section.entries]
    if len(results) != 1 or any(one.kind == "tuple" for one in members_of(annotation)):
        return
    written, conflict = op.doc[results[0].type], None
    if not result_differs(op, results[0], annotation):
        if op.behaviour.yields or len(stated_values(op.doc, op.doc.about(Topic.RETURNS)[0])) > 1:
            return
        conflict = Comparison(op, project, strict=True).conflict(written, annotation)
        if conflict is None:
            return
    message = f"the result is said to be {written}, but it is declared as {annotation}"
    witness = conflict.value if conflict else result_differs.__name__
    hint = conflict is Conflict.EXTRA_MEMBER
    yield Fault(results[0].type, message, hint=hint, witnesses=(witness,))


def _words_of(op: Operator, entry: Entry) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", op.doc[entry.description].lower()))


def _default_of(pair: Pair) -> object:
    default = pair.parameter.default
    return evaluate(default.text) if default and default.literal else UNKNOWN


def fraction_is_allowed(pair: Pair) -> bool:
    """Whether it is a float. A large one, such as ``1e6``, is only a short way to write a count."""
    value = _default_of(pair)
    if isinstance(value, float) and not 0 <= value < _SMALLEST_COUNT:
        return False
    if pair.parameter.annotation:
        return kinds_of(pair.parameter.annotation) == frozenset({"float"})
    return isinstance(value, float)


def _are_both_sequences(annotation: str, stated: frozenset[str]) -> bool:
    """Whether it is only list against tuple, of any length, where either mostly works."""
    declared = kinds_of(annotation) or frozenset()
    has_length = any(member.length for member in members_of(annotation))
    return bool(stated & _SEQUENCES and declared & _SEQUENCES) and not has_length


def _is_announced_switch(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether the entry itself adds the default: False for "off", or a word for a third state."""
    words = _words_of(op, pair.entry)
    if _default_of(pair) is False and "str" in stated and words >= {"not", "false"}:
        return "true" not in words
    return any(
        pair.entry.type.holds(claim.span.start)
        and (
            (claim.value is False and "str" in stated)
            or (isinstance(claim.value, str) and "bool" in stated)
        )
        for claim in stated_defaults(op.doc, pair.entry)
    )


def _only_lacks_number(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether a value in the entry, or a test in the code, bears the stated type out."""
    if type(_default_of(pair)) not in (int, float):
        return False
    names = op.behaviour.names
    is_tested = "isinstance" in names and not names.isdisjoint(stated & {"str", *_HOLD_ITEMS})
    described = op.doc[pair.entry.description]
    # A text that follows another parameter's name is a value of that one.
    others = "|".join(map(re.escape, op.parameter_names - {pair.name.text}))
    own = (
        re.sub(rf"\b(?:{others})\W{{1,4}}(?:is )?{_QUOTED}", "", described) if others else described
    )
    has_text = re.search(_QUOTED, own) or "str" in op.behaviour.calls
    return is_tested or ("str" in stated and bool(has_text))


def _unregistered_dtypes(op: Operator, pair: Pair, allowed: frozenset[str]) -> Iterator[Fault]:
    """Listing fewer element types than are registered is common, and misleads nobody."""
    listed = listed_dtypes(op.doc, pair.entry)
    if wrong := [span for span in listed if dtype_is_unregistered(op.doc[span], allowed)]:
        named = ", ".join(dict.fromkeys(op.doc[span] for span in wrong))
        said = f"'{pair.name.text}' is said to take {named}"
        message = f"{said}, but is registered for {', '.join(sorted(allowed))}"
        yield Fault(wrong[0], message, pair.name.text, witnesses=(dtype_is_unregistered.__name__,))


def dtype_is_unregistered(written: str, allowed: frozenset[str]) -> bool:
    if written.lower() == "float":  # Alone, it may mean any float.
        return not any("float" in dtype for dtype in allowed)
    return standard_dtype(written) not in allowed


def annotation_differs(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    return _rules_out(pair.parameter.annotation, stated)


def result_differs(op: Operator, entry: Entry, annotation: str) -> bool:
    stated = kinds_of(op.doc[entry.type])
    return bool(stated and _rules_out(annotation, stated))


def _rules_out(annotation: str, stated: frozenset[str]) -> bool:
    declared = kinds_of(annotation)
    if declared and declared & {"float", "bool"}:
        declared |= {"int"}
    return bool(declared and stated.isdisjoint(declared))


def default_differs(op: Operator, pair: Pair, stated: frozenset[str]) -> bool:
    """Whether the default is no value of the stated kinds, nor a sentinel."""
    value = _default_of(pair)
    if value is None or value is UNKNOWN or type(value).__name__ in stated:
        return False
    declared = kinds_of(pair.parameter.annotation)
    if declared and type(value).__name__ not in declared:
        return False  # It does not fit the annotation either, which the docstring follows.
    if stated.intersection(_HOLD_ITEMS) and has_cue(op.doc, pair.entry, Cue.ALLOWS_SINGLE):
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
