"""Find the blocks that are not prose: doctests, literal blocks, code and maths."""

from __future__ import annotations

import re
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, block_end

_DIRECTIVE = re.compile(r"\.\.\s+([\w:-]+?)\s*::")
_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "sourcecode", "doctest", "testcode", "ipython", "plot"}
)
_PROSE_DIRECTIVES = frozenset(
    {"admonition", "attention", "caution", "danger", "deprecated", "error", "hint", "important"}
    | {"note", "seealso", "tip", "todo", "versionadded", "versionchanged", "warning"}
)
_FIELD_TITLES = frozenset({"Parameters", "Returns", "Yields", "Raises", "Notes", "References"})


class Block(NamedTuple):
    """A range of line numbers. Blocks that are not `code` hold maths, citations or options."""

    first: int
    end: int
    code: bool


def find_blocks(lines: list[Line]) -> list[Block]:
    blocks = []
    index = 0
    while index < len(lines):
        text = lines[index].text
        block = None
        if text.startswith(">>>"):
            block = Block(index, _doctest_end(lines, index), code=True)
        elif text.startswith("```"):
            block = _fence(lines, index)
        elif text.startswith(".. "):
            block = _directive(lines, index)
        elif text.endswith("::"):
            block = Block(index + 1, block_end(lines, index + 1, lines[index].indent), code=True)
        if block and block.end > block.first:
            blocks.append(block)
            index = block.end
        else:
            index += 1
    return blocks


def _doctest_end(lines: list[Line], first: int) -> int:
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if not line.text or line.indent < lines[first].indent or line.text in _FIELD_TITLES:
            return index
    return len(lines)


def _fence(lines: list[Line], first: int) -> Block | None:
    if "`" in lines[first].text.lstrip("`"):
        return None
    closers = (i for i in range(first + 1, len(lines)) if lines[i].text.startswith("```"))
    closer = next(closers, None)
    return None if closer is None else Block(first, closer + 1, code=True)


def _directive(lines: list[Line], first: int) -> Block | None:
    match = _DIRECTIVE.match(lines[first].text)
    name = match[1].lower() if match else ""
    if name in _PROSE_DIRECTIVES:
        return None
    end = block_end(lines, first + 1, lines[first].indent)
    return Block(first, end, code=name in _CODE_DIRECTIVES)
