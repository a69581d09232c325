"""Find the defaults that an entry states, in any of the ways that people write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.literals import VALUE, read_value
from sphinxext_opdoc.analysis.claims.nested import nested_entries
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.dtypes import sized_dtype, standard_dtype
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate

_AFTER_THE_WORD = re.compile(
    rf"""(?=[bd])(?:(?P<by>\bby\s+default,?(?:\s+(?:it|this)\s+is)?(?:\s+set\s+to)?)
        | \bdefault(?:s|ed|ing)?(?:\s+(?:value|setting|\w+\s+value(?=\s+is)))?
          (?:\s+(?:is\s+set\s+to|is|are|to|as|of(?=\W+\d))\b(?:\s*:)?|\s*[=:：]|,(?=\s*[`'"])|(?=\s))
        )\s*{VALUE}""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_THE_WORD = re.compile(
    rf"""(?<![\w.*/^-])(?<!\d,){VALUE}\s*
    (?:\((?:the\s+|by\s+)?default\)|\[default\]|(?P<by>by\s+default(?=\s*(?:[.)]|$))))""",
    re.IGNORECASE | re.VERBOSE,
)
_ASSIGNED_IN_TYPE = re.compile(rf"[\w\]]\s+=\s*{VALUE}\s*$", re.IGNORECASE | re.VERBOSE)
_ENDS_WITH_THE_WORD = re.compile(r"default(?:[)\]]|(?<=\sdefault)\s*(?:\.|\)|$))")
_WORD = re.compile(r"\w+")
# In "Used if `other` is set (default 3)" the bracket may belong to the other name.
_TESTED_NAME = re.compile(r"\b(?:if|when|unless)\s+`+(\w+)", re.IGNORECASE)
_GLOSS = re.compile(r"[()]|\b(?:which|meaning)\b")
# "The default `axis` is 0" names no value of this one, and "Default is 1, 2" only a part of it.
_GOES_ON = re.compile(r"\s*(?:is|are|value|will|\(equivalent)\b|(?:,\s*-?[\d.]+)+\W*$")
_HISTORY = re.compile(r"\.\.\s+(?:version|deprecated)")
_ENDS_CLAIM = re.compile(
    r"\s*(?:$|[.,;)\]}。，]|\(|\n\s*\n|(?:which|meaning|indicating|i\.e|so|and|to|for no)\b)"
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|unless|otherwise|for|or|except|but|depend\w*|in|on|with|per|times|of)\b|[*/+]"
)
_HAS_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|for|in case|but)\b", re.IGNORECASE)
_OPENS_WITH_CONDITION = re.compile(r"\W*(?:if|when)\b.*=", re.IGNORECASE)
_ENDS_WITH_VALUE = re.compile(r"(?:\b(?:True|False|None|\d+)|['\"])`*\s+$")
_LONGEST_LEAD = 9
_MOST_CLAIMS = 50
_LABEL = re.compile(r"(?:Default|[(\[]default)[\w\s:=`]{0,16}$")
_LONGEST_LABEL = 24
SENTENCE_END = re.compile(r"[.;](?:\s|$|(?=[A-Z]))|\n\s*(?:\n|[-*] )")

# "..., default is 0.9f." and "By default this value is set to 1, which ..."
_OWN_CLAUSE = re.compile(
    r"(?:[,;.]|\b[Ww]here)\s+"
    r"(?:(?:[Tt]he )?[Dd]efault(?: value)?(?: is|s to|:)?"
    r"|By default,? (?:this value|it) is set to) "
    r"(?:(?P<number>-?\d+(?:\.\d+)?(?:[eE]-?\d+)?)f?|(?P<word>[A-Z][A-Z_]{2,}))"
    r"(?=\.(?!\d)|\s*\Z|, which\b| means\b)"
)
# "One of up (default), down or both."
_MARKED_ITEM = re.compile(
    r"(?:\A|\b[Oo]ne of|\b[Ee]ither|[:,]|\bor)\s*[`'\"]?"
    r"(?:(?P<number>-?\d+)|\b(?P<word>[A-Za-z]\w*))[`'\"]? ?"
    r"\(default(?:, [^()]{1,60})?\)(?=[,.]| or | and | for |\s*\Z)"
)
_CONDITION = re.compile(r"\W*(?:if|when|for|in|with|unless)\b", re.IGNORECASE)
_NO_VALUES = frozenset({"none", "true", "false", "null", "empty", "zero", "one"})


class StatedDefault(NamedTuple):
    span: Span
    value: object
    #: It has no condition, and is surely a value.
    firm: bool
    #: Words before it in its sentence. If one is a parameter, it may be about that one.
    subjects: frozenset[str] = frozenset()
    #: It is labelled, as in "Default: 3" or "(default 3)", and not said in passing.
    labelled: bool = False


def stated_defaults(doc: Docstring, entry: Entry) -> list[StatedDefault]:
    text, claims = doc.text.value, []
    if text.find("=", *entry.type) >= 0 and (match := _ASSIGNED_IN_TYPE.search(text, *entry.type)):
        claims.append(_claim(match, text, entry, firm=True))
    for span in (entry.type, entry.description):
        if "efault" in text[span.start : span.end].lower():
            claims += _claims_in(text, Span(span.start, _own_end(text, span)), entry)
    if entry.role is Role.ATTRIBUTE and not any(claim.firm for claim in claims):
        return list(_in_passing(text, entry)) or claims
    return claims


def _own_end(text: str, span: Span) -> int:
    """Find where history starts, or keys and options that have defaults of their own."""
    if history := _HISTORY.search(text, *span):
        return history.start()
    for start, name, listed, said in nested_entries(text, span):
        is_label = name and name.text.lower().startswith("default") and name.span.start == start
        if listed and "efault" in said and start > span.start and not is_label:
            return start
    return span.end


def _claims_in(text: str, span: Span, entry: Entry) -> Iterator[StatedDefault]:
    own = {name.text for name in entry.names}
    in_type = span.start == entry.type.start
    # The second pattern tries a value at every offset, so it runs only where it can match.
    patterns = [_AFTER_THE_WORD]
    if _ENDS_WITH_THE_WORD.search(text[span.start : span.end].lower()):
        patterns.append(_BEFORE_THE_WORD)
    for pattern in patterns:
        for match in islice(pattern.finditer(text, *span), _MOST_CLAIMS):
            before = text[max(span.start, match.start() - 200) : match.start()]
            lead = SENTENCE_END.split(before)[-1]
            if pattern is _BEFORE_THE_WORD:
                aside, firm = False, _starts_firmly(match, lead)
            else:
                # "Size of `x` (default: 3)" closes its own sentence, whatever came before.
                aside = in_type or lead.rstrip().endswith(("(", "[")) or match[0][0] == "D"
                if lead.rstrip().endswith(",") and _OPENS_WITH_CONDITION.match(lead):
                    aside = in_type
                firm = _ends_firmly(match, text, span.end) and (aside or not _wanders(lead))
                if match["by"] and _ENDS_WITH_VALUE.search(lead):
                    continue  # "True by default, False to ..." has named it already.
            claim = _claim(match, text, entry, firm=firm)
            if lead.endswith(("(", "[")) and not own.issuperset(_TESTED_NAME.findall(lead)):
                claim = claim._replace(labelled=False)
            yield claim if aside else claim._replace(subjects=frozenset(_WORD.findall(lead)) - own)


def _starts_firmly(match: re.Match[str], lead: str) -> bool:
    if len(lead.split()) > _LONGEST_LEAD or re.search(r"(?:[=<>]|\b(?:of|than|to))\s*$", lead):
        return False
    return not match["by"] or bool(re.search(r"(?:^|[,(]|\bis)\s*$", lead))


def _ends_firmly(match: re.Match[str], text: str, end: int) -> bool:
    if match.end() == end:
        return True
    marked = not (match["word"] or match["number"] or match["by"])
    if not (marked or _ENDS_CLAIM.match(text, match.end(), end)):
        return False
    rest = SENTENCE_END.split(text[match.end() : min(end, match.end() + 200)], maxsplit=1)[0]
    return not (_CONDITIONAL.search(_GLOSS.split(rest)[0]) or _GOES_ON.match(rest))


def _wanders(lead: str) -> bool:
    """Whether a sentence has set a condition, or moved on to something else, by this point."""
    return bool(_HAS_CONDITION.search(lead)) or len(lead.split()) > _LONGEST_LEAD


def _claim(match: re.Match[str], text: str, entry: Entry, *, firm: bool) -> StatedDefault:
    kind, value = read_value(match)
    written = match[kind]
    if value is UNKNOWN and re.fullmatch(r"[\w-]+", written):
        # A bare word is only a value if the entry also offers it as a choice.
        whole = text[entry.span.start : entry.span.end]
        offered = len(re.findall(rf"""[`'"]{re.escape(written)}[`'"]""", whole))
        if offered > (kind == "code") or (written.startswith("DT_") and standard_dtype(written)):
            value = written
    if value is UNKNOWN and (dtype := sized_dtype(written)):
        value = dtype
    span = Span(*match.span(kind))
    label = _LABEL.search(
        text, max(entry.description.start, span.start - _LONGEST_LABEL), span.start
    )
    return StatedDefault(span, value, firm and value is not UNKNOWN, labelled=bool(label))


def _in_passing(text: str, entry: Entry) -> Iterator[StatedDefault]:
    """Find the default that a registry states in passing, which in a docstring would be too loose.

    An attribute's text is about that attribute alone, and its values need no quotes.
    """
    start = entry.description.start
    said = text[start : entry.description.end]
    if said.lower().count("default") != 1:
        return
    if not (match := _OWN_CLAUSE.search(said) or _MARKED_ITEM.search(said)):
        return
    kind = "word" if match["word"] else "number"
    sentence = SENTENCE_END.split(said[: match.start(kind)])[-1]
    is_word_for_value = match.re is _OWN_CLAUSE and match[kind].lower() in _NO_VALUES
    value = match[kind] if kind == "word" else evaluate(match[kind])
    if not (_CONDITION.match(sentence) or is_word_for_value or value is UNKNOWN):
        yield StatedDefault(Span(start + match.start(kind), start + match.end(kind)), value, True)
