"""Find the names that a text gives outside its parsed code, and how each is set."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.examples.python_code import Row, parse_code
from sphinxext_opdoc.docstrings.examples.scripts import arguments_of
from sphinxext_opdoc.docstrings.examples.snippets import Snippet
from sphinxext_opdoc.docstrings.prose.directives import Directives, spelled
from sphinxext_opdoc.docstrings.prose.links import see_also_sections
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring, InlineCode, Style
from sphinxext_opdoc.model.examples import Arguments
from sphinxext_opdoc.model.references import Reference, Setting
from sphinxext_opdoc.model.text import Span

_DOTTED = re.compile(r"""(?<![\w./'"@<-])[A-Za-z_]\w*(?:(?:\.[A-Za-z_]\w*)+|(?=\())""")
# A space is no part of a name, but a link may have been garbled.
_TARGET = re.compile(r"(?:[^<]*<)?~?\.?([A-Za-z_]\w*(?:\.\w[\w ]*)*)(?:\([^()]*\))?>?")
_ROLES = frozenset({"attr", "class", "const", "data", "deco", "exc", "func", "meth", "mod", "obj"})
#: A pattern, a template or an escape: the name is longer than what was read.
_GOES_ON = ("*", "{", "<", "%", "\\_", "\\\\_")
_OF_KEYS = re.compile(
    r"\b(?:config\w*|options?|settings?|keys?|log(?:ger|ging)s?|entry.?points?|tags?|labels?"
    r"|environment|annotations?|events?|prefix\w*|install|flags?|propert(?:y|ies)|files?|images?"
    r"|director(?:y|ies)|folders?)\b",
    re.IGNORECASE,
)
_REACH = 80


def read_named(doc: Docstring) -> Iterator[Reference]:
    names, is_page = dict(doc.script.names), doc.style is Style.PAGE
    directives = Directives(doc.text.value, doc.verbatim if is_page else ())
    yield from directives.references
    links = [one._replace(under=directives.under(one.span)) for one in _links(doc)]
    for one in (*links, *_spelled_out(doc, [link.span for link in links])):
        first, *rest = one.parts
        if is_page and one.setting is Setting.LINK and one.under and not rest:
            yield one
        elif first not in names:
            yield one._replace(guarded=directives.describes(one.parts[-1]))
        elif names[first]:
            yield one._replace(parts=(*names[first], *rest), imported=True, under=())


def _links(doc: Docstring) -> Iterator[Reference]:
    for span, role in doc.inline_code:
        is_link = role.strip(":").removeprefix("py:") in _ROLES
        if is_link and (match := _TARGET.fullmatch(doc.text.value, *span)):
            yield spelled(match[1], match.start(1), Setting.LINK)
    for link in doc.links if doc.sections else ():
        if not link.role and "." not in doc[link.span]:
            yield spelled(doc[link.span], link.span.start, Setting.LINK)


def _spelled_out(doc: Docstring, links: list[Span]) -> Iterator[Reference]:
    text, is_page = doc.text.value, doc.style is Style.PAGE
    shown = mask(text, [*links, *(block.span for block in doc.verbatim if is_page)])
    see_also = mask(text, (section.body for section in see_also_sections(doc)))
    code = mask(text, doc.code_blocks)
    starts = [one.span.start for one in doc.inline_code]
    for match in _DOTTED.finditer(shown):
        span, index = Span(*match.span()), bisect_right(starts, match.start())
        around = doc.inline_code[max(index - 1, 0) : index]
        inline = next((one for one in around if one.span.holds(span.start)), None)
        if text.startswith(_GOES_ON, span.end) or not (inline or "." in match[0]):
            continue
        if _is_label(doc, span, inline):
            setting = Setting.LABEL
        elif see_also[span.start] == NOT_PROSE or (inline and doc[inline.span][0] == "~"):
            setting = Setting.LINK
        elif code[span.start] == NOT_PROSE or (inline and inline.role not in ("", "code")):
            setting = Setting.VERBATIM
        elif text.endswith("``", 0, span.start) and text.startswith("``", span.end):
            setting = Setting.LITERAL
        else:
            setting = Setting.INLINE if inline else Setting.PROSE
        passed = _passed(text, Span(span.start, inline.span.end)) if inline else None
        yield spelled(match[0], span.start, setting)._replace(passed=passed)


def _passed(text: str, code: Span) -> Arguments | None:
    """Read a call in inline code, which may well leave arguments out."""
    source = text[code.start : code.end].replace("\n", " ")
    match parse_code(source) if source.endswith(")") else None:
        case ast.Module([ast.Expr(ast.Call(ast.Name() | ast.Attribute()) as call)]) as tree:
            snippet = Snippet([Row(code.start, source)], tree, fails=False, is_program=False)
            if "(" not in text[slice(*snippet.span(call.func))]:
                return arguments_of(snippet, call)._replace(partial=True)
    return None


def _is_label(doc: Docstring, span: Span, inline: InlineCode | None) -> bool:
    text = doc.text.value
    after = text[span.end : span.end + 12]
    if after.lstrip("` ").startswith("logger") or text.endswith(("(e.g ", "(e.g. "), 0, span.start):
        return True
    if doc.style is not Style.PAGE or not inline or after.startswith(("(", "[")):
        return False
    around = text[max(span.start - _REACH, 0) : span.end + _REACH]
    is_key = after.lstrip().startswith(("=", ":", "-", "/")) or _OF_KEYS.search(around)
    return bool(is_key) and doc[span].islower()
