"""The rule on text that belongs to another operator or parameter.

Shared text is normal in operator documentation, so likeness alone is never a finding. Each
warning rests on a reason why the text belongs elsewhere, and on a second, independent witness.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import (
    acknowledges,
    are_base_and_heir,
    name_words,
    own_name,
    owner_name,
    related,
)
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.stems import Words, distinctive, hints_at, other_words_for, stems
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.copy_paste import other_parts, repeats, siblings
from sphinxext_opdoc.rules.copy_paste.faults import copied_from
from sphinxext_opdoc.rules.copy_paste.witnesses import (
    MOST_COMPARED,
    OF_AUTHORSHIP,
    OF_PLAIN_FORM,
    Pair,
    another_adapts_it,
    coined_word_is_name,
    extra_word,
    has_coined_word,
    has_exchanged_word,
    omits_extra_word,
    spells_whole_name,
    summary_names_the_other,
)
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_FEW_NAMES = 4
# Alone, these mostly point to a term of the trade that both operators have reason to use.
_WEAK_ALONE = (has_coined_word.__name__, has_exchanged_word.__name__)


def copy_paste(op: Operator, project: Project) -> Iterator[Fault]:
    '''A summary, entry or result text belongs to another operator or parameter.

    It was copied and not adapted. Sharing text is no fault in itself: the sentence must name the
    other one, and not this one.

    Bad::

        def batch_norm(data):
            """Normalize across a batch.

            :param data: Input to which batch_norm is applied.
            """

        def layer_norm(data):
            """Normalize within each sample.

            :param data: Input to which batch_norm is applied.
            """

    Good::

        def batch_norm(data):
            """Normalize across a batch.

            :param data: Input to which batch_norm is applied.
            """

        def layer_norm(data):
            """Normalize within each sample.

            :param data: Input to which layer_norm is applied.
            """
    '''
    index = project.derived(Index)
    for passage in index.passages(op):
        if len(index.holders[passage.gist]) < 2:
            continue
        fault = siblings.written_for_sibling(passage, index)
        # The name of a special method says nothing of what it does in its class.
        if (not fault or fault.hint) and not own_name(op).endswith("__"):
            further = _from_anywhere(passage, index)
            fault = fault if fault and (not further or further.hint) else further
        if not fault or fault.hint:
            fault = other_parts.disowned_copy(passage, index) or fault
        if fault:
            yield fault
    yield from repeats.repeated_entries(op, index)


def _from_anywhere(copy: Passage, index: Index) -> Fault | None:
    faults = (_judge(copy, owner, index) for owner in index.owners(copy.gist))
    return next(filter(None, faults), None) or _unadapted_summary(copy, index)


def _judge(copy: Passage, original: Passage, index: Index) -> Fault | None:
    if not _may_be_copied(copy, original, index):
        return None
    ours, theirs = name_words(copy.op), name_words(original.op)
    in_text = distinctive(theirs).intersection(copy.words) - set(ours) - _contrasted(copy, index)
    in_text -= _own_name_reworded(ours, in_text) | copy.gives_source_of(theirs)
    if set(theirs) <= set(ours):
        pair = Pair(copy, original, distinctive(theirs).intersection(copy.words), index)
        witnesses = matching_witnesses(OF_PLAIN_FORM, pair)
        sure = copy.subject == original.subject
    elif named := in_text - _explained(copy):
        pair = Pair(copy, original, named, index)
        witnesses, weight = _weigh(pair)
        is_enough = copy.slot is Slot.SUMMARY and witnesses != (another_adapts_it.__name__,)
        sure = copy.opens and weight >= (1 if is_enough else 2)
        sure = sure and not _may_be_chance(pair, witnesses)
        if index.wants_hints:
            witnesses = witnesses or matching_witnesses([summary_names_the_other], pair)
    elif in_text - {*stems(owner_name(copy.op))} and copy.opens and index.wants_hints:
        # Its own code uses the other's word, which explains much, though not every witness.
        witnesses, weight = _weigh(Pair(copy, original, in_text, index))
        witnesses, sure = witnesses if weight > 0 else (), False
    else:
        return None
    if not sure and len(witnesses) == 1 and witnesses[0] in _WEAK_ALONE:
        return None
    sure = sure and not (index.is_habit(copy, original) or are_base_and_heir(copy.op, original.op))
    return copied_from(copy, original, witnesses, sure=sure) if witnesses else None


def _may_be_chance(pair: Pair, witnesses: tuple[str, ...]) -> bool:
    """Whether the sentence could have been written for this operator too."""
    if spells_whole_name.__name__ in witnesses or coined_word_is_name.__name__ in witnesses:
        return False
    copy = pair.copy
    if pair.is_summary:
        return not distinctive(set(pair.ours) - set(pair.theirs))  # "get_x" may well "predict x".
    is_near = copy.op.place.path == pair.original.op.place.path
    if copy.slot is Slot.ENTRY and is_near and not _is_widespread(pair):
        return False  # Its neighbours word that argument each in their own way.
    return copy.slot is not Slot.OTHER and copy.is_short


def _own_name_reworded(name: Words, said: set[str]) -> set[str]:
    """Gather the words that only put this name otherwise: a synonym, or "config" written out."""
    synonyms = {other for word in name for other in other_words_for(word)}
    short = tuple(word for word in set(name) - distinctive(name) if len(word) > 2)
    return {word for word in said if word in synonyms or (word.startswith(short) and len(word) > 6)}


def _may_be_copied(copy: Passage, original: Passage, index: Index) -> bool:
    """Whether a shared sentence says nothing of this operator, and has no reason to be shared."""
    op, other = copy.op, original.op
    if op is other or copy.slot is not original.slot or op.kind is Kind.CONSTRUCTOR:
        return False
    theirs = name_words(other)
    only_ours = {word for word in name_words(op) if word not in theirs and len(word) > 1}
    if not only_ours or (copy.slot is Slot.SUMMARY and not copy.opens) or copy.wording.refers:
        return False
    if op.kind is Kind.REGISTRATION and any(map(copy.is_same_source, _sharers(copy, index))):
        return False
    said = set(stems(op.doc[copy.whole]))
    said.update(one[0] + two[0] for one, two in pairwise(copy.words) if {one, two} <= set(theirs))
    if any(_speaks_of(word, said, theirs, index) for word in distinctive(only_ours)):
        return False
    if all(word in said or other_words_for(word) & said for word in only_ours):
        return False
    return not related(op, other) and not acknowledges(op, other)


def _sharers(copy: Passage, index: Index) -> list[Passage]:
    return [one for one in index.holders[copy.gist][:MOST_COMPARED] if one.op is not copy.op]


def _is_widespread(pair: Pair) -> bool:
    return len({name_words(one.op) for one in _sharers(pair.copy, pair.index)}) > _FEW_NAMES


def _speaks_of(word: str, said: set[str], theirs: Words, index: Index) -> bool:
    if member := index.member_behind(word):
        return not member.synonyms.isdisjoint(said)
    if any(
        len(other) > 2 and word.endswith(other) and hints_at(word[: -len(other)], said)
        for other in said
    ):
        return True  # "cumsum" as "cumulative sum".
    # The sibling's whole name is the very word in question: "sin" is not short for "sinh".
    return hints_at(
        word, said - {*theirs} if len(theirs) == 1 and word.startswith(theirs) else said
    )


def _contrasted(copy: Passage, index: Index) -> set[str]:
    """Gather the words that tell one parameter from another: the left and the right operand."""
    if copy.slot is not Slot.ENTRY:
        return set()
    opposed = index.exclusive.keys() & copy.words
    siblings = (p for p in index.passages(copy.op) if p.subject not in ("", copy.subject))
    said = {word for sibling in siblings for word in sibling.words} if opposed else set()
    return {word for word in opposed if not index.exclusive[word].rivals.isdisjoint(said)}


def _explained(copy: Passage) -> set[str]:
    """Gather the words that an operator has a reason of its own to use."""
    op = copy.op
    reasons = [op.package, owner_name(op), copy.subject, *op.behaviour.mentioned]
    reasons += op.parameter_names
    if copy.slot is Slot.OTHER:
        reasons += op.doc.code_words
    if copy.slot is not Slot.SUMMARY:
        reasons.append(op.doc[op.doc.summary])
    return {word for reason in reasons for word in stems(reason)}


def _weigh(pair: Pair) -> tuple[tuple[str, ...], int]:
    """Name the witnesses that the sentence was written for the other, and give their weight."""
    copy, original = pair.copy, pair.original
    op, other = copy.op, original.op
    if pair.spelled - {own_name(other)}:
        return (), 0  # It speaks of a third operator, which both serve.
    if copy.slot is not Slot.SUMMARY:
        if op.kind is not other.kind or op.kind is Kind.CLASS:
            return (), 0  # Classes pass the same settings to one another.
        if any(a in b for a in pair.named for b in set(pair.ours) - set(pair.theirs)):
            return (), 0  # An ifft may well speak of "the FFT".
        is_stock = _is_widespread(pair) and op.place.path != other.place.path
        if copy.slot is Slot.ENTRY and is_stock and not pair.has_coinage:
            return (), 0  # It is the project's phrase for that argument.
    witnesses = matching_witnesses(OF_AUTHORSHIP, pair)
    # Sentences that are only nearly the same need a witness more, unless they open with the name.
    return witnesses, len(witnesses) - (copy.key != original.key and copy.words[:1] != pair.theirs)


def _unadapted_summary(copy: Passage, index: Index) -> Fault | None:
    """Catch the summary of an operator's plain form, where it names neither of the two."""
    if copy.slot is not Slot.SUMMARY or not copy.opens or copy.op.signature is None:
        return None
    for original in _sharers(copy, index):
        if original.key != copy.key or original.slot is not Slot.SUMMARY:
            continue
        pair = Pair(copy, original, set(), index)
        witnesses = matching_witnesses([omits_extra_word], pair)
        if witnesses and not related(copy.op, original.op):
            problem = f"is copied from {original.title}, and says nothing of '{extra_word(pair)}'"
            return copied_from(copy, original, witnesses, problem, sure=True)
    return None
