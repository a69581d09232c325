"""What a project's operators are called and say, indexed so that no rule compares all pairs."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.families import Families
from sphinxext_opdoc.analysis.siblings.kinship import name_words, own_name
from sphinxext_opdoc.analysis.siblings.passages import Passage, passages_of
from sphinxext_opdoc.english.opposites import Member, exclusive_words
from sphinxext_opdoc.english.stems import Words, distinctive, other_words_for
from sphinxext_opdoc.model.operator import Operator

#: Stands for the name in a sentence that several operators fill with their own.
BLANK = "§"
_COMMONPLACE = 4
_FEW = 3
_MOST_COUNTED = 200


def blanked(words: Words, name: Words) -> Words:
    """Replace each run of a name's words with a blank, if a distinctive one is among them."""
    wanted = distinctive(name)
    result: list[str] = []
    run: list[str] = []
    for word in (*words, ""):
        if word in name:
            run.append(word)
            continue
        result += [BLANK] if wanted.intersection(run) else run
        result.append(word)
        run = []
    return tuple(result[:-1])


@lru_cache(maxsize=4096)
def _distinctive_part(name: Words) -> frozenset[str]:
    return frozenset(distinctive(name))


class Index:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.exclusive = exclusive_words(project.opposites)
        self.wants_hints = project.wants_hints
        self._owners: dict[str, list[Passage]] = {}

    @cached_property
    def _passages(self) -> dict[Operator, list[Passage]]:
        return {op: passages_of(op) for op in self._project.operators}

    @cached_property
    def holders(self) -> dict[str, list[Passage]]:
        """Map each gist to the sentences that have it."""
        holders = defaultdict(list)
        for passages in self._passages.values():
            for passage in passages:
                holders[passage.gist].append(passage)
        return holders

    @cached_property
    def named(self) -> dict[Words, list[Operator]]:
        named = defaultdict(list)
        for op in self._project.operators:
            named[name_words(op)].append(op)
        return named

    @cached_property
    def families(self) -> Families:
        return Families(self._project.operators)

    def passages(self, op: Operator) -> list[Passage]:
        return self._passages.get(op, [])

    def owners(self, key: str) -> list[Passage]:
        """List the holders of a sentence whose name it speaks of, those named best first."""
        if key not in self._owners:
            said = set(self.holders[key][0].words)
            ranked: dict[Words, tuple[tuple[int, int], Passage]] = {}
            for passage in self.holders[key]:
                name = _distinctive_part(name_words(passage.op))
                if name & said:
                    rank = (len(name - said), -len(name & said))
                    ranked.setdefault(name_words(passage.op), (rank, passage))
            best = sorted(ranked.values(), key=lambda row: row[0])[:3]
            self._owners[key] = [passage for _, passage in best]
        return self._owners[key]

    @cached_property
    def template_users(self) -> dict[Words, dict[frozenset[str], Passage]]:
        """Map each sentence with a blank to the operators that put their own name there."""
        templates: dict[Words, dict[frozenset[str], Passage]] = defaultdict(dict)
        for op, passages in self._passages.items():
            name = name_words(op)
            wanted = distinctive(name)
            for passage in passages:
                lowered = passage.key.lower()
                if any(word in lowered for word in wanted) and (said := wanted & {*passage.words}):
                    templates[blanked(passage.words, name)].setdefault(frozenset(said), passage)
        return templates

    def spellings(self, word: str) -> frozenset[str]:
        """Give a word, and those that are known to mean the same."""
        member = self.exclusive.get(word)
        return other_words_for(word).union([word], member.synonyms if member else ())

    def member_behind(self, word: str) -> Member | None:
        """Give a word's side of an exclusive set. Behind a short tag, fmin is still a minimum."""
        return next(filter(None, (self.exclusive.get(word[n:]) for n in (0, 1, 3))), None)

    def is_shared(self, passage: Passage) -> bool:
        """Whether an operator of another name has the sentence."""
        holders = self.holders[passage.gist][:_MOST_COUNTED]
        return any(name_words(one.op) != name_words(passage.op) for one in holders)

    def is_habit(self, copy: Passage, original: Passage) -> bool:
        """Whether this is how the project words operators of this name, more than of the other."""
        names = [name_words(one.op) for one in self.holders[copy.gist][:_MOST_COUNTED]]
        return names.count(name_words(copy.op)) > max(_FEW, names.count(name_words(original.op)))

    def is_commonplace(self, word: str) -> bool:
        """Whether so many different sentences use a word that it points to no operator."""
        return self._sentences_using[word] > _COMMONPLACE

    @cached_property
    def _sentences_using(self) -> Counter[str]:
        """Count each word's sentences among the operators that are not named for it."""
        firsts = (passages[0] for passages in self.holders.values())
        return Counter(w for one in firsts for w in set(one.words).difference(name_words(one.op)))

    @cached_property
    def defined(self) -> dict[str, Operator]:
        return {own_name(op): op for op in reversed(self._project.operators)}

    @cached_property
    def parameters(self) -> dict[str, Operator]:
        """Map each parameter name to an operator that takes it."""
        operators = reversed(self._project.operators)
        return {name: op for op in operators if op.signature for name in op.signature.names}

    def is_in_code(self, name: str) -> bool:
        return name in self._project.code_names or name in self._project.quoted_words
