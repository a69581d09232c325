"""The text in which inline markup is read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sphinxext_opdoc.docstrings.blocks import find_blocks
from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.prose.masking import (
    MAY_END,
    MAY_START,
    hide_escaped_backticks,
    mask,
)
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring, Style
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import Span

_INSIDE = r"[^`\s\0](?:[^`\n\0]{0,500}(?:\n[ \t]*[^`\s\0][^`\n\0]{0,500}){0,9}(?<=\S))"
_SOUND = re.compile(
    rf"""(?=[`:])(?:
      (?<![^\s(\[{{"'/-])(?:``{_INSIDE}``|`{_INSIDE}`_{{0,2}})
    | {MAY_START}(?<!:)(?::[\w+-]{{1,30}}){{1,3}}:`{_INSIDE}`
    ){MAY_END}""",
    re.VERBOSE,
)
_FENCE = re.compile(r"^[ \t]*(?:[-*+] +|\d+\. +)?(`{3,}|~{3,}(?=\w))([^`\n]*)$", re.MULTILINE)
_GRID_ROW = re.compile(r"^[ \t]*\|.*\|[ \t]*$", re.MULTILINE)
_BREAK = re.compile(r"\n[ \t]*(?=\n|\0|[-*+] +[^\d\s]|\d+[.)] |\.\. |:[\w *\\]+:\s)")


class InlineText:
    """Each text is as long as the docstring's, so offsets carry over."""

    def __init__(self, doc: Docstring) -> None:
        self.doc = doc
        #: Its parser has found the fences and the code spans, by rules that leave no doubt.
        self.is_markdown_page = doc.style is Style.PAGE and doc.markup is Markup.MARKDOWN

    @cached_property
    def blocks(self) -> Sequence[Block]:
        if self.doc.style is Style.REGISTERED:  # Its outline leaves out the arguments' blocks.
            return [found.block for found in find_blocks(split_lines(self.doc.text.value))]
        return self.doc.verbatim

    @cached_property
    def fences(self) -> list[tuple[re.Match[str], re.Match[str] | None]]:
        """Pair the line that opens each fenced block with the one that closes it."""
        value = self.doc.text.value
        if self.is_markdown_page or ("```" not in value and "~~~" not in value):
            return []
        # A title may be underlined with backticks.
        fenced = (b for b in self.blocks if b.kind is BlockKind.CODE and b.span != b.content)
        opened = {b.span for b in fenced if value.startswith("```", b.span.start)}
        unquoted = mask(value, (b.span for b in self.blocks if b.span not in opened))
        pairs = []
        position = 0
        while opener := _FENCE.search(value, position):
            position = opener.end()
            if unquoted[opener.start(1)] == NOT_PROSE:
                continue
            same = re.compile(rf"^[ \t]*({opener[1]}+)([^`\n]*)$", re.MULTILINE)
            closer = same.search(value, position)
            if closer and closer[2].strip():
                closer = None
            pairs.append((opener, closer))
            position = closer.end() if closer else position
        return pairs

    @cached_property
    def text(self) -> str:
        """Give the text with code, formulas and comments masked."""
        value = self.doc.text.value
        hidden = [b.span for b in self.blocks if not value.startswith(".. [", b.span.start)]
        hidden += [Span(a.start(), b.end() if b else len(value)) for a, b in self.fences]
        # A span in a table's cell may go on below, beside other cells.
        if "-+" in value and not self.is_markdown_page:
            hidden += [Span(*row.span()) for row in _GRID_ROW.finditer(value)]
        text = mask(value, hidden) if hidden else value
        return text if self.doc.markup is Markup.MARKDOWN else hide_escaped_backticks(text)

    @cached_property
    def loose(self) -> str:
        """Give `text` with the spans masked too that are plainly well formed."""
        if "`" not in self.text:
            return self.text
        if self.is_markdown_page:
            return mask(self.text, ((a - 1, b + 1) for (a, b), _ in self.doc.inline_code))
        return _SOUND.sub(lambda match: NOT_PROSE * len(match[0]), self.text)

    @cached_property
    def shows_rest(self) -> bool:
        doc = self.doc
        return doc.style in (Style.NUMPY, Style.FIELDS) or any(c.role for c in doc.inline_code)

    def paragraphs(self) -> Iterator[Span]:
        """Cut the text wherever no span can go on."""
        cuts = {0, len(self.text), *(match.start() for match in _BREAK.finditer(self.text))}
        for section in self.doc.sections:
            cuts.update(entry.span.start for entry in section.entries if entry.names)
        ordered = sorted(cuts)
        return map(Span, ordered, ordered[1:])


#: The detectors take their turns on one docstring.
inline_text_of = lru_cache(maxsize=1)(InlineText)


def excerpt(text: str, most: int = 40) -> str:
    """Shorten text for a message."""
    words = " ".join(text.replace(NOT_PROSE, " ").split())
    return words if len(words) <= most else f"{words[: most - 1]}…"
