"""A word that is written twice."""

from __future__ import annotations

from sphinxext_opdoc.english import lexicon
from sphinxext_opdoc.english.dictionary import is_word
from sphinxext_opdoc.english.lexicon import words
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.grammar.pairs import Mistake, Pair, line_before

#: These start no compound that could follow them, as "in in-place" and "for for-loops" do.
_NEVER_BEFORE_COMPOUND = words("per the an")
#: These may end one phrase and start the next: "passed in in order", "what it is is".
_PARTICLES = words("in on to for is do that")
_OPEN_A_GAP = words("what whatever which where how")
_RELATIVES = _OPEN_A_GAP | words("that who whom it they we you")
_NEVER_TWICE = words("the a an of and or this be is are has have") | lexicon.MODALS


def doubled_word(pair: Pair) -> Mistake | None:
    word = pair.first
    if word in lexicon.REPEATABLE or word in (pair.before, pair.after):
        return None
    if pair.is_hyphenated and word not in _NEVER_BEFORE_COMPOUND:
        return None
    if len(word) == 1 and (word != "a" or word in pair.symbols or len(pair.after) < 2):
        return None
    small = word in lexicon.SMALL_WORDS
    if not small and (len(word) < 3 or not is_word(word) or _starts_a_description(pair)):
        return None
    doubtful = _may_join_phrases(pair) if small else _may_be_a_term(pair)
    mistyped = _may_be_mistyped(pair)
    is_open = doubtful or mistyped or _may_be_stranded(pair)
    edit = None if is_open else (_surplus(pair), "", _is_surplus(pair))
    remedy = "remove or correct one" if mistyped else "remove one"
    return Mistake(pair.second_span, f"'{word}' is written twice; {remedy}", edit, doubtful)


def _is_surplus(pair: Pair) -> bool:
    """Whether neither can stand for a word that was lost, as in "one more more", nor be needed."""
    if pair.first in lexicon.PREPOSITIONS - {"of"}:  # "The depot that it is sent to to refuel"
        return _RELATIVES.isdisjoint(pair.earlier[:-1]) and bool(pair.later)
    if pair.first in lexicon.SMALL_WORDS:
        return pair.first in _NEVER_TWICE
    return pair.before in lexicon.ARTICLES or not pair.earlier


def _may_be_stranded(pair: Pair) -> bool:
    """Whether the first may belong to a verb, and the second to a phrase: "known by by default"."""
    if pair.first not in lexicon.PREPOSITIONS:
        return False
    is_participle = pair.before.endswith("ed") or pair.before in lexicon.OF_PARTICIPLE
    if is_participle and "be" in pair.earlier:  # "It can be interacted with with any client"
        return True
    is_set_phrase = pair.first not in ("of", "to") and _is_before_bare_word(pair)
    return is_set_phrase and (is_participle or pair.before in lexicon.MOSTLY_VERBS)


def _is_before_bare_word(pair: Pair) -> bool:
    return pair.after.isalpha() and pair.after not in lexicon.DETERMINERS


def _may_be_mistyped(pair: Pair) -> bool:
    """Whether one of the two may be meant for a word like it: "it is", "if it", "as a"."""
    if pair.first in ("as", "at"):
        return _is_before_bare_word(pair)
    if pair.first == "is":
        return not pair.earlier or pair.before in lexicon.CONJUNCTIONS - {"that", "which"}
    if pair.first == "if":
        return pair.after in lexicon.AUXILIARIES | lexicon.MODALS
    if pair.first == "an":
        return pair.before not in lexicon.SMALL_WORDS
    return pair.first == "it"


def _starts_a_description(pair: Pair) -> bool:
    """Whether a name or a type is followed by its description: "axis axis to sum over"."""
    gap = pair.prose[pair.first_span.end : pair.second_span.start]
    line = line_before(pair.prose, pair.first_span.start)
    if "\n" in gap:
        return len(gap.rpartition("\n")[2]) != len(line) - len(line.lstrip()) or ":" in line
    return not pair.is_capital and not any(map(str.isalpha, line)) and not pair.earlier


def _may_join_phrases(pair: Pair) -> bool:
    if pair.first == "this":  # "To do this this method will".
        return pair.before in words("do doing does achieve avoid fix")
    if pair.first not in _PARTICLES:
        return False
    if pair.first == "that":
        return pair.after not in lexicon.DETERMINERS | lexicon.PRONOUNS | {"can"}
    if pair.first in ("is", "do"):
        return pair.before == "as" or not _OPEN_A_GAP.isdisjoint(pair.earlier[-5:])
    if pair.first == "to":
        return (
            pair.before in words("referred pointed refers belongs") and pair.after in lexicon.VERBS
        )
    return pair.before in _TAKE_PARTICLES.get(pair.first, ())


_TAKE_PARTICLES = {
    "in": words("pass passed fill filled plug plugged read log logged built zoom fed it them are"),
    "on": words("turn turned switch switched so later operate operated rely depends it them"),
    "for": words("accounted account look looked search searched asked solve solved"),
}


def _may_be_a_term(pair: Pair) -> bool:
    """Whether it may be a name and its kind, or a noun and its verb: "the axis axis"."""
    word = pair.first
    if word in lexicon.ONLY_VERBS or _ends_phrase(pair):
        return False
    noun_or_verb = word in lexicon.VERBS - lexicon.MOSTLY_VERBS or word.endswith(("s", "ing"))
    return word in pair.symbols or (noun_or_verb and pair.after not in lexicon.NOUNS)


def _ends_phrase(pair: Pair) -> bool:
    if not pair.earlier:
        return pair.is_capital
    return not pair.after or pair.after in lexicon.PREPOSITIONS | lexicon.AUXILIARIES


def _surplus(pair: Pair) -> Span:
    """Choose the word to remove, with a space beside it, so that the lines stay as they are."""
    first, second = pair.first_span, pair.second_span
    if "\n" not in pair.prose[first.end : second.start]:
        return Span(first.end, second.end)
    if pair.is_capital or pair.prose[first.start - 1] != " ":
        return Span(second.start, second.end + pair.prose.startswith(" ", second.end))
    return Span(first.start - 1, first.end)
