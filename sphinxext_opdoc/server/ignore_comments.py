"""Propose ways to write an ignore comment. Only a check can tell which of them takes effect."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.readers.languages import READ_ERRORS, REGISTRIES
from sphinxext_opdoc.readers.suppressions import IGNORE_COMMENT
from sphinxext_opdoc.server.buffers import Buffer

_MOST_MERGES = 2


def with_rule_ignored(buffer: Buffer, line: int, rule: str, *, merge: bool) -> Iterator[str]:
    """Give texts that may silence `rule` for the definition on `line`, the tidiest first."""
    text = buffer.text
    marker = "//" if buffer.language.family is REGISTRIES else "#"
    lists = (m for m in IGNORE_COMMENT.finditer(text, _top(buffer, line, marker)) if m["rules"])
    for match in islice(lists, _MOST_MERGES * merge):
        end = match.start("rules") + len(match["rules"].rstrip(", \t"))
        yield f"{text[:end]}, {rule}{text[end:]}"
    comment = f"{marker} opdoc: ignore[{rule}]"
    start, end = buffer.line_range(line)
    written = text[start:end].rstrip()
    if _ends_in_code(buffer, line):
        yield f"{text[:start]}{written}  {comment}{text[end:]}"
    if line == 1 or _ends_in_code(buffer, line - 1):
        indent = written[: len(written) - len(written.lstrip())]
        yield f"{text[:start]}{indent}{comment}{buffer.source.ending(line)}{text[start:]}"


def _top(buffer: Buffer, line: int, marker: str) -> int:
    """Find where the decorators above a line start, with the comment line above them."""
    while line > 1:
        above = buffer.text[slice(*buffer.line_range(line - 1))].lstrip()
        if not above.startswith(("@", marker)):
            break
        line -= 1
    return buffer.line_range(line)[0]


def _ends_in_code(buffer: Buffer, line: int) -> bool:
    """Whether what is added after a line would be part of no string, block comment or macro."""
    start, end = buffer.line_range(line)
    if buffer.text[start:end].rstrip().endswith("\\"):
        return False

    def code_of(text: str) -> object:
        return buffer.language.code_of(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))

    try:
        return code_of(f"{buffer.text[:end]}\nprobe\n{buffer.text[end:]}") != code_of(buffer.text)
    except READ_ERRORS:
        return True
