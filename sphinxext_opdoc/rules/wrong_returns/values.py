"""Witnesses that the results are others than a section lists: in number, order or type."""

from __future__ import annotations

from sphinxext_opdoc.analysis.parameters.type_conflicts import SCALARS, Comparison, Conflict
from sphinxext_opdoc.model.behaviour import NOTHING, ONE_VALUE
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.type_words import ARRAY, COMPUTED, STREAM, Member, bare_type, members_of
from sphinxext_opdoc.rules.rule import Fault, Flaw
from sphinxext_opdoc.rules.wrong_returns.presence import flaw_of
from sphinxext_opdoc.rules.wrong_returns.said import Said


def _declared(said: Said) -> Member:
    members = members_of(said.annotation)
    return members[0] if len(members) == 1 else Member(said.annotation)


def _only_type(said: Said) -> str:
    """Give the type of the whole, if one entry describes it all."""
    entries = said.section.entries
    if len(entries) != 1 or len(entries[0].names) > 1 or not said.values:
        return ""
    written = said.op.doc[entries[0].type]
    is_whole = len(said.values) == 1 or any(one.length for one in members_of(written))
    return written if is_whole else ""


def _real_count(said: Said) -> int:
    """Count the values that always come back, or give 0 if that is not known."""
    results = said.op.behaviour.results
    written = {result.count for result in results if result.count > ONE_VALUE}
    if len(written) > 1:
        return 0
    if written and said.op.behaviour.result_counts == written:
        return max(written)
    if results and all(result.kind in SCALARS for result in results):
        return ONE_VALUE
    declared = ONE_VALUE if _declared(said).kind in SCALARS else _declared(said).length
    return declared if written <= {declared} else 0


def _conflicts(said: Said, written: str, declared: str) -> bool:
    conflict = Comparison(said.op, said.project, strict=True).conflict(written, declared)
    return conflict not in (None, Conflict.EXTRA_MEMBER)


def count_differs(said: Said) -> Fault | None:
    listed, real = len(said.values), _real_count(said)
    if listed <= ONE_VALUE or real in (NOTHING, listed):
        return None
    if real == ONE_VALUE and not all(value.name for value in said.values):
        return None  # Bare types may be alternatives, and a tuple is held against the type.
    message = f"{listed} results are described, but the code always returns {real}"
    return Fault(said.section.heading, message, flaw=flaw_of(said))


def order_differs(said: Said) -> Fault | None:
    listed = [value.name for value in said.values]
    returned = [one.names for one in said.op.behaviour.results if one.count == len(listed) > 1]
    if not returned or not all(_are_misplaced(listed, names) for names in returned):
        return None
    real = ", ".join(name or "..." for name in returned[-1])
    message = f"the results are listed in another order than they are returned; it is {real}"
    return Fault(said.section.heading, message, flaw=Flaw.UNTIDY)


def _are_misplaced(listed: list[str], returned: tuple[str, ...]) -> bool:
    """Whether some names are each in the place of another of them."""
    moved = [pair for pair in zip(listed, returned, strict=True) if pair[0] != pair[1]]
    moved = [(said, real) for said, real in moved if said and said in returned and real in listed]
    return bool(moved) and {said for said, _ in moved} == {real for _, real in moved}


def tuple_differs(said: Said) -> Fault | None:
    """Hold the whole against a tuple, and each listed value against its item."""
    declared, written = _declared(said), _only_type(said)
    if declared.kind != "tuple":
        return None
    pairs = [(written, said.annotation)] if written else []
    kinds = {member.kind for member in members_of(written)}
    if len(said.values) == declared.length > 0:
        pairs = [(one.type, item) for one, item in zip(said.values, declared.items, strict=True)]
    elif not declared.length and kinds <= SCALARS and len(said.values) == 1:
        pairs = [(written, "tuple")]
    for stated, real in pairs:
        if _conflicts(said, stated, real):
            message = f"a result is said to be {bare_type(stated)}, but it is declared as {real}"
            return Fault(said.section.entries[0].span, message, hint=_is_switched(said))
    return None


def _is_switched(said: Said) -> bool:
    """Whether an option such as ``return_counts`` changes the result, which one type cannot say."""
    return any(name.startswith("return_") for name in said.op.parameter_names)


def returned_kind_differs(said: Said) -> Fault | None:
    """Ask the body where no annotation speaks."""
    results, written = said.op.behaviour.results, _only_type(said)
    kinds = {result.kind for result in results if result.count}
    if not written or len(kinds) != 1 or kinds & {"", COMPUTED}:
        return None
    kind, count = kinds.pop(), _real_count(said)
    stated = {member.kind for member in members_of(written)}
    if kind in SCALARS and said.op.kind is not Kind.FUNCTION and len(results) == 1:
        return None  # A base class's constant stands in for what its heirs compute.
    is_one_array = count > ONE_VALUE and stated == {ARRAY}
    if said.annotation or not (is_one_array or _conflicts(said, written, kind)):
        return None
    if stated == {"float"} and kind == "int":
        return None
    real = f"{count} values" if count > ONE_VALUE else kind
    message = f"the result is said to be {bare_type(written)}, but the code returns {real}"
    return Fault(said.section.entries[0].type, message, flaw=flaw_of(said))


def yielded_type_differs(said: Said) -> Fault | None:
    declared, written = _declared(said), _only_type(said)
    if declared.kind != STREAM or not declared.items:
        return None
    item = declared.items[0]
    if any(member.kind == STREAM for member in members_of(written)):
        written = next(iter(members_of(written)[0].items), "")  # It repeats the annotation.
    if not _conflicts(said, written, item):
        return None
    message = f"it is said to yield {bare_type(written)}, but it is declared as {said.annotation}"
    return Fault(said.section.entries[0].type, message)
