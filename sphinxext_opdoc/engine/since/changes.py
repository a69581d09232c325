"""Tell from two sets of outlines what was renamed, moved or removed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache

from sphinxext_opdoc.engine.since.outlines import Outline
from sphinxext_opdoc.model.changes import Change, ChangedDefault, Thing
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.signature import Parameter

_TOKEN = re.compile(r"\w+|[^\w\s,()]")
#: From this score on, two names are one. The evidence for each kind of thing is scaled to it.
_ENOUGH = 1.0
#: A second candidate that comes this close is a rival.
_CLOSE = 0.2
# In a larger change, a renamed definition is sought only where it was.
_MOST_PAIRS = 2500
_FEWEST_TOKENS = 12


class Comparison:
    def __init__(self, old: Mapping[str, Outline], new: Mapping[str, Outline]) -> None:
        self._old, self._new = old, new
        self.names: list[Change] = []
        self.defaults: list[ChangedDefault] = []
        #: The identities of all whose parameters are others now.
        self.reshaped: set[str] = set()
        #: What each definition of the base is called now.
        self.became = {identity: identity for identity in old if identity in new}
        #: The names that differ between the two, and so tell nothing of likeness.
        self._shifting = {one.rpartition(".")[2] for one in old.keys() ^ new.keys()}
        self._tokens = cache(self._count_tokens)
        for kinds in ({*Kind} - {Kind.MODULE, Kind.METHOD}, {Kind.METHOD}):
            self._compare_definitions(kinds)
        self._compare_modules()
        for before, after in self.became.items():
            self._compare_parameters(old[before], new[after])
            self._compare_variables(old[before], new[after])
        unregistered = _registered_names(old.values()) - _registered_names(new.values())
        self.names = [one._replace(is_unregistered=one.old in unregistered) for one in self.names]

    @property
    def old_names(self) -> set[str]:
        return {one.old for one in self.names} | {one.name for one in self.defaults}

    def _compare_definitions(self, kinds: Collection[Kind]) -> None:
        taken = set(self.became.values())
        gone = [o for o in self._old.values() if o.kind in kinds and o.identity not in self.became]
        come = {i: o for i, o in self._new.items() if o.kind in kinds and i not in taken}
        for one in gone:  # A method follows its class.
            if come.pop(heir := f"{self.became.get(one.holder)}.{one.name}", None):
                self.became[one.identity] = heir
        gone = [one for one in gone if one.identity not in self.became]
        is_small = len(gone) * len(come) <= _MOST_PAIRS

        def score(before: str, after: str) -> float:
            one, other = self._old[before], come[after]
            is_near = self.became.get(one.holder, one.holder) == other.holder
            may_move = one.kind is not Kind.METHOD and (is_small or one.name == other.name)
            may_be_one = one.kind is other.kind and (is_near or may_move)
            return self._likeness(one, other) if may_be_one else 0

        for before, after, rivals in _paired([one.identity for one in gone], come, score):
            one, other = self._old[before], come.get(after)
            if other:
                self.became[before] = after
            holder = self._new.get(self.became.get(one.holder, one.holder))
            is_alias = one.name in (holder.bound if holder else ()) or (
                other and one.name in other.bound and one.kind is Kind.REGISTRATION
            )
            if is_alias or (one.kind is Kind.METHOD and not holder):  # Or its class is what went.
                continue
            name, home, place = "", one.holder, holder.place if holder else None
            if other:
                name, home, place = other.name, other.holder, other.place
            names = tuple(come[rival].name for rival in rivals)
            self.names.append(
                Change(Thing.DEFINITION, one.name, name, one.holder, home, place, names)
            )

    def _likeness(self, one: Outline, other: Outline) -> float:
        name, tokens = _alike(one.name, other.name), self._tokens
        header = [
            " ".join(f"{p.name} {p.role.name} {p.annotation} {p.default}" for p in each.parameters)
            for each in (one, other)
        ]
        code = _overlap(tokens(one.code or header[0]), tokens(other.code or header[1]))
        if name == 1:
            return _ENOUGH + code if code > 0.6 else 0
        if one.doc and other.doc:
            doc = _overlap(tokens(one.doc), tokens(other.doc))
            return (code + doc + name / 2) / 1.65 if min(code, doc) > 0.5 else 0
        is_telling = tokens(one.code).total() >= _FEWEST_TOKENS
        return (code + name / 2) / (1 if is_telling else 1.25) if code > 0.7 else 0

    def _count_tokens(self, text: str) -> Counter[str]:
        return Counter("" if token in self._shifting else token for token in _TOKEN.findall(text))

    def _compare_modules(self) -> None:
        for one in self._old.values():
            if one.kind is not Kind.MODULE or one.identity in self._new:
                continue
            moved = (
                now for was, now in self.became.items() if self._old[was].holder == one.identity
            )
            homes = Counter(self._new[now].holder for now in moved)
            fresh = [home for home, _ in homes.most_common() if home not in self._old]
            holder, _, name = fresh[0].rpartition(".") if len(fresh) == 1 else (one.holder, "", "")
            place = self._new[fresh[0]].place if name else None
            # What only went along with its module is no change of its own.
            along = (Thing.DEFINITION, one.identity, f"{holder}.{name}".lstrip("."))
            self.names = [
                c
                for c in self.names
                if c.old != c.new or (c.thing, c.old_holder, c.new_holder) != along
            ]
            self.names.append(Change(Thing.MODULE, one.name, name, one.holder, holder, place))

    def _compare_parameters(self, one: Outline, other: Outline) -> None:
        old, new = ({p.name: p for p in each.parameters} for each in (one, other))
        if old != new:
            self.reshaped.add(other.identity)
        holders = one.identity, other.identity, other.place
        gone = [name for name in old if name not in new]

        def score(before: str, after: str) -> float:
            return _same_parameter(one, other, old[before], new[after])

        for name, heir, rivals in _paired(gone, [name for name in new if name not in old], score):
            if name not in other.keywords:
                change = Change(Thing.PARAMETER, name, heir, *holders, rivals)
                self.names.append(change._replace(lingers=name in _TOKEN.findall(other.code)))
        for name in old.keys() & new.keys():
            was, now = old[name].default, new[name].default
            if was and now and was != now and was.literal:
                self.defaults.append(
                    ChangedDefault(other.identity, name, was.text, now.text, other.place)
                )

    def _compare_variables(self, one: Outline, other: Outline) -> None:
        holders = one.identity, other.identity, other.place
        gone, come = sorted(one.variables - other.bound), sorted(other.variables - one.bound)
        shifting = {*gone, *come}

        def score(before: str, after: str) -> float:
            used_alike = _used_alike(one.code, other.code, before, after, shifting)
            return used_alike + _alike(before, after) / 2

        for name, heir, rivals in _paired(gone, come, score):
            change = Change(Thing.ATTRIBUTE, name, heir, *holders, rivals)
            self.names.append(change._replace(lingers=name in _TOKEN.findall(other.code)))


def _registered_names(outlines: Iterable[Outline]) -> set[str]:
    registered = [one for one in outlines if one.kind is Kind.REGISTRATION]
    return {name for one in registered for name in (one.name, *(p.name for p in one.parameters))}


def _paired(
    gone: Iterable[str], come: Collection[str], score: Callable[[str, str], float]
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Give each old name with its heir, if it has one, and the heir's rivals."""
    scores = {old: sorted(((score(old, new), new) for new in come), reverse=True) for old in gone}
    taken: set[str] = set()
    best = {ranked[0][1] for ranked in scores.values() if ranked and ranked[0][0] >= _ENOUGH}
    for old in sorted(scores, key=lambda old: scores[old][:1], reverse=True):
        ranked = [
            (value, new) for value, new in scores[old] if value >= _ENOUGH and new not in taken
        ]
        (top, heir), *others = ranked or [(0, "")]
        taken.add(heir)
        rivals = tuple(new for value, new in others if top - value < _CLOSE and new not in best)
        yield old, heir, rivals


def _same_parameter(one: Outline, other: Outline, old: Parameter, new: Parameter) -> float:
    """Weigh position, default, annotation, name, and what the body does with each."""
    if old.role is not new.role:
        return 0
    before, after = one.parameters.index(old), other.parameters.index(new)
    from_end = len(one.parameters) - before == len(other.parameters) - after
    score = 0.5 * (before == after or from_end) + 0.5 * _alike(old.name, new.name)
    score += 0.3 if old.default == new.default else -0.3
    if old.annotation and new.annotation:
        score += 0.4 * _alike(old.annotation, new.annotation) - 0.2
    was, now = (outline.code.partition(":\n")[2] for outline in (one, other))
    shifting = {p.name for p in one.parameters} ^ {p.name for p in other.parameters}
    return score + _used_alike(was, now, old.name, new.name, shifting) - 0.6


def _used_alike(was: str, now: str, old: str, new: str, shifting: Collection[str]) -> float:
    """Compare the lines that use each of two names. Where one has none, that tells little."""
    pairs = ((was, old), (now, new))
    lines = (re.findall(rf"^.*\b{re.escape(name)}\b.*", code, re.MULTILINE) for code, name in pairs)
    tokens = (_TOKEN.findall(" ".join(some)) for some in lines)
    one, other = (Counter("" if t in shifting else t for t in some) for some in tokens)
    if one and other:
        return _overlap(one, other)
    return 0.4 if one or other else 0.85


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    total = one.total() + other.total()
    return 2 * (one & other).total() / total if total else 1


def _alike(one: str, other: str) -> float:
    if one == other:
        return 1
    ratio = SequenceMatcher(None, one.lower(), other.lower()).ratio()
    words, others = ({*name.lower().split("_")} for name in (one, other))
    if words < others or others < words:
        ratio = max(ratio, 0.7)
    return min(ratio, 0.99) if ratio >= 0.45 else 0
