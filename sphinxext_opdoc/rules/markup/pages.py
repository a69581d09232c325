"""Mistakes that only a page can have, in its titles and in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.pages.rest import titles_of
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.markup import IN_MARKDOWN, MarkupDefect
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.site import DEFAULT_ROLE
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of

_SHORTENED_NAME = re.compile(r"~\w+(?:\.\w+)+")
_FENCE = re.compile(r"`{3,}|~{3,}")
_GLUED_HEADING = re.compile(r"\n\n(\#{2,6})(?=[A-Z][a-z])")
_ADDRESS = r"(?:https?://|www\.|\.{1,2}/)[^\s()\[\]]+|[\w.-]+\.(?:com|org)(?:/[^\s()\[\]]*)?"
_WRONG_BRACKETS = re.compile(
    rf"""\](?:\[(?P<square>{_ADDRESS})\]|\{{(?P<curly>{_ADDRESS})\}}
      |\(\((?P<twice>{_ADDRESS})\)\))(?![(\[])""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"^[ \t]*\[([^][\n]+)\]:", re.MULTILINE)
_REST_LINK = re.compile(r"([^<>]+?)\s<(https?://[^\s<>()]+)>")
_PARTED_ROLE = re.compile(r"\{(?:py:)?(?:attr|class|data|doc|func|meth|mod|obj|ref|term)\}(\s+)`")


def short_underline(doc: Docstring) -> Iterator[MarkupDefect]:
    from docutils.utils import column_width

    value = doc.text.value
    for title in titles_of(value):
        width = column_width(value[value.rfind("\n", 0, title.text.start) + 1 : title.text.end])
        drawn = [doc[rule] for rule in title.rules]
        full = max(width, *map(len, drawn))
        if min(map(len, drawn)) < full and drawn[0][0] == drawn[-1][0]:
            short = [rule for rule in title.rules if len(doc[rule]) < full]
            side = "underline" if short[-1] == title.rules[-1] else "overline"
            yield MarkupDefect(
                short[-1],
                f"the {side} of '{excerpt(doc[title.text])}' is too short; make it {full} long",
                tuple(Replacement(rule, drawn[0][0] * full) for rule in short),
                docutils_reports=len(drawn[0]) > 3,
            )


def missing_role(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find ``~a.b`` in single backticks, on a page that as often gives such a name a role."""
    value = doc.text.value
    names = [code for code in doc.inline_code if _SHORTENED_NAME.fullmatch(value, *code.span)]
    bare = [span for span, role in names if not role and not value.startswith("``", span.end)]
    if sum(bool(role) for _, role in names) >= len(bare) and "default-role::" not in value:
        for span in bare:
            message = f"`{doc[span]}` has no role, so it is no link and shows its '~'; add one"
            yield MarkupDefect(span, message, unless=(DEFAULT_ROLE,))


def unclosed_fence(doc: Docstring) -> Iterator[MarkupDefect]:
    for kind, span, content, _ in doc.verbatim:
        fence = _FENCE.match(doc.text.value, span.start)
        if kind is not BlockKind.CODE or span == content or not fence:
            continue
        margin = doc.text.value[doc.text.value.rfind("\n", 0, span.start) + 1 : span.start]
        reopens = re.search(rf"\n{re.escape(margin)}{fence[0]}\w+\n", doc[content])
        if reopens or span.end <= content.end:
            message = f"this code fence is never closed; end it with {fence[0]} on its own line"
            # The end of the page or of a list item closes it too.
            is_harmless = not reopens and "\n\n" not in doc[content].strip()
            yield MarkupDefect(Span(*fence.span()), message, (), IN_MARKDOWN, weak=is_harmless)
            return  # The rest cannot be paired with certainty.


def glued_heading(doc: Docstring) -> Iterator[MarkupDefect]:
    for match in _GLUED_HEADING.finditer(doc.prose):
        span = Span(*match.span(1))
        message = f"no space follows '{match[1]}', so this line is no heading; add one"
        yield MarkupDefect(span, message, (Replacement(span, f"{match[1]} "),), IN_MARKDOWN)


def wrong_brackets(doc: Docstring) -> Iterator[MarkupDefect]:
    found = list(_WRONG_BRACKETS.finditer(inline_text_of(doc).loose))
    defined = {label.lower() for label in _DEFINITION.findall(doc.text.value)} if found else ()
    for match in found:
        address = match["square"] or match["curly"] or match["twice"]
        if address.lower() not in defined:
            span = Span(match.start() + 1, match.end())
            message = f"the address {excerpt(doc[span])} has the wrong brackets; write [text](…)"
            # Without its scheme, it would be taken for a file.
            is_whole = address.startswith(("http", "."))
            fix = (Replacement(span, f"({address})"),) if is_whole else ()
            yield MarkupDefect(span, message, fix, IN_MARKDOWN)


def rest_in_markdown(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find reST's links, and its roles on a page that has more of MyST's."""
    value, text = doc.text.value, inline_text_of(doc).text
    codes = [code for code in doc.inline_code if text[code.span.start] != NOT_PROSE]
    in_rest = [code for code in codes if value.endswith(f":{code.role}:`", 0, code.span.start)]
    in_myst = sum(value.endswith(f"{{{code.role}}}`", 0, code.span.start) for code in codes)
    for span, role in in_rest if len(in_rest) < in_myst else ():
        head = Span(span.start - len(role) - 3, span.start - 1)
        message = f":{role}: is reST's way to write a role; write {{{role}}}`{excerpt(doc[span])}`"
        yield MarkupDefect(head, message, breaks=IN_MARKDOWN)
    for span, _ in codes:
        if value.startswith("`_", span.end) and (link := _REST_LINK.fullmatch(value, *span)):
            whole = Span(span.start - 1, span.end + 2 + value.startswith("`__", span.end))
            message = f"`{excerpt(link[1])} <…>`_ is a reST link, shown as code; write [text](…)"
            fix = Replacement(whole, f"[{link[1]}]({link[2]})")
            yield MarkupDefect(whole, message, (fix,), IN_MARKDOWN)


def parted_role(doc: Docstring) -> Iterator[MarkupDefect]:
    for match in _PARTED_ROLE.finditer(doc.text.value):
        if doc.prose[match.start()] != NOT_PROSE:
            role = Span(match.start(), match.start(1))
            message = f"a space parts {doc[role]} from its target, so it is no role; remove it"
            fix = () if "\n" in match[1] else (Replacement(Span(*match.span(1)), ""),)
            yield MarkupDefect(role, message, fix, IN_MARKDOWN)
