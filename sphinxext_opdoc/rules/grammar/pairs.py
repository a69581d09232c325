"""Two neighbouring words with their clause, and what may be wrong with them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from sphinxext_opdoc.english.lexicon import ADVERBS, SMALL_WORDS
from sphinxext_opdoc.model.text import Span

#: Stands among a clause's words for code, a number or anything else that is no plain word.
SYMBOL = "\0"
#: How many characters on each side of a pair are read.
REACH = 120

#: One space or two, or one line break. More is a table's, or a paragraph's end.
GAP = r"(?: {1,2}|[ \t]*\n[ \t]*)"
_PAIR = re.compile(rf"(?<![^\s(])([A-Za-z][a-z']*)({GAP})([a-z]+(?:'[st])?)")
_WORD_END = re.compile(r"[.,;:!?)]*(?:\s|\Z)|\(s\)")
_CLAUSE_END = re.compile(r"[.,;:!?](?!\w)|[()]|\n[ \t]*\n|\s[-*]+\s")
_CODE_LINE = re.compile(r"\s*(?:>>>|\.\.\. |\$ |import |from \S+ import |def |[\w.]+ = |\|)")


class Mistake(NamedTuple):
    """A wrong word."""

    span: Span
    complaint: str
    #: What to write for a span, and whether that is the one right edit.
    edit: tuple[Span, str, bool] | None = None
    #: Correct English can look like this too.
    doubtful: bool = False


class Pair(NamedTuple):
    """All words are in lower case."""

    first: str
    second: str
    first_span: Span
    second_span: Span
    prose: str
    #: The words of the clause on each side.
    earlier: tuple[str, ...]
    later: tuple[str, ...]
    #: The names that the text may use bare.
    symbols: Collection[str]

    @property
    def before(self) -> str:
        return self.earlier[-1] if self.earlier else ""

    @property
    def after(self) -> str:
        return self.later[0] if self.later else ""

    @property
    def is_capital(self) -> bool:
        return self.prose[self.first_span.start].isupper()

    @property
    def is_hyphenated(self) -> bool:
        return self.prose.startswith("-", self.second_span.end)

    @property
    def lead(self) -> tuple[str, ...]:
        """Give the clause up to the second word, without adverbs: "will not always" is "will"."""
        found = [*self.earlier, self.first]
        while found and found[-1] in ADVERBS:
            found.pop()
        return "", "", *found

    def rewrite(self, span: Span, right: str, *, sure: bool = True) -> Mistake:
        """Blame one of the two words. Unless it is `sure`, the sentence has other remedies."""
        if self.prose[span.start].isupper():
            right = right.capitalize()
        wrong = self.prose[span.start : span.end]
        start = self.prose[self.first_span.start : self.first_span.end]
        ends = (right, self.second) if span == self.first_span else (start, right)
        meant = " ".join(ends)
        complaint = f"'{wrong}' is wrong in '{start} {self.second}'; did you mean '{meant}'?"
        return Mistake(span, complaint, (span, right, True) if sure else None)

    def impossible(self, remedy: str) -> Mistake:
        return Mistake(self.first_span, f"'{self.second}' cannot follow '{self.first}'; {remedy}")


class Check(NamedTuple):
    """A witness, and the words that it is asked about."""

    witness: Callable[[Pair], Mistake | None]
    firsts: Collection[str]
    seconds: Collection[str]


def pair_at(prose: str, start: int, symbols: Collection[str]) -> Pair | None:
    """Read the pair that starts here, if both are plain words of one sentence."""
    match = _PAIR.match(prose, start)
    if not match or not (_WORD_END.match(prose, match.end()) or prose.startswith("-", match.end())):
        return None
    if not is_running_text(prose, start) or ("\n" in match[2] and not wraps(prose, match.end(1))):
        return None
    spans = Span(*match.span(1)), Span(*match.span(3))
    sides = words_before(prose, start), words_after(prose, match.end())
    return Pair(match[1].lower(), match[3], *spans, prose, *sides, symbols)


def words_before(prose: str, at: int) -> tuple[str, ...]:
    return _words_of(_CLAUSE_END.split(prose[max(at - REACH, 0) : at])[-1])


def words_after(prose: str, at: int) -> tuple[str, ...]:
    return _words_of(_CLAUSE_END.split(prose[at : at + REACH], maxsplit=1)[0])


def _words_of(clause: str) -> tuple[str, ...]:
    return tuple(w if w.replace("'", "").isalpha() else SYMBOL for w in clause.lower().split())


def line_before(prose: str, at: int) -> str:
    return prose[max(at - 2 * REACH, 0) : at].rpartition("\n")[2]


def is_running_text(prose: str, at: int) -> bool:
    """Whether this is outside quotation marks and unmarked code."""
    line = line_before(prose, at)
    return not (line.count('"') % 2 or line.count("`") % 2 or _CODE_LINE.match(line))


def wraps(prose: str, at: int) -> bool:
    """Whether the line that ends here runs on, unlike a term, a title or an item of a list."""
    line = line_before(prose, at)
    chunks = line.split()
    if len(chunks) > 1 and not SMALL_WORDS.isdisjoint(chunks):
        return True
    return len(chunks) >= 4 and len(line.strip()) >= 30
