"""The classes of words, and the forms of verbs and nouns."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.english.words import lines_of


def _groups(name: str) -> dict[str, frozenset[str]]:
    _, *parts = re.split(r"\[(.*)\]", "\n".join(lines_of(name)))
    return {
        title: frozenset(body.split()) for title, body in zip(parts[::2], parts[1::2], strict=True)
    }


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _plain(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(entry.partition("/")[0] for entry in entries)


def _suffixed(word: str, suffix: str) -> str:
    """Add "s", "ed" or "ing" by the regular rules."""
    if suffix != "ing" and word[-1] == "y" and word[-2] not in "aeou":
        return word[:-1] + "ie" + suffix[-1]
    if suffix == "s":
        return word + ("es" if word.endswith(("s", "sh", "ch", "x", "o")) else "s")
    return (word if word.endswith("ee") else word.removesuffix("e")) + suffix


def _gerund(verb: str, participle: str) -> str:
    doubles = participle == f"{verb}{verb[-1]}ed" or re.fullmatch(
        "[^aeiou]+[aeiou][nt]|begin|reset", verb
    )
    return f"{verb}{verb[-1]}ing" if doubles else _suffixed(verb, "ing")


def _forms(entries: Iterable[str], suffix: str) -> dict[str, str]:
    stated = (entry.partition("/") for entry in entries)
    return {word: form or _suffixed(word, suffix) for word, _, form in stated}


_CLASSES = _groups("word_classes.txt")
DETERMINERS = _CLASSES["determiners"]
PREPOSITIONS = _CLASSES["prepositions"]
CONJUNCTIONS = _CLASSES["conjunctions"]
PRONOUNS = _CLASSES["pronouns"]
AUXILIARIES = _CLASSES["auxiliaries"]
MODALS = _CLASSES["modals"]
ADVERBS = _CLASSES["adverbs"]
BEFORE_INFINITIVES = _CLASSES["before infinitives"]
BEFORE_SYMBOLS = _CLASSES["before symbols"]
WITHOUT_PASSIVE = _CLASSES["verbs without a passive"]
DOERS = _CLASSES["doers"]
REPEATABLE = _CLASSES["repeatable"]
ABBREVIATIONS = _CLASSES["abbreviations"]
SMALL_WORDS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS | PRONOUNS | AUXILIARIES | MODALS | ADVERBS
ARTICLES = words("a an the")

NOUNS = _plain(_CLASSES["nouns"])
SINGULAR_OF = {plural: noun for noun, plural in _forms(_CLASSES["nouns"], "s").items()}

_VERBS = _groups("verbs.txt")
ONLY_VERBS = _plain(_VERBS["never nouns"])
MOSTLY_VERBS = ONLY_VERBS | _plain(_VERBS["seldom nouns"])
PARTICIPLE = _forms(frozenset().union(*_VERBS.values()), "ed")
VERBS = frozenset(PARTICIPLE)
THIRD_PERSON = {verb: _suffixed(verb, "s") for verb in VERBS} | {"have": "has"}
GERUND = {verb: _gerund(verb, form) for verb, form in PARTICIPLE.items()}
#: Each of these maps a form to the plain verb.
OF_THIRD_PERSON = {form: verb for verb, form in THIRD_PERSON.items()}
OF_PARTICIPLE = {form: verb for verb, form in PARTICIPLE.items() if form != verb}
OF_GERUND = {form: verb for verb, form in GERUND.items()}
