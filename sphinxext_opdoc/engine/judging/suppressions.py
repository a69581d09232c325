"""Tell what an operator's ignore comments silence, and which of them are mistaken."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import takewhile

from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.ignored import EVERY_RULE, Ignored
from sphinxext_opdoc.model.text import Place, Span
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.settings.schema import unknown_name

_BROKEN_LIST = re.compile(r"[({<=]|\s*\[")
_SET_OFF = re.compile(r"\s*[-\u2013\u2014(,;.]")
_NEXT_COMMENT = re.compile(r"#|//")
_WORD = re.compile(r"\w+(?:-\w+)*")
#: The offset of a fault that is not in the text. Only a comment on the whole document reaches it.
_NOWHERE = -1
_EVERYWHERE = Span(_NOWHERE, sys.maxsize)


def is_sound(ignored: Ignored) -> bool:
    if ignored.rule == EVERY_RULE:
        return not _is_meant_as_list(ignored.remark)
    return ignored.rule in RULES


def reach_of(ignored: Ignored) -> Span:
    return ignored.reach or _EVERYWHERE


def offset_of(at: Span | Place) -> int:
    return at.start if isinstance(at, Span) else _NOWHERE


def silenced_rules(document: Document, at: Span | Place) -> set[str]:
    """Name the rules that its comments switch off. A mistaken comment switches off none."""
    silenced, start = set(), offset_of(at)
    for rule, stretches in _reaches(document.ignored_rules).items():
        index = bisect_right(stretches, start, key=lambda one: one.start)
        if index and stretches[index - 1].holds(start):
            silenced.add(rule)
    return silenced


@lru_cache(maxsize=1)
def _reaches(comments: frozenset[Ignored]) -> dict[str, list[Span]]:
    """Give for each rule where it is off, in order and without overlaps."""
    reaches: dict[str, list[Span]] = {}
    sound = ((reach_of(one), one.rule) for one in comments if is_sound(one))
    for reach, rule in sorted(sound):
        stretches = reaches.setdefault(rule, [])
        if stretches and reach.start <= stretches[-1].end:
            stretches[-1] = Span(stretches[-1].start, max(stretches[-1].end, reach.end))
        else:
            stretches.append(reach)
    return reaches


def mistaken_comments(documents: Collection[Document]) -> Iterator[Finding]:
    """A script's page leaves to each of its functions the comments on that."""
    others = (one for one in documents if one.kind is not Kind.PAGE)
    theirs = {ignored.place for one in others for ignored in one.ignored_rules}
    for one in documents:
        yield from _mistaken_in(one, theirs if one.kind is Kind.PAGE else ())


def _mistaken_in(document: Document, left_out: Collection[Place]) -> Iterator[Finding]:
    for ignored in sorted(document.ignored_rules, key=lambda one: one[:2]):
        if is_sound(ignored) or ignored.place in left_out:
            continue
        if ignored.rule != EVERY_RULE:
            subject, problem = ignored.rule, f"has the {unknown_name('rule', ignored.rule, RULES)}"
        else:
            subject = f"ignore{_first_comment(ignored.remark)}"
            rules = ", ".join(takewhile(bool, _rules_in(ignored.remark))) or "RULE"
            problem = f"'{subject}' is malformed and silences nothing; write 'ignore[{rules}]'"
        message = f"{document.short_name}: its ignore comment {problem}"
        yield Finding(
            UNREADABLE,
            "warning",
            document.name,
            subject,
            document.place,
            message,
            identity=document.identity,
            cause=message,
        )


def _is_meant_as_list(remark: str) -> bool:
    """Judge what follows ``ignore``. Behind a dash or bracket, a reason may start with a rule."""
    rules = _rules_in(remark)
    names_rules = rules and (all(rules) if _SET_OFF.match(remark) else rules[0])
    return bool(_BROKEN_LIST.match(remark) or names_rules)


def _first_comment(remark: str) -> str:
    return _NEXT_COMMENT.split(remark)[0].rstrip()


def _rules_in(remark: str) -> list[str]:
    """Give for each word the rule that it names, or an empty string."""
    words = _WORD.findall(_first_comment(remark).lower().replace("_", "-"))
    return [_rule_meant(word) for word in words if word != "and"]


def _rule_meant(word: str) -> str:
    if word in RULES:
        return word
    # A plain word near a rule's name, such as "type", is only a word.
    near = get_close_matches(word, RULES, n=1, cutoff=0.85) if "-" in word else []
    return near[0] if near else ""
