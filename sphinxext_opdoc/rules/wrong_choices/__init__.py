"""The rule on listed values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.analysis.claims.choices import (
    ChoiceList,
    StatedChoice,
    assigned_values,
    listed_choices,
    marked_values,
    speaks_of,
)
from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.names.likeness import is_one_letter_off
from sphinxext_opdoc.analysis.parameters.allowed import Allowed, allowed_values
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.model.choices import Basis
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.type_words import kinds_of
from sphinxext_opdoc.model.values import SENTINEL_STRINGS, evaluate, same_value, stands_for_nothing
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw
from sphinxext_opdoc.rules.wrong_choices.constraints import types_left_out

_WHO_ALLOWS = {
    Basis.ANNOTATION: "its annotation allows",
    Basis.ENUM: "its enum has",
    Basis.GUARD: "the code accepts",
    Basis.REGISTRATION: "it is registered for",
}
_LOOSE_TYPES = frozenset({"callable", "array", "function", "optional"})
_CLASS_NAME = re.compile(r"(?:\w+\.)*[A-Z]\w*[a-z]\w*")
_SMALL_SET = 6
_UNADVERTISED = re.compile(r"^_|[^ -~]|legacy|deprecated|debug|^old")
_MOST_SHOWN = 8
_COMPARISONS = {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "gt": ">", "ge": ">="}
_VOWEL = re.compile(r"[aeiouy]")


@each_form
def wrong_choices(op: Operator, project: Project) -> Iterator[Fault]:
    '''The listed values are not those that the code accepts.

    The list is compared with a ``Literal``, an enum, a guard that raises, a registration's values
    and the default. A misspelled or repeated value is reported too.

    Bad::

        def pad(data, mode: Literal["edge", "reflect"] = "edge"):
            """Add a border.

            Args:
                data: The values.
                mode: One of "edge" or "wrap".
            """

    Good::

        def pad(data, mode: Literal["edge", "reflect"] = "edge"):
            """Add a border.

            Args:
                data: The values.
                mode: One of "edge" or "reflect".
            """
    '''
    if op.signature is None:
        return
    for pair in pair_up(op).pairs:
        if pair.parameter.role is Role.CONSTRAINT:
            yield from types_left_out(op, pair)
            continue
        if pair.parameter.variadic or not pair.parameter.ordinary:
            continue
        case = Case(op, pair, project)
        if not (case.lists or case.named):
            continue
        faults = [
            fault._replace(subject=pair.name.text, witnesses=(witness.__name__,))
            for witness in _OF_LISTS
            for fault in witness(case)
        ]
        # One wrong value is mostly also one left out, so an entry gets one finding.
        within = [fault for fault in faults if _is_within(pair.entry.span, fault)]
        yield from sorted(within, key=lambda fault: fault.hint)[:1]
        yield from (fault for fault in faults if fault not in within)


def _is_within(entry: Span, fault: Fault) -> bool:
    return isinstance(fault.span, Span) and entry.holds(fault.span.start)


class Case:
    """One parameter's values, on both sides."""

    def __init__(self, op: Operator, pair: Pair, project: Project) -> None:
        self.op, self.pair, self.project = op, pair, project
        self.name = pair.name.text
        lists = listed_choices(op.doc, pair.entry)
        self._others = op.parameter_names - {self.name}
        self.lists = [one for one in lists if self._others.isdisjoint(one.subjects)]
        self.marked = marked_values(op.doc, pair.entry)
        self.named = [*self.marked, *op.doc.derived(assigned_values).get(self.name, ())]

    @cached_property
    def allowed(self) -> list[Allowed]:
        # An entry for several parameters lists the values of them all.
        is_own = len(self.pair.entry.names) == 1
        return allowed_values(self.op, self.pair.parameter, self.project) if is_own else []

    @cached_property
    def default(self) -> object:
        default = self.pair.parameter.default
        return evaluate(default.text) if default and default.literal else None

    @cached_property
    def comparisons(self) -> tuple[tuple[object, ...], ...]:
        return self.op.behaviour.use_of(self.pair.parameter.name).compared

    @cached_property
    def handled(self) -> list[object]:
        """Give the values that the code plainly reckons with."""
        return [self.default, *(value for values in self.comparisons for value in values)]

    def is_value(self, choice: StatedChoice) -> bool:
        """Whether it is no name or type, as what has no quotes may be."""
        value = choice.value
        if choice.quoted or not isinstance(value, str):
            return True
        is_type = kinds_of(value) or value.lower() in _LOOSE_TYPES or _CLASS_NAME.fullmatch(value)
        return not (is_type or value == self.name or value in self._others)

    def is_about(self, listed: ChoiceList, values: Iterable[object]) -> bool:
        """Whether a list gives this parameter's values, and not some other thing's."""
        real = [value for value in values if value is not None]
        stated = [one for one in listed.choices if one.value is not None and self.is_value(one)]
        right = sum(_is_among(one.value, real) for one in stated)
        if listed.announced:
            is_type = self.pair.entry.type.holds(listed.span.start)
            is_marked = all(one.quoted or is_type for one in stated)
            return bool(right) or (is_marked and listed is self.lists[0])
        return right * 2 >= len(stated) and right > (not all(one.quoted for one in stated))

    @cached_property
    def whole_list(self) -> ChoiceList | None:
        """Give the list that claims to be complete, if any."""
        return next((one for one in self.lists if one.closed), None)


def listed_but_rejected(case: Case) -> Iterator[Fault]:
    for allowed in case.allowed:
        real = [*allowed.values, *allowed.synonyms]
        has_strings = any(isinstance(value, str) for value in allowed.values)
        kind = str if has_strings else int
        for listed in case.lists:
            wrong = [
                one
                for one in listed.choices
                if type(one.value) is kind
                and case.is_value(one)
                # Beside values in quotes, a word that has none is a type.
                and (one.quoted or kind is int or not any(o.quoted for o in listed.choices))
                and not _is_among(one.value, real + case.handled)
                and (allowed.exact or one.value not in case.project.strings)
            ]
            if wrong and case.is_about(listed, real):
                said = f"'{case.name}' is said to take {_shown(one.value for one in wrong)}"
                truth = f"{_WHO_ALLOWS[allowed.basis]} only {_shown(allowed.values)}"
                yield Fault(wrong[0].span, f"{said}, but {truth}")


def one_letter_off(case: Case) -> Iterator[Fault]:
    sure = [value for one in case.allowed for value in (*one.values, *one.synonyms)]
    real = [value for value in (*sure, *case.handled) if isinstance(value, str)]
    defaults = stated_defaults(case.op.doc, case.pair.entry)
    for one in case.named if real else ():
        value = one.value
        if case.default and any(claim.firm and claim.value == value for claim in defaults):
            continue  # That is for the rule on defaults.
        if not isinstance(value, str) or not case.is_value(one) or _is_among(value, real):
            continue
        meant = next((other for other in real if is_one_letter_off(value, other)), None)
        if meant is None or value in case.op.behaviour.strings:
            continue
        if not one.quoted and value in case.op.behaviour.names:
            continue
        is_listed = any(one in listed.choices for listed in case.lists)
        is_beside = one in case.marked and any(other.value == meant for other in case.marked)
        if is_beside and not is_listed and dictionary.is_word(value):
            continue  # A word in quotes.
        # With no full set to go by, code elsewhere may take it, as it may a similar value.
        if sure or not (value in case.project.strings or is_beside):
            others = real if sure else {*real, *case.project.strings}
            near = _shown(sorted(other for other in others if is_one_letter_off(value, other)))
            yield Fault(one.span, f"'{case.name}' has no value {value!r}; the code has {near}")


def listed_twice(case: Case) -> Iterator[Fault]:
    for listed in case.lists:
        values = [one.value for one in listed.choices]
        if not listed.distinct or len(set(map(repr, values))) == 1:
            continue
        for index, one in enumerate(listed.choices):
            is_name = isinstance(one.value, str) and any(map(str.isalnum, one.value))
            if is_name and one.value in values[:index] and case.is_value(one):
                yield Fault(one.span, f"the values of '{case.name}' list {one.value!r} twice")


def default_left_out(case: Case) -> Iterator[Fault]:
    listed, default = case.whole_list, case.default
    if not (listed and isinstance(default, str)) or len(case.pair.entry.names) > 1:
        return
    stated = [one.value for each in case.lists for one in each.choices]
    # A stored model spells its attributes out, so even "NOTSET" is a value that readers meet.
    is_hidden = stands_for_nothing(default, None) and not case.op.edition
    if default in SENTINEL_STRINGS - {"auto"} or is_hidden:
        return
    if not all(one.quoted or str(one.value).isupper() for one in listed.choices if one.value):
        return
    if not any(one.quoted or isinstance(one.value, str) for one in listed.choices):
        return
    if _is_among(default, stated) or any(_is_part(default, value) for value in stated):
        return
    defaults = stated_defaults(case.op.doc, case.pair.entry)
    if any(claim.firm and not same_value(claim.value, default) for claim in defaults):
        return  # That is for the rule on defaults.
    told = sum(one.value == default for one in case.named)
    if told <= len(defaults) and not _has_listed_twin(case, default, stated):
        # A sentence may well list the alternatives to a default that it has named.
        is_aside = told > 0 and not listed.braced
        message = f"the values of '{case.name}' leave out its default, {default!r}"
        yield Fault(listed.span, message, hint=is_aside or default == "auto")


def accepted_but_left_out(case: Case) -> Iterator[Fault]:
    listed = case.whole_list
    if not (listed and case.allowed):
        return
    allowed, stated = case.allowed[0], [one.value for each in case.lists for one in each.choices]
    if not any(_is_among(value, allowed.values) for value in stated if value is not None):
        return
    left_out = [
        value
        for value in allowed.values
        if type(value) in (str, int)
        and all(_is_among(value, other.values) for other in case.allowed)
        and value not in SENTINEL_STRINGS - {"auto"}
        and (allowed.basis is Basis.ENUM or value not in allowed.synonyms)
        and not _UNADVERTISED.search(str(value))
        and not (_is_among(value, stated) or speaks_of(case.op.doc, case.pair.entry, str(value)))
        and not any(_is_part(value, other) for other in stated)
        and not _has_listed_twin(case, value, stated)
        and not any(_is_respelled(value, one) for one in stated if _is_among(one, allowed.values))
    ]
    if left_out:
        said = f"the values of '{case.name}' leave out {_shown(left_out)}"
        message = f"{said}, though {_WHO_ALLOWS[allowed.basis]} {'them' if left_out[1:] else 'it'}"
        is_one_of_few = len(left_out) == 1 and len(allowed.values) <= _SMALL_SET
        is_subset = not allowed.exact or (allowed.shared and not is_one_of_few)
        yield Fault(listed.span, message, hint=is_subset, flaw=Flaw.UNTIDY)


def _has_listed_twin(case: Case, value: object, stated: list[object]) -> bool:
    """Whether the code never tells it from a listed value, so that it is another spelling."""
    tests = [set(values) for values in case.comparisons if value in values]
    whole = max((len(one.values) for one in case.allowed), default=0)
    branches = [values for values in tests if len(values) < whole or not whole]
    if not branches or any(len(values) == 1 for values in branches):
        return False
    return any(_is_among(twin, stated) for twin in set.intersection(*branches) - {None})


def _is_respelled(value: object, other: object) -> bool:
    """Whether it may be another way to write a value: "grey" for "gray", "lt" for "<"."""
    if not (isinstance(value, str) and isinstance(other, str)):
        return False
    if value in _COMPARISONS:
        return _COMPARISONS[value] == other
    return _VOWEL.sub("a", value) == _VOWEL.sub("a", other) and is_one_letter_off(value, other)


def _is_part(value: object, other: object) -> bool:
    """Whether one is the other cut short, as "r" is "read"."""
    if not (isinstance(value, str) and isinstance(other, str)):
        return False
    short, long = sorted((value.lower(), other.lower()), key=len)
    return long.startswith(short) and long[len(short) :].isalpha()


def _is_among(value: object, values: Iterable[object]) -> bool:
    return any(same_value(value, other) for other in values)


def _shown(values: Iterable[object]) -> str:
    texts = list(dict.fromkeys(map(repr, values)))
    more = f" and {len(texts) - _MOST_SHOWN} more" if len(texts) > _MOST_SHOWN else ""
    return ", ".join(texts[:_MOST_SHOWN]) + more


_OF_LISTS = (
    listed_but_rejected,
    one_letter_off,
    listed_twice,
    default_left_out,
    accepted_but_left_out,
)
