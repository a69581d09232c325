"""Tell from its habits whether text is written in reST.

What is not, such as epytext or plain text, is held to Markdown, which asks the least.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache

from sphinxext_opdoc.model.markup import Markup


class _Sign(Enum):
    MARKDOWN = auto()
    SPHINX = auto()
    #: Usual with Sphinx, though tools for Markdown read these too.
    LITERAL = auto()
    SECTION = auto()
    QUOTES = auto()


_EPYTEXT_FIELD = re.compile(
    r"@(?<=\s@)(?:(?:param|type|[ic]var|raises?|keyword) [\w.*]+:|(?:returns?|rtype):)"
)
_EPYTEXT_SPAN = re.compile(r"\{(?<=\s[CL]\{)[\w.]{2}")
# Each starts with a literal, which keeps the search quick, and has a weight. A link alone is weak:
# it is the very slip that reST projects make.
_SIGNS = (
    (re.compile(r"```\w*[ \t]*\r?\n"), _Sign.MARKDOWN, 2),
    (re.compile(r"\]\(\s*(?:https?://|[\w./]+\.md)"), _Sign.MARKDOWN, 1),
    (re.compile(r"`\]\[[\w.]*\]"), _Sign.MARKDOWN, 2),
    (_EPYTEXT_FIELD, _Sign.MARKDOWN, 2),
    (_EPYTEXT_SPAN, _Sign.MARKDOWN, 1),
    (re.compile(r":`(?<=\w:`)[\w~.\\]"), _Sign.SPHINX, 2),
    (re.compile(r"::[ \t]*\r?\n|:: (?<=\w:: )"), _Sign.SPHINX, 2),
    (re.compile(r">`_"), _Sign.SPHINX, 2),
    (re.compile(r"\]_\W"), _Sign.SPHINX, 2),
    (re.compile(r"``(?<!```)\w[^`\n]*``(?!`)"), _Sign.LITERAL, 1),
    (re.compile(r"---(?<=[ \t]---)-+\r?\n"), _Sign.SECTION, 1),
    (re.compile(r":param "), _Sign.SECTION, 1),
    (re.compile('"""'), _Sign.QUOTES, 1),
)
_HEADING = re.compile(r"\n[ \t]*\n[ \t]*#{2,3} [A-Z]")
_LEAST_LEAD = 3
_DECISIVE_LEAD = 30
_DECISIVE_RATIO = 4
_LONG_TEXT = 5000
_MANY_QUOTES = 400
_SOME_QUOTES = 20
_RARE = 100


def shows_no_rest(texts: Sequence[str]) -> bool:
    """Whether there is so much text with so few signs of reST that it cannot be meant as such."""
    return sum(map(len, texts)) >= _LONG_TEXT and _lead(_weigh(texts)) > -_LEAST_LEAD


def is_in_another_language(text: str) -> bool:
    """Whether one text has Markdown's headings or epytext's markup, whatever its package has."""
    is_epytext = _EPYTEXT_FIELD.search(text) or _EPYTEXT_SPAN.search(text)
    return bool(is_epytext) or len(_HEADING.findall(text)) > 1


def markup_of(groups: Iterable[Iterable[str]], *, has_site: bool = True) -> Markup:
    """Weigh groups of texts, the nearest first, and read no further than it takes.

    Where no Sphinx site is known, much text with hardly a sign of one is not held to reST.
    """
    signs: Counter[_Sign] = Counter()
    for texts in groups:
        signs += _weigh(texts)
        markdown, sphinx = signs[_Sign.MARKDOWN], signs[_Sign.SPHINX]
        if markdown >= max(_DECISIVE_LEAD, _DECISIVE_RATIO * sphinx):
            return Markup.MARKDOWN
        if _lead(signs) >= _DECISIVE_LEAD:
            return Markup.MARKDOWN
        if _lead(signs) <= -_DECISIVE_LEAD and sphinx > markdown + _LEAST_LEAD:
            return Markup.REST
    is_plain = (signs[_Sign.SPHINX] + signs[_Sign.SECTION]) * _RARE < signs[_Sign.QUOTES]
    is_bare = not (signs[_Sign.SPHINX] or signs[_Sign.SECTION] or signs[_Sign.LITERAL])
    enough = _SOME_QUOTES if is_bare else _MANY_QUOTES
    if is_plain and not has_site and signs[_Sign.QUOTES] >= enough:
        return Markup.MARKDOWN
    return Markup.MARKDOWN if _lead(signs) >= _LEAST_LEAD else Markup.REST


def _weigh(texts: Iterable[str]) -> Counter[_Sign]:
    signs: Counter[_Sign] = Counter()
    for text in texts:
        signs.update(_signs_in(text))
    return signs


@lru_cache(maxsize=256)  # Neighbouring folders weigh the same files.
def _signs_in(text: str) -> Counter[_Sign]:
    signs: Counter[_Sign] = Counter()
    for pattern, sign, weight in _SIGNS:
        signs[sign] += len(pattern.findall(text)) * weight
    return signs


def _lead(signs: Counter[_Sign]) -> int:
    return signs[_Sign.MARKDOWN] - signs[_Sign.SPHINX] - signs[_Sign.LITERAL] - signs[_Sign.SECTION]
