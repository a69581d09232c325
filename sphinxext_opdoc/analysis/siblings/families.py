"""The operators whose names differ in one word, and the pairs of words that they show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from sphinxext_opdoc.analysis.siblings.kinship import name_words, own_name, owner_name
from sphinxext_opdoc.english.stems import Words, content
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator

#: Operators of one class or file, each under the one word that tells its name from the others.
Family = dict[str, Operator]

_ENOUGH_FRAMES = 3


class Families:
    def __init__(self, operators: Iterable[Operator]) -> None:
        families: dict[Hashable, Family] = defaultdict(dict)
        self._places: dict[Operator, list[tuple[str, Family]]] = defaultdict(list)
        #: For each word, what stands before and after it in some name.
        self._frames: dict[str, set[tuple[Words, Words]]] = defaultdict(set)
        for op in operators:
            if op.kind is Kind.CONSTRUCTOR or own_name(op).endswith("__"):
                continue  # Its name says nothing of what it does.
            name, home = name_words(op), (op.place.path, owner_name(op), op.kind is Kind.CLASS)
            for word in sorted(content(name), key=name.index):
                at = name.index(word)
                frame = name[:at], name[at + 1 :]
                family = families[home, frame]
                family.setdefault(word, op)
                self._places[op].append((word, family))
                self._frames[word].add(frame)

    def of(self, op: Operator) -> list[tuple[str, Family]]:
        """List each word of a name, with the operators that have another in its place."""
        return self._places.get(op, [])

    def are_paired(self, word: str, other: str) -> bool:
        """Whether the folder keeps telling names apart by the two, as by "node" and "edge"."""
        return len(self._frames[word] & self._frames[other]) >= _ENOUGH_FRAMES
