"""Read a page's ignore comments, and work out how far each reaches."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.operator import Ignored
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.suppressions import listed_rules

_COMMENT = re.compile(
    r"(?P<sign>\.\.|<!--|\#|%)[ \t]*opdoc:[ \t]*ignore(?P<page>-page)?\b"
    r"(?:[ \t]*\[(?P<rules>[ \t,]*[^\]\s,][^\]\n]*)\])?(?P<remark>(?:(?!-->).)*)(?:-->)?"
)
# A paragraph, with all that is indented below it.
_BLOCK = re.compile(r"\s*?^([ \t]*)\S.*(?:\n[ \t]*\S.*|(?:\n[ \t]*)+\n\1[ \t]+\S.*)*", re.MULTILINE)


def ignored_in(doc: Docstring) -> frozenset[Ignored]:
    return frozenset(_ignored(doc)) if "opdoc:" in doc.text.value else frozenset()


def _ignored(doc: Docstring) -> Iterator[Ignored]:
    value = doc.text.value
    for match in _COMMENT.finditer(value):
        around = next((one for one in doc.verbatim if one.span.holds(match.start())), None)
        in_code = around is not None and around.kind is BlockKind.CODE
        is_quoted = any(code.span.holds(match.start()) for code in doc.inline_code)
        if is_quoted or in_code != (match["sign"] == "#"):
            continue  # The page only shows such a comment.
        reach = None if match["page"] else _reach(doc, Span(*match.span()))
        yield from (one._replace(reach=reach) for one in listed_rules(doc.text, match))


def _reach(doc: Docstring, comment: Span) -> Span:
    value = doc.text.value
    start = value.rfind("\n", 0, comment.start) + 1
    rest = value[comment.end :].partition("\n")[0]
    if (value[start : comment.start] + rest).strip():
        return Span(start, comment.end + len(rest))
    following = _BLOCK.match(value, comment.end)
    block = Span(start, following.end() if following else comment.end)
    opened = (one.span.end for one in doc.verbatim if block.holds(one.span.start))
    return Span(start, max(block.end, *opened, 0))
