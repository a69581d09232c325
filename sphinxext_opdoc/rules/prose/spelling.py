"""The rule on spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.usage import count_phrases, names_something, offsets
from sphinxext_opdoc.english import misspellings
from sphinxext_opdoc.english.dictionary import listed
from sphinxext_opdoc.english.misspellings import CERTAIN, CLEAR_LEAD, LIKELY, POSSIBLE, Guess
from sphinxext_opdoc.english.running_text import is_foreign, is_unmarked_code, looks_like_name
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

_WORD = re.compile(r"[A-Za-z][a-z]{2,23}(?:8|16|32|64|128)?")
_TOKEN = re.compile(r"\w+")


def typo(op: Operator, project: Project) -> Iterator[Fault]:
    '''A word is misspelled.

    A search for the right word misses it, and ``unit8`` for ``uint8`` misleads. A word is
    reported only when it is unknown and a usual slip away from a common one. British and
    American spellings both pass, as do code, people's names, other languages, the words of the
    folder's identifiers, and those in the ``words`` setting.

    Bad::

        def relu(data):
            """Apply the rectifier funciton."""

    Good::

        def relu(data):
            """Apply the rectifier function."""
    '''
    doc = op.doc
    chunks = set(doc.prose.split()).difference(listed())
    for written in sorted(set().union(*map(_suspects, chunks))):
        for span in _places(doc.prose, written, Span(0, len(doc.prose))):
            yield from _in_prose(op, project, span)
    for section in doc.sections:
        for entry in section.entries:
            for written, meant in _type_slips(doc[entry.type]):
                if not _is_vocabulary(project, written.lower()):
                    for span in _places(doc.text.value, written, entry.type):
                        if doc.prose[span.start : span.end] != written:
                            yield _fault(doc, span, Guess(meant, CERTAIN))


@lru_cache(maxsize=1 << 16)
def _suspects(chunk: str) -> tuple[str, ...]:
    """Pick the words of a run of non-blank text that have the shape of English and are not."""
    known = listed()
    if "_" in chunk:
        return ()
    return tuple(w for w in _TOKEN.findall(chunk) if w.lower() not in known and _WORD.fullmatch(w))


@lru_cache(maxsize=1 << 12)
def _type_slips(kind: str) -> tuple[tuple[str, str], ...]:
    words = sorted({word for chunk in kind.split() for word in _suspects(chunk)})
    found = ((word, misspellings.meant_type_word(word.lower())) for word in words)
    return tuple((word, meant) for word, meant in found if meant)


def _places(text: str, word: str, within: Span) -> Iterator[Span]:
    part = text[within.start : within.end]
    for at in offsets(part, word):
        end = at + len(word)
        if not _TOKEN.search(part[at - 1 : at] + part[end : end + 1]):
            yield Span(within.start + at, within.start + end)


def _is_vocabulary(project: Project, word: str) -> bool:
    own = not project.words.isdisjoint((word, word.removesuffix("s")))
    return own or names_something(project, word)


def _best_guess(project: Project, word: str) -> Guess | None:
    """Weigh the guesses by how the project itself writes."""
    if not word.isalpha():
        dtype = misspellings.meant_type_word(word)
        return Guess(dtype, CERTAIN) if dtype and not _is_vocabulary(project, word) else None
    guesses = misspellings.guesses(word)[:4]
    if not guesses or guesses[0].score < POSSIBLE - 1 or _is_vocabulary(project, word):
        return None
    habit = count_phrases(project, word)
    weighed = []
    for meant, score, _ in guesses:
        uses = count_phrases(project, meant)
        # A word that is used freely, and more than its correction, is a term.
        weighed.append((score + (uses > habit) - 2 * (habit > max(uses, 2)), meant))
    (score, meant), *others = sorted(weighed, reverse=True)
    # A word that is cut short scores low, and is as likely a reading as any: actuall.
    alone = all(score - less >= CLEAR_LEAD and not other.startswith(word) for less, other in others)
    return Guess(meant, score, alone) if score >= POSSIBLE else None


def _in_prose(op: Operator, project: Project, span: Span) -> Iterator[Fault]:
    doc, written = op.doc, op.doc[span]
    if written in doc.documented_names or (op.signature and written in op.signature.names):
        return
    # A dtype is code by nature, so its surroundings excuse nothing.
    english = written.isalpha()
    capital = written[0].isupper()
    if capital and looks_like_name(doc.prose, span):
        return
    if english and is_unmarked_code(doc.prose, span):
        return
    guess = project.derived(_best_guess, written.lower())
    if guess is None or any(s.body.holds(span.start) for s in doc.about(Topic.REFERENCES)):
        return
    if english and is_foreign(doc.prose, span):
        return
    # Even at the start of a sentence, a capital may be a name's.
    if (score := guess.score - capital) >= POSSIBLE:
        yield _fault(doc, span, guess._replace(score=score))


def _fault(doc: Docstring, span: Span, guess: Guess) -> Fault:
    written = doc[span]
    meant = guess.word.capitalize() if written[0].isupper() else guess.word
    likely = guess.score >= LIKELY
    verdict = "is misspelled" if likely else "may be misspelled"
    repair = (Replacement(span, meant),) if guess.score >= CERTAIN and guess.alone else ()
    message = f"'{written}' {verdict}; did you mean '{meant}'?"
    return Fault(span, message, written, hint=not likely, repair=repair)
