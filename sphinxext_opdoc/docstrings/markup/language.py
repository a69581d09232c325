"""Tell from its habits whether text is written in Markdown or in reST."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from sphinxext_opdoc.model.markup import Markup

# Each starts with a literal, which keeps the search quick, and has a weight. A link alone is weak:
# it is the very slip that reST projects make.
_SIGNS = (
    (re.compile(r"```\w*[ \t]*\r?\n"), 2),
    (re.compile(r"\]\(\s*(?:https?://|[\w./]+\.md)"), 1),
    (re.compile(r":`(?<=\w:`)[\w~.\\]"), -2),
    (re.compile(r"::[ \t]*\r?\n|:: (?<=\w:: )"), -2),
    (re.compile(r">`_"), -2),
    (re.compile(r"\]_\W"), -2),
    (re.compile(r"``(?<!```)\w[^`\n]*``(?!`)"), -1),
    (re.compile(r"---(?<=[ \t]---)-+\r?\n"), -1),
    (re.compile(r":param "), -1),
)
_LEAST_LEAD = 3
_DECISIVE_LEAD = 30
_LONG_TEXT = 5000


def shows_no_rest(texts: Sequence[str]) -> bool:
    """Whether there is so much text with so few signs of reST that it cannot be meant as such."""
    return sum(map(len, texts)) >= _LONG_TEXT and _lead(texts) > -_LEAST_LEAD


def _lead(texts: Iterable[str]) -> int:
    return sum(len(sign.findall(text)) * weight for text in texts for sign, weight in _SIGNS)


def markup_of(groups: Iterable[Iterable[str]]) -> Markup:
    """Weigh groups of texts, the nearest first, and read no further than it takes."""
    lead = 0
    for texts in groups:
        lead += _lead(texts)
        if abs(lead) >= _DECISIVE_LEAD:
            break
    return Markup.MARKDOWN if lead >= _LEAST_LEAD else Markup.REST
