"""The one place that decides whether a fault is a warning or a hint."""

from __future__ import annotations

from collections.abc import Iterable

from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.rule import Fault, Flaw, Rated, Rule
from sphinxext_opdoc.settings.schema import Settings

#: What a maintainer would fix today, by whether users read the definition.
_WORTH_A_WARNING = {True: {Flaw.FALSE, Flaw.UNTIDY}, False: {Flaw.FALSE}}


def rate(faults: Iterable[tuple[Rule, Fault]], settings: Settings, *, public: bool) -> list[Rated]:
    return [Rated(*row, _is_warning(*row, settings, public=public)) for row in faults]


def _is_warning(rule: Rule, fault: Fault, settings: Settings, *, public: bool) -> bool:
    if rule.name in settings.warn:
        return True
    return not (fault.hint or rule.only_hints) and fault.flaw in _WORTH_A_WARNING[public]


def is_negotiable(one: Rated, settings: Settings) -> bool:
    """Whether it is a warning that privacy or house style would make a hint."""
    return one.warns and not _is_warning(one.rule, one.fault, settings, public=False)


def shows_hints(rule: Rule, settings: Settings) -> bool:
    return settings.hints or (rule.only_hints and rule.name in settings.select)


def selected_rules(settings: Settings) -> list[Rule]:
    """List the rules to run: those that are wanted, and could say something."""
    wanted = settings.rules
    return [
        rule
        for name, rule in RULES.items()
        if name in wanted
        and (not rule.only_hints or shows_hints(rule, settings) or rule.name in settings.warn)
    ]
