"""Read ``opdoc: ignore[rule, ...]`` comments."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.operator import EVERY_RULE, Ignored
from sphinxext_opdoc.model.text import Place, Span, Text

_OPENING = r"(?:#|//)[ \t]*opdoc:[ \t]*ignore\b"
IGNORE_COMMENT = re.compile(
    rf"{_OPENING}(?:[ \t]*\[(?P<rules>[ \t,]*[^\]\s,][^\]\n]*)\])?(?P<remark>(?:(?!{_OPENING}).)*)"
)
_NAME = re.compile(r"[^\s,](?:[^,]*[^\s,])?")


def ignored_rules(source: str, start: Place) -> frozenset[Ignored]:
    """Read a piece of source that begins at `start`.

    Only who knows the rules can tell a remark from a list that lacks its brackets.
    """
    if "opdoc:" not in source:
        return frozenset()
    text = Text.at(source, start)
    found = set()
    for match in IGNORE_COMMENT.finditer(source):
        if match["rules"] is None:
            place = text.place(Span(match.start(), match.start("remark")))
            found.add(Ignored(EVERY_RULE, place, match["remark"].rstrip()))
        else:
            names = _NAME.finditer(source, *match.span("rules"))
            found.update(Ignored(name[0], text.place(Span(*name.span()))) for name in names)
    return frozenset(found)
