"""The titles, blocks and prose of a reST page.

docutils does not serve here: it gives no offsets, and knows none of a site's directives.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sphinxext_opdoc.docstrings.blocks import HOLD_PROSE, find_blocks
from sphinxext_opdoc.docstrings.lines import Line, split_lines
from sphinxext_opdoc.docstrings.pages.titles import Title
from sphinxext_opdoc.docstrings.prose.masking import mask, separate_prose
from sphinxext_opdoc.english.lexicon import words
from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import Span

#: The directives whose first line is a title or a sentence, and not a name.
TITLED = HOLD_PROSE | words("card dropdown grid-item-card rubric sidebar topic")
#: Those whose content is more of the page.
CONTAINERS = TITLED | words(
    "attribute class collapse compound container data describe epigraph exception figure function"
    " glossary grid grid-item group-tab highlights hlist list-table margin method only option"
    " property rst-class tab tab-item tab-set table tabs toggle"
)
_HEAD = re.compile(
    rf"""^[ \t]*(?:[-*]\ +)*\.\.\ +(?:
        (?:{"|".join(sorted(TITLED))})\ ?::(?:\n[ \t]+:[\w-]+:(?!`).*)*
      | [\w:-]+\ ?::.*(?:\n[ \t]+[^\s*-].*)*)""",
    re.MULTILINE | re.VERBOSE,
)
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{2,}")
_RULE_OR_FIELD = re.compile(rf"^[ \t]*(?:{_RULE.pattern}[ \t]*$|:[\w -]+:(?= |$))", re.MULTILINE)
_NO_TITLE = (">>>", ".. ", "- ", "* ", "|", "+-", "$ ")
_BULLETS = re.compile(r"(?:(?:[-*+]|[\d#]\d?\.) +)+(?=\S)")
_JINJA_LINE = re.compile(r"\{%.*%\}")
_BORDER = r"[ \t]*=+(?: +=+)+[ \t]*"
_TABLE = re.compile(
    r"^[ \t]*\+[-=+]{3,}[ \t]*(?:\n[ \t]*[+|].*)+"
    rf"|^{_BORDER}\n(?=.*\S)(?:.*\n){{0,500}}?{_BORDER}(?=\n[ \t]*\n|\n?\Z)",
    re.MULTILINE,
)
_PHRASE = re.compile(r"[^\s|]+(?: [^\s|]+){3,}")
_TITLED_LINK = re.compile(r"(?<![`\w])(?::(?:ref|doc|download):)?`([^`<\0]{1,300}?)\s<[^`\0]+>`")
_WORDY = re.compile(r"\w \w|\A[A-Za-z]+\Z")


@lru_cache(maxsize=1)
def lines_of(value: str) -> Sequence[Line]:
    lines = split_lines(f"\n{value}")[1:]  # A docstring's first line has no indentation of its own.
    return [Line(start - 1, end - 1, indent, text) for start, end, indent, text in lines]


@lru_cache(maxsize=1)
def titles_of(value: str) -> Sequence[Title]:
    """Find what is meant as a title, though its lines may be too short."""
    lines, titles, done = lines_of(value), [], 0
    styles: dict[tuple[str, int], int] = {}
    rules = {n for n, line in enumerate(lines) if not line.indent and _RULE.fullmatch(line.text)}
    for below in sorted(rules - {0}):
        title, rule = lines[below - 1], lines[below].text
        first = below - 2 if below - 2 >= done and below - 2 in rules else below - 1
        above = lines[first - 1]
        if first > done and above.text and not (above.indent or above.text.startswith(".. ")):
            continue
        if not title.text or below - 1 in rules or title.text.startswith(_NO_TITLE):
            continue
        # Three signs under a longer line may open a fence, or go on with a doctest.
        is_drawn = len(rule) > 3 or len(title.text) <= 3 or rule[0] in "=-~^"
        if is_drawn and (first in rules or not title.indent):
            drawn = tuple(lines[n].span for n in (first, below) if n in rules)
            level = styles.setdefault((rule[0], len(drawn)), len(styles))
            titles.append(Title(title.span, level, drawn))
            done = below + 1
    return titles


@lru_cache(maxsize=1)
def tables_of(value: str) -> Sequence[Span]:
    """Find the tables that are drawn, in which each column must stay where it is."""
    may_have = "= =" in value or "=  " in value or "-+" in value
    return [Span(*match.span()) for match in _TABLE.finditer(value)] if may_have else ()


def blocks_of(value: str) -> Iterator[Block]:
    rules = {span.start: span for title in titles_of(value) for span in title.rules}
    lines: list[Line] = []
    for line in lines_of(value):
        lines += [line._replace(text="rule")] if line.start in rules else _unmarked(line)
    found = [one.block for one in find_blocks(lines, CONTAINERS)]
    return in_order([*found, *(Block(BlockKind.OTHER, span, span) for span in rules.values())])


def _unmarked(line: Line) -> list[Line]:
    """Give a bullet a line of its own, so that a block may start behind it. Drop Jinja's tags."""
    if bullets := _BULLETS.match(line.text):
        width = bullets.end()
        rest = Line(line.start + width, line.end, line.indent + width, line.text[width:])
        return [line._replace(text="bullet"), rest]
    is_tag = not line.indent and _JINJA_LINE.fullmatch(line.text)
    return [] if is_tag else [line]


def in_order(blocks: Sequence[Block]) -> Iterator[Block]:
    """Sort blocks, and drop those that start within another."""
    done = 0
    for block in sorted(blocks, key=lambda block: (block.span.start, -block.span.end)):
        if done <= block.span.start < block.span.end:
            done = block.span.end
            yield block


def prose_of(value: str, blocks: Sequence[Block]) -> tuple[str, tuple[InlineCode, ...]]:
    shown = mask(value, (block.span for block in blocks))
    shown = mask(shown, (m.span() for one in (_HEAD, _RULE_OR_FIELD) for m in one.finditer(shown)))
    prose, inline_code = separate_prose(shown, ())
    prose = with_labels(prose, value, [match.span(1) for match in _TITLED_LINK.finditer(shown)])
    return mask(prose, _between_phrases(prose, tables_of(value))), inline_code


def _between_phrases(prose: str, tables: Sequence[Span]) -> Iterator[Span]:
    """Leave only the running text of a table, since neighbouring cells make no sentence."""
    for done, end in tables:
        for phrase in _PHRASE.finditer(prose, done, end):
            yield Span(done, phrase.start())
            done = phrase.end()
        yield Span(done, end)


def with_labels(prose: str, value: str, labels: Sequence[tuple[int, int]]) -> str:
    """Put the words of links back, with a space on each side."""
    parts, done = [], 0
    for start, end in labels:
        if start > done and prose[start - 1] == NOT_PROSE and _WORDY.search(value[start:end]):
            parts += [prose[done : start - 1], " ", value[start:end], " "]
            done = end + 1
    return "".join([*parts, prose[done:]])
