"""Find text that was written for a sibling: an operator that stands beside this one.

Siblings seldom share a summary by design, so less evidence is needed than across a folder.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import (
    acknowledges,
    are_base_and_heir,
    are_siblings,
    code_words,
    is_alias,
    name_words,
    own_name,
    owner_name,
    uses,
    work_differently,
    wraps,
)
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.english.stems import (
    content,
    distinctive,
    find_stem,
    hints_at,
    other_words_for,
    shares_start,
    stems,
)
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.rules.copy_paste.faults import copied_from
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_MOST_COMPARED = 40
_FEW = 3


@dataclass
class Suspicion:
    """A sentence, and the one in the same place of a sibling."""

    copy: Passage
    original: Passage
    index: Index

    @cached_property
    def ours(self) -> set[str]:
        """Give the words that only this operator's name has."""
        return content(name_words(self.copy.op)).difference(name_words(self.original.op))

    @cached_property
    def theirs(self) -> set[str]:
        return content(name_words(self.original.op)).difference(name_words(self.copy.op))

    @cached_property
    def named(self) -> set[str]:
        """Give the words that only the sibling's name has, and the sentence too."""
        copy, name = self.copy, name_words(self.original.op)
        said = Counter(copy.words)
        for cited in copy.wording.identifiers:
            if cited in self.index.defined and not {*stems(cited)} <= {*name}:
                said -= Counter(stems(cited))  # It speaks of a third operator.
        return self.theirs.intersection(said) - copy.gives_source_of(name)

    @property
    def is_exchange(self) -> bool:
        return len(self.ours) == len(self.theirs) == 1

    @cached_property
    def is_explained(self) -> bool:
        """Whether the operator has its own use for the words, in its code or its other text."""
        op, whole = self.copy.op, self.copy.whole
        reasons = [owner_name(op), *op.parameter_names]
        if op.doc.prose != self.original.op.doc.prose:
            reasons += op.doc.prose[: whole.start], op.doc.prose[whole.end :]
        # That it calls the sibling gives it no reason to describe the sibling.
        reasons += op.behaviour.names - {own_name(self.original.op)}
        return self.named <= {word for reason in reasons for word in stems(reason)}

    @cached_property
    def works_differently(self) -> bool:
        return work_differently(self.copy.op, self.original.op)

    @cached_property
    def is_borne_out(self) -> bool:
        """Whether its code or the rest of its text has a word that only its own name has."""
        op = self.copy.op
        return not self.ours.isdisjoint(code_words(op).union(stems(op.doc.prose)))

    @cached_property
    def is_common(self) -> bool:
        """Whether operators of many names have the sentence."""
        holders = self.index.holders[self.copy.gist][:_MOST_COMPARED]
        return len({name_words(one.op) for one in holders}) > _FEW

    @property
    def is_stock(self) -> bool:
        """Whether the sentence is common, and names the sibling only in part."""
        return self.is_common and self.named != self.theirs

    @cached_property
    def quotes_name(self) -> bool:
        """Whether the sentence has the sibling's name, letter for letter."""
        name = own_name(self.original.op)
        is_code_like = not (name.isalpha() and name.islower())
        return is_code_like and name in (word.strip("`.,:()") for word in self.copy.text.split())


def written_for_sibling(copy: Passage, index: Index) -> Fault | None:
    """Of several siblings that have the sentence, take the first of which it is sure."""
    doubtful = None
    for case in suspicions(copy, index):
        if speaks_of_itself(case) or _has_reason_to_share(case):
            continue
        if witnesses := matching_witnesses(_BY_SLOT[copy.slot], case):
            if _is_sure(case, witnesses):
                return copied_from(copy, case.original, witnesses, sure=True)
            doubtful = doubtful or copied_from(copy, case.original, witnesses, sure=False)
    return doubtful


def _is_sure(case: Suspicion, witnesses: tuple[str, ...]) -> bool:
    if are_base_and_heir(case.copy.op, case.original.op):
        return False  # What holds for a class holds for its subclass.
    if not (case.ours or case.quotes_name):
        return False  # A bare name promises nothing that the sentence lacks.
    op, other = case.copy.op, case.original.op
    if own_name(op).endswith("__") and op.doc.prose != other.doc.prose and not case.quotes_name:
        return False  # The named method may work through it, by syntax that shows no call.
    if case.copy.slot is Slot.SUMMARY:
        # Two may well do one thing by different code.
        return witnesses != (code_disowns_it.__name__,)
    if entry_spells_sibling.__name__ in witnesses:
        return case.copy.subject == case.original.subject
    return not case.is_common and (case.is_exchange or not case.copy.is_short)


def suspicions(copy: Passage, index: Index) -> Iterator[Suspicion]:
    """Give the siblings' sentences that are the same, and have a word of the sibling's name."""
    if not copy.opens or copy.slot is Slot.OTHER:
        return
    op, said = copy.op, set(copy.words)
    for other in index.holders[copy.gist][:_MOST_COMPARED]:
        is_alike = other.key == copy.key and other.slot is copy.slot and other.op is not op
        if is_alike and not said.isdisjoint(name_words(other.op)) and are_siblings(op, other.op):
            case = Suspicion(copy, other, index)
            if case.named and not copy.is_same_source(other):
                yield case


def speaks_of_itself(case: Suspicion) -> bool:
    """Whether the text has a word that only its own name has, however it is spelled."""
    copy = case.copy
    said = set(stems(copy.op.doc[copy.whole]))
    if "".join(name_words(copy.op)) == "".join(name_words(case.original.op)):
        return True
    rest = said.difference(name_words(case.original.op))
    initials = "".join(word[0] for word in copy.words)
    for word in case.ours:
        member = case.index.member_behind(word)
        if word in said or other_words_for(word) & said or (member and member.synonyms & said):
            return True
        if case.quotes_name or (member and member.rivals & case.named):
            continue
        if any(_is_form_of(word, other) for other in case.named):
            return True
        if case.works_differently and len(distinctive(case.named)) > 1:
            continue
        if shares_start(word, rest):
            return True
        if case.works_differently:
            continue  # A faint likeness is then chance.
        if hints_at(word, said - case.named):
            return True
        # "bn" for "batch normalization", and "dmatrix" for "a matrix that is dense".
        is_contracted = len(word) > 3 and word[0] in initials
        is_contracted = is_contracted and any(one.startswith(word[1:]) for one in said - case.named)
        if (is_contracted or word in initials) and not dictionary.is_plain_english(word):
            return True
    return False


def _is_form_of(word: str, other: str) -> bool:
    """As "conj" is of "conjugate", and "rsplit" and "download" are of "split" and "load"."""
    if other.startswith(word) or word.endswith(other):
        return word.removesuffix(other) not in ("un", "de", "non", "a", "arc")
    return word.startswith(other) and len(word) > len(other) + 1


def _has_reason_to_share(case: Suspicion) -> bool:
    op, other = case.copy.op, case.original.op
    extends = "super" in op.behaviour.names and (op.kind is Kind.CONSTRUCTOR or not case.ours)
    if extends and not case.quotes_name:
        return True  # The text may come down from its base.
    if is_alias(op, other) or acknowledges(op, other):
        return True
    if own_name(other).endswith("__") or is_negated(case):
        return True
    if case.named.issubset(stems(owner_name(op))):
        return True  # Each member may speak of what its class is named for.
    if own_name(op).endswith("__") and not case.works_differently:
        return True  # A special method often stands for a named one.
    if (uses(op, other) or uses(other, op)) and _may_do_the_same(case):
        return True
    if case.copy.wording.refers and not case.ours:
        return True  # It sends its reader to the longer form.
    is_doubtful = case.copy.wording.refers or op.place.path != other.place.path
    is_plain = case.is_borne_out or case.quotes_name or _spells_name(case)
    if is_doubtful and not (is_plain or len(distinctive(case.named)) > 1):
        return True
    return case.index.is_habit(case.copy, case.original)


def _may_do_the_same(case: Suspicion) -> bool:
    """Of two that call each other, whether one may be the wrapper and the other its worker."""
    op, other = case.copy.op, case.original.op
    if case.copy.slot is not Slot.SUMMARY or own_name(op).endswith("__") or wraps(op, other):
        return True
    if uses(other, op) and not (op.is_public and case.ours):
        return True  # A helper may do all of its caller's work.
    is_likely = wraps(other, op) or op.doc.prose == other.doc.prose or not distinctive(case.named)
    return is_likely and not code_disowns_it(case)


def sibling_summary_is_foreign(case: Suspicion) -> bool:
    """Neither its code nor the rest of its text has the sibling's word."""
    # A bare name may stand for its longer sibling, unless the two are told apart elsewhere.
    return not (case.is_stock or case.is_explained or (not case.ours and _is_short_form(case)))


def sibling_word_is_unchanged(case: Suspicion) -> bool:
    """The names differ in one word, and the summary spells the sibling's name or opens like it."""
    if (*case.named,) in map(stems, case.copy.op.parameter_names):
        return False  # It speaks of its argument.
    theirs = name_words(case.original.op)
    opens_alike = theirs[0] == case.copy.words[0] and theirs[0] in case.named
    in_prose = case.named.intersection(case.copy.prose_words)
    is_part = len(theirs) > 1 and distinctive(in_prose) and not case.is_common
    agrees = (
        opens_alike or _spells_name(case) or (is_part and case.ours <= code_words(case.copy.op))
    )
    return case.is_exchange and bool(distinctive(case.ours) and agrees)


def code_disowns_it(case: Suspicion) -> bool:
    """It works otherwise than the sibling, so that one text can hardly be true of both."""
    if case.is_stock or not (case.ours and distinctive(case.named) and case.works_differently):
        return False
    # One word may name the task, of which this is a method.
    is_specific = bool(distinctive(case.ours)) and len(name_words(case.original.op)) > 1
    return is_specific or not case.is_explained


def entry_spells_sibling(case: Suspicion) -> bool:
    """The names differ in one word, and the sibling's is coined or has its neighbour with it."""
    copy, named = case.copy, distinctive(case.named)
    if not (case.is_exchange and named) or copy.wording.refers or copy.op.kind is Kind.CLASS:
        return False
    differing = {*name_words(copy.op)} ^ {*name_words(case.original.op)}
    if len(differing) > 2:
        return False  # Small words count too: "add_to" and "replace_in" take the same thing.
    if min(named)[0].isdigit() or len(case.index.holders[copy.gist]) > _FEW:
        return False  # A "2-D" counts the argument's axes.
    return (_spells_name(case) or _is_coined(case)) and not case.is_explained


def has_whole_name(case: Suspicion) -> bool:
    """It has all that tells the sibling's name from ours."""
    copy = case.copy
    if not case.ours or distinctive(case.named) != case.named:
        return False
    if case.named != case.theirs and not (len(case.named) > 1 or _stands_alone(case)):
        return False
    if copy.wording.refers or copy.op.kind is Kind.CLASS or min(case.named)[0].isdigit():
        return False
    return not case.is_explained


def _stands_alone(case: Suspicion) -> bool:
    return case.works_differently and len(case.index.holders[case.copy.gist]) == 2


def _is_short_form(case: Suspicion) -> bool:
    op, other = case.copy.op, case.original.op
    if case.quotes_name:
        return False
    is_named = distinctive(case.named) and case.named == case.theirs
    if is_named and op.doc.prose != other.doc.prose:
        return False
    return op.kind is Kind.REGISTRATION or len(op.parameter_names) == len(other.parameter_names)


def _spells_name(case: Suspicion) -> bool:
    pairs = pairwise(name_words(case.original.op))
    wanted = {pair for pair in pairs if len(content(pair)) == 2 and case.named.intersection(pair)}
    return not wanted.isdisjoint(pairwise(case.copy.words))


def is_negated(case: Suspicion) -> bool:
    """As in "those that have not been stopped", which may well be the running ones."""
    words = case.copy.words
    return any(w == "not" and case.named & {*words[at + 1 : at + 5]} for at, w in enumerate(words))


def _is_coined(case: Suspicion) -> bool:
    match = find_stem(case.copy.text, case.named)
    if match and match[0].isupper() and len(case.index.holders[case.copy.gist]) > 2:
        return False  # An acronym that several keep is a term of their trade.
    forms = (match[0].lower(), match[0].lower().removesuffix("s")) if match else ()
    return bool(forms) and not any(map(dictionary.is_plain_english, forms))


_BY_SLOT = {
    Slot.SUMMARY: (sibling_summary_is_foreign, sibling_word_is_unchanged, code_disowns_it),
    Slot.ENTRY: (entry_spells_sibling,),
    Slot.RESULT: (entry_spells_sibling, has_whole_name),
}
