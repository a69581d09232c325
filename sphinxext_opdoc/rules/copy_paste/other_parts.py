"""Find a sibling's sentence that the rest of the definition does not bear out."""

from __future__ import annotations

from sphinxext_opdoc.analysis.siblings.index import Index, blanked
from sphinxext_opdoc.analysis.siblings.kinship import (
    acknowledges,
    are_base_and_heir,
    name_words,
    own_name,
    owner_name,
    uses,
    wraps,
)
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.stems import is_form_of, stems
from sphinxext_opdoc.model.operator import Kind
from sphinxext_opdoc.rules.copy_paste.faults import copied_from
from sphinxext_opdoc.rules.copy_paste.siblings import (
    Suspicion,
    is_negated,
    speaks_of_itself,
    suspicions,
)
from sphinxext_opdoc.rules.exchanged_words import exchange_in
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_MANY = 3


def disowned_copy(copy: Passage, index: Index) -> Fault | None:
    for case in suspicions(copy, index):
        if case.is_common or _may_be_true(case):
            continue
        if witnesses := matching_witnesses(_BY_SLOT.get(copy.slot, ()), case):
            return copied_from(copy, case.original, witnesses, sure=True)
    if (exchange := exchange_in(copy, index)) and exchange.original:
        return copied_from(copy, exchange.original, exchange.witnesses, sure=True)
    return None


def _may_be_true(case: Suspicion) -> bool:
    """Whether it names this operator too, or one of the two may stand for the other."""
    op, other = case.copy.op, case.original.op
    said = stems(op.doc[case.copy.whole])
    if not all(case.index.spellings(word).isdisjoint(said) for word in case.ours):
        return True
    if any(is_form_of(word, named) for word in case.ours for named in case.named):
        return True
    if case.named.issubset(stems(owner_name(op))) or is_negated(case):
        return True
    if op.kind is Kind.CONSTRUCTOR and "__init__" in op.behaviour.names:
        return True  # The text may come down from its base.
    is_helper = uses(other, op) and not op.is_public
    return is_helper or wraps(op, other) or are_base_and_heir(op, other) or acknowledges(op, other)


def _may_be_alias(case: Suspicion) -> bool:
    """One calls the other, or this is a special method, which often stands for a named one."""
    op, other = case.copy.op, case.original.op
    return uses(op, other) or uses(other, op) or own_name(op).endswith("__")


def _takes_other_arguments(case: Suspicion) -> bool:
    return case.copy.op.parameter_names != case.original.op.parameter_names


def _is_whole_copy(case: Suspicion) -> bool:
    return case.copy.op.doc.prose == case.original.op.doc.prose


def does_something_else(case: Suspicion) -> bool:
    """It works otherwise. Where its other text has the words too, it takes other arguments."""
    if not case.works_differently or not (case.ours or case.copy.op.is_public):
        return False  # A helper's bare name promises nothing that the sentence lacks.
    is_foreign = not case.named.issubset(case.copy.other_words)
    return is_foreign or (_takes_other_arguments(case) and not _may_be_alias(case))


def no_other_part_has_it(case: Suspicion) -> bool:
    """The rest of its text is its own, and neither that nor its code has the words."""
    if _is_whole_copy(case) or _may_be_alias(case):
        return False
    op = case.copy.op
    names = *op.parameter_names, *op.behaviour.mentioned
    return not case.named <= set(case.copy.other_words).union(*map(stems, names))


def only_the_code_is_new(case: Suspicion) -> bool:
    """The whole docstring is the sibling's, though the name has a word of its own."""
    if not _is_whole_copy(case) or _may_be_alias(case) or case.copy.wording.refers:
        return False
    differs = case.copy.op.behaviour.digest != case.original.op.behaviour.digest
    return differs and bool(case.ours) and not speaks_of_itself(case)


def many_fill_in_their_name(case: Suspicion) -> bool:
    if _may_be_alias(case) or case.copy.wording.refers:
        return False
    template = blanked(case.copy.words, name_words(case.original.op))
    return len(case.index.template_users.get(template, ())) > _MANY


def result_of_other_arguments(case: Suspicion) -> bool:
    is_telling = bool(case.ours) and not case.copy.is_short
    return is_telling and _takes_other_arguments(case) and no_other_part_has_it(case)


_BY_SLOT = {
    Slot.SUMMARY: (
        does_something_else,
        no_other_part_has_it,
        only_the_code_is_new,
        many_fill_in_their_name,
    ),
    Slot.RESULT: (result_of_other_arguments,),
}
