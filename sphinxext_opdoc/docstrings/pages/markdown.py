"""The titles, blocks and prose of a page in Markdown, as GitHub, MyST or MkDocs reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from sphinxext_opdoc.docstrings.markdown import comments
from sphinxext_opdoc.docstrings.pages import rest
from sphinxext_opdoc.docstrings.pages.titles import Title
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import LineIndex, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

#: The language of a block that is the prose of an ``eval-rst`` directive.
EMBEDDED_REST = "eval-rst"

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=.*\S)(?:.*\n)*?(?:\1|\.\.\.) *$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(\S*)")
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:(?!`).*\n)+|[ \t]*---\n(?:.*\n)*?[ \t]*---\n|")
_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "code-cell", "sourcecode", "doctest", "testcode"}
)
_COLON_FENCE = re.compile(r"[ \t]*(:{3,}) ?(?:\{([\w:-]+)\}.*)?\s*")
# An admonition, a tab, a definition or a footnote, whose content is indented by four.
_INDENTS_CONTENT = re.compile(
    r"^( *)(?:(?:!!!|\?\?\?\+?|===\+?) +[\w\"]|: {3}\S|\[\^\w+\]:).*", re.MULTILINE
)
_RAW = re.compile(
    r"^[ \t]*<(pre|script|style|svg|textarea)\b.*?(?:</\1>|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_DEEPEST = 8
_TITLE = re.compile(r"^(?:(\#{1,6}) +(.*)|(\w.*)\n([=-])\4+ *$)", re.MULTILINE)
_UNDERLINE_LEVELS = {"=": 1, "-": 2}
_WITHIN_A_PARAGRAPH = r"\n(?![ \t]*(?:\n|[-*+] |\d+[.)] |[|\#\0]))"
_INLINE = re.compile(
    rf"""(?=[\\{{:`$<&\]\[!hf])(?:
      \\begin\{{(?P<tex>\w+\*?)\}}[^\0]{{0,4000}}?\\end\{{(?P=tex)\}}
    | \\[^\w\s]
    | (?:\{{(?P<role>[\w:+-]{{1,30}})\}}|:(?P<rest_role>[\w:-]{{1,30}}):)?(?<!`)(?P<ticks>`+)(?!`)
      (?P<code>(?:[^\n\0]|{_WITHIN_A_PARAGRAPH}){{1,1000}}?)(?<!`)(?P=ticks)(?!`)
    | \$\$(?P<display>[^$\0`]{{1,4000}})\$\$
    | \$(?![\s\d]+\w\w)[^$\0\n`]{{1,300}}(?:\n[^$\0\n`]{{1,300}})?\$
    | <(?P<tag>code|kbd|tt|samp|pre)\b[^\0]{{0,2000}}?</(?P=tag)> | </?[A-Za-z][^<>\0`]*>
    | &\#?\w+; | (?<!\S):[a-z_]+:(?!\S) | (?:https?|ftp)://[^\s\0`]+ | \{{[.\#:][^{{}}\n]*\}}
    | (?P<target>\]\([^()\n]*(?:\([^()\n]*\)[^()\n]*)*(?:\n[^()\n]*)?\) | \]\[[^][\n]*\])
    | !\[[^][\0]{{0,500}}(?=\]) | \[[\^!@][^][\n]*\]
    )""",
    re.VERBOSE,
)
# A link's definition, a label, a cell's break, a colon fence, an option, a rule or a comment.
_FORM = re.compile(
    r"^[ \t]*(?:\[[^][\n]+\]:[ \t]*\S+.*|\([^\s()]+\)=|\+\+\+.*|:{3,}.*|:[\w-]+:(?: .*)?"
    r"|[-=]{3,} *|%.*|(?:!!!|\?\?\?\+?) +[\w-]+)(?=\s|\Z)",
    re.MULTILINE,
)
_LABEL = re.compile(r"\[(?=[^][]{1,300} \0)")
_ROLE_LABEL = re.compile(r"([^<]{1,300}?)\s<[^<>]+>")
_TITLE_END = re.compile(r"^(\#{1,6} .*)\n(?=\w)", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # Some renderers read a fence right below a tag, so tags are left to the prose.
    return MarkdownIt("commonmark").disable(["inline", "text_join", "html_block", "reference"])


def titles_of(shown: str) -> list[Title]:
    return [
        Title(Span(*m.span(2 if m[1] else 3)), len(m[1]) if m[1] else _UNDERLINE_LEVELS[m[4]])
        for m in _TITLE.finditer(shown)
    ]


def blocks_of(value: str) -> Iterator[Block]:
    front = _FRONT_MATTER.match(value)
    done = front.end() if front else 0
    found = [_other(0, done), *_blocks(value, Span(done, len(value)), _DEEPEST)]
    # Indented text may lie within a comment or an element, and close it.
    shown = mask(value, (one.span for one in found if one.span != one.content or one.language))
    found += (_other(*span) for span in comments(shown, myst=False))
    found += (_other(*match.span()) for match in _RAW.finditer(shown))
    return rest.in_order(found)


def _as_commonmark(text: str) -> str:
    """Respell what other dialects add, so that each block keeps its lines."""
    text = _INDENTS_CONTENT.sub(r"\1-   item", text.replace("\r", " "))
    if ":::" not in text:
        return text
    lines, opened = text.split("\n"), ""
    for number, line in enumerate(lines):
        if not (fence := _COLON_FENCE.fullmatch(line)):
            continue
        # A container's content is read as it stands, whatever its fence.
        opens = not opened and fence[2] and fence[2] not in rest.CONTAINERS
        if opens or (opened and not fence[2] and fence[1].startswith(opened)):
            lines[number] = line.replace(fence[1], "~" * len(fence[1]), 1)
            opened = fence[1] if opens else ""
    return "\n".join(lines)


def _blocks(value: str, within: Span, depth: int) -> Iterator[Block]:
    text = value[within.start : within.end]
    if not any(sign in text for sign in ("```", "~~~", ":::", "    ", "\t")):
        return
    starts = [*LineIndex(text).starts, len(text) + 1]

    def lines(first: int, end: int) -> Span:
        start = within.start + min(starts[first], len(text))
        return Span(start, max(start, within.start + starts[end] - 1))

    for token in _parser().parse(_as_commonmark(text)):
        if token.type == "code_block" and token.map:
            whole = lines(*token.map)
            is_html = token.content.lstrip().startswith("<")
            yield Block(BlockKind.OTHER if is_html else BlockKind.CODE, whole, whole)
        elif token.type == "fence" and token.map:
            first, end = token.map
            whole = lines(first, end)
            filled = token.content.count("\n") + (token.content[-1:] not in ("", "\n"))
            content = lines(first + 1, min(end, first + 1 + filled))
            at = value.find(token.markup, *lines(first, first + 1))
            whole = Span(at if at >= 0 else whole.start, whole.end)
            yield from _fenced(value, token.info.strip(), whole, content, depth)


def _fenced(value: str, info: str, whole: Span, content: Span, depth: int) -> Iterator[Block]:
    directive = _DIRECTIVE.match(info)
    name, argument = directive.groups() if directive else ("", "")
    if {name, info} & {"eval-rst", "eval_rst"}:
        yield from _embedded(value, whole, content)
    elif "math" in (name, info):
        yield Block(BlockKind.MATHS, whole, content)
    elif name in _CODE_DIRECTIVES or not directive:
        language = argument if directive else re.split(r"[\s{,]", info)[0]
        is_python = language.startswith("ipython") or (name == "code-cell" and not language)
        yield Block(BlockKind.CODE, whole, content, "python" if is_python else language)
    elif name in rest.CONTAINERS and depth:
        options = _OPTIONS.match(value, *content)
        body = Span(options.end() if options else content.start, content.end)
        brace = value.index("}", whole.start) + 1
        yield _other(whole.start, brace if name in rest.TITLED else content.start - 1)
        yield _other(content.start, body.start - 1)
        yield from _blocks(value, body, depth - 1)
        yield _other(content.end + 1, whole.end)
    else:
        yield Block(BlockKind.OTHER, whole, content)


def _embedded(value: str, whole: Span, content: Span) -> Iterator[Block]:
    yield _other(whole.start, content.start)
    done = content.start
    for block in rest.blocks_of(value[slice(*content)]):
        span, inner = (Span(content.start + a, content.start + b) for a, b in block[1:3])
        yield _other(done, span.start, EMBEDDED_REST)
        yield block._replace(span=span, content=inner)
        done = span.end
    yield _other(done, content.end, EMBEDDED_REST)
    yield _other(content.end, whole.end)


def _other(start: int, end: int, language: str = "") -> Block:
    return Block(BlockKind.OTHER, Span(start, end), Span(start, end), language)


def prose_of(value: str, blocks: Sequence[Block]) -> tuple[str, tuple[InlineCode, ...]]:
    inline_code, labels = [], []

    def hide(match: re.Match[str]) -> str:
        if match["code"]:
            role = match["role"] or match["rest_role"] or ""
            inline_code.append(InlineCode(Span(*match.span("code")), role))
            label = role in ("ref", "doc") and _ROLE_LABEL.fullmatch(value, *match.span("code"))
            if label:
                labels.append(label.span(1))
        elif match["display"]:
            inline_code.append(InlineCode(Span(*match.span("display")), "math"))
        # A link's last word is not glued to its address.
        return (" " if match["target"] else NOT_PROSE) + NOT_PROSE * (len(match[0]) - 1)

    shown = mask(value.replace("\xa0", " "), (block.span for block in blocks))
    prose = _INLINE.sub(hide, mask(shown, (match.span() for match in _FORM.finditer(shown))))
    prose = rest.with_labels(_LABEL.sub(" ", prose), value, labels)
    parts, done = [], 0
    for start, end in (block.span for block in blocks if block.language == EMBEDDED_REST):
        words, codes = rest.prose_of(value[start:end], ())
        inline_code += [InlineCode(Span(start + a, start + b), role) for (a, b), role in codes]
        parts += [prose[done:start], words.replace("`", NOT_PROSE)]
        done = end
    # A title does not run on into the line below it.
    return _TITLE_END.sub(r"\1;", "".join([*parts, prose[done:]])), tuple(sorted(inline_code))
