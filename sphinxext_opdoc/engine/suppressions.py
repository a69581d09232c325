"""Tell what an operator's ignore comments silence, and which of them are mistaken."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches

from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.operator import EVERY_RULE, Operator
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.settings.schema import unknown_name

_BROKEN_LIST = re.compile(r"[({<=]|\s*\[")
_NEXT_COMMENT = re.compile(r"#|//")
_WORD = re.compile(r"\w+(?:-\w+)*")


def silenced_rules(op: Operator) -> set[str]:
    """Name the rules that its comments switch off. A mistaken comment switches off none."""
    remarks = [one[1:] for one in op.ignored_rules if one.startswith(EVERY_RULE)]
    silences_all = not all(map(_is_mistaken, remarks))
    return {EVERY_RULE} if silences_all else set(op.ignored_rules)


def mistaken_comments(op: Operator) -> Iterator[Finding]:
    for ignored in sorted(op.ignored_rules.difference(RULES)):
        if not ignored.startswith(EVERY_RULE):
            subject, problem = ignored, f"has the {unknown_name('rule', ignored, RULES)}"
        elif _is_mistaken(remark := ignored[1:]):
            subject = f"ignore{_first_comment(remark)}"
            rules = ", ".join(filter(None, _rules_in(remark))) or "RULE"
            problem = f"'{subject}' is malformed and silences nothing; write 'ignore[{rules}]'"
        else:
            continue
        message = f"{op.short_name}: its ignore comment {problem}"
        yield Finding(
            UNREADABLE, "warning", op.name, subject, op.place, message, identity=op.identity
        )


def _is_mistaken(remark: str) -> bool:
    """Whether what follows ``ignore`` was meant as a list of rules."""
    rules = _rules_in(remark)
    return bool(_BROKEN_LIST.match(remark) or (rules and all(rules)))


def _first_comment(remark: str) -> str:
    return _NEXT_COMMENT.split(remark)[0].rstrip()


def _rules_in(remark: str) -> list[str | None]:
    """Give for each word the rule that it names, if any."""
    words = _WORD.findall(_first_comment(remark).lower().replace("_", "-"))
    return [_rule_meant(word) for word in words if word != "and"]


def _rule_meant(word: str) -> str | None:
    if word in RULES or word == UNREADABLE:
        return word
    # A plain word near a rule's name, such as "type", is only a word.
    near = get_close_matches(word, RULES, n=1, cutoff=0.85) if "-" in word else []
    return near[0] if near else None
