"""Find a description of a parameter that is as true of this operator as of its own."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import are_of_one_family, own_name, owner_name
from sphinxext_opdoc.engine.fixes.likely.entries import type_of_default
from sphinxext_opdoc.english.stems import distinctive, stems
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.type_words import kinds_of

_FEWEST = 3
_MAKERS = (Kind.CLASS, Kind.CONSTRUCTOR)
#: How many of those that describe it must agree: of the siblings, or else of the whole folder.
_SHARE_OF_SIBLINGS, _SHARE_OF_FOLDER = 0.5, 0.75
_OF_ITS_OWN = (Cue.POINTS_AROUND, Cue.PLACEHOLDER, Cue.DEPRECATED, Cue.REMOVED)
_HISTORY = re.compile(r"\.\. (?:version|deprecated)|\]_|\bnew in\b", re.IGNORECASE)
_OF_DEFAULT = re.compile(r"default|optional|\bnone\b|\bnot (?:given|provided|specified|set)", re.I)
_NAME = re.compile(r"(?<=`)\w+(?=`)|\b[a-z0-9]+_\w+|\b\w+[a-z][A-Z]\w+")


class Described(NamedTuple):
    op: Operator
    entry: Entry
    parameter: Parameter

    @property
    def words(self) -> str:
        return self.op.doc[self.entry.description]


def lenders(op: Operator, parameter: Parameter, project: Project) -> list[Described]:
    """Give the overridden method's entry, or else those on which its siblings agree."""
    for base in _described(project.api.overridden(op)):
        if base.parameter.name == parameter.name:
            return [base] if _suits(base, op, parameter) else []
    described = project.derived(_by_parameter).get(parameter.name, [])
    # What a function says of its result is not true of an object.
    everyone = [one for one in described if (one.op.kind in _MAKERS) == (op.kind in _MAKERS)]
    siblings = [one for one in everyone if _is_near(op, one.op)]
    agreed = _agreeing(siblings, _SHARE_OF_SIBLINGS) or _agreeing(everyone, _SHARE_OF_FOLDER)
    if not agreed or (siblings and _gist(agreed[0]) not in map(_gist, siblings)):
        return []
    if _names_another(op, agreed, project.derived(Index)):
        return []
    suiting = [one for one in agreed if _suits(one, op, parameter)]
    suiting.sort(key=lambda one: (one.parameter != parameter, not _is_near(op, one.op)))
    return suiting if len(suiting) >= _FEWEST else []


def _described(operators: Iterable[Operator]) -> Iterator[Described]:
    for op in operators:
        for _, entry, parameter in pair_up(op).pairs:
            if len(entry.names) == 1 and not entry.description.empty:
                yield Described(op, entry, parameter)


def _by_parameter(project: Project) -> dict[str, list[Described]]:
    found = defaultdict(list)
    for one in _described(project.operators):
        found[one.parameter.name].append(one)
    return found


def _is_near(op: Operator, other: Operator) -> bool:
    is_namesake = own_name(op) == own_name(other)
    return op.place.path == other.place.path or is_namesake or are_of_one_family(op, other)


def _gist(one: Described) -> str:
    return " ".join(one.words.lower().split()).rstrip(".")


def _agreeing(described: list[Described], share: float) -> list[Described]:
    alike = defaultdict(list)
    for one in described:
        alike[_gist(one)].append(one)
    most, *others = sorted(alike.values(), key=len, reverse=True) or [[]]
    has_rival = bool(others) and len(others[0]) == len(most)
    return most if len(most) >= max(_FEWEST, share * len(described)) and not has_rival else []


def _suits(lender: Described, op: Operator, parameter: Parameter) -> bool:
    """Whether it is the same kind of parameter, and the text rests on nothing that differs."""
    its, words = lender.parameter, lender.words
    if _HISTORY.search(words) or any(has_cue(lender.op.doc, lender.entry, c) for c in _OF_ITS_OWN):
        return False
    if its.default != parameter.default and _OF_DEFAULT.search(words):
        return False
    ours = kinds_of(parameter.annotation or type_of_default(parameter))
    theirs = kinds_of(its.annotation or type_of_default(its) or lender.op.doc[lender.entry.type])
    if ours and theirs and ours.isdisjoint(theirs):
        return False
    said = {" ".join(op.doc[entry.description].split()) for entry in op.doc.parameter_entries}
    lacking = lender.op.parameter_names - op.parameter_names
    return " ".join(words.split()) not in said and lacking.isdisjoint(_NAME.findall(words))


def _names_another(op: Operator, agreed: list[Described], index: Index) -> bool:
    """Whether the text has an operator's name, or a word from a lender's that this one lacks."""
    words, own = agreed[0].words, {own_name(op), owner_name(op), *op.parameter_names}
    if any(name in index.defined for name in set(_NAME.findall(words)) - own):
        return True
    ours = stems(" ".join([*own, op.doc[op.doc.summary]]))
    theirs = stems(" ".join(f"{own_name(one.op)} {owner_name(one.op)}" for one in agreed))
    return not distinctive(set(theirs).difference(ours)).isdisjoint(stems(words))
