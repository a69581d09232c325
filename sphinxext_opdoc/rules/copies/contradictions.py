"""The rule on text that opposes the name it describes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.kinship import name_words, own_name, related
from sphinxext_opdoc.analysis.passages import REFERS, Passage, Slot
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.stems import Member, Words, find_stem, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.copies.directions import miscounted_shapes, reversed_conversions
from sphinxext_opdoc.rules.rule import Fault

_NEGATES = re.compile(r"\b(?:not|no|non|than|rather|without|except|but|undo\w*|revers\w+)\b", re.I)


def contradiction(op: Operator, project: Project) -> Iterator[Fault]:
    '''Text opposes the name that it describes: input and output, min and max, 2D and 3D.

    The name holds one word of an exclusive set, and the text holds only another. That is a
    warning when something else agrees: the text spells the name with that word exchanged, or
    the operator of the opposite name has the same sentence. A conversion described backwards,
    and a shape with another number of axes than it announces, are reported too. The
    ``opposites`` setting adds sets.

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
    yield from reversed_conversions(op, passages)
    yield from miscounted_shapes(passages)
    operator_name = name_words(op)
    for passage in passages:
        for name, of_parameter in ((stems(passage.subject), True), (operator_name, False)):
            for word in name:
                member = index.exclusive.get(word)
                if member and (fault := _judge(passage, name, word, of_parameter, index)):
                    yield fault


def _judge(
    passage: Passage, name: Words, word: str, of_parameter: bool, index: Index
) -> Fault | None:
    op, member = passage.op, index.exclusive[word]
    rivals = member.rivals.intersection(passage.words)
    if not rivals or not passage.opens or passage.slot is Slot.OTHER:
        return None
    if not member.synonyms.isdisjoint(stems(op.doc[passage.whole])):
        return None
    if not member.rivals.isdisjoint((*name, *stems(passage.subject))):
        return None
    if REFERS.search(passage.text) or _NEGATES.search(passage.text):
        return None
    rival = min(rivals)
    twins = _twins(passage, name, word, index.exclusive[rival].synonyms, of_parameter, index)
    if any(_mirrors(twin, passage, member, index) for twin in twins):
        return None
    copies = (p for twin in twins for p in index.passages(twin) if p.key == passage.key)
    original = next((p for p in copies if p.subject != passage.subject or not of_parameter), None)
    if original and passage.is_same_source(original):
        return None
    if of_parameter:
        prose = stems(op.doc.prose[slice(*passage.span)])
        # The text may simply be speaking of the parameter of the opposite name.
        opposite = tuple(rival if part == word else part for part in name)
        exists = op.signature and opposite in map(stems, op.signature.names)
        sure = original is not None or (_spells_swapped(prose, name, word, rival) and not exists)
    else:
        sure = _opposes_operator(passage, member, word, rival, bool(twins), bool(original))
    if not (sure or member.declared) and (member.loose or passage.slot is Slot.ENTRY):
        return None
    match = find_stem(passage.text, {rival})
    span = Span(*(passage.span.start + at for at in match.span())) if match else passage.span
    holder = passage.subject if of_parameter else own_name(op)
    message = f"{passage.label} says '{op.doc[span]}', against the name '{holder}'"
    if original:
        message += f", in the very words of {original.title}"
    cited = (original.cited(),) if original else ()
    hint = not (sure or member.declared)
    return Fault(span, f"{message}; reword it", passage.subject, hint, cited, slip=passage.slip)


def _opposes_operator(
    passage: Passage, member: Member, word: str, rival: str, has_twin: bool, is_twins: bool
) -> bool:
    """Weigh the evidence that a text is about the operator of the opposite name."""
    op, name = passage.op, name_words(passage.op)
    swapped = _spells_swapped(passage.words, name, word, rival)
    if passage.slot is Slot.SUMMARY:
        leads = passage.words[0] == rival and name[0] == word
        return is_twins or (has_twin and (leads or (swapped and not member.loose)))
    echoes = _echoes_summary(passage, member, rival)
    if member.loose:
        return is_twins and (swapped or (echoes and passage.slot is Slot.RESULT))
    first = op.signature.parameters[0].name if op.signature and op.signature.parameters else ""
    return is_twins or (has_twin and swapped) or (echoes and passage.subject == first)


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


def _spells_swapped(said: Words, name: Words, word: str, rival: str) -> bool:
    """Whether the text has the rival beside the word that ours stands beside in the name."""
    swapped = [rival if w == word else w for w in name]
    wanted = {pair for pair in pairwise(swapped) if rival in pair}
    return not wanted.isdisjoint(pairwise(said))


def _echoes_summary(passage: Passage, member: Member, rival: str) -> bool:
    """Whether the summary has the same phrase with the right word: "maximum element"."""
    summary = stems(passage.op.doc[passage.op.doc.summary])
    follows = {after for word, after in pairwise(summary) if word in member.synonyms}
    nouns = {after for word, after in pairwise(passage.words) if word == rival and len(after) > 3}
    return member.rivals.isdisjoint(summary) and not nouns.isdisjoint(follows)
