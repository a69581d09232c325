"""Split a docstring that shows several ways to call, each with its own line and entries."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, block_end, split_lines
from sphinxext_opdoc.docstrings.sections.signature_lines import read_signature_lines
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Topic

_DIRECTIVE = re.compile(
    r"\.\. +(?:py:)?(?:function|(?:class|static)?method) ?::\s+(?=(?:\w+\.){0,9}(\w+)\()"
)
_OPTION = re.compile(r":[\w-]+:(?: |$)")
#: Each form is parsed in a copy of the whole text.
_MOST_FORMS = 100


class _Opening(NamedTuple):
    number: int
    #: Its line and options, as a docstring would open with them.
    head: list[str]
    #: Where its body ends, if that is indented. Otherwise the form runs up to the next.
    end: int | None = None


def form_texts(doc: Docstring, names: Collection[str]) -> list[str]:
    """Give for each form the whole text, with the other forms blanked out."""
    value = doc.text.value
    if not (doc.signature_lines or "function::" in value or "method::" in value):
        return []
    lines = split_lines(value)
    names = {*names, *(line.name.text for line in doc.signature_lines)}
    openings = sorted([*_directives(doc, lines, names), *_further_lines(doc, lines)])
    if not 0 < len(openings) <= _MOST_FORMS:
        return []
    raw = value.split("\n")
    blank = [" " * len(line) for line in raw]
    first = raw.copy()
    texts = [first]
    limits = [opening.number for opening in openings[1:]] + [len(raw)]
    for (number, head, end), limit in zip(openings, limits, strict=True):
        end = min(end or limit, limit)
        own = [*head, *raw[number + len(head) : end]][: end - number]
        texts.append([*blank[:number], *own, *blank[end:]])
        first[number:end] = blank[number:end]
    return ["\n".join(text) for text in texts]


def _directives(doc: Docstring, lines: list[Line], names: Collection[str]) -> Iterator[_Opening]:
    """Find the directives that describe it again. Under another name, they describe a member."""
    raw = doc.text.value.split("\n")
    starts = {block.span.start for block in doc.verbatim}
    for number, line in enumerate(lines):
        match = _DIRECTIVE.match(line.text) if line.start in starts else None
        if not match or match[1] not in names:
            continue
        head = [raw[number].replace(match[0], " " * match.end(), 1)]
        end = block_end(lines, number + 1, line.indent)
        for below in range(number + 1, end):
            if not lines[below].text:
                break
            head.append(" " * len(raw[below]) if _OPTION.match(lines[below].text) else raw[below])
        has_body = any(one.text for one in lines[number + len(head) : end])
        yield _Opening(number, head, end if has_body else None)


def _further_lines(doc: Docstring, lines: list[Line]) -> Iterator[_Opening]:
    """Find the paragraphs that open as the docstring does, and are no calls in passing."""
    if not doc.signature_lines:
        return
    value, last = doc.text.value, doc.signature_lines[-1]
    lists = [section.heading.start for section in doc.about(Topic.PARAMETERS)]
    done = last.span.end
    for number, line in enumerate(lines):
        if line.start < done or line.indent or lines[number - 1].text:
            continue
        in_blocks = (block.span.holds(line.start) for block in doc.verbatim)
        if f"{last.name.text}(" not in line.text or any(in_blocks):
            continue
        found, _ = read_signature_lines(value, lines[number:])
        if not found or found[0].name.text != last.name.text:
            continue
        is_between_lists = bool(lists) and lists[0] < line.start < lists[-1]
        is_example = any(one.body.holds(line.start) for one in doc.about(Topic.EXAMPLES))
        if is_between_lists or ("->" in doc[found[0].span] and not is_example):
            done = found[-1].span.end
            yield _Opening(number, [])
