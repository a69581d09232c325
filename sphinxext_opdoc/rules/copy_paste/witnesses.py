"""The evidence that a shared sentence was written for the other of two operators."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from sphinxext_opdoc.analysis.siblings.index import Index, blanked
from sphinxext_opdoc.analysis.siblings.kinship import are_of_one_family, name_words, own_name
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english import dictionary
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
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span

MOST_COMPARED = 20
# Members of classes share their texts along with their protocol, as fit and partial_fit do.
_FREE = (Kind.FUNCTION, Kind.REGISTRATION)
# These say how the work is done, which a summary may well leave out.
_MANNERS = stems("stateless stateful sync inplace naive fast slow safe unsafe legacy original")


@dataclass
class Pair:
    """A sentence that may be a copy, and the same one in the other operator."""

    copy: Passage
    original: Passage
    #: The words of the other's name that count against the sentence.
    named: set[str]
    index: Index

    @property
    def ours(self) -> Words:
        return name_words(self.copy.op)

    @property
    def theirs(self) -> Words:
        return name_words(self.original.op)

    @property
    def is_summary(self) -> bool:
        return self.copy.slot is Slot.SUMMARY

    @cached_property
    def fully_named(self) -> bool:
        return distinctive(set(self.theirs) - set(self.ours)) <= self.named

    @cached_property
    def spelled(self) -> set[str]:
        """Give the operators whose names it spells with their underscores."""
        names = self.copy.wording.identifiers
        return {name for name in names if "_" in name and name in self.index.defined}

    @cached_property
    def template_users(self) -> int:
        """Count the further operators that have the sentence with their own name in it."""
        template_users = self.index.template_users.get(blanked(self.copy.words, self.theirs), {})
        if any(
            passage.op is self.copy.op for passage in islice(template_users.values(), MOST_COMPARED)
        ):
            return 0  # It goes through its relatives one by one, itself included.
        return sum(not said <= set(self.theirs) for said in islice(template_users, MOST_COMPARED))

    @cached_property
    def has_coinage(self) -> bool:
        """Whether one of the named words is no English, and so can only be a name."""
        found = (find_stem(self.copy.text, {word}) for word in self.named)
        written = (match[0].lower() for match in found if match)
        return any(
            len(w) > 2 and w.isalpha() and not dictionary.is_plain_english(w) for w in written
        )


def summary_names_the_other(pair: Pair) -> bool:
    """The very same summary has a word of the other's name, which nothing here explains."""
    return pair.is_summary and pair.copy.key == pair.original.key and bool(pair.named)


def another_adapts_it(pair: Pair) -> bool:
    """A third operator has the sentence with its own name in that place."""
    return (pair.fully_named or pair.is_summary) and pair.template_users > 0


def many_adapt_it(pair: Pair) -> bool:
    return another_adapts_it(pair) and pair.template_users > 2


def spells_whole_name(pair: Pair) -> bool:
    return len(pair.theirs) > 1 and own_name(pair.original.op) in pair.spelled


def has_exchanged_word(pair: Pair) -> bool:
    """It has the one word in which the names differ, and more shows that this is no synonym."""
    return are_of_one_family(pair.copy.op, pair.original.op) and (
        not set(pairwise(pair.copy.words)).isdisjoint(pairwise(pair.theirs))
        or another_adapts_it(pair)
        or (pair.is_summary and has_coined_word(pair))
    )


def has_coined_word(pair: Pair) -> bool:
    """It has a word that is no English, and that few other sentences use."""
    is_coined = pair.fully_named and pair.has_coinage
    return is_coined and not any(map(pair.index.is_commonplace, pair.named))


def coined_word_is_name(pair: Pair) -> bool:
    is_spelled = len(pair.theirs) == 1 and own_name(pair.original.op) in pair.copy.text.split()
    return is_spelled and has_coined_word(pair)


def summary_restates_name(pair: Pair) -> bool:
    """It has several words of the name, or opens with it and the two are hardly synonyms."""
    if not (pair.is_summary and pair.fully_named):
        return False
    ours, theirs = pair.copy.op.parameter_names, pair.original.op.parameter_names
    differ = len(ours & theirs) < 0.7 * len(ours | theirs)
    verb = pair.copy.words[0]
    is_ours_too = any(verb in word for word in pair.ours)  # As of "reraise" or "extractall".
    return len(pair.named) > 1 or (verb in pair.named and differ and not is_ours_too)


def extra_word(pair: Pair) -> str:
    """Give what this operator's name has in front of the other's whole name."""
    ours, theirs = own_name(pair.copy.op).lower(), own_name(pair.original.op).lower()
    return ours.removesuffix(theirs).strip("_") if ours.endswith(theirs) else ""


def _is_variant(pair: Pair) -> bool:
    """Whether one public name is the other behind a distinctive word, and the code differs."""
    op, other, extra = pair.copy.op, pair.original.op, extra_word(pair)
    is_private = own_name(op).startswith("_") or own_name(other).startswith("_")
    if op.kind is not other.kind or op.kind not in _FREE or is_private:
        return False
    if len(extra) < 3 or not extra.isalpha() or not distinctive({stem(extra)} - {*_MANNERS}):
        return False
    differs = not op.behaviour.digest or op.behaviour.digest != other.behaviour.digest
    if op.kind is Kind.REGISTRATION and op.signature and other.signature:
        differs = op.signature.names != other.signature.names  # Its code is out of sight.
    return differs and dictionary.is_word(extra)


def omits_extra_word(pair: Pair) -> bool:
    """A variant has the plain form's whole summary, and never says what it adds or whose it is."""
    ours, theirs = pair.copy.op.doc, pair.original.op.doc
    if not _is_variant(pair) or stems(ours[ours.summary]) != stems(theirs[theirs.summary]):
        return False
    calls = pair.copy.op.behaviour.calls
    if len(calls) == 1 and calls == pair.original.op.behaviour.calls:
        return False  # They are two presets of one function.
    if pair.copy.op.parameter_names == pair.original.op.parameter_names:
        return False  # With nothing more to set, it may do the same by other means.
    blocks = ours.blocks(Span(0, len(ours.prose)))
    said = stems(" ".join(ours[one.span] for one in blocks if one.kind is BlockKind.PROSE))
    is_said = hints_at(stem(extra_word(pair)), said)
    return not is_said and own_name(pair.original.op) not in ours.mentions


def names_plain_form(pair: Pair) -> bool:
    """A variant is called by the plain form's coined name: "softmax" for "log_softmax"."""
    name = own_name(pair.original.op)
    # In capitals it is the method's acronym, which holds for each variant too.
    words = (word for word in split_words(pair.copy.text) if word == name or not word.isupper())
    is_called = name.lower() in map(str.lower, words)
    return is_called and pair.has_coinage and _is_variant(pair) and not _goes_by_plain_form(pair)


def _goes_by_plain_form(pair: Pair) -> bool:
    """Whether its summary has the plain name first, as in "the median of weighted rows"."""
    doc = pair.copy.op.doc
    said, extra = stems(doc[doc.summary]), stem(extra_word(pair))
    return not pair.is_summary and extra in said and pair.named <= {*said[: said.index(extra)]}


def spells_plain_form(pair: Pair) -> bool:
    """It has the shorter name as code, where other operators put their whole name."""
    spelled = next((name for name in pair.copy.wording.identifiers if name[0].islower()), None)
    is_theirs = spelled is not None and {*stems(spelled)} <= {*pair.theirs}
    is_manner = {*pair.ours} - {*pair.theirs} <= {*_MANNERS}
    return is_theirs and not is_manner and len(pair.named) > 1 and pair.template_users > 1


#: Each of these adds one to the weight.
OF_AUTHORSHIP = (
    another_adapts_it,
    many_adapt_it,
    spells_whole_name,
    has_exchanged_word,
    has_coined_word,
    coined_word_is_name,
    summary_restates_name,
)
#: Where the other's name is a part of this one's, each of these is enough.
OF_PLAIN_FORM = (names_plain_form, spells_plain_form)
