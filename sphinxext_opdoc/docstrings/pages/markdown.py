"""The blocks and the prose of a Markdown or MyST page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from sphinxext_opdoc.docstrings.markdown import comments
from sphinxext_opdoc.docstrings.pages import rest
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import LineIndex, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"---\n(?:.*\n)*?(?:---|\.\.\.)$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(\S*)")
_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "code-cell", "sourcecode", "doctest", "testcode"}
)
_RAW = re.compile(r"\s*<(?:pre|script|style|svg|textarea)\b", re.IGNORECASE)
_DEEPEST = 8
_INLINE = re.compile(
    r"""\\[^\w\s]
    | (?:\{(?P<role>[\w:-]{1,30})\}|:(?P<rest_role>[\w:-]{1,30}):)?(?<!`)(?P<ticks>`+)(?!`)
      (?P<code>(?:[^\n\0]|\n(?![ \t]*\n)){1,1000}?)(?<!`)(?P=ticks)(?!`)
    | \$\$[^$\0]{1,2000}\$\$ | \$[^$\0\n]{1,300}\$
    | \\begin\{(?P<tex>\w+\*?)\}[^\0]{0,4000}?\\end\{(?P=tex)\}
    | <(?P<tag>code|kbd|tt|samp)>[^\0]{0,500}?</(?P=tag)> | </?[A-Za-z][^<>\0]*> | &\#?\w+;
    | \]\((?:[^()\n]|\([^()\n]*\))*\) | \]\[[^][\n]*\] | \[\^[^]\n]*\]
    | ^[ \t]*\[[^]\n]+\]:[ \t]*\S+.*
    | (?:https?|ftp)://[^\s\0]+ | \{\{[^{}\n]*\}\} | \{%[^\n]*?%\} | \{[.\#:][^{}\n]*\}
    | ^[ \t]*(?:\([^\s()]+\)=|\+\+\+.*|:{3,}.*|:[\w-]+:(?:[ ].*)?|[-=]{3,}[ ]*|```+.*|%.*)$
    """,
    re.VERBOSE | re.MULTILINE,
)
_LABEL = re.compile(r"!?\[(?=[^][\0]{1,300}\0)")


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def blocks_of(value: str) -> Iterator[Block]:
    front = _FRONT_MATTER.match(value)
    done = front.end() if front else 0
    found = [_other(Span(0, done))] if front else []
    found += _blocks(value, Span(done, len(value)), _DEEPEST)
    found += map(_other, comments(mask(value, (block.span for block in found)), myst=False))
    return iter(sorted(found, key=lambda block: block.span))


def _blocks(value: str, within: Span, depth: int) -> Iterator[Block]:
    text = value[within.start : within.end]
    starts = [*LineIndex(text).starts, len(text) + 1]

    def lines(first: int, end: int) -> Span:
        start = within.start + min(starts[first], len(text))
        return Span(start, max(start, within.start + starts[end] - 1))

    for token in _parser().parse(text.replace("\r", " ")):
        first, end = token.map or (0, 0)
        whole = lines(first, end)
        if token.type == "code_block":
            yield Block(BlockKind.CODE, whole, whole)
        elif token.type == "html_block" and _RAW.match(token.content):
            yield _other(whole)
        elif token.type == "fence":
            content = lines(first + 1, min(end, first + 1 + token.content.count("\n")))
            whole = Span(value.index(token.markup, whole.start), whole.end)
            yield from _fenced(value, token.info.strip(), whole, content, depth)


def _fenced(value: str, info: str, whole: Span, content: Span, depth: int) -> Iterator[Block]:
    directive = _DIRECTIVE.match(info)
    name, argument = directive.groups() if directive else ("", "")
    if name in _CODE_DIRECTIVES or not directive:
        language = argument if directive else re.split(r"[\s{,]", info)[0]
        is_python = language.startswith("ipython") or (name == "code-cell" and not language)
        yield Block(BlockKind.CODE, whole, content, "python" if is_python else language)
    elif "math" in (name, info):
        yield Block(BlockKind.MATHS, whole, content)
    elif name in rest.CONTAINERS and depth:
        yield from _blocks(value, content, depth - 1)
    else:
        yield Block(BlockKind.OTHER, whole, content)


def _other(span: Span) -> Block:
    return Block(BlockKind.OTHER, span, span)


def prose_of(value: str, blocks: Sequence[Block]) -> tuple[str, tuple[InlineCode, ...]]:
    inline_code = []

    def hide(match: re.Match[str]) -> str:
        if match["code"]:
            role = match["role"] or match["rest_role"] or ""
            inline_code.append(InlineCode(Span(*match.span("code")), role))
        # A link's last word is not glued to its address.
        return (" " if match[0][0] == "]" else NOT_PROSE) + NOT_PROSE * (len(match[0]) - 1)

    shown = mask(value.replace("\xa0", " "), (block.span for block in blocks))
    prose = _LABEL.sub(lambda match: " " * len(match[0]), _INLINE.sub(hide, shown))
    return prose, tuple(inline_code)
