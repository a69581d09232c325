"""Every rule. Where two see the same slip, the earlier one reports it."""

from __future__ import annotations

from sphinxext_opdoc.rules import form, names, optional, order
from sphinxext_opdoc.rules.rule import Rule

RULES = {
    rule.name: rule
    for rule in (
        Rule(names.undocumented_param, sees_overrides=True),
        Rule(names.unknown_param, sees_overrides=True),
        Rule(names.duplicate_param),
        Rule(order.param_order),
        Rule(optional.wrong_optional),
        Rule(form.section_format),
        Rule(form.unreadable),
    )
}
