"""The values that a Returns or Yields section lists, however it lays them out."""

from __future__ import annotations

import re
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.sections import Entry, Section
from sphinxext_opdoc.model.type_words import members_of

_NAME = r"`{0,2}[^\W\d]\w*`{0,2}"
_NAMES = rf"`{{0,2}}\((?P<names>{_NAME}(?:,\s+{_NAME})+)\)"
# "A tuple (low, high) of ...", but not "a tuple of (key, value) pairs".
_TUPLE = re.compile(
    rf"(?:(?:an?|the)\s+)?(?:(?:\d-)?tuple|pair|triple)(?:\s+(?:of|containing|with))?:?\s+{_NAMES}"
    r"(?!`*\s+(?:pair|tuple|triple|for\b|per\b))",
    re.IGNORECASE,
)
_BARE_TUPLE = re.compile(rf"{_NAMES}`{{0,2}}")
_LINE = re.compile(
    r"(?P<bullet>[-*] +)?[*`]*(?P<head>[^\W\d][\w.]*(?:\[[^:]*\])?)[*`]*"
    r"(?: ?\((?P<type>[^:]*|.*`)\))?(?::|\s+--)(?:\s|$)"
)
_EITHER = re.compile(r"[/|]|\sor\s")
_ADDRESS = re.compile(r"\w+://")
_LONGEST_SYMBOL = 3
_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|else|or|only|optional(?:ly)?)\b", re.I)


class StatedValue(NamedTuple):
    """One of the results. Its name or its type may be empty."""

    name: str
    type: str


def stated_values(doc: Docstring, section: Section) -> list[StatedValue]:
    """List the results. There are none if they may be alternatives, parts or loose prose."""
    if doc.template:
        return []
    entries = [e for e in section.entries if not _ADDRESS.match(doc[e.span])]
    if len(entries) == 1 and len(entries[0].names) < 2:
        return _in_one_entry(doc, entries[0])
    if doc.style is not Style.NUMPY or any(e.elided or _varies(doc, e) for e in entries):
        return []
    if not all(e.names for e in entries):
        types = [doc[e.type] for e in entries]
        said = " ".join(doc[e.description] for e in entries)
        is_loose = any(e.description.empty for e in entries) or any(map(_may_be_several, types))
        is_typed = all(member.kind for written in types for member in members_of(written))
        if is_loose or not is_typed or _CONDITION.search(said):
            return []
    return [
        StatedValue(name, doc[e.type] if len(e.names) < 2 else "")
        for e in entries
        for name in [one.text for one in e.names] or [""]
    ]


def _varies(doc: Docstring, entry: Entry) -> bool:
    if entry.names:
        names = doc.text.value[entry.names[0].span.start : entry.names[-1].span.end]
        is_title = entry.type.empty and names.isupper() and len(names) > _LONGEST_SYMBOL
        if is_title or _EITHER.search(names):
            return True
    return has_cue(doc, entry, Cue.VARYING_RESULT)


def _in_one_entry(doc: Docstring, entry: Entry) -> list[StatedValue]:
    written, said = doc[entry.type], doc[entry.description]
    members = members_of(written)
    is_tuple = len(members) == 1 and members[0].kind == "tuple"
    listed = _BARE_TUPLE.fullmatch(written) or _TUPLE.match(written)
    if not listed and (is_tuple or not written) and not _CONDITION.search(said):
        listed = _TUPLE.match(said) or (_BARE_TUPLE.match(said) if is_tuple else None)
    if listed:
        return [StatedValue(name, "") for name in re.findall(r"\w+", listed["names"])]
    if doc.style is not Style.NUMPY and (
        lines := _one_to_a_line(doc, entry, under_a_title=is_tuple)
    ):
        return [] if _CONDITION.search(said) else lines
    if is_tuple and members[0].length:
        return [StatedValue("", item) for item in members[0].items]
    if entry.elided or not written or _may_be_several(written):
        return []
    return [StatedValue(entry.names[0].text if entry.names else "", written)]


def _may_be_several(written: str) -> bool:
    """Whether it is as ``ndarray, int``, whose comma may mean "or" as well as "and"."""
    return " and " in " ".join(written.split()) or (
        len(members_of(written)) > 1 and not re.search(r"\bor\b|\||Union", written)
    )


def _one_to_a_line(doc: Docstring, entry: Entry, *, under_a_title: bool) -> list[StatedValue]:
    """Read Google's ``name (type): text`` lines, which its parsers take for one result."""
    value = doc.text.value
    start = value.rfind("\n", 0, entry.span.start) + 1
    lines = [line for line in value[start : entry.span.end].splitlines() if line.strip()]
    if lines and (under_a_title or re.fullmatch(r"\s*(?:A )?[Tt]uple\b.*:", lines[0])):
        del lines[0]
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    heads = [_LINE.match(line, margin) for line in lines if not line[margin].isspace()]
    found = [head for head in heads if head]
    if len(found) < 2 or not heads[0] or len({bool(head["bullet"]) for head in found}) > 1:
        return []
    if any(re.search(r"\s\w+:\s", head.string[head.end() :]) for head in found):
        return []  # A formatter may have run two of them into one line.
    return [
        StatedValue("", head["head"])
        if not head["type"] and members_of(head["head"]) and members_of(head["head"])[0].kind
        else StatedValue(head["head"], head["type"] or "")
        for head in found
    ]
