"""The rule on text that belongs to another operator or parameter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from sphinxext_opdoc.analysis.index import Index, blanked, identifiers
from sphinxext_opdoc.analysis.kinship import name_words, own_name, owner_name, related
from sphinxext_opdoc.analysis.passages import REFERS, Passage, Slot
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.english.stems import (
    Words,
    find_stem,
    hints_at,
    stems,
    telling,
    word_list,
)
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.rules.copies.repeats import repeated_entries
from sphinxext_opdoc.rules.rule import Fault

_MOST_COMPARED = 20


def copy_paste(op: Operator, project: Project) -> Iterator[Fault]:
    '''A summary, entry or result text belongs to another operator or parameter.

    Sharing text is no fault. It is reported when the sentence names the other holder and not
    this one, this one's code has nothing to do with the other, and further witnesses agree: other
    operators put their own name in that place, the two names differ in just that word, or the
    other's name is spelled out in full. A summary needs one witness and other text two. With
    fewer, it is a hint.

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
        if len(index.holders[passage.gist]) > 1:
            faults = (_judge(passage, owner, index) for owner in index.owners(passage.gist))
            if fault := next(filter(None, faults), None) or _unadapted_summary(passage, index):
                yield fault
    yield from repeated_entries(op, index)


def _judge(copy: Passage, original: Passage, index: Index) -> Fault | None:
    op, other = copy.op, original.op
    ours, theirs = name_words(op), name_words(other)
    only_ours = {word for word in ours if word not in theirs and len(word) > 1}
    if copy.slot is not original.slot or not only_ours or REFERS.search(copy.text):
        return None
    if (copy.slot is Slot.SUMMARY and not copy.opens) or op.kind is Kind.CONSTRUCTOR:
        return None
    if op.kind is Kind.REGISTRATION and any(map(copy.is_same_source, _sharers(copy, index))):
        return None
    said = set(stems(op.doc[copy.whole]))
    said.update(one[0] + two[0] for one, two in pairwise(copy.words) if {one, two} <= set(theirs))
    if any(_speaks_of(word, said, index) for word in telling(only_ours)) or related(op, other):
        return None
    named = telling(theirs).intersection(copy.words) - _explained(copy, ours)
    if set(theirs) <= set(ours):
        sure = _names_plain_form(copy, original, index)
        if not sure:
            return None
    elif named:
        sure = _weight(copy, original, named, index) >= (1 if copy.slot is Slot.SUMMARY else 2)
        sure = sure and copy.opens
    else:
        # Its own code uses the other's word, which explains much, though not every witness.
        in_text = telling(theirs).intersection(copy.words) - set(ours)
        if not (
            in_text
            and copy.opens
            and _weight(copy, original, in_text, index) + _exchanged(ours, theirs)
        ):
            return None
        sure = False
    message = f"{copy.label} is copied from {original.title}, which it speaks of; reword it"
    return Fault(copy.span, message, copy.subject, not sure, (original.cited(),), slip=copy.slip)


def _sharers(copy: Passage, index: Index) -> list[Passage]:
    return [one for one in index.holders[copy.gist][:_MOST_COMPARED] if one.op is not copy.op]


def _speaks_of(word: str, said: set[str], index: Index) -> bool:
    prefix = next((word[:n] for n in (1, 3) if word[n:] in index.exclusive), None)
    if prefix and prefix not in word_list("modifiers.txt"):
        word = word[len(prefix) :]  # fmin and nanmin are still minima.
    if member := index.exclusive.get(word):
        return not member.synonyms.isdisjoint(said)
    if any(
        len(other) > 2 and word.endswith(other) and hints_at(word[: -len(other)], said)
        for other in said
    ):
        return True  # "cumsum" as "cumulative sum".
    # "sinh" is not spoken of by "sin", the very word in question.
    return hints_at(word, {other for other in said if other + "h" != word})


def _explained(copy: Passage, ours: tuple[str, ...]) -> set[str]:
    """Gather the words that an operator has a reason of its own to use."""
    op = copy.op
    words = {
        *stems(op.identity.partition(".")[0]),
        *ours,
        *stems(owner_name(op)),
        *stems(copy.subject),
    }
    words.update(stems(" ".join(op.signature.names)) if op.signature else ())
    words.update(stems(" ".join(op.behaviour.mentioned)))
    if copy.slot is Slot.OTHER:
        words.update(stems(" ".join(identifiers(" ".join(op.doc[b] for b in op.doc.code_blocks)))))
    if copy.slot is not Slot.SUMMARY:
        words.update(stems(op.doc[op.doc.summary]))
    return words


def _other_fillers(copy: Passage, original: Passage, index: Index) -> int:
    """Count the further operators that have the sentence with their own name in it."""
    theirs = name_words(original.op)
    fillers = index.fillers.get(blanked(copy.words, theirs), {})
    if any(passage.op is copy.op for passage in islice(fillers.values(), _MOST_COMPARED)):
        return 0  # It goes through its relatives one by one, itself included.
    return sum(not said <= set(theirs) for said in islice(fillers, _MOST_COMPARED))


def _is_only_a_name(word: str, copy: Passage) -> bool:
    match = find_stem(copy.text, {word})
    return (
        match is not None
        and len(match[0]) > 2
        and match[0].isalpha()
        and not dictionary.is_plain_english(match[0].lower())
    )


def _names_plain_form(copy: Passage, original: Passage, index: Index) -> bool:
    """Whether a text speaks of "softmax" where the operator is "log_softmax"."""
    ours, theirs = name_words(copy.op), name_words(original.op)
    named = telling(theirs).intersection(copy.words)
    if ours[1:] == theirs and ours[0] in word_list("modifiers.txt"):
        return any(_is_only_a_name(word, copy) for word in named)
    as_code = re.search(r"\b[a-z][a-z0-9]*(?:_\w+|[1-3]d)\b", copy.text)
    return (
        bool(as_code and {*stems(as_code[0])} <= {*theirs})
        and len(named) > 1
        and _other_fillers(copy, original, index) > 1
    )


def _weight(copy: Passage, original: Passage, named: set[str], index: Index) -> int:
    """Count the witnesses that the sentence was written for the other operator."""
    op, other = copy.op, original.op
    ours, theirs = name_words(op), name_words(other)
    only_ours, only_theirs = set(ours) - set(theirs), set(theirs) - set(ours)
    spelled = set(re.findall(r"\w+_\w+", copy.text)) & index.defined.keys()
    if spelled - {own_name(other)}:
        return 0  # It speaks of a third operator, which both serve.
    if copy.slot is not Slot.SUMMARY and (op.kind is not other.kind or op.kind is Kind.CLASS):
        return 0  # Classes pass the same settings to one another.
    fully = telling(only_theirs) <= named
    fillers = _other_fillers(copy, original, index) if fully or copy.slot is Slot.SUMMARY else 0
    coined = fully and any(_is_only_a_name(word, copy) for word in named)
    coined = coined and not any(map(index.is_commonplace, named))
    if copy.slot is not Slot.SUMMARY and any(a in b for a in named for b in only_ours):
        return 0  # An ifft may well speak of "the FFT".
    as_verb = copy.words[0] in named
    # Alone, one exchanged word may be a synonym; it needs the rest of the name beside it.
    spelled_out = any(pair in set(pairwise(copy.words)) for pair in pairwise(theirs))
    witnesses = (
        fillers > 0,
        fillers > 2,
        len(theirs) > 1 and own_name(other) in spelled,
        _exchanged(ours, theirs)
        and (spelled_out or fillers > 0 or (coined and copy.slot is Slot.SUMMARY)),
        coined,
        coined and len(theirs) == 1 and own_name(other) in copy.text.split(),
        copy.slot is Slot.SUMMARY
        and fully
        and (len(named) > 1 or (as_verb and _differ(op, other))),
    )
    # Sentences that are only nearly the same need a witness more, unless they open with the name.
    leads = copy.words[:1] == theirs
    return sum(witnesses) - (copy.key != original.key and not leads)


def _exchanged(ours: Words, theirs: Words) -> bool:
    """Whether two names are of one family, and differ in one word."""
    return len(ours) == len(theirs) > 1 and len({*ours} ^ {*theirs}) == 2


def _differ(op: Operator, other: Operator) -> bool:
    """Whether two take such different things that their names are hardly synonyms."""
    ours, theirs = (one.signature.names if one.signature else frozenset() for one in (op, other))
    return len(ours & theirs) < 0.7 * len(ours | theirs)


def _unadapted_summary(copy: Passage, index: Index) -> Fault | None:
    """Catch a summary that names no operator, but a parameter or a plain form of another."""
    op = copy.op
    if copy.slot is not Slot.SUMMARY or not copy.opens or op.signature is None:
        return None
    name = own_name(op).lower()
    for original in index.holders[copy.gist][:_MOST_COMPARED]:
        other = original.op
        if (
            original.key != copy.key
            or original.slot is not Slot.SUMMARY
            or other.signature is None
            or related(op, other)
        ):
            continue
        modifier = name.removesuffix(own_name(other).lower()).strip("_")
        if (
            name.endswith(own_name(other).lower())
            and modifier in word_list("modifiers.txt")
            and not hints_at(modifier, copy.words)
        ):
            reason = f"and says nothing of '{modifier}'"
        elif foreign := _foreign_parameters(copy, other):
            reason = f"whose parameter '{foreign[0]}' it speaks of"
        else:
            continue
        message = f"the summary is copied from {original.title}, {reason}; reword it"
        return Fault(copy.span, message, related=(original.cited(),), slip=copy.slip)
    return None


def _foreign_parameters(copy: Passage, other: Operator) -> list[str]:
    op = copy.op
    assert op.signature is not None and other.signature is not None
    if own_name(op) == own_name(other) or any(p.variadic for p in op.signature.parameters):
        return []
    if any(hints_at(word, copy.words) for word in telling(name_words(op))):
        return []
    said = set(re.findall(r"\w+", copy.text))
    # A summary that names its parameters as such: some that both take, and one that only one does.
    if len(said & op.signature.names & other.signature.names) < 2:
        return []
    lacking = (said & other.signature.names) - op.signature.names
    return sorted(name for name in lacking if telling(stems(name)) - _explained(copy, ()))
