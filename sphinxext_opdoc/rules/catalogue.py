"""Every rule. Where two see the same mistake, the earlier one reports it."""

from __future__ import annotations

from sphinxext_opdoc.rules import (
    broken_example,
    contradiction,
    copy_paste,
    dead_name,
    duplicate_param,
    grammar,
    markup,
    misattached_description,
    missing_description,
    missing_optional,
    missing_returns,
    outdated_name,
    param_order,
    section_format,
    signature_line,
    stale_example,
    stale_reference,
    typo,
    undocumented_param,
    unknown_attribute,
    unknown_param,
    unreadable,
    unused_ignore,
    wrong_choices,
    wrong_count,
    wrong_default,
    wrong_optional,
    wrong_raises,
    wrong_returns,
    wrong_type,
)
from sphinxext_opdoc.rules.outdated_name import defaults
from sphinxext_opdoc.rules.rule import Rule

_OUTDATED_NAME = Rule(outdated_name.outdated_name, sees_documents=True, fixable=True)
#: These run apart, on the files that have a name which the change touched.
OF_CHANGES = (_OUTDATED_NAME, Rule(defaults.wrong_default, sees_documents=True, fixable=True))

RULES = {
    rule.name: rule
    for rule in (
        _OUTDATED_NAME,
        Rule(undocumented_param.undocumented_param, sees_overrides=True),
        Rule(unknown_param.unknown_param, sees_overrides=True, fixable=True),
        Rule(unknown_attribute.unknown_attribute),
        Rule(duplicate_param.duplicate_param, fixable=True),
        Rule(param_order.param_order, fixable=True),
        Rule(wrong_optional.wrong_optional, fixable=True),
        Rule(missing_optional.missing_optional, fixable=True, only_hints=True),
        Rule(wrong_default.wrong_default, fixable=True),
        Rule(wrong_type.wrong_type),
        Rule(wrong_returns.wrong_returns),
        Rule(missing_returns.missing_returns, only_hints=True),
        Rule(wrong_raises.wrong_raises, only_hints=True),
        Rule(missing_description.missing_description),
        Rule(signature_line.signature_line, sees_descriptions=True),
        Rule(contradiction.contradiction),
        Rule(copy_paste.copy_paste),
        Rule(stale_reference.stale_reference),
        Rule(stale_example.stale_example),
        Rule(dead_name.dead_name, sees_documents=True),
        Rule(broken_example.broken_example, sees_documents=True),
        Rule(typo.typo, sees_documents=True, fixable=True),
        Rule(wrong_choices.wrong_choices),
        Rule(grammar.grammar, sees_documents=True, fixable=True),
        Rule(wrong_count.wrong_count),
        Rule(misattached_description.misattached_description),
        Rule(section_format.section_format, fixable=True, is_of_rendering=True),
        Rule(markup.markup, sees_documents=True, fixable=True, is_of_rendering=True),
        Rule(unused_ignore.unused_ignore, only_hints=True),
        Rule(unreadable.unreadable),
    )
}
