"""Pair a docstring's entries with the parameters, once, for all rules that compare the two."""

from __future__ import annotations

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.remarks import buried_entries, is_title, named_aside
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Name, Topic
from sphinxext_opdoc.model.signature import Parameter, Passing, Role, Signature
from sphinxext_opdoc.model.text import Span

SIMILAR = 0.75
_MOST_COMPARISONS = 2500
_LONGEST_NAME = 200


class Pair(NamedTuple):
    name: Name
    entry: Entry
    parameter: Parameter


class Extra(NamedTuple):
    """A name that pairs with nothing, or repeats `first`, and whom it may have been meant for."""

    name: Name
    entry: Entry
    meant: Parameter | None = None
    first: Pair | None = None


@dataclass
class Pairing:
    #: In the order of the docstring.
    pairs: list[Pair] = field(default_factory=list)
    unknown: list[Extra] = field(default_factory=list)
    #: Names that only a ``**kwargs`` which was not followed may take.
    unverified: list[str] = field(default_factory=list)
    repeated: list[Extra] = field(default_factory=list)
    missing: list[Parameter] = field(default_factory=list)
    #: Parameters whose entry is indented into another's description.
    buried: list[tuple[Parameter, Span, Entry]] = field(default_factory=list)


def similarity(one: str, other: str) -> float:
    one, other = (name[:_LONGEST_NAME].lower().strip("_") for name in (one, other))
    if min(len(one), len(other)) > 2 and (one in other or other in one):
        return max(SIMILAR, 2 * min(len(one), len(other)) / (len(one) + len(other)))
    return SequenceMatcher(None, one, other).ratio()


@lru_cache(maxsize=1024)
def pair_up(op: Operator) -> Pairing:
    pairing = Pairing()
    if not op.doc.parameter_entries:
        return pairing
    signature = op.signature or Signature(unread=Reason.UNKNOWN_SIGNATURE)
    extras = _pair_by_name(op, signature, pairing)
    extras = [extra for extra in extras if extra.first or not is_title(op.doc, extra.name)]
    if op.doc.template:  # What fills a gap may well open another section.
        gaps = (s.start for section in op.doc.about(Topic.PARAMETERS) for s in section.non_entries)
        gap = min(gaps, default=len(op.doc.text.value))
        extras = [extra for extra in extras if extra.name.span.start <= gap]
    if not extras and len(pairing.pairs) == len(signature.parameters):
        return pairing
    paired = {pair.parameter for pair in pairing.pairs}
    unpaired = [
        p
        for p in signature.parameters
        if p not in paired and (not p.variadic or p.role is not Role.ARGUMENT)
    ]
    unpaired = [p for p in unpaired if p.name not in op.documented_elsewhere]
    meant = _guess_renames(op, signature, pairing.pairs, extras, unpaired)
    for extra in extras:
        extra = extra._replace(meant=meant.get(extra.name))
        if extra.first:
            pairing.repeated.append(extra)
        elif not _may_exist(signature, extra, unpaired):
            pairing.unknown.append(extra)
        elif _rests_on_keywords(signature, extra):
            pairing.unverified.append(extra.name.text)
    renamed = set(meant.values())
    _sort_out_missing(op, [p for p in unpaired if p.ordinary and p not in renamed], pairing)
    return pairing


def _paired_in_order(entries: list[Entry], parameters: tuple[Parameter, ...]) -> list[Pair]:
    """Pair them at little cost if, as mostly, each parameter has its entry in its turn."""
    if len(entries) != len(parameters):
        return []
    pairs = [
        Pair(entry.names[0], entry, p)
        for entry, p in zip(entries, parameters, strict=True)
        if len(entry.names) == 1 and entry.names[0].text == p.name and entry.role is p.role
    ]
    return pairs if len({pair.name.text for pair in pairs}) == len(entries) else []


def _pair_by_name(op: Operator, signature: Signature, pairing: Pairing) -> list[Extra]:
    if plain := _paired_in_order(op.doc.parameter_entries, signature.parameters):
        pairing.pairs = plain
        return []
    by_role = {(p.role, p.name): p for p in signature.parameters}
    by_name = {p.name: p for p in reversed(signature.parameters)}
    seen: dict[tuple[Role, str], Pair] = {}
    extras = []
    for entry in op.doc.parameter_entries:
        for name in entry.names:
            parameter = by_role.get((entry.role, name.text)) or by_name.get(name.text)
            key = (parameter.role if parameter else entry.role, name.text)
            if key in seen and seen[key].entry.role is entry.role:
                if seen[key].name.stars == name.stars:
                    extras.append(Extra(name, entry, first=seen[key]))
            elif parameter is None:
                extras.append(Extra(name, entry))
            elif key not in seen:
                pairing.pairs.append(Pair(name, entry, parameter))
            seen.setdefault(key, Pair(name, entry, parameter or Parameter(name.text)))
    return extras


def _guess_renames(
    op: Operator,
    signature: Signature,
    pairs: list[Pair],
    extras: list[Extra],
    unpaired: list[Parameter],
) -> dict[Name, Parameter]:
    """Match leftover entries with leftover parameters: by spelling, then by position."""
    extras = [e for e in extras if not e.name.stars and e.name.text not in signature.other_names]
    if not extras or not unpaired or len(extras) * len(unpaired) > _MOST_COMPARISONS:
        return {}
    meant: dict[Name, Parameter] = {}
    scored = [
        (similarity(extra.name.text, parameter.name), extra.name, parameter)
        for extra in extras
        for parameter in unpaired
        if extra.entry.role is parameter.role and not (extra.first and not parameter.ordinary)
    ]
    for score, name, parameter in sorted(scored, key=lambda row: -row[0]):
        if score >= SIMILAR and name not in meant and parameter not in meant.values():
            meant[name] = parameter
    for role in {extra.entry.role for extra in extras}:
        order = [parameter for parameter in signature.parameters if parameter.role is role]
        position = {parameter: index for index, parameter in enumerate(order)}
        placed = [*((pair.name, pair.parameter) for pair in pairs), *meant.items()]
        known = sorted((name.span.start, position[p]) for name, p in placed if p in position)
        bounds = [(-1, -1), *known, (len(op.doc.text.value), len(order))]
        names = [e.name for e in extras if e.entry.role is role and e.name not in meant]
        free = [p for p in unpaired if p in position and p.ordinary and p not in meant.values()]
        for (start, low), (end, high) in pairwise(bounds):
            written = [name for name in names if start < name.span.start < end]
            expected = [parameter for parameter in free if low < position[parameter] < high]
            if len(written) == len(expected):
                for name, parameter in zip(written, expected, strict=True):
                    # Under **kwargs, a stranger in an optional one's place may well be a key.
                    if parameter.required or not _takes_other_names(signature):
                        meant[name] = parameter
    return meant


def _takes_other_names(signature: Signature) -> bool:
    is_open = signature.gathered is None and any(
        p.role is Role.ARGUMENT for p in signature.variadics
    )
    return is_open or bool(signature.unread)


def _rests_on_keywords(signature: Signature, extra: Extra) -> bool:
    name = extra.name
    if name.stars or extra.entry.elided or name.text in {*signature.other_names, "args", "kwargs"}:
        return False
    return signature.gathered is None and signature.takes(Passing.VAR_KEYWORD)


def _may_exist(signature: Signature, extra: Extra, unpaired: list[Parameter]) -> bool:
    if extra.name.text in signature.other_names or extra.entry.elided:
        return True
    if extra.name.text in ("args", "kwargs") and not extra.meant and signature.parameters:
        return True
    if extra.meant:
        # Nobody can pass a positional-only name, and a builtin's is often a placeholder.
        return extra.meant.passing is Passing.POSITIONAL_ONLY and not signature.declared
    if extra.name.stars and (unpaired or not signature.declared):
        return True  # It stands for the parameters that have no entry.
    if extra.name.stars == 2:
        return bool(signature.unread) or signature.takes(Passing.VAR_KEYWORD)
    if extra.name.stars and signature.variadics:
        return True
    return _takes_other_names(signature)


def _is_one_of(parameter: Parameter, gathered: str) -> bool:
    """Whether it only makes the first of ``*args`` required, as ``arg1`` or ``first_arg`` does."""
    bare = parameter.name.removeprefix("first_").removeprefix("second_").rstrip("0123456789_")
    return parameter.positional and parameter.required and gathered in (bare, f"{bare}s")


def _sort_out_missing(op: Operator, candidates: list[Parameter], pairing: Pairing) -> None:
    doc = op.doc
    if not candidates or doc.template:
        return
    entries = doc.parameter_entries
    names = op.parameter_names
    if any(e.elided or any(n.stars and n.text not in names for n in e.names) for e in entries):
        return
    excused, buried = named_aside(doc), buried_entries(doc)
    for role in {s.role for s in doc.about(Topic.PARAMETERS) if not (s.entries or s.body.empty)}:
        alone = [p for p in candidates if p.role is role is not Role.ARGUMENT]
        if len(alone) == 1:
            excused.add(alone[0].name)  # The whole section is its entry.
    gathered = [name.text for entry in entries for name in entry.names if name.stars == 1]
    excused.update(p.name for p in candidates if any(_is_one_of(p, many) for many in gathered))
    if op.kind is Kind.CLASS:
        members = (entry for section in doc.about(Topic.MEMBERS) for entry in section.entries)
        excused.update(name.text for entry in members for name in entry.names)
    misnamed_elsewhere = op.documented_elsewhere - names
    if len(misnamed_elsewhere) * len(candidates) > _MOST_COMPARISONS:
        misnamed_elsewhere = frozenset()
    for parameter in candidates:
        if parameter.name in excused or parameter.name.startswith("_"):
            continue
        if any(similarity(parameter.name, name) >= SIMILAR for name in misnamed_elsewhere):
            continue
        if parameter.name not in buried:
            pairing.missing.append(parameter)
            continue
        nested, host = buried[parameter.name]
        if not any(name.stars for name in host.names):
            pairing.buried.append((parameter, nested.span, host))


def renamed_by_override(op: Operator) -> dict[str, str]:
    """Map the base's positional names to those in their places here, which callers never see."""
    assert op.signature is not None
    assert op.inherited_from is not None
    old, new = (
        [p.name for p in one.parameters if p.positional]
        for one in (op.inherited_from, op.signature)
    )
    return {a: b for a, b in zip(old, new, strict=False) if a not in new and b not in old}


def describes_instances(op: Operator) -> bool:
    """Whether a callable class lists what its instances take, and nothing of its constructor."""
    pairing = pair_up(op)
    if not op.call_parameters or pairing.pairs:
        return False
    passed_on = not op.call_parameters.isdisjoint({"args", "kwargs"})
    return passed_on or not op.call_parameters.isdisjoint(op.doc.documented_names)
