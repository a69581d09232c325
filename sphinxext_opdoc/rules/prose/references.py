"""The rule on prose that names a parameter which does not exist."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.pairing import pair_up, similarity
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.english.stems import stem
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Passing
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

_NAME = re.compile(r"""(?<![\w.'"\\{<-])[A-Za-z]\w*(?![\w('"}>-])""")
_QUOTED_OPERAND = re.compile(
    r'\b(?:type|shape|format|size|dtype)s?\s+(?:as|of)\s+(?:input )?"(\w+)"'
)
# How prose treats a name as an argument: "the same shape as `x`", "If `x` is None".
_COMPARED = re.compile(r"\b(?:shape|size|length|dimensions|d?type|rank)\s+(?:as|than)\s+[`\"]+$")
_MEASURED = re.compile(r"\b(?:shape|size|length|dimensions?|d?type|rank|elements?)\s+of\s+[`\"]+$")
_CONDITION = re.compile(r"\b(?:[Ii]f|[Ww]hen)\s+`+$")
_SWITCHED = re.compile(r"`+\s+is\s+(?:set\s+to\s+)?`*(?:[Tt]rue|[Ff]alse|None)\b")
_TESTED = re.compile(r"`+\s+(?:is|has)\s|==?\w")
_DEFINED_BEFORE = re.compile(
    r"\b(?:where|[Ll]et|for|each|denote\w*|called|named|[Ss]ee|or|e\.g\.,?)\s+`*$"
)
_DEFINED_AFTER = re.compile(
    r"`*\s*:|`+\s+(?:is the|is an?|are the|be|denotes?"
    r"|function|method|class|module|attribute|key)\b"
)
_PAST = re.compile(
    r"deprecat|renam|remov|formerly|previous|no longer|anymore|instead|version(?:changed|added)"
    r"|\bold\b|legacy|equivalent to|\bnot supported|\bcalled\b|\bknown as",
    re.IGNORECASE,
)
_EVERYDAY = frozenset(
    {
        *dir(builtins),
        *keyword.kwlist,
        "self",
        "cls",
        "args",
        "kwargs",
        "nan",
        "inf",
        "out",
        "output",
        "result",
    }
)
_MEMBERS = (Kind.METHOD, Kind.PROPERTY, Kind.CLASS, Kind.CONSTRUCTOR)
_LONGEST = 40
_MOST_MENTIONS = 50


def stale_reference(op: Operator, project: Project) -> Iterator[Fault]:
    '''Prose names a parameter that does not exist.

    The parameter was renamed, or the sentence came from another operator. A name in backticks
    is reported when neither the docstring nor the code accounts for it, and it is either a slip
    for a real parameter, or plainly treated as an argument, as in "If `x` is True". With less,
    it is a hint.

    Bad::

        def total(data, keep_rank=False):
            """Add up the elements.

            :param data: The values.
            :param keep_rank: Whether the result has the same rank as `in_tensor`.
            """

    Good::

        def total(data, keep_rank=False):
            """Add up the elements.

            :param data: The values.
            :param keep_rank: Whether the result has the same rank as `data`.
            """
    '''
    signature, doc = op.signature, op.doc
    if not signature or not signature.parameters or not signature.declared or doc.template:
        return
    mentions: dict[str, list[Span]] = {}
    for span in _mentions(doc):
        name = doc[span]
        if name not in signature.names and name not in _EVERYDAY and _could_be_parameter(name):
            mentions.setdefault(name, []).append(span)
    if not mentions:
        return
    index = project.derived(Index)
    known = _accounted_for(op)
    for name, everywhere in mentions.items():
        spans = everywhere[:_MOST_MENTIONS]
        if name in known or name in index.defined or any(_is_excused(doc, s) for s in spans):
            continue
        if fault := _judge(op, name, spans, index):
            yield fault


def _could_be_parameter(name: str) -> bool:
    """Capitals are layouts and constants, and "n_rows" is how shapes are written."""
    return (
        len(name) < _LONGEST
        and not (len(name) > 1 and name.isupper())
        and not re.match(r"n_|._.$", name)
    )


def _mentions(doc: Docstring) -> Iterator[Span]:
    text = doc.text.value
    types = [entry.type for section in doc.sections for entry in section.entries]
    for code in doc.inline_code:
        if not code.role and not any(span.holds(code.span.start) for span in types[:100]):
            yield from (Span(*match.span()) for match in _NAME.finditer(text, *code.span))
    if '"' in doc.prose:
        quoted = _QUOTED_OPERAND.finditer(doc.prose)
        yield from (Span(*match.span(1)) for match in quoted if "type of" not in match[0])


def _accounted_for(op: Operator) -> set[str]:
    assert op.signature is not None
    doc = op.doc
    renamed = {extra.name.text for extra in pair_up(op).unknown if extra.meant}
    known = {n.text for section in doc.sections for e in section.entries for n in e.names} - renamed
    known |= op.signature.other_names | op.call_parameters | op.documented_elsewhere
    for section in doc.about(Topic.RETURNS, Topic.YIELDS):
        known.update(
            name for entry in section.entries for name in re.findall(r"\w+", doc[entry.type])
        )
    for section in doc.about(Topic.REFERENCES):
        known.update(re.findall(r"\w+", doc[section.body]))
    known.update(re.findall(r"\n[^\S\n]*(?:[-*] )?(\w+) ?:\s", doc.text.value))  # Nested entries.
    known |= op.behaviour.mentioned
    return known - renamed


def _is_excused(doc: Docstring, span: Span) -> bool:
    """Whether the text defines the name, offers it as a value, or speaks of the past."""
    text = doc.text.value
    before, after = text[max(0, span.start - 160) : span.start], text[span.end : span.end + 160]
    if _DEFINED_BEFORE.search(before) or (
        _DEFINED_AFTER.match(after) and not _CONDITION.search(before)
    ):
        return True
    if re.match(r"(?:, \w+)* = ", after) and before.endswith("`"):
        return True
    paragraph = before.rpartition("\n\n")[2] + after.partition("\n\n")[0]
    return bool(_PAST.search(paragraph))


def _judge(op: Operator, name: str, spans: list[Span], index: Index) -> Fault | None:
    assert op.signature is not None
    text = op.doc.text.value
    real = [p.name for p in op.signature.parameters[:100] if not p.variadic]
    close = next((other for other in real if _is_slip(name, other)), None)
    kin = close or next((other for other in real if _shares_ending(name, other)), None)
    plainly = [span for span in spans if _is_plain_operand(text, span)]
    operands = plainly or [span for span in spans if _is_operand(text, span)]
    unheard_of = name not in index.code_names
    if not (kin or operands):
        return None
    # A method's text may speak of its object's settings, and **kwargs may take anything.
    closed = op.kind not in _MEMBERS and not (
        op.signature.unread or op.signature.takes(Passing.VAR_KEYWORD)
    )
    closed = closed and not any(re.search(rf"\b{name}\b", op.doc[b]) for b in op.doc.code_blocks)
    closed = closed and not name.startswith(op.identity.partition(".")[0] + "_")  # A global flag.
    known_as_argument = unheard_of or name in index.parameters
    sure = (
        (kin and name in op.doc.documented_names and op.kind is not Kind.CLASS)
        or (close and (operands or (unheard_of and _looks_coined(name, close))))
        or (closed and operands and kin and kin.endswith(f"_{name}"))
        or (closed and plainly and known_as_argument and len(name) > 1)
        or (closed and kin and name in index.parameters and _is_listed_among(op, spans[0], real))
    )
    if not (sure or operands or (known_as_argument and close)):
        return None
    advice = f"did you mean '{kin}'?" if kin else "name the one that is meant"
    message = f"the text speaks of '{name}', which is no parameter; {advice}"
    return Fault((operands or spans)[0], message, name, hint=not sure)


def _looks_coined(name: str, real: str) -> bool:
    """Whether a name is too long, and too odd, to be like a parameter by chance."""
    return (len(name) > 4 or "_" in real) and not dictionary.is_word(name)


def _is_plain_operand(text: str, span: Span) -> bool:
    before = text[max(0, span.start - 40) : span.start]
    if _COMPARED.search(before) or before.endswith('input "'):
        return text[span.end : span.end + 1] in '`"'
    return bool(_CONDITION.search(before) and _SWITCHED.match(text, span.end))


def _is_operand(text: str, span: Span) -> bool:
    before = text[max(0, span.start - 40) : span.start]
    if _MEASURED.search(before):
        return text.startswith(("`", '"'), span.end)
    return bool(_CONDITION.search(before) and _TESTED.match(text, span.end))


def _is_listed_among(op: Operator, span: Span, real: list[str]) -> bool:
    """Whether it stands between real parameters: "`operand`, `start`, `updates`"."""
    text = op.doc.text.value
    before = re.search(r"(\w+)`+,\s+`+$", text[max(0, span.start - 60) : span.start])
    after = re.match(r"`+,?\s+(?:and\s+)?`+(\w+)", text[span.end : span.end + 60])
    return bool(before and after and before[1] in real and after[1] in real)


def _is_slip(name: str, real: str) -> bool:
    """Whether two names differ as a typo, a plural or an abbreviation does."""
    if name[:1] != real[:1] or name.lower() == real.lower() or name.startswith(f"{real}_"):
        return False
    one, other = name.replace("_", ""), real.replace("_", "")
    if one == other:
        return len(one) > 3 and not one.endswith(tuple("0123456789"))
    if name.count("_") != real.count("_") or name.islower() != real.islower():
        return False
    pairs = zip(name.split("_"), real.split("_"), strict=True)
    differing = [(word, its) for word, its in pairs if word != its]
    return len(differing) == 1 and not name.endswith("_") and _is_same_word(*differing[0])


def _is_same_word(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    if len(short) < 3 or re.findall(r"\d", word) != re.findall(r"\d", other):
        return False
    if short == long[0] + re.sub("[aeiou]", "", long[1:]) or stem(word) == stem(other):
        return True
    both_real = dictionary.is_plain_english(word) and dictionary.is_plain_english(other)
    return (
        (not both_real or len(long) - len(short) == 1)
        and len(long) - len(short) < 3
        and similarity(word, other) >= 0.8
    )


def _shares_ending(name: str, real: str) -> bool:
    ours, theirs = name.split("_"), real.split("_")
    return len(ours) + len(theirs) > 2 and ours[-1] == theirs[-1] and len(ours[-1]) > 3
