"""Read ``opdoc: ignore[rule, ...]`` comments."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.ignored import EVERY_RULE, Ignored
from sphinxext_opdoc.model.text import Place, Span, Text

_OPENING = r"(?:#|//)[ \t]*opdoc:[ \t]*ignore\b"
RULE_LIST = r"(?:[ \t]*\[(?P<rules>[ \t,]*[^\]\s,][^\]\n]*)\])?"
_REST = rf"{RULE_LIST}(?P<remark>(?:(?!{_OPENING}).)*)"
IGNORE_COMMENT = re.compile(rf"{_OPENING}(?!-page){_REST}")
IGNORE_PAGE = re.compile(rf"{_OPENING}-page\b{_REST}")
_NAME = re.compile(r"[^\s,](?:[^,]*[^\s,])?")


def ignored_rules(
    source: str, start: Place, form: re.Pattern[str] = IGNORE_COMMENT
) -> frozenset[Ignored]:
    """Read a piece of source that begins at `start`.

    Only who knows the rules can tell a remark from a list that lacks its brackets.
    """
    if "opdoc:" not in source:
        return frozenset()
    text = Text.at(source, start)
    matches = form.finditer(source)
    return frozenset(one for match in matches for one in listed_rules(text, match))


def listed_rules(text: Text, comment: re.Match[str]) -> list[Ignored]:
    if comment["rules"] is None:
        place = text.place(Span(comment.start(), comment.start("remark")))
        return [Ignored(EVERY_RULE, place, comment["remark"].rstrip())]
    names = _NAME.finditer(text.value, *comment.span("rules"))
    return [Ignored(name[0], text.place(Span(*name.span()))) for name in names]
