"""Parse the Doxygen comment above an operator's registration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import zip_longest

from sphinxext_opdoc.docstrings.parsed import ParsedDocstring
from sphinxext_opdoc.docstrings.prose.masking import separate_prose
from sphinxext_opdoc.docstrings.sections.entries import trimmed
from sphinxext_opdoc.model.docstring import Docstring, StatedCount, Style
from sphinxext_opdoc.model.sections import Entry, Name, Section, Topic
from sphinxext_opdoc.model.signature import Role, Signature
from sphinxext_opdoc.model.text import NO_SPAN, Span, Text

_DECORATION = re.compile(
    r"\A/\*[*!]*|(?<!\*)\*+/\Z|^[ \t]*(?://[/!]*|\*+(?![*/]))|\\n\b|[\u200b\ufeff\u3000\xa0]",
    re.MULTILINE,
)
_ROLES = {
    **dict.fromkeys(("inputs", "input", "输入"), Role.INPUT),
    **dict.fromkeys(("outputs", "output", "输出"), Role.OUTPUT),
    **dict.fromkeys(("attributes", "attribute", "attrs", "attr", "graphs", "属性"), Role.ATTRIBUTE),
}
_HEADING = re.compile(
    r"""^[ \t]*(?:
      [@\\](?P<brief>bri?ef)\b[ \t]*[:：]?
    | [@\\]\ ?par[ \t]*(?P<title>[^\n:：]{1,60})[:：]?
    | [@\\](?P<tag>attention|see|note|warning|since|returns?)\b(?:[ \t]*Constraints?:?)?
    | (?:@[ \t]?|(?=[A-Z]\w+[ \t]*:[ \t]*$))(?P<bare>(?i:inputs?|outputs?|attributes?))\b[ \t]*:?
    )""",
    re.MULTILINE | re.VERBOSE,
)
_ITEM = re.compile(
    r"""(?:[@\\]li[ \t]*|^[ \t]*(?P<bare>))[*"']?
    (?P<names>[A-Za-z_]\w*(?:[ \t]*[,，、/][ \t]*[A-Za-z_]\w*){0,20})["']?[ \t]*
    (?:\([^()\n]{1,40}\)[ \t]*)?(?P<colon>[:：](?!:))?""",
    re.MULTILINE | re.VERBOSE,
)
# How the text of a real entry starts, unlike that of an option value or a remark.
_DESCRIBES_PARAMETER = re.compile(
    r"\s*(?:(?:An?|The)\s+(?:[\w-]+\s+){0,3}?(?:tensor|optional|required|int|float|bool|string|list"
    r"|scalar|attribute)|tensor|optional|required|\d-?D\b|[\u4e00-\u9fff])",
    re.IGNORECASE,
)
_STATED_TYPE = re.compile(
    r"\s*(?:An?\s+)?(?:(?:optional|required)\s+)?(int|int32|int64|float|float32|bool|string)"
    r"(?=\s*(?:[.,，。]|$))",
    re.IGNORECASE,
)
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
)
_COUNT = re.compile(
    rf"\s*((?a:{'|'.join(_NUMBERS)})|\d{{1,3}}) +(?:inputs?|outputs?|attributes?)"
    r"\s*(?:[:.：]|,\s*includ)",
    re.IGNORECASE,
)
_FORMULA = re.compile(
    r"[@\\]f[$\[].{0,500}?[@\\]f[$\]]|[@\\]code\b.{0,2000}?[@\\]endcode|[@\\]\w+", re.DOTALL
)


def parse_doxygen(comment: Text, signature: Signature) -> Docstring:
    """Parse a whole comment. The registered names tell loosely written entries from prose."""
    # Blanking keeps every offset, so the comment's own map still holds.
    value = _DECORATION.sub(lambda match: " " * len(match[0]), comment.value)
    headings = list(_HEADING.finditer(value))
    summary = trimmed(value, 0, headings[0].start() if headings else len(value))
    # An entry may share the heading's line, where "^" would not see it.
    bodies = _HEADING.sub(lambda match: " " * len(match[0]), value)
    sections, counts = [], []
    for heading, following in zip_longest(headings, headings[1:]):
        span = trimmed(value, *heading.span())
        body = trimmed(value, heading.end(), following.start() if following else len(value))
        role = _role(heading["title"] or heading["bare"] or "")
        if heading["brief"]:
            summary = body
        elif role is None:
            topic = Topic.REFERENCES if heading["tag"] == "see" else Topic.OTHER
            sections.append(Section(topic, span, body))
        else:
            sections.append(_parameter_section(bodies, span, body, role, signature))
            if match := _COUNT.match(value, *body):
                word = match[1].lower()
                number = int(word) if word.isdigit() else _NUMBERS.index(word)
                counts.append(StatedCount(Span(*match.span(1)), role, number))
    hidden = [Span(*match.span()) for match in (*headings, *_FORMULA.finditer(value))]
    hidden += [name.span for s in sections for entry in s.entries for name in entry.names]
    hidden += [section.body for section in sections if section.topic is Topic.REFERENCES]
    prose, inline_code = separate_prose(value, hidden)
    return ParsedDocstring(
        comment._replace(value=value),
        Style.REGISTERED,
        prose,
        summary,
        tuple(sections),
        inline_code=inline_code,
        counts=tuple(counts),
        has_markup=False,
        blank_summary=trimmed(value, *headings[0].span()) if headings and summary.empty else None,
    )


@lru_cache(maxsize=256)
def _role(title: str) -> Role | None:
    words = [word for word in title.lower().split() if word not in ("required", "optional")]
    nearest = get_close_matches(words[0], _ROLES, n=1, cutoff=0.8) if words else []
    return _ROLES[nearest[0]] if nearest else None


def _parameter_section(
    value: str, heading: Span, body: Span, role: Role, signature: Signature
) -> Section:
    starts = list(_item_starts(value, body, signature))
    entries = []
    for match, following in zip_longest(starts, starts[1:]):
        end = following.start() if following else body.end
        offset = match.start("names")
        names = tuple(
            Name(word[0], Span(offset + word.start(), offset + word.end()))
            for word in re.finditer(r"\w+", match["names"])
        )
        stated = _STATED_TYPE.match(value, match.end(), end) if role is Role.ATTRIBUTE else None
        kind = Span(*stated.span(1)) if stated else NO_SPAN
        whole = trimmed(value, match.start(), end)
        entries.append(Entry(whole, names, kind, trimmed(value, match.end(), end), role))
    # A name may be explained in the lead-in, or in passing within another's entry.
    return Section(Topic.PARAMETERS, heading, body, tuple(entries), (body,), role)


def _item_starts(value: str, body: Span, signature: Signature) -> Iterator[re.Match[str]]:
    line_start = value.rfind("\n", 0, body.start) + 1
    for match in _ITEM.finditer(value, line_start, body.end):
        known = signature.names.issuperset(re.findall(r"\w+", match["names"]))
        listed = match["bare"] is None
        name, colon = match["names"], match["colon"]
        if known and (colon or listed):
            yield match
        elif colon and not name.lower().startswith(("note", "type")):
            described = _DESCRIBES_PARAMETER.match(value, match.end(), body.end)
            if (described and (listed or not name.istitle())) or (listed and _is_snake_case(name)):
                yield match


def _is_snake_case(name: str) -> bool:
    return name.islower() and "_" in name
