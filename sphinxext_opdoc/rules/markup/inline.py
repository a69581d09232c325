"""The detectors of mistakes within a paragraph. The more particular come first."""

from __future__ import annotations

from sphinxext_opdoc.rules.markup import backticks, bare_signs, links, maths, punctuation, roles

DETECTORS = (
    backticks.broken_fence,
    maths.escaped_macro,
    links.empty_link,
    links.markdown_link,
    links.malformed_link,
    links.missing_footnote,
    roles.malformed_role,
    roles.role_without_colon,
    roles.misspelled_role,
    backticks.unpaired_backticks,
    roles.broken_target,
    maths.broken_formula,
    maths.unbraced_script,
    punctuation.stray_quote,
    punctuation.unmatched_bracket,
    punctuation.lone_parenthesis,
    bare_signs.unclosed_emphasis,
    bare_signs.undefined_reference,
)
