"""Find a sibling's sentence that the rest of the definition does not bear out."""

from __future__ import annotations

from sphinxext_opdoc.analysis.siblings.index import Index, blanked
from sphinxext_opdoc.analysis.siblings.kinship import (
    are_base_and_heir,
    name_words,
    own_name,
    owner_name,
    uses,
)
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.rules.copy_paste.faults import copied_from
from sphinxext_opdoc.rules.copy_paste.siblings import (
    Suspicion,
    is_negated,
    speaks_of_itself,
    suspicions,
)
from sphinxext_opdoc.rules.exchanged_words import exchange_in
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_FEW = 3


def disowned_copy(copy: Passage, index: Index) -> Fault | None:
    for case in suspicions(copy, index) if copy.slot is Slot.SUMMARY else ():
        if not _may_be_true(case) and (witnesses := matching_witnesses(_WITNESSES, case)):
            return copied_from(copy, case.original, witnesses, sure=True)
    if (exchange := exchange_in(copy, index)) and exchange.original:
        return copied_from(copy, exchange.original, exchange.witnesses, sure=True)
    return None


def _may_be_true(case: Suspicion) -> bool:
    """Whether it names this operator too, or one of the two may stand for the other."""
    op, other = case.copy.op, case.original.op
    if op.kind is Kind.CONSTRUCTOR or own_name(op).endswith("__") or case.is_common:
        return True
    if uses(op, other) or uses(other, op) or are_base_and_heir(op, other):
        return True
    if case.named.issubset(stems(owner_name(op))) or case.copy.wording.refers:
        return True
    return is_negated(case) or speaks_of_itself(case)


def only_the_code_is_new(case: Suspicion) -> bool:
    """The whole docstring is the sibling's, though the name has a word of its own."""
    op, other = case.copy.op, case.original.op
    differs = op.behaviour.digest != other.behaviour.digest
    return differs and bool(case.ours) and op.doc.prose == other.doc.prose


def many_fill_in_their_name(case: Suspicion) -> bool:
    template = blanked(case.copy.words, name_words(case.original.op))
    return len(case.index.template_users.get(template, ())) > _FEW


_WITNESSES = (only_the_code_is_new, many_fill_in_their_name)
