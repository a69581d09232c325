"""Find an entry that repeats the text of another in the same docstring."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.passages import REFERS, Passage, Slot
from sphinxext_opdoc.english.stems import hints_at, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault

_MOST_SHARERS = 3
_ALWAYS_SAID = frozenset(stems("type dtype tensor format"))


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
    doc = copy.op.doc
    ours, theirs = set(stems(copy.subject)), set(stems(original.subject))
    only_ours, only_theirs = ours - theirs, theirs - ours
    said = set(stems(doc[copy.whole]))
    if not only_ours or not only_theirs:
        return None
    # Every entry may speak of a type or a shape, and part of a longer name is no mention.
    plain = set(stems(re.sub(r"\w+[a-z][A-Z]\w+", "", copy.text))) - _ALWAYS_SAID
    if not only_theirs <= plain:
        return None
    if all(len(word) < 3 for word in only_theirs) and f"`{original.subject}`" not in copy.text:
        return None
    assigned = re.search(rf"`{re.escape(original.subject)}=", copy.text)
    if any(hints_at(word, copy.words if assigned else said) for word in only_ours):
        return None
    its = stems(doc[original.whole])
    whole = stems(doc[copy.whole])[-len(its) :] == its
    if not assigned and (
        REFERS.search(copy.text) or not (whole or (copy.opens and original.opens))
    ):
        return None
    message = f"{copy.label} repeats that of '{original.subject}', which it names; reword it"
    related = (original.cited(),)
    return Fault(copy.span, message, copy.subject, not (whole or assigned), related, slip=copy.slip)
