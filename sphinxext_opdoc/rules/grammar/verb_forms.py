"""A verb in a form that the word before it rules out."""

from __future__ import annotations

from sphinxext_opdoc.english.lexicon import (
    ADVERBS,
    ARTICLES,
    BEFORE_INFINITIVES,
    DETERMINERS,
    DOERS,
    GERUND,
    MODALS,
    MOSTLY_VERBS,
    OF_GERUND,
    OF_PARTICIPLE,
    OF_THIRD_PERSON,
    ONLY_VERBS,
    PARTICIPLE,
    PREPOSITIONS,
    THIRD_PERSON,
    VERBS,
    WITHOUT_PASSIVE,
    words,
)
from sphinxext_opdoc.rules.grammar.pairs import SYMBOL, Check, Mistake, Pair

_BE = words("is are was were be been being isn't aren't")
_DO = words("do does did")
#: After these a clause may end in a verb and go on with another: "those that do not are".
_RELATIVES = words("what whatever whichever that which who those how all thing")
_START_A_CLAUSE = words("if when since because unless whether then otherwise but so while") | {""}
_NEW_SUBJECTS = (
    _RELATIVES | MODALS | _DO | words("to we you they if when where let lets helps makes")
)
_INFLECTED = OF_THIRD_PERSON | OF_PARTICIPLE | OF_GERUND


def inflected_after_modal(pair: Pair) -> Mistake | None:
    """As in "will only gets" and "can used"."""
    *_, before, modal = pair.lead
    if not (modal in MODALS or (modal in _DO and pair.first == "not")):
        return None
    if before in DETERMINERS - {"this", "these", "each", "all"} or before == "at":
        return None
    verb = _INFLECTED[pair.second]
    if verb not in MOSTLY_VERBS and pair.second in OF_GERUND:
        return None
    if before in _RELATIVES and (modal in _DO or "n't" in modal) and verb in ("have", "do"):
        return None
    if not pair.lead[-2] and pair.is_capital and pair.second not in OF_THIRD_PERSON:
        return None  # "Should missing values be"
    if pair.after in ("be", "have"):
        return None  # "How old should results be"
    if pair.second in OF_THIRD_PERSON:
        return pair.rewrite(pair.second_span, verb)
    if modal.removesuffix("n't") in _DO or pair.after in DETERMINERS:
        return pair.rewrite(pair.second_span, verb, sure=False)
    mistake = pair.impossible(f"did you mean 'be {pair.second}' or '{verb}'?")
    return mistake._replace(span=pair.second_span)


def inflected_after_to(pair: Pair) -> Mistake | None:
    """As in "whether to keeps" and "used to computes the"."""
    verb = _INFLECTED[pair.second]
    infinitive = pair.before in BEFORE_INFINITIVES or pair.earlier[-2:] in (
        ("in", "order"),
        ("or", "not"),
    )
    if not infinitive:
        # Elsewhere "to" may end a clause, as in "the array pointed to holds", or lead to a noun.
        stranded = pair.before in _INFLECTED or pair.before in VERBS or pair.before.endswith("ed")
        if stranded and pair.before != "used":
            return None
        if pair.second not in OF_THIRD_PERSON or verb not in ONLY_VERBS:
            return None
        if not pair.earlier or not _RELATIVES.isdisjoint(pair.earlier[-4:]):
            return None
    return pair.rewrite(pair.second_span, verb, sure=pair.second in OF_THIRD_PERSON)


def bare_verb_after_be(pair: Pair) -> Mistake | None:
    """As in "is not support for" and "can be compute"."""
    *clause, before, be = pair.lead
    if be not in _BE or before == "as" or not (before or clause[1:]):
        return None
    # "All it does is add a row", "there should be support for", "that is use a copy"
    if not words("what whatever do does there").isdisjoint([*clause, before]):
        return None
    if be == "is" and pair.after in DETERMINERS and pair.second in VERBS:
        return None
    verb = OF_THIRD_PERSON.get(pair.second, pair.second)
    # A bare verb before a noun may be a name: "is reduce mode".
    ends_phrase = pair.after in PREPOSITIONS - {"of"} or pair.after in DETERMINERS
    if verb not in ONLY_VERBS and (verb != pair.second or not ends_phrase):
        return None
    if not ends_phrase and (
        pair.later or before == SYMBOL or (be in ("is", "are") and pair.first == be)
    ):
        return None
    if verb == PARTICIPLE[verb]:
        return None
    if pair.after in DETERMINERS or verb in WITHOUT_PASSIVE:
        return pair.impossible("remove a word, or change the verb")._replace(span=pair.second_span)
    return pair.rewrite(pair.second_span, PARTICIPLE[verb], sure=be in ("be", "been"))


def bare_verb_after_preposition(pair: Pair) -> Mistake | None:
    """As in "by add the"."""
    stranded = pair.before != "used" and (pair.before in OF_PARTICIPLE or pair.before in VERBS)
    if pair.after not in ARTICLES or stranded:
        return None
    return pair.rewrite(pair.second_span, GERUND[pair.second], sure=False)


def verb_disagrees(pair: Pair) -> Mistake | None:
    """As in "it return the", "this function compute the" and "they is"."""
    *clause, before, subject = pair.lead
    verb = pair.second
    if subject in ("we", "you", "they"):
        right = {"is": "are", "was": "were"}.get(verb) or OF_THIRD_PERSON.get(verb)
        if right and (subject != "you" or before in _START_A_CLAUSE):
            # Before a noun, "the" may be meant.
            return pair.rewrite(pair.second_span, right, sure=subject != "they")
        return None
    if subject in DOERS and before == "this":
        before = clause[-1]
    elif subject not in ("it", "this"):
        return None
    if verb not in THIRD_PERSON or before not in _START_A_CLAUSE or PARTICIPLE.get(verb) == verb:
        return None
    if verb == "need" and pair.after != "to":
        return None
    # "This call" and "this function call" are nouns, unless an object follows.
    if subject == "this":
        is_verb = verb == "have" or (verb in MOSTLY_VERBS and pair.after in ARTICLES)
    else:
        is_verb = subject == "it" or verb == "have" or verb in ONLY_VERBS or pair.after in ARTICLES
    if is_verb and pair.first == "not":
        complaint = f"'not {verb}' lacks a word; did you mean 'does not {verb}'?"
        return Mistake(pair.second_span, complaint, None)
    return pair.rewrite(pair.second_span, THIRD_PERSON[verb]) if is_verb else None


def second_verb_disagrees(pair: Pair) -> Mistake | None:
    """As in "Sorts the rows and return the first"."""
    *clause, conjunction = pair.lead[2:] or ("",)
    if conjunction != "and" or pair.after not in ARTICLES | {"it", "them"}:
        return None
    if not _NEW_SUBJECTS.isdisjoint(clause) or PARTICIPLE.get(pair.second) == pair.second:
        return None
    for before, word, after in zip(["", *clause], clause, clause[1:], strict=False):
        starts = (
            before in ADVERBS or before in ("it", "this") or (not before and after in DETERMINERS)
        )
        if word in OF_THIRD_PERSON and starts:
            return pair.rewrite(pair.second_span, THIRD_PERSON[pair.second], sure=False)
    return None


CHECKS = (
    Check(second_verb_disagrees, ADVERBS | {"and"}, VERBS),
    Check(inflected_after_modal, MODALS | ADVERBS, _INFLECTED),
    Check(inflected_after_to, {"to"}, _INFLECTED),
    Check(
        bare_verb_after_be,
        _BE | ADVERBS,
        MOSTLY_VERBS | {THIRD_PERSON[verb] for verb in ONLY_VERBS},
    ),
    Check(bare_verb_after_preposition, words("for by of without"), MOSTLY_VERBS),
    Check(verb_disagrees, DOERS | ADVERBS | {"it", "this"}, THIRD_PERSON),
    Check(verb_disagrees, words("we you they"), {*OF_THIRD_PERSON, "is", "was"}),
)
