"""Read ``opdoc: ignore[rule, ...]`` comments."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.operator import EVERY_RULE

_OPENING = r"(?:#|//)[ \t]*opdoc:[ \t]*ignore\b"
IGNORE_COMMENT = re.compile(
    rf"{_OPENING}(?:[ \t]*\[(?P<rules>[ \t,]*[^\]\s,][^\]\n]*)\])?(?P<remark>(?:(?!{_OPENING}).)*)"
)


def ignored_rules(source: str) -> frozenset[str]:
    """Give the names listed, and for a comment with no list, `EVERY_RULE` and then its remark.

    Only who knows the rules can tell a remark from a list that lacks its brackets.
    """
    if "opdoc:" not in source:
        return frozenset()
    found: set[str] = set()
    for match in IGNORE_COMMENT.finditer(source):
        if match["rules"] is None:
            found.add(EVERY_RULE + match["remark"].rstrip())
        else:
            found.update(name.strip() for name in match["rules"].split(","))
    return frozenset(found - {""})
