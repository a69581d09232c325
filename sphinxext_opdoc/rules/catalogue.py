"""Every rule. Where two see the same slip, the earlier one reports it."""

from __future__ import annotations

from sphinxext_opdoc.rules.copies import contradictions, copies
from sphinxext_opdoc.rules.form import comments, markup, registrations, sections
from sphinxext_opdoc.rules.parameters import (
    attributes,
    choices,
    defaults,
    names,
    optional,
    order,
    signature_lines,
    types,
)
from sphinxext_opdoc.rules.prose import (
    broken_examples,
    dead_names,
    descriptions,
    examples,
    references,
    spelling,
    wording,
)
from sphinxext_opdoc.rules.results import raises, returns
from sphinxext_opdoc.rules.rule import Rule

RULES = {
    rule.name: rule
    for rule in (
        Rule(names.undocumented_param, sees_overrides=True),
        Rule(names.unknown_param, sees_overrides=True, fixable=True),
        Rule(attributes.unknown_attribute),
        Rule(names.duplicate_param, fixable=True),
        Rule(order.param_order, fixable=True),
        Rule(optional.wrong_optional, fixable=True),
        Rule(optional.missing_optional, fixable=True, only_hints=True, warns_if_selected=True),
        Rule(defaults.wrong_default, fixable=True, witnesses=defaults.WITNESSES),
        Rule(types.wrong_type, witnesses=types.WITNESSES),
        Rule(returns.wrong_returns, witnesses=returns.WITNESSES),
        Rule(returns.missing_returns, only_hints=True),
        Rule(raises.wrong_raises, only_hints=True),
        Rule(descriptions.missing_description),
        Rule(
            signature_lines.signature_line,
            sees_descriptions=True,
            witnesses=signature_lines.WITNESSES,
        ),
        Rule(contradictions.contradiction, witnesses=contradictions.WITNESSES),
        Rule(copies.copy_paste, witnesses=copies.WITNESSES),
        Rule(references.stale_reference, witnesses=references.WITNESSES),
        Rule(examples.stale_example, witnesses=examples.WITNESSES),
        Rule(dead_names.dead_name, witnesses=dead_names.WITNESSES),
        Rule(broken_examples.broken_example, witnesses=broken_examples.WITNESSES),
        Rule(spelling.typo, fixable=True, witnesses=spelling.WITNESSES),
        Rule(choices.wrong_choices, witnesses=choices.WITNESSES),
        Rule(wording.grammar, fixable=True, witnesses=wording.WITNESSES),
        Rule(registrations.wrong_count),
        Rule(registrations.misattached_description),
        Rule(sections.section_format, fixable=True),
        Rule(markup.markup, fixable=True),
        Rule(comments.unused_ignore, only_hints=True),
        Rule(sections.unreadable),
    )
}
