"""Tell from its habits whether text is written in Markdown or in reST."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.model.markup import Markup

# Each starts with a literal, which keeps the search quick, and has a weight. A link alone is weak:
# it is the very slip that reST projects make.
_SIGNS = (
    (re.compile(r"```\w*[ \t]*\r?\n"), 2),
    (re.compile(r"\]\(\s*(?:https?://|[\w./]+\.md)"), 1),
    (re.compile(r":`(?<=\w:`)[\w~.\\]"), -2),
    (re.compile(r"::[ \t]*\r?\n|:: (?<=\w:: )"), -2),
    (re.compile(r">`_|\]_\W"), -2),
    (re.compile(r"``(?<!```)\w[^`\n]*``(?!`)"), -1),
    (re.compile(r"---(?<=[ \t]---)-+\r?\n|:param "), -1),
)
_LEAST_LEAD = 3
_DECISIVE_LEAD = 30


def markup_of(groups: Iterable[Iterable[str]]) -> Markup:
    """Weigh groups of texts, the nearest first, and read no further than it takes."""
    lead = 0
    for texts in groups:
        lead += sum(len(sign.findall(text)) * weight for text in texts for sign, weight in _SIGNS)
        if abs(lead) >= _DECISIVE_LEAD:
            break
    return Markup.MARKDOWN if lead >= _LEAST_LEAD else Markup.REST
