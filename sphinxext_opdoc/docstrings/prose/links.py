"""Find the Python names that a docstring links to: in roles, and under See Also."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.links import Link
from sphinxext_opdoc.model.sections import Section
from sphinxext_opdoc.model.text import NO_SPAN, Span

_ROLES = frozenset({"func", "class", "meth", "exc", "obj"})
_NAME = r"[A-Za-z_]\w*(?:\.\w+)*"
_TARGET = re.compile(rf"(?:[^<]*<)?~?\.?({_NAME})(?:\(\))?>?")
_ROLE = rf":(?:py:)?(?:{'|'.join(sorted(_ROLES))}|mod|attr|data):"
_ITEM = rf"(?:{_ROLE})?`{{0,2}}~?\.?({_NAME})(?:\(\))?`{{0,2}}"
_LISTED = re.compile(_ITEM)
_ENTRY = re.compile(
    rf"^( *)(?:[-*] )?(?P<names>{_ITEM}(?:, ?{_ITEM})*)[,.]?(?: ?:(?P<about>(?: .*)?))? *$",
    re.MULTILINE,
)


def is_see_also(heading: str) -> bool:
    return heading.lower().startswith("see also")


def see_also_sections(doc: Docstring) -> list[Section]:
    return [one for one in doc.sections if is_see_also(doc[one.heading])]


def read_links(doc: Docstring) -> Iterator[Link]:
    text = doc.text.value
    roles = {}
    for span, role in doc.inline_code:
        kind = role.strip(":").removeprefix("py:")
        if kind in _ROLES and (match := _TARGET.fullmatch(text, *span)):
            roles[Span(*match.span(1))] = kind
    for section in see_also_sections(doc):
        start = text.rfind("\n", 0, section.body.start + 1) + 1
        first = text[start : section.body.end].lstrip("\n")
        margin = len(first) - len(first.lstrip(" "))
        for entry in _ENTRY.finditer(text, start, section.body.end):
            if len(entry[1]) == margin:
                about = Span(*entry.span("about")) if entry["about"] else NO_SPAN
                for item in _LISTED.finditer(text, *entry.span("names")):
                    span = Span(*item.span(1))
                    yield Link(span, roles.pop(span, ""), True, about)
    for span, kind in roles.items():
        yield Link(span, kind, False, NO_SPAN)
