"""Find a text that has a sibling's word where the rest of the definition has the name's.

A text may speak of a sibling for many reasons. So the word must be foreign to every other part of
the definition, and a witness must show that it stands where the name's word belongs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from sphinxext_opdoc.analysis.siblings.families import Family
from sphinxext_opdoc.analysis.siblings.index import BLANK, Index
from sphinxext_opdoc.analysis.siblings.kinship import (
    are_base_and_heir,
    code_words,
    name_words,
    only_hands_on,
    own_name,
    owner_name,
    uses,
)
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.lexicon import ARTICLES, SMALL_WORDS, VERBS
from sphinxext_opdoc.english.stems import (
    Words,
    distinctive,
    find_stem,
    hints_at,
    split_words,
    stem,
    stems,
)
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import matching_witnesses

_MOST_COMPARED = 60
_FEW = 3
_SMALL = frozenset(map(stem, SMALL_WORDS))


@dataclass
class Exchange:
    """A name has `word`, and one of its texts only `rival`."""

    passage: Passage
    word: str
    rival: str
    family: Family
    index: Index

    @property
    def op(self) -> Operator:
        return self.passage.op

    @property
    def sibling(self) -> Operator | None:
        """Give the operator that is named for the rival. A listed opposite needs none."""
        return self.family.get(self.rival)

    @cached_property
    def original(self) -> Passage | None:
        """Give the same sentence in the sibling."""
        holders = self.index.holders[self.passage.gist]
        return next((one for one in holders if one.op is self.sibling), None)

    @cached_property
    def witnesses(self) -> tuple[str, ...]:
        return () if _is_explained(self) else matching_witnesses(_WITNESSES, self)

    @cached_property
    def spellings(self) -> frozenset[str]:
        return self.index.spellings(self.word)

    @cached_property
    def echoes(self) -> list[Passage]:
        """List the other parts that have the rival's phrase, with the name's word in it."""
        named = {*name_words(self.op), *stems(owner_name(self.op))}
        ours = set(filter(named.isdisjoint, _phrases(self.passage.words, {self.rival})))
        others = (one for one in self.index.passages(self.op) if one.whole != self.passage.whole)
        return [one for one in others if ours & _phrases(one.words, self.spellings)]

    @property
    def summary_agrees(self) -> bool:
        return not self.spellings.isdisjoint(stems(self.op.doc[self.op.doc.summary]))

    @property
    def body_agrees(self) -> bool:
        return not self.spellings.isdisjoint(code_words(self.op))

    @property
    def is_listed(self) -> bool:
        member = self.index.exclusive.get(self.word)
        return member is not None and self.rival in member.rivals

    @property
    def is_strict(self) -> bool:
        return self.is_listed and not self.index.exclusive[self.word].loose

    @property
    def is_paired(self) -> bool:
        return self.index.families.are_paired(self.word, self.rival)

    @property
    def is_first(self) -> bool:
        return name_words(self.op)[0] == self.word

    @property
    def has_no_paraphrase(self) -> bool:
        """Whether the rival is the one telling word that the rest of the definition lacks."""
        op = self.op
        names = own_name(op), owner_name(op), *op.parameter_names
        known = code_words(op).union(self.passage.other_words, *map(stems, names))
        return distinctive(self.passage.words) - _SMALL - known <= {self.rival, "return"}


def exchange_in(passage: Passage, index: Index) -> Exchange | None:
    return next((one for one in _candidates(passage, index) if one.witnesses), None)


def _candidates(passage: Passage, index: Index) -> Iterator[Exchange]:
    if not passage.opens or passage.slot is Slot.OTHER:
        return
    lowered = passage.key.lower()
    for word, family in index.families.of(passage.op):
        member = index.exclusive.get(word)
        if (len(family) < 2 and not member) or word in lowered:
            continue  # Nearly every text ends here, before it is split into words.
        for rival in dict.fromkeys(passage.words):
            if rival in family or (member and rival in member.rivals):
                yield Exchange(passage, word, rival, family, index)


def _is_explained(case: Exchange) -> bool:
    """Whether the text has the name's word after all, or the definition a use for the rival."""
    passage, op, rival, sibling = case.passage, case.op, case.rival, case.sibling
    if rival in _SMALL or rival.isdigit() or passage.wording.refers or passage.wording.negates:
        return True
    member = case.index.exclusive.get(rival)
    rivals = member.synonyms if member else {rival}
    if not rivals.isdisjoint(passage.other_words):
        return True
    said = set(stems(op.doc[passage.whole]))
    if said & case.spellings or hints_at(case.word, said - {rival}):
        return True
    if not case.is_listed and (hints_at(case.word, [rival]) or not _is_spelled_alike(case)):
        return True
    if sibling and (uses(op, sibling) or are_base_and_heir(op, sibling)):
        return True
    if sibling and not case.is_listed and only_hands_on(sibling, op):
        return True  # They are two names for one thing.
    if passage.slot is Slot.ENTRY and any(one.slot is Slot.ENTRY for one in case.echoes):
        return True  # The two words tell its arguments apart, as the left and the right operand.
    names = own_name(op), owner_name(op), *op.parameter_names, *op.behaviour.mentioned
    return any(not rivals.isdisjoint(stems(name)) for name in names)


def _is_spelled_alike(case: Exchange) -> bool:
    """A "setting" has only its stem from "set", and a "bounding" box from "bounds"."""
    texts = case.passage.text, own_name(case.sibling or case.op)
    first, second = (find_stem(text, {case.rival}) for text in texts)
    short, long = sorted((one[0].lower() if one else "" for one in (first, second)), key=len)
    return long.removeprefix(short) in ("", "s", "es")


def _phrases(words: Words, wanted: Collection[str]) -> set[Words]:
    """Give the stretches from a wanted word, as a blank, to the full word on either side."""
    kept = tuple(BLANK if word in wanted else word for word in words if word not in ARTICLES)
    full = (at for at, word in enumerate(kept) if word not in _SMALL)
    stretches = (kept[start : end + 1] for start, end in pairwise(full))
    return {stretch for stretch in stretches if BLANK in stretch}


def summary_has_the_phrase(case: Exchange) -> bool:
    """The summary has "maximum element", and this "minimum element". Verbs have many synonyms."""
    if not any(one.slot is Slot.SUMMARY for one in case.echoes):
        return False
    is_verb = case.is_first and split_words(own_name(case.op))[0].lower() in VERBS
    return case.is_strict or (case.has_no_paraphrase and not is_verb)


def family_fills_the_place(case: Exchange) -> bool:
    """A third of the family has the sentence, with its own word there."""
    passage = case.passage
    return any(
        one.words == tuple(word if said == case.rival else said for said in passage.words)
        for word, other in islice(case.family.items(), _MOST_COMPARED)
        if word not in (case.word, case.rival)
        for one in case.index.passages(other)
        if (one.slot, one.subject) == (passage.slot, passage.subject)
    )


def all_else_is_adapted(case: Exchange) -> bool:
    """Summary and body have the word, and this entry is still that of a twin with its arguments."""
    op, original = case.op, case.original
    if original is None or op.kind is Kind.CLASS:
        return False  # Classes pass the same settings to one another.
    if case.passage.slot is not Slot.ENTRY:
        return False  # Twins may well give the same kind of result.
    if len(case.index.holders[original.gist]) > _FEW:
        return False  # It is the folder's phrase for that argument.
    is_twin = op.parameter_names == original.op.parameter_names
    is_twin = is_twin and original.subject == case.passage.subject
    return is_twin and case.summary_agrees and case.body_agrees


def opens_with_paired_verb(case: Exchange) -> bool:
    """The summary of "get_width" opens with "Set"."""
    passage = case.passage
    opens = passage.slot is Slot.SUMMARY and passage.words[0] == case.rival
    is_verb = case.is_first and len(name_words(case.op)) > 1
    return opens and is_verb and case.is_paired and case.has_no_paraphrase


def spells_paired_name(case: Exchange) -> bool:
    """The prose has the sibling's name. Another verb, or a class's counterpart, may be cited."""
    if case.sibling is None or case.is_first or case.op.kind is Kind.CLASS:
        return False
    is_known = case.is_listed or (case.is_paired and case.passage.slot is not Slot.ENTRY)
    name = (case.rival if word == case.word else word for word in name_words(case.op))
    spelled = {pair for pair in pairwise(name) if case.rival in pair}
    return is_known and not spelled.isdisjoint(pairwise(case.passage.prose_words))


def has_strict_opposite(case: Exchange) -> bool:
    """The result opposes the summary, or the summary the body. An entry may set a limit."""
    if not case.is_strict:
        return False
    slot = case.passage.slot
    return case.summary_agrees if slot is Slot.RESULT else slot is Slot.SUMMARY and case.body_agrees


def nothing_else_stands_in(case: Exchange) -> bool:
    """The body has the word, and the summary no other that could be a paraphrase of it."""
    if case.passage.slot is not Slot.SUMMARY or (case.is_first and not case.is_listed):
        return False  # A name's verb is often put otherwise.
    return case.body_agrees and bool(distinctive([case.rival])) and case.has_no_paraphrase


_WITNESSES = (
    summary_has_the_phrase,
    family_fills_the_place,
    all_else_is_adapted,
    opens_with_paired_verb,
    spells_paired_name,
    has_strict_opposite,
    nothing_else_stands_in,
)
