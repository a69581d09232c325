"""Show that an edit to a page leaves its code, its tables and its links as they are."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from sphinxext_opdoc.docstrings.pages import code_in
from sphinxext_opdoc.docstrings.pages.rest import lines_of, tables_of
from sphinxext_opdoc.docstrings.rendering.docutils_check import lines_warned_of
from sphinxext_opdoc.engine.fixes.splicing import spliced
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Fix, Replacement, unsure
from sphinxext_opdoc.model.text import Span

#: A long page may have many fixes, so no more than this is read on each side of one.
_REACH = 2000
_TOP_BLOCK = re.compile(r"\n\n(?=\S)")
_WORDS = re.compile(r" ?[A-Za-z][A-Za-z' ]*")
_WORD = re.compile(r"[^\W_]+")
# What names a title or a link by its words: an anchor, a label, a role's target, a reference.
_REFERENCE = re.compile(
    r"\#[\w-]+|^[ \t]*(?:\.\. _.*:|\[.*\]:|\(\S+\)=)|`[^`<]{1,200}`_|\b[^\W_]{1,40}_\b"
    r"|(?:ref|term)[:}]`[^`]{1,200}`",
    re.MULTILINE,
)
_SHORTEST_OWN_WORD = 5


def safe_in_page(doc: Docstring, fix: Fix, underlines: Sequence[Replacement]) -> Fix:
    """Give the fix as far as it is safe, with the `underlines` that its title then needs."""
    markup = doc.markup or Markup.REST
    texts = [(span, new if isinstance(new, str) else doc[new]) for span, new, _ in fix]
    if any(_damages(doc, span, new) for span, new in texts):
        return ()
    is_rewording = all(_WORDS.fullmatch(doc[span] + new) for span, new in texts)
    if not (is_rewording or _keeps_blocks(doc.text.value, texts, markup)):
        return ()
    whole = (*fix, *underlines)
    return unsure(whole) if any(_is_referred_to(doc, span) for span, _ in texts) else whole


def _keeps_blocks(value: str, texts: list[tuple[Span, str]], markup: Markup) -> bool:
    start, end = _stretch(value, min(texts)[0].start, max(texts)[0].end)
    old = value[start:end]
    new = spliced(old, ((span.start - start, span.end - start, text) for span, text in texts))
    if markup is Markup.REST and old.split() == new.split():
        before, after = (len(lines_warned_of(lines_of(text))) for text in (old, new))
        if after > before:
            return False
    return code_in(old, markup) == code_in(new, markup)


def _damages(doc: Docstring, span: Span, new: str) -> bool:
    """Whether it rewrites code, or shifts the columns of a drawn table."""
    if doc[span].split() != new.split() and _lies_in(doc.derived(_code), span):
        return True
    return len(new) != len(doc[span]) and _lies_in(doc.derived(_tables), span)


def _code(doc: Docstring) -> Sequence[Span]:
    return [block.content for block in doc.verbatim if block.kind is BlockKind.CODE]


def _tables(doc: Docstring) -> Sequence[Span]:
    return tables_of(doc.text.value)


def _lies_in(spans: Sequence[Span], span: Span) -> bool:
    index = bisect_right(spans, span.start, key=lambda one: one.start)
    return bool(index) and spans[index - 1].holds(span.start)


def _stretch(value: str, start: int, end: int) -> Span:
    """Widen a range to the blocks at the margin around it, or else to whole lines."""
    low, high = max(start - _REACH, 0), end + _REACH
    above = [match.end() for match in _TOP_BLOCK.finditer(value, low, start + 1)]
    below = _TOP_BLOCK.search(value, end, high)
    first = above[-1] if above else (low and value.find("\n", low, start) + 1) or low
    return Span(first, below.start() if below else high)


def _is_referred_to(doc: Docstring, span: Span) -> bool:
    """Whether a link on the page may lead to these very words."""
    if not doc[span].strip().isalpha():
        return False
    word, *following = _WORD.findall(doc.text.value[span.start : span.end + 40].lower())
    phrase = (word,) if len(word) >= _SHORTEST_OWN_WORD else (word, *following[:1])
    return phrase in doc.derived(_referred_to)


def _referred_to(doc: Docstring) -> frozenset[tuple[str, ...]]:
    phrases: set[tuple[str, ...]] = set()
    for reference in _REFERENCE.findall(doc.text.value):
        words = _WORD.findall(reference.lower())
        phrases.update(zip(words), pairwise(words))
    return frozenset(phrases)
