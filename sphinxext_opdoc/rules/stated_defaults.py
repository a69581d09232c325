"""Find the defaults that an entry states, in any of the ways that people write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate

_NUMBER = r"[-+]?(?:\d+(?:\.\d+|\.(?=e-?\d|\)|,))?|\.\d+)(?:e[-+]?\d+)?"
_VALUE = rf"""(?:
      (?::\w+:)?`{{1,2}}(?P<code>[^`]{{1,80}})`{{1,2}}
    | (?P<quoted>'[^'\n]{{0,80}}'|"[^"\n]{{0,80}}")
    | [“‘](?P<curly>[^”’\n]{{0,80}})[”’]
    | (?P<bracketed>\([^()\n]{{0,60}}\)|\[[^][\n]{{0,60}}\])
    | (?P<number>{_NUMBER}(?:\ ?(?:\*\*?|[/^])\ ?(?:{_NUMBER}|pi\b)){{0,4}})(?![\w%]|\.\d)
    | (?P<word>[A-Za-z_]\w*)(?![\w(-]|\.[a-z_])
)"""
_AFTER_THE_WORD = re.compile(
    rf"""(?:(?P<by>\bby\s+default,?(?:\s+(?:it|this)\s+is)?(?:\s+set\s+to)?)
        | \bdefault(?:s|ed|ing)?(?:\s+(?:value|setting|\w+\s+value(?=\s+is)))?
          (?:\s+(?:is\s+set\s+to|is|are|to|as|of(?=\W+\d))\b(?:\s*:)?|\s*[=:：]|,(?=\s*[`'"])|(?=\s))
        )\s*{_VALUE}""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_THE_WORD = re.compile(
    rf"""(?<![\w.*/^-]){_VALUE}\s*
    (?:\((?:the\s+|by\s+)?default\)|\[default\]|(?P<by>by\s+default(?=\s*(?:[.)]|$))))""",
    re.IGNORECASE | re.VERBOSE,
)
_ASSIGNED_IN_TYPE = re.compile(rf"[\w\]]\s+=\s*{_VALUE}\s*$", re.IGNORECASE | re.VERBOSE)
_HISTORY = re.compile(r"\.\.\s+(?:version|deprecated)")
_ENDS_CLAIM = re.compile(
    r"\s*(?:$|[.,;)\]}。，]|\(|\n\s*\n|(?:which|meaning|indicating|i\.e|so|and|to|for no)\b)"
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|unless|otherwise|for|or|except|but|depend\w*|in|on|with|per|times|of)\b|[*/+]"
)
_HAS_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|for|in case|but)\b", re.IGNORECASE)
_LONGEST_LEAD = 9
_MOST_CLAIMS = 50
# The keys of a dictionary, or a list of options, each with a default of its own.
_NESTED_ENTRY = re.compile(r"\n[^\S\n]*(?:[-*] [^\n]{1,40}:|(?![Dd]efault)\w+ :) [^\n]*efault")
_SENTENCE_END = re.compile(r"[.;](?:\s|$|(?=[A-Z]))|\n\s*(?:\n|[-*] )")


class Claim(NamedTuple):
    """A stated default. One that is not `firm` has a condition, or may be no value at all."""

    span: Span
    value: object
    firm: bool


def stated_defaults(doc: Docstring, entry: Entry, names: frozenset[str]) -> list[Claim]:
    """List an entry's claims. `names` are all parameters, of which it might speak instead."""
    text = doc.text.value
    claims = []
    if match := _ASSIGNED_IN_TYPE.search(text, *entry.type):
        claims.append(_claim(match, text, entry, firm=True))
    for span in (entry.type, entry.description):
        if "efault" not in text[span.start : span.end].lower():
            continue
        history = _HISTORY.search(text, *span) or _NESTED_ENTRY.search(text, *span)
        span = Span(span.start, history.start() if history else span.end)
        claims += _claims_in(text, span, entry, names)
    return [claim for claim in claims if doc[claim.span] not in names]


def _claims_in(text: str, span: Span, entry: Entry, names: frozenset[str]) -> Iterator[Claim]:
    own = {name.text for name in entry.names}
    in_type = span.start == entry.type.start
    for pattern in (_AFTER_THE_WORD, _BEFORE_THE_WORD):
        for match in islice(pattern.finditer(text, *span), _MOST_CLAIMS):
            lead = _SENTENCE_END.split(text[max(span.start, match.start() - 200) : match.start()])[
                -1
            ]
            rest = _SENTENCE_END.split(text[match.end() : min(span.end, match.end() + 200)])[0]
            # "Size of `x` (default: 3)" closes its own sentence, whatever came before.
            aside = in_type or lead.rstrip().endswith(("(", "[")) or match[0][0] == "D"
            about_another = not names.isdisjoint({*re.findall(r"\w+", lead)} - own)
            if pattern is _BEFORE_THE_WORD:
                firm = not (
                    about_another
                    or len(lead.split()) > _LONGEST_LEAD
                    or re.search(r"(?:[=<>]|\b(?:of|than|to))\s*$", lead)
                )
                firm = firm and (not match["by"] or bool(re.search(r"(?:^|[,(]|\bis)\s*$", lead)))
            else:
                ends = _ENDS_CLAIM.match(text, match.end(), span.end)
                marked = not (match["word"] or match["number"])
                condition = _CONDITIONAL.search(re.split(r"[()]|\b(?:which|meaning)\b", rest)[0])
                firm = bool(ends or (marked and not match["by"])) and not condition
                firm = firm and (aside or not (about_another or _wanders(lead)))
                # "The default `axis` is 0" and "its default of 3" name no value of this one.
                firm = firm and not re.match(r"\s*(?:is|are|value|will|\(equivalent)\b", rest)
            yield _claim(match, text, entry, firm=bool(firm))


def _wanders(lead: str) -> bool:
    """Whether a sentence has set a condition, or moved on to something else, by this point."""
    return bool(_HAS_CONDITION.search(lead)) or len(lead.split()) > _LONGEST_LEAD


def _claim(match: re.Match[str], text: str, entry: Entry, *, firm: bool) -> Claim:
    kind = next(
        k
        for k in ("code", "quoted", "curly", "bracketed", "number", "word")
        if match[k] is not None
    )
    written = match[kind]
    value = written if kind == "curly" else evaluate(written)
    if value is UNKNOWN and re.fullmatch(r"[\w-]+", written):
        # A bare word is only a value if the entry also offers it as a choice.
        whole = text[entry.span.start : entry.span.end]
        offered = len(re.findall(rf"""[`'"]{re.escape(written)}[`'"]""", whole))
        if offered > (kind == "code") or (written.startswith("DT_") and standard_dtype(written)):
            value = written
    return Claim(Span(*match.span(kind)), value, firm and value is not UNKNOWN)
