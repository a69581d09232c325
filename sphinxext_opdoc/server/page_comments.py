"""Write ignore comments in pages, where they leave the page looking the same."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import LineIndex, Place
from sphinxext_opdoc.readers.languages import NOTEBOOK
from sphinxext_opdoc.server.buffers import Buffer

_LISTED = re.compile(r"opdoc:[ \t]*ignore[ \t]*\[[^]\n]*[^]\s,]")
_BULLETS = re.compile(r"(?:(?:[-*+]|\(?(?:\d+|\#)[.)]) +)+")
# A comment would part it from the title that it stands for.
_LABEL = re.compile(r"\.\. _[^:]+:\s*|\(\S+\)=\s*")
_ESCAPE = re.compile(r"(?:\\u[dD][89abAB]..)?\\u....|\\.")


def with_rule_ignored_in_page(
    buffer: Buffer, doc: Docstring, place: Place, rule: str
) -> Iterator[str]:
    """Give texts that may silence `rule` at `place`, the tidiest first."""
    starts, lines = LineIndex(doc.text.value).starts, doc.text.value.split("\n")
    own = max(bisect_right(starts, place, key=doc.text.position) - 1, 0)
    first = _first_line(doc, starts, lines, own)
    above = [number for number in range(first - 1, -1, -1) if lines[number].strip()]
    for number in (own, first, *above[:1]):
        if listed := _LISTED.search(lines[number]):
            yield from _inserted(buffer, doc, starts[number] + listed.end(), f", {rule}")
    comment = f"opdoc: ignore[{rule}]"
    is_markdown = doc.markup is Markup.MARKDOWN
    block = f"<!-- {comment} -->\n\n" if is_markdown else f".. {comment}\n\n"
    # Between two items it must belong to the first, or it would cut the list in two.
    before = next((lines[number] for number in above if not lines[number][0].isspace()), "")
    item = _BULLETS.match(lines[first]) and _BULLETS.match(before)
    code = [one.content for one in doc.verbatim if one.kind is BlockKind.CODE]
    in_code = any(span.start <= starts[own] + len(lines[own]) <= span.end for span in code)
    # The fence around a cell of code is not in the file.
    if not in_code or (first < own and doc.text.anchor(starts[first]).exact):
        yield from _inserted(buffer, doc, starts[first], " " * (item.end() if item else 0) + block)
    if in_code and not lines[own].endswith("\\"):
        yield from _inserted(buffer, doc, starts[own] + len(lines[own].rstrip()), f"  # {comment}")


def _first_line(doc: Docstring, starts: list[int], lines: list[str], own: int) -> int:
    """Find the start of the outermost block around a line."""

    def opens(number: int) -> bool:
        at, line = starts[number], lines[number]
        if not line[:1].strip() or any(b.span.start < at < b.span.end for b in doc.verbatim):
            return False
        follows_block = any(block.span.end == at - 1 for block in doc.verbatim)
        if lines[number - 1].strip() and not follows_block:
            return False
        before = next((one for one in reversed(lines[:number]) if one.strip()), "")
        return not _LABEL.fullmatch(before)

    return next(filter(opens, range(own, 0, -1)), 0)


def _inserted(buffer: Buffer, doc: Docstring, offset: int, text: str) -> Iterator[str]:
    """Put text into the page, which may stand in the comments or the strings of its file."""
    is_appended = "\n" not in text
    beside = offset - is_appended
    if not doc.text.anchor(beside).exact:
        return
    _, line, column, *_ = doc.text.position(beside)
    start = buffer.line_range(line)[0]
    at = start + column - 1
    margin, ending = buffer.text[start:at], buffer.source.ending(line) or "\n"
    if buffer.language is NOTEBOOK:
        # Jupyter saves each line of a cell as a string of its own.
        joint = f'\\n",{ending}{margin}' if margin.strip() == '"' else "\\n"
        text = json.dumps(text)[1:-1].replace("\\n", joint)
    else:
        margin = margin if margin.strip() == "#" else ""
        text = text.replace("\n\n", ending + margin.rstrip() + ending + margin)
    if is_appended:
        escape = _ESCAPE.match(buffer.text, at) if buffer.language is NOTEBOOK else None
        at = escape.end() if escape else at + 1
    yield buffer.text[:at] + text + buffer.text[at:]
