"""The rule on the order of entries."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from sphinxext_opdoc.analysis.parameters.entry_edits import reordering
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit

#: Of more parameters than this, the options are passed by name.
_FEW = 8
_OWN_ORDER = Habit("entries in an order of their own", lambda op: len(op.doc.parameter_entries) > 1)


@each_form
def param_order(op: Operator, project: Project) -> Iterator[Fault]:
    '''Positional parameters are documented in another order than they are passed.

    Whoever follows the docstring swaps two arguments. Keyword-only parameters may come in any
    order. Among options it is a hint, unless the signature is short and one is listed too early.

    Bad::

        def resize(image, height, width):
            """Resample an image.

            Args:
                image: The picture.
                width: The number of columns.
                height: The number of rows.
            """

    Good::

        def resize(image, height, width):
            """Resample an image.

            Args:
                image: The picture.
                height: The number of rows.
                width: The number of columns.
            """
    '''
    if op.signature is None:
        return
    pairing = pair_up(op)
    documented = tuple(pair.parameter for pair in pairing.pairs)
    if len(documented) < 2 or documented == op.signature.parameters:
        return
    position = {parameter: index for index, parameter in enumerate(op.signature.parameters)}
    # Either of two entries with one name may be the one that is meant for another parameter.
    doubtful = {extra.name.text for extra in pairing.repeated}
    ordered = {
        pair.name: pair
        for pair in pairing.pairs
        if pair.parameter.positional
        and pair.parameter.role is pair.entry.role
        and pair.parameter.ordinary
        and pair.name.text not in doubtful
        and len(pair.entry.names) == 1
    }
    for section in op.doc.about(Topic.PARAMETERS):
        listed = [ordered[n] for entry in section.entries for n in entry.names if n in ordered]
        ranks = [position[pair.parameter] for pair in listed]
        if ranks == sorted(ranks):
            continue
        wanted = sorted(listed, key=lambda pair: position[pair.parameter])
        kept = _longest_rise(ranks)
        moved = next(pair for pair, rank in zip(listed, ranks, strict=True) if rank not in kept)
        message = f"'{moved.name.text}' is out of order; {_advice(moved, wanted)}"
        if len(kept) < len(listed) - 1:
            order = ", ".join(pair.name.text for pair in wanted)
            message = f"'{moved.name.text}' and others are out of order; the order is {order}"
        fix = reordering(op.doc, [p.entry for p in listed], [p.entry for p in wanted])
        # Entries that stand aside would end up among strangers.
        grouped = any(len(entry.names) > 1 for entry in section.entries)
        unsure = grouped or any(extra.meant for extra in pairing.unknown) or pairing.repeated
        # ``__new__`` may hand the call to another class, in the order that is documented.
        fix = () if unsure or "__new__" in op.behaviour.defines else fix
        span, name = moved.name.span, moved.name.text
        hint = not _misleads(listed, wanted)
        yield Fault(span, message, name, hint, fix=fix, flaw=Flaw.UNTIDY, habits=(_OWN_ORDER,))


def _misleads(listed: list[Pair], wanted: list[Pair]) -> bool:
    """Tell a slip from options that are grouped by topic, or were added to the list's end."""
    displaced = [(one, due) for one, due in zip(listed, wanted, strict=True) if one is not due]
    if any(due.parameter.required for _, due in displaced):
        return True
    early = displaced[0][0]
    is_alone = [p for p in listed if p is not early] == [p for p in wanted if p is not early]
    return is_alone and len(listed) <= _FEW


def _advice(moved: Pair, wanted: list[Pair]) -> str:
    index = wanted.index(moved)
    if index:
        return f"move it after '{wanted[index - 1].name.text}'"
    return f"move it before '{wanted[1].name.text}'"


def _longest_rise(ranks: list[int]) -> set[int]:
    """Find the most entries that can stay where they are."""
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for rank in ranks:
        slot = bisect_left(tails, rank)
        tails[slot : slot + 1] = [rank]
        before[rank] = tails[slot - 1] if slot else None
    kept = set()
    last: int | None = tails[-1]
    while last is not None:
        kept.add(last)
        last = before[last]
    return kept
