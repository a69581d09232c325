"""Find a conversion that is described backwards."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.analysis.siblings.sentences import Slot
from sphinxext_opdoc.english.dictionary import is_plain_english
from sphinxext_opdoc.english.stems import Words, conversion_ends, split_words, stem, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_ARTICLES = ("a", "an", "the")
# After these, "to" compares two things and converts nothing.
_COMPARES = re.compile(
    r"equivalent|equal|identical|similar|correspond\w*|relative|relate[ds]|according|respect|due"
    r"|close(?:st)?|next|belong\w*|refer\w*|compared|proportional|parallel|orthogonal"
    r"|approximations?",
    re.IGNORECASE,
)
_BOTH_WAYS = re.compile(
    r"vice.versa|(?:and|or) (?:back|the other way|the reverse)|both (?:way|dir)"
)
_LONGEST_PHRASE = 5


def reversed_conversions(op: Operator, passages: list[Passage]) -> Iterator[Fault]:
    names = conversion_ends(own_name(op))
    ends = [stems(name) for name in names or ()]
    if not names or any(len(end) != 1 for end in ends) or ends[0] == ends[1]:
        return
    if op.package[-1:] == "2" and op.package in own_name(op).lower():
        return  # The digit is part of the package's name.
    (source,), (target,) = ends
    for passage in passages:
        if not passage.opens or passage.wording.undoes:
            continue
        if witnesses := matching_witnesses([runs_backwards], passage, source, target):
            message = (
                f"{passage.label} has the direction wrong: it is {' to '.join(names)}; reword it"
            )
            yield Fault(
                passage.span,
                message,
                passage.subject,
                duplicate_key=passage.duplicate_key,
                witnesses=witnesses,
            )


def runs_backwards(passage: Passage, source: str, target: str) -> bool:
    if passage.slot is Slot.RESULT and passage.words.count("to") > 1:
        return False  # It tells what the value is for.
    if any(conversion_ends(name) for name in passage.wording.identifiers):
        return False  # It cites the way back.
    prose = passage.op.doc.prose[slice(*passage.span)]
    is_reversed = any(target in starts and end == source for starts, end in _conversions(prose))
    return is_reversed and not _may_run_forwards(prose, source, target)


def _may_run_forwards(prose: str, source: str, target: str) -> bool:
    """Any reading that has the name's own direction excuses the sentence."""
    said = " ".join(stem(word) for word in split_words(prose) if word.lower() not in _ARTICLES)
    forwards = rf"\b{re.escape(source)}(?: \S+){{0,4}} (?:in)?to {re.escape(target)}\b"
    return bool(re.search(forwards, said) or _BOTH_WAYS.search(prose))


def _conversions(prose: str) -> Iterator[tuple[Words, str]]:
    """Read "RGB image to HSV": the stems that may name where it starts, and that of its end."""
    words = [word for word in split_words(prose) if word.lower() not in _ARTICLES]
    said = tuple(map(stem, words))
    for at in range(1, len(said) - 1):
        if said[at] not in ("to", "into") or _COMPARES.fullmatch(words[at - 1]):
            continue
        target, following = said[at + 1], said[at + 2 : at + 3]
        if words[at + 1].isupper() or not is_plain_english(words[at + 1].lower()):
            yield said[max(0, at - _LONGEST_PHRASE) : at], target
        # An everyday word may be a verb, as in "the file to log messages to". It is none if it
        # ends the sentence, if the phrase qualifies an action ("polar to grid conversion"), or
        # if both ends share a noun ("polar form to grid form").
        elif not following or _qualifies_action(prose, words[at - 1], words[at + 2]):
            yield said[max(0, at - 2) : at], target
        elif following == said[at - 1 : at]:
            yield said[max(0, at - 2) : at - 1], target


def _qualifies_action(prose: str, source: str, noun: str) -> bool:
    """An article before the source would make it "the file to log information"."""
    has_article = any(
        f" {article} {source} ".lower() in f" {prose}".lower() for article in _ARTICLES
    )
    return noun.endswith(("tion", "sion")) and not has_article
