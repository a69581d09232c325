"""What an unfinished edit leaves side by side, and real words that are written for others."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.english import lexicon
from sphinxext_opdoc.english.lexicon import ARTICLES, words
from sphinxext_opdoc.english.words import lines_of
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.grammar.articles import article_for
from sphinxext_opdoc.rules.grammar.pairs import (
    GAP,
    Check,
    Mistake,
    Pair,
    is_running_text,
    words_before,
)

_POSSESSIVES = words("its their your our")
#: With the preposition before them, these are one term: "of in place", "of at least".
_SET_PHRASES = words(
    "loop loops statement statements block blocks place general particular least most and or "
    "degree memory disk example instance"
)
#: An article may stand before these: "the with block", "the in degree".
_ALSO_NAMES = words("to and by in for from with if as on at")
_NEVER_NAMES = words("of is are be that which will it we they whether")
_FINITE = lexicon.AUXILIARIES | lexicon.MODALS | frozenset(lexicon.OF_THIRD_PERSON)
# Before a directive's name, the stops are reST's.
_TWO_STOPS = re.compile(r"\.\.(?<=[a-z]{3}\.\.)(?=\s|\Z)(?! +(?:[a-z\d_[\0]|\.))")
_NUMBER = re.compile(rf"{GAP}(?:\d|(?:two|zero|or equal)\b)")
_LAST_WORD = re.compile(r"(?<=\s)[a-z]+\Z")


def _confusions() -> dict[tuple[str, str], tuple[bool, str]]:
    """Map each pair to whether its first word is the wrong one, and the right word."""
    return {
        (first, second): (firsts.startswith("*"), right)
        for firsts, seconds, right in map(str.split, lines_of("confusions.txt"))
        for first in firsts.lstrip("*").split("|")
        for second in seconds.lstrip("*").split("|")
    }


_CONFUSIONS = _confusions()


def confused_word(pair: Pair) -> Mistake | None:
    """As in "more then" and "it's own"."""
    first_is_wrong, right = _CONFUSIONS[pair.first, pair.second]
    # "If it is larger then we stop", "one or more then", "can by default", "should of course"
    if pair.second == "then" and pair.first != "rather" and not _compares(pair):
        return None
    completes = pair.after in lexicon.OF_PARTICIPLE or pair.after in ("been", "a", "an")
    if pair.second in ("by", "of") and pair.first in lexicon.MODALS and not completes:
        return None
    if (pair.first, pair.second) == ("you", "an") and pair.after not in lexicon.VERBS:
        return None  # "It gives you an instance"
    if pair.second == "follow" and pair.later:
        return None
    # "It should maybe be", "1 or greater that controls"
    if pair.first == "maybe" and pair.before in lexicon.MODALS | {"to"}:
        return None
    if pair.second == "that" and (pair.before == "or" or pair.after in _FINITE):
        return None
    span = pair.first_span if first_is_wrong else pair.second_span
    # "It has be sorted" may also lack a "to".
    return pair.rewrite(span, right, sure=right != "been")


def _compares(pair: Pair) -> bool:
    if pair.before == "or" or not pair.later:
        return False
    if words("if when").isdisjoint(pair.earlier):
        return pair.after not in lexicon.VERBS
    return bool(_NUMBER.match(pair.prose, pair.second_span.end))


def two_determiners(pair: Pair) -> Mistake | None:
    """As in "a the" and "the its"."""
    if "a" in (pair.first, pair.second) and _may_be_a_symbol(pair):
        return None
    if not pair.later:
        return None
    if pair.first == "its":
        return pair.rewrite(pair.first_span, "it's", sure=False)
    return pair.impossible("remove or correct one of them")


def _may_be_a_symbol(pair: Pair) -> bool:
    if "a" in pair.symbols or (pair.first == "a" and pair.is_capital and pair.earlier):
        return True
    if pair.first == "a":
        # "with a the slope and b the offset"
        return (
            pair.before in lexicon.BEFORE_SYMBOLS | {"with", "and", "where", ""}
            and not pair.is_capital
        )
    named = lexicon.BEFORE_SYMBOLS | lexicon.SMALL_WORDS | words("priori posteriori")
    return len(pair.after) < 3 or pair.after.removesuffix("s") in named or pair.after in named


def article_without_noun(pair: Pair) -> Mistake | None:
    """As in "the of" and "the is"."""
    if not pair.later or pair.after in words(
        "and or operator keyword operation clause statement node"
    ):
        return None
    if pair.first == "an" and pair.second in ("is", "are"):  # The n-th term of a series.
        return None
    # "The to and from nodes", "the to be created file", "the and/or"
    if pair.second in _ALSO_NAMES and pair.after not in lexicon.DETERMINERS:
        return None
    return pair.impossible("a word is missing, or one is left over")


def two_prepositions(pair: Pair) -> Mistake | None:
    """As in "samples per for"."""
    if pair.first == pair.second or not pair.later:
        return None
    if pair.first != "per" and (_may_be_stranded(pair) or _may_start_a_term(pair)):
        return None
    return pair.impossible("remove one of them, or add the missing word")


def _may_be_stranded(pair: Pair) -> bool:
    """Whether the first belongs to an earlier word: "the value to search for in the list"."""
    if not pair.earlier or not words("to that which what").isdisjoint(pair.earlier):
        return True
    before = pair.before
    if before in lexicon.OF_THIRD_PERSON or before in words("aware instead because out unheard"):
        return True
    if pair.first == "of" and not words("is are").isdisjoint(pair.earlier[-3:-2]):
        return True  # "the group that it is a member of to"
    verbs = lexicon.VERBS.union(lexicon.OF_PARTICIPLE)
    return any(word in verbs or word.endswith(("ed", "ing")) for word in pair.earlier[-5:])


def _may_start_a_term(pair: Pair) -> bool:
    bare = pair.second in words("in to from on by") and pair.after not in lexicon.DETERMINERS
    return bare or pair.after in _SET_PHRASES


def two_auxiliaries(pair: Pair) -> Mistake | None:
    """As in "will is" and "should can"."""
    if (
        pair.first == pair.second
        or not pair.earlier
        or pair.before in lexicon.DETERMINERS - {"this"}
    ):
        return None
    if not words("that which what who how as at to").isdisjoint(pair.earlier[-5:]):
        return None
    return pair.impossible("remove one of them")


def wrong_number(pair: Pair) -> Mistake | None:
    """As in "each elements of" and "how much rows"."""
    if pair.first == "much":
        return pair.rewrite(pair.first_span, "many") if pair.before in ("how", "too") else None
    # Before a noun, a plural only qualifies it: "a weights tensor".
    if pair.later and pair.after not in words("of in is with to that from for has"):
        return None
    if pair.first == "a" and ("a" in pair.symbols or pair.before in lexicon.DETERMINERS):
        return None
    if pair.second in words("axes") or (pair.is_capital and pair.earlier):
        return None
    return pair.rewrite(pair.second_span, lexicon.SINGULAR_OF[pair.second], sure=False)


def plural_after_this(pair: Pair) -> Mistake | None:
    """As in "this methods returns". Before a noun, a plural only qualifies it."""
    if pair.second == "axes":  # In plotting, it names one object.
        return None
    verb_follows = pair.after in _FINITE and pair.after not in lexicon.SINGULAR_OF
    if not verb_follows and pair.later and pair.after not in words("of in for with"):
        return None
    # "This features in the paper"
    if pair.after not in _FINITE and pair.before not in lexicon.PREPOSITIONS | lexicon.VERBS:
        return None
    complaint = f"'this' does not go with the plural '{pair.second}'; write 'these', or a singular"
    return Mistake(pair.second_span, complaint, None)


def pronoun_for_article(pair: Pair) -> Mistake | None:
    """As in "if they tensor is"."""
    verb_follows = pair.after in words("is has of at")
    return pair.rewrite(pair.first_span, "the") if verb_follows and pair.second != "point" else None


def and_for_an(pair: Pair) -> Mistake | None:
    """As in "a slice or and index"."""
    is_noun = pair.after in lexicon.NOUNS and article_for(pair.after) == "an"
    if not is_noun or pair.before in words("as that") or (pair.first != "or" and not pair.earlier):
        return None
    return pair.rewrite(pair.second_span, "an", sure=pair.first == "or")


def doubled_stop(prose: str) -> Iterator[Mistake]:
    """As in "the last row.."."""
    for match in _TWO_STOPS.finditer(prose):
        stop = match.start()
        last = _LAST_WORD.search(prose[max(stop - 30, 0) : stop])
        if not last or last[0] in lexicon.ABBREVIATIONS or not is_running_text(prose, stop):
            continue
        if len(words_before(prose, stop)) > 1:
            complaint = f"the sentence has two full stops after '{last[0]}'; remove one"
            yield Mistake(
                Span(stop - len(last[0]), stop), complaint, (Span(stop, stop + 1), "", True)
            )


CHECKS = (
    *(Check(confused_word, (first,), (second,)) for first, second in _CONFUSIONS),
    Check(two_determiners, ARTICLES | _POSSESSIVES, ARTICLES | _POSSESSIVES),
    Check(two_determiners, ARTICLES, words("this these those each some")),
    Check(two_determiners, words("a an"), words("another")),
    Check(article_without_noun, words("the an"), _ALSO_NAMES | _NEVER_NAMES),
    Check(two_prepositions, words("per of for with from at into"), words("of for with into")),
    Check(two_prepositions, words("per of"), words("in to from on at by")),
    Check(two_prepositions, words("in to on by"), words("of")),
    Check(
        two_auxiliaries,
        words("can will should must may would"),
        words("is are can will should must"),
    ),
    Check(two_auxiliaries, words("is are"), words("be has have can will should must")),
    Check(two_auxiliaries, words("be"), words("is are")),
    Check(two_prepositions, words("into"), words("to")),
    Check(and_for_an, words("or is be as of with"), words("and")),
    Check(wrong_number, words("a an each every another much"), lexicon.SINGULAR_OF),
    Check(plural_after_this, words("this"), lexicon.SINGULAR_OF),
    Check(pronoun_for_article, words("they"), lexicon.NOUNS),
)
