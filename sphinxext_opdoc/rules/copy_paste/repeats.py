"""Find an entry that repeats the text of another in the same docstring."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.stems import content, distinctive, hints_at, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.copy_paste.faults import copied_from
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_MOST_SHARERS = 3
_OPENING = 4
_ALWAYS_SAID = frozenset(stems("type dtype tensor format args"))


def repeated_entries(op: Operator, index: Index) -> Iterator[Fault]:
    groups: dict[str, list[Passage]] = {}
    for passage in index.passages(op):
        if passage.slot is Slot.ENTRY:
            groups.setdefault(passage.key, []).append(passage)
    for group in groups.values():
        if 1 < len(group) <= _MOST_SHARERS:
            for copy in group:
                if fault := next(filter(None, (_judge(copy, one) for one in group)), None):
                    yield fault


def _judge(copy: Passage, original: Passage) -> Fault | None:
    ours, theirs = set(stems(copy.subject)), set(stems(original.subject))
    only_ours, only_theirs = ours - theirs, theirs - ours
    if not only_ours or not only_theirs:
        return None
    # Every entry may speak of a type or a shape, and part of a longer name is no mention.
    named = only_theirs & (copy.wording.plain_words - _ALWAYS_SAID)
    is_whole = named == only_theirs
    if not (is_whole or distinctive(named)):
        return None
    if all(len(word) < 3 for word in only_theirs) and original.subject not in copy.wording.quoted:
        return None
    said = stems(copy.op.doc[copy.whole])
    hinted = {word for word in content(only_ours) or only_ours if hints_at(word, said)}
    if hinted and not (is_whole and distinctive(named) and distinctive(only_ours - hinted)):
        return None
    # One that opens with the other's name describes that, whatever it goes on to refer to.
    if copy.wording.refers and not only_theirs.issubset(copy.prose_words[:_OPENING]):
        return None
    witnesses = matching_witnesses([repeats_whole_entry], copy, original)
    if not witnesses:
        return None
    problem = f"repeats that of '{original.written}', which it names"
    return copied_from(copy, original, witnesses, problem, sure=True)


def repeats_whole_entry(copy: Passage, original: Passage) -> bool:
    its = stems(copy.op.doc[original.whole])
    return stems(copy.op.doc[copy.whole])[-len(its) :] == its
