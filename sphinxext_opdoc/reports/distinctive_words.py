"""Find the words that give a copy away: they fit the original's holder, and not this one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from sphinxext_opdoc.english.stems import content, hints_at, other_words_for, split_words, stem
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.text import Place

#: A line's number, and the offsets in it where a word starts and ends.
WordRange = tuple[int, int, int]


def distinctive_words(finding: Finding, place: Place, lines: Mapping[int, str]) -> list[WordRange]:
    """Look within `place`, as far as `lines` show it. Any form of a word counts."""
    if not finding.written_for:
        return []
    ours = _stems(finding.op.rpartition(".")[2], finding.subject)
    theirs = _stems(*finding.written_for) - ours or _stems(finding.written_for[0])
    forms = theirs.union(*map(other_words_for, theirs)) - (ours - theirs)
    words = dict(_words_within(place, lines))
    if found := [where for where, word in words.items() if word in forms]:
        return found
    # The name may abbreviate what the text spells out.
    said = content(words.values()) - ours
    spelled_out = {word for word in said if any(hints_at(short, [word]) for short in theirs)}
    return [where for where, word in words.items() if word in spelled_out]


def _stems(*names: str) -> set[str]:
    return {stem(word) for name in names for word in split_words(name)}


def _words_within(place: Place, lines: Mapping[int, str]) -> Iterator[tuple[WordRange, str]]:
    first, last = (place.line, place.column - 1), (place.end_line, place.end_column - 1)
    for number, line in lines.items():
        end = 0
        for word in split_words(line):
            start = line.index(word, end)
            end = start + len(word)
            if first < (number, end) and (number, start) < last:
                yield (number, start, end), stem(word)
