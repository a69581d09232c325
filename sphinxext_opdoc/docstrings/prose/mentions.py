"""Find the names that a text speaks of, and how it treats them."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.prose import Treatment, Usage
from sphinxext_opdoc.model.text import Span

_NAME = re.compile(r"""(?<![\w.'"\\{<-])[A-Za-z]\w*(?![\w('"}>-])""")
_QUOTED_OPERAND = re.compile(
    r'\b(?:type|shape|format|size|dtype)s?\s+(?:as|of)\s+(?:input )?"(\w+)"'
)
# Schemas put names in quotes, or leave them bare.
_CALLED_ATTRIBUTE = re.compile(
    r"""\b(?:[Aa]ttribute ['"](\w+)['"]|[Tt]he ['"](\w+)['"] (?:attribute|argument|input)\b"""
    r"|(?:depend\w* on|(?:specified|given|determined) (?:by|in)) the "
    r"([a-z]\w+) (?:attribute|parameter)\b)"
    r"(?! (?:of|in|for)\b)"
)
_IS_ATTRIBUTE = re.compile(r"""['"]? attribute\b|['"] (?:argument|input)\b| parameter\b""")
_COMPARED = re.compile(r"\b(?:shape|size|length|dimensions|d?type|rank)\s+(?:as|than)\s+[`\"]+$")
_MEASURED = re.compile(r"\b(?:shape|size|length|dimensions?|d?type|rank|elements?)\s+of\s+[`\"]+$")
_CONDITION = re.compile(r"\b(?:[Ii]f|[Ww]hen|[Ww]hether|[Uu]nless)\s+`+$")
_SWITCHED = re.compile(r"`+\s+is\s+(?:set\s+to\s+)?`*(?:[Tt]rue|[Ff]alse|None)\b")
_TESTED = re.compile(r"`+\s+(?:is|has)\s|==?\w")
_GIVEN = re.compile(r"\b(?:given|specified|indicated|determined|controlled)\s+(?:by|in)\s+`+$")
_CALLED_ARGUMENT = re.compile(r"`+\s+(?:argument|parameter)\b(?!\s+(?:of|to|in|for|from|on)\b)")
_OWN_ARTICLE = re.compile(r"\b(?:[Tt]he|[Ii]f|[Ww]hen)\s+`+$")
_DEFINED_BEFORE = re.compile(
    r"\b(?:where|[Ll]et|for|each|denote\w*|called|named|[Ss]ee|or|e\.g\.,?)\s+`*$"
)
_DEFINED_AFTER = re.compile(
    r"`*\s*:|`+\s+(?:is the|is an?|are the|be|denotes?"
    r"|function|method|class|module|attribute|key)\b"
)
_ASSIGNED = re.compile(r"(?:, \w+)* = ")
_LISTED_BEFORE = re.compile(r"(\w+)`+,\s+`+$")
_LISTED_AFTER = re.compile(r"`+,?\s+(?:and\s+)?`+(\w+)")
_CHANGED = (
    r"deprecat|renam|remov|previous|no longer|anymore|instead|version(?:changed|added)|legacy"
)
_POSSESSED = re.compile(r"(?<![Tt]his )(?<![Tt]he )\b\w+[()`]*['\u2019]s\s+`+$")
_OF_ANOTHER = re.compile(
    r"`+\s+(?:(?:keyword )?(?:argument|parameter|option|keyword)\s+(?:of|to|in|for|from)\s+"
    r"(?:the\s+)?(?:[:`]|\w+[_(]|\w+\.\w)|(?:of|to|in)\s+(?::(?:py:)?(?:func|meth):|`*[\w.]+\(\)))"
)
_LINK_IN_SENTENCE = re.compile(r"\b(?:by|in|from) :(?:py:)?(?:func|meth|class):`[^`]+`[^.:]*\Z")
_OF_A_LIBRARY = re.compile(
    r"\b(?:numpy|scipy|pandas|matplotlib|(?:py)?torch|tensorflow|python|built-?in)\s+`+$", re.I
)
# For text in lower case. Ignoring case, or opening with a boundary, makes it ten times slower.
_PAST_NAME = re.compile(
    rf"{_CHANGED}|old\b(?<!\w...)|formerly|equivalent to|not supported|known as"
    r"|not (?:have|take|accept)\b|without the|lacks"
    r"|called\b(?!\s+(?:with|on|by|from)\b)"
)
_PAST_PATH = re.compile(rf"{_CHANGED}|\bold\b|former|moved|replac|used to|Error\b", re.I)
_NOTE_OF_CHANGE = re.compile(
    r"\n([ \t]*)\.\. (?:version(?:changed|removed)|deprecated)::.*(?:\n+\1[ \t].*)*"
)
_IMAGINES = re.compile(
    r"\b(?:hypothetical|imagin|fictional|fictitious|propos|suppose|pretend|planned|made.up"
    r"|(?:add|adding|create|creating|implement|implementing) a new|(?:is|has|have) no)\w*\b",
    re.IGNORECASE,
)
_LONGEST_NOTE = 1000
_ROLE = re.compile(r":\w+:`$")
_WORD = re.compile(r"\w+")
_ONE_OF_MANY = re.compile(r"`+\s+(?:of|for)\s+(?:an?|each|every|one|any)\b| ?[*/+@] ?\w| - \w")
_AFTER_OPERATOR = re.compile(
    r"\w(?: ?[*/+@] ?| - )$|\b(?i:each|every|an?|any|one|no|per|some)\s+`+$"
)
_MOST_TYPES = 100
_LINKING_ROLES = frozenset({"attr", "obj"})
_PLAIN_ROLES = ("", "code", "paramref")


def read_mentions(doc: Docstring) -> dict[str, list[Span]]:
    if not (doc.inline_code or doc.markup or '"' in doc.prose):
        return {}
    text = doc.text.value
    found: dict[str, list[Span]] = {}
    types = [entry.type for section in doc.sections for entry in section.entries][:_MOST_TYPES]
    # Some projects mark parameters with a role, which then makes no link.
    marks = {one.role for one in doc.inline_code if doc[one.span] in doc.documented_names}
    marks &= _LINKING_ROLES
    for (start, end), role in doc.inline_code:
        code = text[start:end]
        if role in marks and code.isidentifier():
            found.setdefault(code, []).append(Span(start, end))
        elif role in _PLAIN_ROLES and not any(first <= start < last for first, last in types):
            for match in _NAME.finditer(text, start, end):
                found.setdefault(match[0], []).append(Span(*match.span()))
    if '"' in doc.prose:
        for match in _QUOTED_OPERAND.finditer(doc.prose):
            if "type of" not in match[0]:
                found.setdefault(match[1], []).append(Span(*match.span(1)))
    for match in _CALLED_ATTRIBUTE.finditer(doc.prose) if doc.markup else ():
        group = match.lastindex or 0
        found.setdefault(match[group], []).append(Span(*match.span(group)))
    return found


def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def read_usage(text: str, span: Span) -> Usage:
    before, after = text[max(0, span.start - 160) : span.start], text[span.end : span.end + 160]
    before = _ROLE.sub("`", before)
    near = before[-40:]
    closes, condition = after.startswith(("`", '"')), _CONDITION.search(near)
    is_called_argument = _CALLED_ARGUMENT.match(after) and _OWN_ARTICLE.search(near)
    signs = {
        Treatment.COMPARED: closes and (_COMPARED.search(near) or near.endswith('input "')),
        Treatment.SWITCHED: condition and _SWITCHED.match(after),
        Treatment.MEASURED: closes and _MEASURED.search(near),
        Treatment.TESTED: condition and _TESTED.match(after),
        Treatment.DEFINED: _DEFINED_BEFORE.search(before)
        or (_DEFINED_AFTER.match(after) and not condition)
        or (_ASSIGNED.match(after) and before.endswith("`")),
        Treatment.FOREIGN: _POSSESSED.search(near)
        or _OF_A_LIBRARY.search(near)
        or _OF_ANOTHER.match(after),
        Treatment.ONE_OF_MANY: _ONE_OF_MANY.match(after) or _AFTER_OPERATOR.search(near),
        Treatment.AFTER_LINK: _LINK_IN_SENTENCE.search(before),
        Treatment.GIVEN: (closes and (_GIVEN.search(near) or is_called_argument))
        or (near.endswith(("he ", "he '", 'he "')) and _IS_ATTRIBUTE.match(after))
        or near.endswith(("ttribute '", 'ttribute "')),
        Treatment.PAST: _PAST_NAME.search(_paragraph_around(text, span, 160).lower()),
    }
    treatment = Treatment(sum(flag.value for flag, seen in signs.items() if seen))
    left, right = _LISTED_BEFORE.search(before[-60:]), _LISTED_AFTER.match(after[:60])
    return Usage(treatment, (left[1], right[1]) if left and right else ())


def tells_of_past(text: str, span: Span) -> bool:
    notes = _NOTE_OF_CHANGE.finditer(text, max(0, span.start - _LONGEST_NOTE), span.end)
    is_in_note = any(note.end() > span.start for note in notes)
    return is_in_note or bool(_PAST_PATH.search(_paragraph_around(text, span, 200)))


def imagines(text: str, name: Span) -> bool:
    sentence = re.split(r"\.\s|\n\n", text[max(name.start - 120, 0) : name.start])[-1]
    return bool(_IMAGINES.search(sentence))


def _paragraph_around(text: str, span: Span, reach: int) -> str:
    before, after = text[max(0, span.start - reach) : span.start], text[span.end : span.end + reach]
    return before.rpartition("\n\n")[2] + after.partition("\n\n")[0]
