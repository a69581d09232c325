"""Find a conversion that is described backwards."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.english.stems import conversion_ends, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.prose import Slot
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses


def reversed_conversions(op: Operator, passages: list[Passage]) -> Iterator[Fault]:
    names = conversion_ends(own_name(op))
    ends = [stems(name) for name in names or ()]
    if not names or any(len(end) != 1 for end in ends) or ends[0] == ends[1]:
        return
    (source,), (target,) = ends
    for passage in passages:
        if not passage.opens or passage.wording.undoes:
            continue
        if witnesses := matching_witnesses(WITNESSES, passage, source, target):
            message = (
                f"{passage.label} has the direction wrong: it is {' to '.join(names)}; reword it"
            )
            yield Fault(
                passage.span,
                message,
                passage.subject,
                duplicate_key=passage.duplicate_key,
                witnesses=witnesses,
            )


def runs_backwards(passage: Passage, source: str, target: str) -> bool:
    if passage.slot is Slot.RESULT and passage.words.count("to") > 1:
        return False  # It tells what the value is for.
    if any(conversion_ends(name) for name in passage.wording.identifiers):
        return False  # It cites the way back.
    stated = passage.op.doc.conversions(passage.span)
    ways = {(start, one.target) for one in stated for start in one.sources}
    return (target, source) in ways and (source, target) not in ways


WITNESSES = (runs_backwards,)
