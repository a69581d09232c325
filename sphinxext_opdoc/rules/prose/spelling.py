"""The rule on spelling."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.usage import count_phrases, names_something
from sphinxext_opdoc.english import misspellings
from sphinxext_opdoc.english.misspellings import CERTAIN, CLEAR_LEAD, LIKELY, POSSIBLE, Guess
from sphinxext_opdoc.english.running_text import is_foreign, is_unmarked_code, looks_like_name
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.prose import UnknownWord
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.rules.rule import Fault, testifying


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
    for unknown in op.doc.unknown_words:
        written = op.doc[unknown.span]
        if not unknown.in_type:
            yield from _in_prose(op, project, unknown)
        elif (meant := misspellings.meant_type_word(written.lower())) and not _is_vocabulary(
            project, written.lower()
        ):
            yield _fault(op.doc, unknown, Guess(meant, CERTAIN))


def _is_vocabulary(project: Project, word: str) -> bool:
    own = not project.words.isdisjoint((word, word.removesuffix("s")))
    return own or names_something(project, word)


def _best_guess(project: Project, word: str) -> Guess | None:
    """Weigh the guesses by how the project itself writes."""
    if not word.isalpha():
        dtype = misspellings.meant_type_word(word)
        return Guess(dtype, CERTAIN) if dtype and not _is_vocabulary(project, word) else None
    guesses = misspellings.guesses(word)[:4]
    least = POSSIBLE if project.wants_hints else LIKELY
    if not guesses or guesses[0].score < least - 1 or _is_vocabulary(project, word):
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
    alone = alone and score >= CERTAIN and misspellings.readings(word) <= {meant}
    return Guess(meant, score, alone) if score >= POSSIBLE else None


def _in_prose(op: Operator, project: Project, unknown: UnknownWord) -> Iterator[Fault]:
    doc, span = op.doc, unknown.span
    written = doc[span]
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
        yield _fault(doc, unknown, guess._replace(score=score))


def _fault(doc: Docstring, unknown: UnknownWord, guess: Guess) -> Fault:
    span = unknown.span
    written = doc[span]
    meant = guess.word.capitalize() if written[0].isupper() else guess.word
    likely = guess.score >= LIKELY
    verdict = "is misspelled" if likely else "may be misspelled"
    repair = (Replacement(span, meant),) if guess.score >= CERTAIN and guess.alone else ()
    message = f"'{written}' {verdict}; did you mean '{meant}'?"
    witnesses = testifying(WITNESSES, written, unknown, guess)
    return Fault(span, message, written, hint=not likely, repair=repair, witnesses=witnesses)


def near_a_dtype(written: str, unknown: UnknownWord, guess: Guess) -> bool:
    return not written.isalpha()


def near_a_type_word(written: str, unknown: UnknownWord, guess: Guess) -> bool:
    return written.isalpha() and unknown.in_type


def likely_slip(written: str, unknown: UnknownWord, guess: Guess) -> bool:
    return written.isalpha() and not unknown.in_type and guess.score >= LIKELY


def possible_slip(written: str, unknown: UnknownWord, guess: Guess) -> bool:
    return guess.score < LIKELY


WITNESSES = (near_a_dtype, near_a_type_word, likely_slip, possible_slip)
