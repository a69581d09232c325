"""Find the blocks that are not prose: doctests, literal blocks, code and maths."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import Line, block_end, next_filled, span_of
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import Span

_DIRECTIVE = re.compile(r"\.\.\s+([\w:-]+?)\s*::")
_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "sourcecode", "doctest", "testcode", "ipython", "plot"}
)
ADMONITIONS = frozenset(
    {"attention", "caution", "danger", "error", "hint", "important", "note", "seealso", "tip"}
    | {"warning"}
)
VERSIONS = frozenset({"deprecated", "versionadded", "versionchanged", "versionremoved"})
HOLD_PROSE = ADMONITIONS | VERSIONS | {"admonition", "todo"}
# Any sign may quote a block, but these more likely open a doctest, fence, directive, field or gap.
_QUOTE = re.compile(r"(?!>>>|```|\.\. |:\w.*:|%\(|\$?\{\w*\}$)[!-/:-@\[-`{-~]")
_FIELD_TITLES = frozenset({"Parameters", "Returns", "Yields", "Raises", "Notes", "References"})


class LineBlock(NamedTuple):
    """A block, with the range of its line numbers."""

    first: int
    end: int
    block: Block


def find_blocks(lines: list[Line], hold_prose: Container[str] = HOLD_PROSE) -> list[LineBlock]:
    blocks = []
    index = 0
    while index < len(lines):
        text = lines[index].text
        found = None
        if text.startswith(">>>"):
            found = _bare_code(lines, index, _doctest_end(lines, index), "pycon")
        elif text.startswith("```"):
            found = _fence(lines, index)
        elif text.startswith(".. "):
            found = _directive(lines, index, hold_prose)
        elif text.endswith("::"):
            end = quoted_block_end(lines, index) or block_end(lines, index + 1, lines[index].indent)
            found = _bare_code(lines, index + 1, end)
        if found and not found.block.span.empty:
            blocks.append(found)
            index = found.end
        else:
            index += 1
    return blocks


def quoted_block_end(lines: list[Line], lead: int) -> int | None:
    """Find the end of a literal block after "::" that is flush, with one sign opening each line."""
    first = end = next_filled(lines, lead + 1)
    if first in (lead + 1, len(lines)) or not (quote := _QUOTE.match(lines[first].text)):
        return None
    if lines[lead].text.startswith(f"{quote[0]} "):  # The next item of a list.
        return None
    opening = (lines[lead].indent, quote[0])
    while end < len(lines) and (lines[end].indent, lines[end].text[:1]) == opening:
        end += 1
    return end if end > first else None


def _bare_code(lines: list[Line], first: int, end: int, language: str = "") -> LineBlock:
    span = span_of(lines[first:end])
    return LineBlock(first, end, Block(BlockKind.CODE, span, span, language))


def _doctest_end(lines: list[Line], first: int) -> int:
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if not line.text or line.indent < lines[first].indent or line.text in _FIELD_TITLES:
            return index
    return len(lines)


def _fence(lines: list[Line], first: int) -> LineBlock | None:
    language = lines[first].text.lstrip("`").strip()
    if "`" in language:
        return None
    closers = (i for i in range(first + 1, len(lines)) if lines[i].text.startswith("```"))
    closer = next(closers, None)
    if closer is None:
        return None
    span, content = span_of(lines[first : closer + 1]), span_of(lines[first + 1 : closer])
    return LineBlock(first, closer + 1, Block(BlockKind.CODE, span, content, language))


def _directive(lines: list[Line], first: int, hold_prose: Container[str]) -> LineBlock | None:
    line = lines[first]
    match = _DIRECTIVE.match(line.text)
    name = match[1].lower().removeprefix("py:") if match else ""
    if name in hold_prose and not (match and line.text[match.end() :].endswith("::")):
        return None
    end = block_end(lines, first + 1, line.indent)
    if name in hold_prose:  # Its first line opens a literal block, which lies deeper than the rest.
        indents = (one.indent for one in lines[first + 1 : end] if one.text)
        margin = min(indents, default=line.indent)
        return _bare_code(lines, first + 1, block_end(lines, first + 1, margin))
    span, content = span_of(lines[first:end]), span_of(lines[first + 1 : end])
    argument = line.text[match.end() :].strip() if match else ""
    if name in _CODE_DIRECTIVES:
        block = Block(BlockKind.CODE, span, content, argument if "code" in name else "")
    elif name == "math":  # A formula may start on the directive's own line.
        formula = Span(line.end - len(argument), span.end) if argument else content
        block = Block(BlockKind.MATHS, span, formula)
    else:
        block = Block(BlockKind.OTHER, span, content)
    return LineBlock(first, end, block)
