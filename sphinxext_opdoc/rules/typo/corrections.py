"""Choose the correction of an unknown word, by how the project itself writes."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import misspellings, running_text
from sphinxext_opdoc.english.dictionary import (
    american,
    frequency,
    is_compound,
    is_derived,
    is_word,
    listed,
)
from sphinxext_opdoc.english.lexicon import SMALL_WORDS
from sphinxext_opdoc.english.misspellings import (
    ADDED,
    CERTAIN,
    CLEAR_LEAD,
    MISHEARD,
    POSSIBLE,
    TWO_MISTAKES,
)
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.typo.usage import count_phrases, names_something

#: What a word counts as in English at large when the project uses it.
_OWN_COUNT = 3000
#: The most that the project and the docstring add to a score.
_MOST_GAIN = 3.0
_SHORTEST_TERM = 6
#: At least so many characters on each side of a word are its context.
_NEAR = 30_000
#: From this length on, a name is seldom one typo from a word by chance.
_LONG = 9
#: A word that is commoner than this may be meant in a text on any subject.
_USUAL_COUNT = 50_000
#: A word that is rarer than this belongs to some field.
_TERM_COUNT = 10_000
_LONGEST_ENDING = 4
_AFTER_ENDING = re.compile(r"\s(?:file|format|extension)s?\b")
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_LETTERS = re.compile(r"[a-z]+")
_CAPITALS = re.compile(r"[A-Z][A-Z][A-Z]+")


class Correction(NamedTuple):
    word: str
    score: float
    #: No other word fits nearly as well.
    alone: bool = True
    #: The project writes it at least as often as the misspelling.
    in_use: bool = False
    #: Another word that may as well be meant.
    rival: str = ""

    @property
    def is_usual(self) -> bool:
        return self.in_use or frequency(self.word) > _USUAL_COUNT


def is_vocabulary(project: Project, word: str) -> bool:
    own = not project.words.isdisjoint((word, word.removesuffix("s")))
    return own or names_something(project, word)


def corrections(project: Project, word: str) -> list[Correction]:
    """List what a lower-case word may stand for, among English and the project's terms."""
    if is_vocabulary(project, word):
        return []
    scores = {guess.word: guess.score for guess in misspellings.guesses(word)[:5]}
    terms = {} if is_word(word) else _near_terms(project, word)
    if max((*scores.values(), *terms.values(), 0)) < POSSIBLE - _MOST_GAIN:
        return []
    if project.derived(_acronyms)[word.upper()] > 1:
        return []
    habit = count_phrases(project, word)
    found = []
    for meant, score in (terms | scores).items():
        uses = count_phrases(project, meant)
        # Of two words that no list has, the commoner may be the misspelling.
        often = (
            uses >= max(habit, 1)
            if is_word(meant)
            else uses > habit * (1 if is_derived(meant) else 4)
        )
        in_use = often or (habit < 3 and names_something(project, meant))
        if in_use:
            score = max(score, terms.get(meant, score)) + 1
        # A word that is used freely is a term, if it is short or commoner than its correction.
        free = 2.0 if habit > max(uses, 2) else 1.5 if habit > 1 and len(word) < 6 else 0.0
        if project.page and len(word) > _SHORTEST_TERM and set(word) == set(meant):
            free = 0.0  # One author repeats a typo, and few terms have just a word's letters.
        if in_use or meant in scores:
            found.append(Correction(meant, score - free, in_use=in_use))
    return found


def in_context(document: Document, span: Span, guess: Correction) -> Correction:
    """Raise a guess that the docstring or its name spells out, the more if in the same phrase."""
    text, written = document.doc.text.value, document.doc[span]
    if _is_no_whole_word(written, text[span.end : span.end + 12], guess.word):
        return guess._replace(score=0.0)
    start = max(span.start // _NEAR - 1, 0) * _NEAR
    own = _own_words(text, start, document.name)
    # A docstring that has "xlabel" or "npoints" is bound to have the plain word too.
    tagged = written[1:] == guess.word and written[0] in "ijknxyz"
    if tagged or len(guess.word) < 4 or not _holds(own, guess.word):
        return guess
    uses = _count(guess.word, own)
    before, after = (word if len(word) > 2 else "" for word in running_text.neighbours(text, span))
    phrases = (before and rf"{before}[\s-]+{guess.word}", after and rf"{guess.word}[\s-]+{after}")
    same_phrase = any(_count(phrase, own) for phrase in phrases if phrase)
    return guess._replace(score=guess.score + (uses > 0) + (uses > 2) / 2 + same_phrase)


def _is_no_whole_word(written: str, after: str, meant: str) -> bool:
    """Tell the first half of a compound, as in "thermo-electric", and a file's ending."""
    if written.endswith("o") and after.startswith("-"):
        return meant.startswith(written[:-1].lower())
    is_short = len(written) <= _LONGEST_ENDING and meant not in SMALL_WORDS
    return is_short and bool(_AFTER_ENDING.match(after))


@lru_cache(maxsize=1)
def _own_words(text: str, start: int, name: str) -> str:
    return f"{text[start : start + 3 * _NEAR]} . {_CAMEL_JOINT.sub(' ', name)}".lower()


@lru_cache(maxsize=64)
def _holds(text: str, word: str) -> bool:
    return word in text


@lru_cache(maxsize=64)
def _count(pattern: str, text: str) -> int:
    """A long text may repeat one typo many times."""
    return len(re.findall(rf"\b{pattern}\b", text))


def best(word: str, candidates: list[Correction]) -> Correction:
    first, *others = sorted(candidates, key=lambda one: (-one.score, one.word))
    # A word that is cut short scores low, and is as likely a reading as any: actuall.
    alone = first.score >= CERTAIN and not any(other.word.startswith(word) for other in others)
    # The first with an ending added is one more typo away, and no second reading: seperate.
    close = [
        other.word
        for other in others
        if first.score - other.score < CLEAR_LEAD
        and not (
            other.word.startswith(first.word) and misspellings.mistake_weight(word, other.word) < 0
        )
    ]
    alone = alone and not close
    one_mistake = misspellings.mistake_weight(word, first.word) >= ADDED or " " in first.word
    # A last letter too many, unless it is a repeat, may be an ending gone wrong: dictionarys.
    odd_ending = word[:-1] == first.word and word[-1] != word[-2]
    alone = alone and not odd_ending and (one_mistake or first.in_use) and not is_word(word)
    readings = misspellings.readings(word) - {first.word}
    if frequency(first.word) > _USUAL_COUNT:  # No word that a prefix could build is its rival.
        readings = frozenset(filter(is_word, readings))
    # Where the first takes two typos, any word that scores as well is as good a reading.
    rivals = [one for one in close if one in readings or not one_mistake] + sorted(
        one for one in readings.difference(listed()) if is_word(one)
    )
    alone = alone and not readings and not _may_be_meant(word, first)
    return first._replace(alone=alone, rival=next(iter(rivals), ""))


def may_be_a_name(document: Document, span: Span, guess: Correction) -> bool:
    """Tell a tool or term that is a word with a letter for a tag, "zscore", and a handle."""
    word = document.doc[span].lower()
    has_prefix = word[1:] == guess.word and word[0] != word[1]
    has_suffix = word[:-1] == guess.word and word[-1] in "dx" and word[-1] != word[-2]
    if (has_prefix or has_suffix) and len(guess.word) > _LONGEST_ENDING:
        return True
    is_rare = frequency(guess.word) < _TERM_COUNT and " " not in guess.word and not guess.in_use
    return is_rare and running_text.is_credited(document.doc.text.value, span)


def may_be_another_term(word: str, guess: Correction) -> bool:
    """Whether it is a word with a letter for a tag, or is near the guess only by chance."""
    meant = guess.word
    is_tagged = word[1:] == meant and word[0] != word[1]
    is_replaced = len(word) == len(meant) and sorted(word) != sorted(meant)
    if is_tagged or (is_replaced and (frequency(meant) < _TERM_COUNT or word[0] != meant[0])):
        return True
    # To take a letter out of a short word, the project has to vouch for what is left.
    is_vouched_for = guess.in_use and not is_derived(word)
    return len(word) < _LONG and not is_vouched_for and not Counter(word) <= Counter(meant)


def _may_be_meant(word: str, guess: Correction) -> bool:
    """Whether it may be a rare word or a name, which a fix would turn into something else."""
    if word[1:] == guess.word:  # The letter may be a tag, or an article: asequence.
        return True
    if " " in guess.word:
        return False
    replaced = len(word) == len(guess.word) and sorted(word) != sorted(guess.word)
    far = misspellings.mistake_weight(word, guess.word) < 0 and not word.startswith(guess.word)
    # Other letters in a word of sound parts make a term of the field: solvation, blocklist.
    if (replaced or far) and (is_derived(word) or is_compound(word)):
        return True
    # Another first letter makes a name, and a stray last one may follow quite another word.
    has_stray_end = word[:-1] != guess.word[:-1] and is_word(word[:-1])
    if replaced and (word[0] != guess.word[0] or has_stray_end):
        return True
    misheard = misspellings.mistake_weight(word, guess.word) == MISHEARD
    if misheard and frequency(guess.word) > _USUAL_COUNT:  # Spelled by ear: seperate.
        return False
    if replaced:  # Terms of art come in families that differ by a letter: ferrimagnetic.
        return not guess.in_use or frequency(guess.word) < _TERM_COUNT
    return not guess.is_usual and len(word) < _LONG


def _near_terms(project: Project, word: str) -> dict[str, float]:
    """Score the project's own words that are one usual typo away."""
    derived = is_derived(word)
    scores = {}
    for term in project.derived(_terms).get(word[0] + word[-1], ()):
        if abs(len(term) - len(word)) > 2:
            continue
        weight = misspellings.mistake_weight(word, term)
        if derived:
            near = weight >= ADDED and misspellings.hides_in_affix(word, term)
        else:
            near = weight >= ADDED or misspellings.is_two_mistakes(word, term)
        if near and american(word) != american(term):
            score = misspellings.score(word, term, max(weight, TWO_MISTAKES), _OWN_COUNT)
            scores[term] = score - misspellings.affix_doubt(word, term) - (not _is_sound(term))
    return scores


def _is_sound(term: str) -> bool:
    return is_word(term) or is_derived(term)


def _acronyms(project: Project) -> Counter[str]:
    """Count the words in capitals. Prose also writes such a name in lower case."""
    return Counter(_CAPITALS.findall(" ".join(op.doc.prose for op in project.documents)))


def _terms(project: Project) -> dict[str, list[str]]:
    """Index the longer words of the project's prose by their first and last letters."""
    chunks = set().union(*(op.doc.prose.split() for op in project.documents))
    index: dict[str, list[str]] = {}
    for term in set(_LETTERS.findall(" ".join(chunks).lower())):
        if len(term) >= _SHORTEST_TERM:
            index.setdefault(term[0] + term[-1], []).append(term)
    return index
