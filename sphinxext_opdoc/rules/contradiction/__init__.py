"""The rule on text that opposes the name it describes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import code_words, name_words, own_name, related
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.opposites import Member
from sphinxext_opdoc.english.stems import Words, content, find_stem, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.contradiction import directions, shapes
from sphinxext_opdoc.rules.exchanged_words import exchange_in
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_OPENING = 4
_MAIN_CLAUSE = 10


class Clash(NamedTuple):
    """A name holds one word of an exclusive set, and a text only its rival."""

    passage: Passage
    name: Words
    word: str
    rival: str
    member: Member
    #: Something bears the opposite name, and then its sentence, if that is the same.
    has_twin: bool
    original: Passage | None


def contradiction(op: Operator, project: Project) -> Iterator[Fault]:
    '''Text opposes the name that it describes: input and output, min and max, 2D and 3D.

    The name holds one word of an exclusive set, and the text another. Neighbours whose names differ
    in one word make such a set, and the ``opposites`` setting adds more. The rule also finds a
    conversion described backwards, and a shape of the wrong rank.

    Bad::

        def dequantize(data, input_scale):
            """Turn integers back into floats.

            :param data: The integers.
            :param input_scale: The output scale.
            """

    Good::

        def dequantize(data, input_scale):
            """Turn integers back into floats.

            :param data: The integers.
            :param input_scale: The input scale.
            """
    '''
    index = project.derived(Index)
    passages = index.passages(op)
    yield from directions.reversed_conversions(op, passages)
    yield from shapes.denied_shapes(op, passages)
    operator_name = name_words(op)
    for passage in passages:
        if not passage.opens or passage.slot is Slot.OTHER:
            continue
        for name, of_parameter in ((stems(passage.subject), True), (operator_name, False)):
            for word in name:
                if word in index.exclusive and (
                    fault := _judge(passage, name, word, of_parameter, index)
                ):
                    yield fault
        # What others say too is a copy or a stock phrase, which is for copy-paste to tell.
        if (case := exchange_in(passage, index)) and not index.is_shared(passage):
            yield _fault(passage, case.rival, own_name(op), case.witnesses)


def _judge(
    passage: Passage, name: Words, word: str, of_parameter: bool, index: Index
) -> Fault | None:
    op, member = passage.op, index.exclusive[word]
    rivals = member.rivals.intersection(passage.words)
    if not rivals:
        return None
    if not member.synonyms.isdisjoint(stems(op.doc[passage.whole])):
        return None
    other_words = {*name, *stems(passage.subject)} - {word}
    if any(_ends_in(other, rival) for other in other_words for rival in member.rivals):
        return None
    if passage.wording.refers or passage.wording.negates:
        return None
    rival = min(rivals)
    twins = _twins(passage, name, word, index.exclusive[rival].synonyms, of_parameter, index)
    if any(_mirrors(twin, passage, member, index) for twin in twins):
        return None
    copies = (p for twin in twins for p in index.passages(twin) if p.key == passage.key)
    original = next((p for p in copies if p.subject != passage.subject or not of_parameter), None)
    if original and passage.is_same_source(original):
        return None
    clash = Clash(passage, name, word, rival, member, bool(twins), original)
    witnesses = matching_witnesses(_OF_PARAMETER if of_parameter else _OF_OPERATOR, clash)
    if not witnesses:
        return None
    holder = passage.subject if of_parameter else own_name(op)
    return _fault(passage, rival, holder, witnesses, original)


def _fault(
    passage: Passage,
    rival: str,
    holder: str,
    witnesses: tuple[str, ...],
    original: Passage | None = None,
) -> Fault:
    match = find_stem(passage.text, {rival})
    span = Span(*(passage.span.start + at for at in match.span())) if match else passage.span
    message = f"{passage.label} says '{passage.op.doc[span]}', against the name '{holder}'"
    if original:
        message += f", in the very words of {original.title}"
    cited = (original.cited(),) if original else ()
    return Fault(
        span,
        f"{message}; reword it",
        passage.subject,
        related=cited,
        duplicate_key=passage.duplicate_key,
        witnesses=witnesses,
        written_for=original.holders if original else (),
    )


def _ends_in(word: str, rival: str) -> bool:
    """Names run words together: "tempmax" has the word "max"."""
    return word == rival or (len(rival) > 2 and len(word) > len(rival) + 2 and word.endswith(rival))


def declared_opposite(clash: Clash) -> bool:
    return clash.member.declared


def opposite_parameter_has_it(clash: Clash) -> bool:
    return clash.original is not None


def spells_absent_parameter(clash: Clash) -> bool:
    """It spells the opposite name, and there is no such parameter that it could speak of."""
    op = clash.passage.op
    opposite = tuple(clash.rival if part == clash.word else part for part in clash.name)
    exists = op.signature and opposite in map(stems, op.signature.names)
    # Further on, a sentence may turn to how the opposite is found.
    if exists or not _spells_swapped(clash.passage.prose_words[:_MAIN_CLAUSE], clash):
        return False
    return any(_spells_swapped(stems(clause), clash) for clause in clash.passage.text.split(","))


def twin_has_it(clash: Clash) -> bool:
    """The operator of the opposite name has the sentence. A loose set may need more."""
    slot = clash.passage.slot
    if (clash.rival,) in map(stems, clash.passage.op.parameter_names):
        return False  # Both twins may speak of their argument.
    return clash.original is not None and (
        slot is Slot.SUMMARY
        or not clash.member.loose
        or _spells_swapped(clash.passage.words, clash)
        or (slot is Slot.RESULT and _repeats_summary(clash))
    )


def spells_twin(clash: Clash) -> bool:
    """The text has the twin's name. In a loose set, the summary must open with it."""
    passage, words = clash.passage, clash.passage.words
    if not clash.has_twin:
        return False
    if not clash.member.loose and _spells_swapped(words, clash):
        return True
    leads = clash.name[0] == clash.word and words[0] == clash.rival
    twin = tuple(clash.rival if word == clash.word else word for word in clash.name)
    starts = (at for at in range(_OPENING) if "from" not in words[:at])
    is_spelled = len(twin) > 1 and any(words[at : at + len(twin)] == twin for at in starts)
    return passage.slot is Slot.SUMMARY and (leads or is_spelled)


def restates_opposite_name(clash: Clash) -> bool:
    """The summary has the whole name but for that word, and the rival stands where it would."""
    passage = clash.passage
    rest = content(clash.name) - {clash.word}
    if passage.slot is not Slot.SUMMARY or not rest.issubset(passage.words):
        return False
    if clash.name[0] in ("is", "has"):
        return False  # It may give the answer.
    wording = passage.wording
    if clash.rival not in wording.plain_words.difference(*map(stems, wording.identifiers)):
        return False  # It cites the opposite operator.
    leads = (passage.words[0], clash.name[0]) == (clash.rival, clash.word)
    leads = leads and not passage.key.split()[0].endswith("ed")  # That is what it is given.
    is_whole_name = not (rest or clash.member.loose)
    is_inner = clash.name[0] != clash.word and _spells_swapped(passage.words, clash)
    if clash.member.loose and not leads and (clash.rival, "into") in pairwise(stems(passage.text)):
        return False  # The rival is what turns into the thing named.
    stands_in = leads or is_whole_name or is_inner
    return stands_in and clash.member.rivals.isdisjoint(code_words(passage.op))


_OF_PARAMETER = (declared_opposite, opposite_parameter_has_it, spells_absent_parameter)
_OF_OPERATOR = (declared_opposite, twin_has_it, spells_twin, restates_opposite_name)


def _twins(
    passage: Passage,
    name: Words,
    word: str,
    rivals: frozenset[str],
    of_parameter: bool,
    index: Index,
) -> list[Operator]:
    """List the operators that are, or that take, the name with the word exchanged."""
    swapped = [tuple(rival if w == word else w for w in name) for rival in sorted(rivals)]
    if of_parameter:
        holders = index.holders[passage.gist][:50]
        return [p.op for p in holders if stems(p.subject) in swapped]
    twins = [twin for words in swapped for twin in index.named.get(words, ())[:10]]
    return [twin for twin in twins if not related(passage.op, twin)]


def _mirrors(twin: Operator, passage: Passage, member: Member, index: Index) -> bool:
    """Whether the twin says our word in the same place, which makes the crossing deliberate."""
    return twin is not passage.op and any(
        (other.slot, other.subject) == (passage.slot, passage.subject)
        and other.opens
        and not member.synonyms.isdisjoint(other.words)
        and member.rivals.isdisjoint(other.words)
        for other in index.passages(twin)
    )


def _spells_swapped(said: Words, clash: Clash) -> bool:
    """Whether the text has the rival beside the word that ours stands beside in the name."""
    swapped = [clash.rival if w == clash.word else w for w in clash.name]
    wanted = {pair for pair in pairwise(swapped) if clash.rival in pair}
    return not wanted.isdisjoint(pairwise(said))


def _repeats_summary(clash: Clash) -> bool:
    """Whether the summary has the same phrase with the right word: "maximum element"."""
    passage, member, rival = clash.passage, clash.member, clash.rival
    summary = stems(passage.op.doc[passage.op.doc.summary])
    follows = {after for word, after in pairwise(summary) if word in member.synonyms}
    nouns = {after for word, after in pairwise(passage.words) if word == rival and len(after) > 3}
    return member.rivals.isdisjoint(summary) and not nouns.isdisjoint(follows)
