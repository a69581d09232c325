"""Read the entries of a NumPy or Google section."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.lines import Line, block_end, next_filled, span_of
from sphinxext_opdoc.model.brackets import with_depth
from sphinxext_opdoc.model.sections import Entry, Name
from sphinxext_opdoc.model.text import NO_SPAN, Span

_NAME = re.compile(
    r"""\s*[`'"]{0,2}
    (?P<stars>(?:\\?\*){0,2})`{0,2}
    (?P<name>[^\W\d](?:\w|\\_)*)
    \*{0,2}[`'"]{0,2}\s*""",
    re.VERBOSE,
)
_SEPARATOR = re.compile(r",\s*and\s|[,/|]|\s(?:and|or)\s")
_ELLIPSIS = re.compile(r"\.\.\.?|…|^\s*\\?\*\s*$|^\s*etc\.?\s*$")
# One entry for several names, as in "flip_[xyz]" or "pad_{left,right}".
_FAMILY = re.compile(r"\w+_(?:\[[\w,|]+\]|\{\w+(?:, ?\w+)+\})")
# Quoted text and roles hold colons that separate nothing.
_COLON = re.compile(r":[\w:]{1,30}:`[^`]*`|``[^`]*``|::|[:()\[\]{}]")
_PASSING_NOTE = re.compile(r" \[(?:position(?:al)?|keyword)[- ]only\]\Z")
_BULLET = re.compile(r"[-*+] +(?=[`*]{0,2}\w)")


def parse_names(text: str, offset: int) -> tuple[tuple[Name, ...], bool] | None:
    """Read ``a, *b, ...`` into its names and whether they trail off; None if it is other text."""
    if text.isidentifier():
        return (Name(text, Span(offset, offset + len(text))),), False
    if _FAMILY.fullmatch(text):
        return (), True
    names = []
    elided = False
    is_list = "," in text
    start = 0
    for end, following in [*(m.span() for m in _SEPARATOR.finditer(text)), (len(text), 0)]:
        part = text[start:end]
        if _ELLIPSIS.search(part):
            elided = True
            part = _ELLIPSIS.sub(_blank, part)
        part = re.sub(r"^\s*\(|\)\s*$|[][]", _blank, part) if is_list else part
        if match := _NAME.fullmatch(part):
            span = Span(offset + start + match.start("name"), offset + start + match.end("name"))
            stars = 0 if part.rstrip().endswith("*") else match["stars"].count("*")
            names.append(Name(match["name"].replace("\\", ""), span, stars))
        elif part.strip():
            return None
        start = following
    return (tuple(names), elided) if names or elided else None


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def find_colon(text: str) -> int:
    """Find the colon that ends an entry's name and bracketed type, or -1."""
    first = -1
    unclosed = False
    for match, depth in with_depth(_COLON, text, 0, len(text)):
        if match[0] == ":":
            if depth <= 0:
                return match.start()
            first = match.start() if first < 0 else first
        unclosed = depth + (match[0] in "([{") > 0
    return first if unclosed else -1


def trimmed(value: str, start: int, end: int) -> Span:
    part = value[start:end]
    if not part.strip():
        return NO_SPAN
    return Span(end - len(part.lstrip()), start + len(part.rstrip()))


def items(body: list[Line]) -> Iterator[list[Line]]:
    """Group a section's lines: one at the level of the entries, then those indented under it."""
    index = next_filled(body, 0)
    while index < len(body):
        end = block_end(body, index + 1, body[index].indent)
        yield body[index:end]
        index = end


def numpy_entry(value: str, item: list[Line]) -> Entry | None:
    """Read ``name : type`` with a description below."""
    head, rest = item[0], item[1:]
    type_end = head.end
    while value[type_end - 1] == "\\" and rest and rest[0].text:
        type_end, rest = rest[0].end, rest[1:]
    before, colon, after = head.text.partition(":")
    if after.startswith("//"):  # An address.
        return None
    type_span = trimmed(value, head.start + len(before) + 1, type_end) if colon else NO_SPAN
    parsed = parse_names(before.rstrip(), head.start)
    if parsed is None:
        # Google's "name (type): text" under an underlined heading.
        return google_entry(value, item) if colon and before.rstrip().endswith(")") else None
    if head.text.startswith("::", len(before)) and before[-1:] != " ":
        return None  # "Example::"
    return Entry(span_of(item), parsed[0], type_span, span_of(rest), elided=parsed[1])


def numpy_result(value: str, item: list[Line]) -> Entry:
    """Read ``name : type``, or a type alone."""
    entry = numpy_entry(value, item) if find_colon(item[0].text) > 0 else None
    return entry or Entry(span_of(item), (), item[0].span, span_of(item[1:]))


def google_entry(value: str, item: list[Line]) -> Entry | None:
    """Read ``name (type): description``, whose type may run over several lines."""
    whole = span_of(item)
    bullet = _BULLET.match(item[0].text)
    start = whole.start + (bullet.end() if bullet else 0)
    text = value[start : whole.end]
    colon = find_colon(text)
    head_length = item[0].end - start
    bracket = text.find("(", 0, head_length if colon < 0 else min(colon, head_length))
    if colon < 0 or (colon > head_length and not text[:colon].rstrip().endswith(")")):
        colon = head_length
    before = text[:colon].rstrip()
    before = _PASSING_NOTE.sub("", before) if before.endswith("]") else before
    type_span = NO_SPAN
    if bracket > 0 and ")" in before:
        closing = before.rindex(")")
        if before[closing + 1 :].strip(", ") not in ("", "optional", "required"):
            return None
        end = closing if closing + 1 == len(before) else len(before)
        type_span = trimmed(value, start + bracket + 1, start + end)
        before = before[:bracket].rstrip()
    parsed = parse_names(before, start)
    if parsed is None:
        return None
    description = trimmed(value, min(start + colon + 1, whole.end), whole.end)
    return Entry(whole, parsed[0], type_span, description, elided=parsed[1])


def google_result(value: str, body: list[Line]) -> Entry:
    """Read ``type: description``, or a description alone."""
    whole = span_of(body)
    head = body[next_filled(body, 0)]
    colon = find_colon(head.text)
    if colon <= 0:
        return Entry(whole, (), NO_SPAN, whole)
    type_span = trimmed(value, head.start, head.start + colon)
    description = trimmed(value, head.start + colon + 1, whole.end)
    return Entry(whole, (), type_span, description)
