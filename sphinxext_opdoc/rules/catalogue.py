"""Every rule. Where two see the same slip, the earlier one reports it."""

from __future__ import annotations

from sphinxext_opdoc.rules import (
    defaults,
    descriptions,
    form,
    names,
    optional,
    order,
    registrations,
    results,
    spelling,
    types,
)
from sphinxext_opdoc.rules.meaning import (
    contradictions,
    copies,
    dead_names,
    examples,
    references,
    signature_lines,
)
from sphinxext_opdoc.rules.rule import Rule

RULES = {
    rule.name: rule
    for rule in (
        Rule(names.undocumented_param, sees_overrides=True),
        Rule(names.unknown_param, sees_overrides=True),
        Rule(names.duplicate_param),
        Rule(order.param_order),
        Rule(optional.wrong_optional),
        Rule(optional.missing_optional),
        Rule(defaults.wrong_default),
        Rule(types.wrong_type),
        Rule(results.wrong_returns),
        Rule(results.missing_returns, only_hints=True),
        Rule(descriptions.missing_description),
        Rule(signature_lines.signature_line),
        Rule(contradictions.contradiction),
        Rule(copies.copy_paste),
        Rule(references.stale_reference),
        Rule(examples.stale_example),
        Rule(dead_names.dead_name),
        Rule(spelling.typo),
        Rule(registrations.wrong_count),
        Rule(registrations.misattached_description),
        Rule(form.section_format),
        Rule(form.unreadable),
    )
}
