"""The rule on spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import misspellings, running_text
from sphinxext_opdoc.english.dictionary import is_common_pair, is_word
from sphinxext_opdoc.english.lexicon import AUXILIARIES, PREPOSITIONS
from sphinxext_opdoc.english.misspellings import CERTAIN, LIKELY, POSSIBLE
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.prose import UnknownWord, WordPlace
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses
from sphinxext_opdoc.rules.section_format.detectors import section_defects
from sphinxext_opdoc.rules.typo.corrections import (
    Correction,
    best,
    corrections,
    in_context,
    is_vocabulary,
    may_be_a_name,
    may_be_another_term,
)
from sphinxext_opdoc.rules.typo.usage import count_phrases, inner_capitals, quoted_as_code

#: What a score loses where an odd word is often meant: in a name, a quotation, a type or code.
_DOUBT = 2.0
#: What a guess at a short word gains when it goes with both of its neighbours.
_FIT = 1.5
_SHORT = 6
_TINY = 3
#: How far back the first letter of a word may stand, when a line break has cut it off.
_NEAR = 40
#: In a title, a word this long is seldom the name of a product.
_LONG = 8
#: What is plainly foreign in a page is no prose, so a few typos side by side are just that.
_ODD_WORDS_IN_A_PAGE = 3
#: Before these, two words run together are a name.
_KINDS_OF_NAME = ("function", "method", "option", "argument", "parameter", "keyword", "operator")


def typo(document: Document, project: Project) -> Iterator[Fault]:
    '''A word is misspelled.

    The word is unknown, and one slip away from a common word or a term of its folder. The ``words``
    setting adds known words.

    Bad::

        def relu(data):
            """Apply the rectifier funciton."""

    Good::

        def relu(data):
            """Apply the rectifier function."""
    '''
    least = POSSIBLE if project.wants_hints else LIKELY
    taken = set()
    for unknown in document.doc.unknown_words:
        if fault := fused_at_seam(document, project, unknown):
            yield fault
            continue
        guess = _of_fixed_form(document, project, unknown)
        guess = guess or _of_english(document, project, unknown)
        if guess and guess.score >= least and unknown.span.start not in taken:
            taken.add(unknown.span.start)
            if not (project.page and _is_name_in_page(document, project, unknown)):
                yield _fault(document.doc, project, unknown, guess)


def _is_name_in_page(page: Document, project: Project, unknown: UnknownWord) -> bool:
    """A page has no code around it, so the whole project is searched, as the last resort."""
    written = page.doc[unknown.span]
    if unknown.place is WordPlace.CODE:
        return _code_has(page, project, _whole_name(page.doc, unknown.span, written))
    is_quoted = written.lower() in project.derived(quoted_as_code)
    return is_quoted or any(_code_has(page, project, one) for one in {written, written.lower()})


def _code_has(page: Document, project: Project, name: str) -> bool:
    scope = project.api.scope_of(page)
    return bool(scope.packages) and project.api.may_have(scope, name)


def _whole_name(doc: Docstring, span: Span, word: str) -> str:
    """Give the identifier around a span, with `word` in the span's place."""
    return word.join(running_text.rest_of_name(doc.text.value, span))


def fused_at_seam(document: Document, project: Project, unknown: UnknownWord) -> Fault | None:
    """One string literal ends in a word, and the next starts with another."""
    doc, span = document.doc, unknown.span
    seam = doc.text.anchor(span.end - 1).offset
    if document.kind is not Kind.REGISTRATION or unknown.place is not WordPlace.PROSE:
        return None
    if seam <= span.start or doc.text.anchor(seam).line != doc.text.position(seam - 1).line + 1:
        return None
    written, first = doc[span], Span(span.start, seam)
    head, tail = doc[first], doc[Span(seam, span.end)]
    if (
        is_word(written.lower())
        or written.lower() in project.words
        or _is_excused(document, unknown)
    ):
        return None
    if not (is_word(head.lower()) and is_word(tail)):
        return None
    message = f"'{written}' runs two strings together; end the first with a space: '{head} {tail}'"
    fix = (Replacement(first, f"{head} "),)
    return Fault(span, message, written, fix=fix, witnesses=(fused_at_seam.__name__,))


def _of_fixed_form(document: Document, project: Project, unknown: UnknownWord) -> Correction | None:
    """Correct an abbreviation, a prefix, a dtype, or a word that types are written with."""
    written = document.doc[unknown.span]
    if unknown.place is WordPlace.ABBREVIATION:
        return Correction("i.e." if "i" in written else "e.g.", CERTAIN)
    if unknown.place is WordPlace.PREFIX:
        return _of_prefix(document, project, unknown)
    if unknown.place is not WordPlace.TYPE and (
        written.isalpha() or _is_excused(document, unknown)
    ):
        return None
    meant = misspellings.meant_type_word(written.lower())
    if meant is None or is_vocabulary(project, written.lower()):
        return None
    return Correction(meant, CERTAIN)


def _of_prefix(document: Document, project: Project, unknown: UnknownWord) -> Correction | None:
    """Correct the first half of a hyphenated term that the docstring or its folder has right."""
    written = document.doc[unknown.span].lower()
    head, _, tail = written.partition("-")
    if not project.words.isdisjoint((head, written)) or _is_excused(document, unknown):
        return None
    meant = f"{misspellings.CUT_PREFIXES[head]}-{tail}"
    sure = meant in document.doc.text.value.lower() or count_phrases(project, meant)
    return Correction(meant, CERTAIN) if sure and written not in project.strings else None


def _of_english(document: Document, project: Project, unknown: UnknownWord) -> Correction | None:
    doc, span = document.doc, unknown.span
    word = doc[span].lower()
    candidates = project.derived(corrections, word) if word.isalpha() else []
    if not candidates or _is_excused(document, unknown):
        return None
    candidates = [in_context(document, span, candidate) for candidate in candidates]
    least = POSSIBLE if project.wants_hints else LIKELY
    if max(one.score for one in candidates) < least - _FIT * (len(word) <= _SHORT):
        return None
    guess = best(word, candidates)
    doubt = _doubt(document, project, unknown, guess)
    if doubt is None:
        return None
    score = guess.score - doubt
    # Only a short word is in need of this, which takes long.
    if len(word) <= _SHORT and least - _FIT <= score < CERTAIN + 1 and not is_word(word):
        score += _fit(doc, span, guess)
    if may_be_a_name(document, span, guess):
        score = min(score, POSSIBLE)
    # A surname is often one letter from another, however long it is.
    is_like_surname = not doc[span].islower() and not guess.is_usual
    alone = guess.alone and score >= CERTAIN and not is_like_surname
    return guess._replace(score=score, alone=alone)


def _fit(doc: Docstring, span: Span, guess: Correction) -> float:
    """Weigh whether English puts the guess beside the words on each side."""
    before, after = running_text.neighbours(doc.prose, span)
    pairs = ((before, guess.word.split()[0]), (guess.word.split()[-1], after))
    fits = sum(is_common_pair(*pair) for pair in pairs if all(pair))
    if fits == 2:
        return _FIT
    return 0.0 if fits or guess.is_usual or len(doc[span]) == _SHORT else -1.0


def _is_excused(document: Document, unknown: UnknownWord) -> bool:
    doc, span = document.doc, unknown.span
    if _is_parameter(document, doc[span]):
        return True
    if doc[span].lower() in re.split(r"[\W_]", document.identity.lower()):
        return True  # Its module or file is named so.
    if unknown.place is WordPlace.HEADING:
        # The rule on sections has it.
        return any(defect.span.holds(span.start) for defect in section_defects(doc))
    is_cited = any(section.body.holds(span.start) for section in doc.about(Topic.REFERENCES))
    return is_cited and not any(link.description.holds(span.start) for link in doc.links)


def _is_parameter(document: Document, name: str) -> bool:
    return name in document.doc.documented_names or name in document.parameter_names


def _doubt(
    document: Document, project: Project, unknown: UnknownWord, guess: Correction
) -> float | None:
    """Give what the word's place takes off the score, or nothing if the place excuses it."""
    doc, span = document.doc, unknown.span
    if unknown.place is WordPlace.HEADING:
        return 0.0
    if unknown.place is not WordPlace.PROSE:
        return _DOUBT if _is_sure_in_code(document, project, span, guess) else None
    prose = doc.prose
    # The mask over an entry's head takes in the space before its description.
    if prose[span.start - 1] == NOT_PROSE and doc.text.value[span.start - 1].isspace():
        prose = f"{prose[: span.start - 1]} {prose[span.start :]}" if span.start else prose
    if running_text.is_unmarked_code(prose, span):
        return None
    if running_text.is_foreign(prose, span, _ODD_WORDS_IN_A_PAGE if project.page else 0):
        return None
    if running_text.is_quoted(prose, span):
        return _DOUBT if _is_sure_in_code(document, project, span, guess) else None
    if " " in guess.word and running_text.neighbours(prose, span)[1] in _KINDS_OF_NAME:
        return None
    is_tiny = len(doc[span]) <= _TINY and guess.word in AUXILIARIES | PREPOSITIONS
    if is_tiny and running_text.neighbours(prose, span)[0] == "the":
        return None  # The guess cannot stand there, so it is an abbreviation.
    if doc[span].islower():
        return 0.0
    if running_text.is_cited(prose, span):
        return None
    opens = running_text.starts_sentence(prose, span)
    if project.page:  # Pages name people and products, and their titles have capitals.
        if running_text.is_beside_name(prose, span):
            return None
        if running_text.is_in_title(doc.text.value, span):
            if guess.is_usual and len(doc[span]) >= _LONG and not is_word(doc[span].lower()):
                return 1.0
        elif running_text.goes_on_like_name(prose, span) and not guess.in_use:
            return None
    if opens and not running_text.goes_on_like_name(prose, span):
        # Even at the start of a sentence, a capital may be a name's.
        return 0.0 if guess.is_usual else 1.0
    word = doc[span].lower()
    # Names have variants that differ in a letter: Petersen, Peterson.
    variant = len(guess.word) == len(word) and set(guess.word) != set(word)
    return _DOUBT + variant if (opens or guess.in_use) and not is_word(word) else None


def _is_sure_in_code(document: Document, project: Project, span: Span, guess: Correction) -> bool:
    """Whether the project has the name or value as corrected, and nowhere as written."""
    written = document.doc[span]
    name, meant = (
        _whole_name(document.doc, span, word) for word in (written, _cased(guess.word, written))
    )
    # A typo in the name of a parameter is for the rules on names.
    if (
        name in project.quoted_words
        or name in document.doc.code_words
        or _is_parameter(document, meant)
    ):
        return False
    if project.page and document.doc.prose[span.start] == NOT_PROSE:
        # A plain word in backticks is as often a command or another package.
        is_plain = name == written and name.islower()
        return not is_plain and (meant in project.code_names or _code_has(document, project, meant))
    return (
        meant in project.code_names
        or meant in project.quoted_words
        or (guess.in_use and name == written)
    )


def _cased(meant: str, written: str) -> str:
    return meant.capitalize() if written[0].isupper() else meant


def _fault(doc: Docstring, project: Project, unknown: UnknownWord, guess: Correction) -> Fault:
    span = unknown.span
    written = doc[span]
    meant = _cased(guess.word, written)
    if written[0].isupper():
        meant = inner_capitals(project, guess.word) or meant
    likely = guess.score >= LIKELY
    verdict = "is misspelled" if likely else "may be misspelled"
    sure = guess.score >= CERTAIN and guess.alone
    is_split = doc.text.value[max(span.start - _NEAR, 0) : span.start].split()[-1:] == [meant[0]]
    is_open = guess.rival or may_be_another_term(written.lower(), guess)
    is_fixable = (sure or (likely and not is_open)) and not (is_split and meant[1:] == written)
    fix = (Replacement(span, meant, sure),) if is_fixable else ()
    rival = f" or '{_cased(guess.rival, written)}'" if guess.rival else ""
    message = f"'{written}' {verdict}; did you mean '{meant}'{rival}?"
    witnesses = matching_witnesses(_OF_GUESSES, written, unknown, guess)
    rivals = (meant, _cased(guess.rival, written)) if guess.rival else (meant,)
    return Fault(
        span, message, written, not likely, fix=fix, witnesses=witnesses, candidates=rivals
    )


def near_a_dtype(written: str, unknown: UnknownWord, guess: Correction) -> bool:
    return written[-1].isdigit()


def near_a_type_word(written: str, unknown: UnknownWord, guess: Correction) -> bool:
    return unknown.place is WordPlace.TYPE and guess.word in misspellings.TYPE_WORDS


def likely_mistake(written: str, unknown: UnknownWord, guess: Correction) -> bool:
    return guess.score >= LIKELY and not (
        near_a_dtype(written, unknown, guess) or near_a_type_word(written, unknown, guess)
    )


def possible_mistake(written: str, unknown: UnknownWord, guess: Correction) -> bool:
    return guess.score < LIKELY


_OF_GUESSES = (near_a_dtype, near_a_type_word, likely_mistake, possible_mistake)
