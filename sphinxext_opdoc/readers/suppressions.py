"""Read ``opdoc: ignore[rule, ...]`` comments."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.operator import EVERY_RULE

IGNORE_COMMENT = re.compile(r"(?:#|//)[ \t]*opdoc:[ \t]*ignore\b(?:[ \t]*\[([^\]\n]*)\])?")


def ignored_rules(source: str) -> frozenset[str]:
    if "opdoc:" not in source:
        return frozenset()
    lists = (EVERY_RULE if m[1] is None else m[1] for m in IGNORE_COMMENT.finditer(source))
    return frozenset(name.strip() for names in lists for name in names.split(",")) - {""}
