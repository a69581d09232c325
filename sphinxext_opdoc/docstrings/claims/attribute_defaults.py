"""Find the defaults that registries state in passing, which in a docstring would be too loose.

An attribute's text is about that attribute alone, and its values need no quotes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.claims.defaults import SENTENCE_END
from sphinxext_opdoc.model.claims import StatedDefault
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate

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


def attribute_defaults(text: str, entry: Entry) -> Iterator[StatedDefault]:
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
