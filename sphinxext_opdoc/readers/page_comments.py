"""Read the ignore comments in a page or a module's docstring, and work out how far each reaches."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.suppressions import RULE_LIST, listed_rules

_COMMENT = re.compile(
    r"(?P<sign>\.\.|<!--|\#|%)[ \t]*opdoc:[ \t]*ignore(?P<page>-page)?\b"
    rf"{RULE_LIST}(?P<remark>(?:(?!-->).)*)(?:-->)?"
)
# Past further such comments, and labels: a paragraph, with all that is indented below it.
_BLOCK = re.compile(
    r"(?:\s*(?:\.\.|<!--|\#|%)[ \t]*opdoc:.*|\s*(?:\.\. _[^:\n]+:|\(\S+\)=)[ \t]*$)*"
    r"\s*?^([ \t]*)\S.*(?:\n[ \t]*\S.*|(?:\n[ \t]*)+\n\1[ \t]+\S.*)*",
    re.MULTILINE,
)
# A signature that the page writes by hand is a document of its own, and reads its own comment.
_OF_SIGNATURES = "signature-line"


def ignored_in(doc: Docstring) -> frozenset[Ignored]:
    return frozenset(_ignored(doc)) if "opdoc:" in doc.text.value else frozenset()


def _ignored(doc: Docstring) -> Iterator[Ignored]:
    unquoted = mask(doc.text.value, (code.span for code in doc.inline_code))
    for match in _COMMENT.finditer(doc.text.value):
        comment = Span(*match.span())
        last = _last_block(doc, comment.start + 1)
        code = last if last and last.kind is BlockKind.CODE else None
        code = code if code and code.span.holds(comment.start) else None
        if unquoted[comment.start] == NOT_PROSE or bool(code) != (match["sign"] == "#"):
            continue  # The page only shows such a comment.
        reach = None if match["page"] else _reach(doc, comment)
        if reach and code:
            reach = Span(reach.start, min(reach.end, code.span.end))
        rules = (one for one in listed_rules(doc.text, match) if one.rule != _OF_SIGNATURES)
        yield from (one._replace(reach=reach) for one in rules)


def _last_block(doc: Docstring, before: int) -> Block | None:
    index = bisect_left(doc.verbatim, before, key=lambda block: block.span.start)
    return doc.verbatim[index - 1] if index else None


def _reach(doc: Docstring, comment: Span) -> Span:
    value = doc.text.value
    start, end = value.rfind("\n", 0, comment.start) + 1, value.find("\n", comment.end)
    end = len(value) if end < 0 else end
    if (value[start : comment.start] + value[comment.end : end]).strip():
        return Span(start, end)
    following = _BLOCK.match(value, end)
    end = following.end() if following else end
    last = _last_block(doc, end)  # A fence goes on past blank lines.
    return Span(start, max(end, last.span.end) if last and last.span.start >= start else end)
