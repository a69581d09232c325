"""Run the checks over a text. Nearly every pair is cleared by one look-up."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Collection, Iterator
from itertools import islice, pairwise

from sphinxext_opdoc.rules.grammar import small_words, verb_forms
from sphinxext_opdoc.rules.grammar.articles import wrong_article
from sphinxext_opdoc.rules.grammar.pairs import Check, Mistake, Pair, pair_at
from sphinxext_opdoc.rules.grammar.repeats import doubled_word
from sphinxext_opdoc.rules.grammar.small_words import doubled_stop

_CHECKS = (*small_words.CHECKS, *verb_forms.CHECKS)
_AFTER_MASK = re.compile(r"\0\0(?=[A-Za-z])")
_CHUNK = re.compile(r"\S+")
_PARTING = "\t\n\r(),.;:!?-"
_FLATTEN = bytes.maketrans(
    (string.ascii_uppercase + _PARTING).encode(),
    (string.ascii_lowercase + " " * len(_PARTING)).encode(),
)


def _by_first_word() -> dict[str, list[Check]]:
    checks: dict[str, list[Check]] = {}
    for check in _CHECKS:
        for first in check.firsts:
            checks.setdefault(first, []).append(check)
    return checks


_ASKED = _by_first_word()
_SUSPECTS = {
    first: frozenset().union(*(check.seconds for check in checks))
    for first, checks in _ASKED.items()
}


def find_mistakes(prose: str, text: str, symbols: Collection[str]) -> list[tuple[Mistake, str]]:
    """List the mistakes in order, each with the name of its witness.

    `prose` is `text` with all else masked, and `symbols` are the names that it may use bare.
    """
    # An entry's head is masked up to its description, which starts a clause.
    prose = _AFTER_MASK.sub(lambda m: ": " if text[m.end() - 1].isspace() else m[0], prose)
    found = [
        *_in_pairs(prose, symbols),
        *((mistake, wrong_article.__name__) for mistake in wrong_article(prose, text, symbols)),
        *((mistake, doubled_stop.__name__) for mistake in doubled_stop(prose)),
    ]
    # Of two complaints about one word, the first is kept.
    return [row for _, row in sorted({row[0].span: row for row in reversed(found)}.items())]


def _in_pairs(prose: str, symbols: Collection[str]) -> Iterator[tuple[Mistake, str]]:
    # One byte for each character, so offsets hold.
    flat = prose.encode("ascii", "replace").translate(_FLATTEN).decode()
    chunks = flat.split()
    seconds_of = _SUSPECTS.get
    suspects = [
        index
        for index, (first, second) in enumerate(pairwise(chunks))
        if first == second or second in seconds_of(first, ())
    ]
    places, passed = _CHUNK.finditer(flat), 0
    for index in suspects:
        # A word that comes four times running is meant, and is cleared without reading on.
        if chunks[index][0].isalpha() and chunks[index : index + 4].count(chunks[index]) < 4:
            place, passed = next(islice(places, index - passed, None)), index + 1
            pair = pair_at(prose, place.start(), symbols)
            if pair and (found := _judge(pair)):
                yield found


def _judge(pair: Pair) -> tuple[Mistake, str] | None:
    if pair.first == pair.second:
        witnesses: list[Callable[[Pair], Mistake | None]] = [doubled_word]
    elif pair.is_hyphenated:
        return None
    else:
        witnesses = [c.witness for c in _ASKED.get(pair.first, ()) if pair.second in c.seconds]
    return next(((mistake, w.__name__) for w in witnesses if (mistake := w(pair))), None)
