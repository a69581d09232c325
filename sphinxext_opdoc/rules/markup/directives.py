"""Directives that are so written that reST takes them for a comment or for text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from sphinxext_opdoc.docstrings.blocks import HOLD_PROSE, VERSIONS
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring, Style
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.site import Feature
from sphinxext_opdoc.model.text import Span

#: What follows these without a blank line is taken for their argument.
HOLD_CODE = frozenset({"code", "code-block", "sourcecode"})
_COMMON = (
    (HOLD_PROSE - {"todo"})
    | HOLD_CODE
    | {"autosummary", "csv-table", "currentmodule", "doctest", "figure", "image", "include"}
    | {"ipython", "list-table", "literalinclude", "math", "parsed-literal", "plot", "rubric"}
    | {"table", "testcleanup", "testcode", "testoutput", "testsetup", "toctree"}
)
# Real directives that are spelled much like the common ones.
_LOOKALIKES = frozenset(
    {"version-added", "version-changed", "version-deprecated", "version-removed", "autoclasstoc"}
    | {"autoapisummary", "autodocsumm", "ipython3", "flat-table", "subfigure", "images", "uplot"}
)
_SHORT_FORMS = {"warn": "warning", "see": "seealso"}
_CANDIDATE = re.compile(
    r"^[ \t]*(?![ \t])(?P<head>(?P<dots>\.(?: ?\.){0,2})?[ \t]*:?"
    r"(?P<name>[A-Za-z][\w-]*(?(dots)(?: [a-z]+(?=::?(?:\s|$)))?))"
    # After a space, a colon may open a role.
    r"(?P<colons>(?(dots)(?:[:;]| +[:;](?!\w[\w:.+-]{0,30}:`)){0,3}|::)))(?P<rest>.*)",
    re.MULTILINE,
)
_WITHIN_A_LINE = re.compile(r"\.\. (?<=[a-z`)\d][.a-z`)] \.\. )([a-z-]+)::(?=\s)")
_DOTTED_LINE = re.compile(r"\n[ \t]*\.")
_SOUND = re.compile(r"\.\.[ \t]+[\w-]+ ?::")
_VERSION = re.compile(r" +v?\d[\w.]*")
_NEXT_LINE = re.compile(r"\s*\n([ \t]*)\S")
_REMARK = re.compile(r"\.\. (?:Note|NOTE|Todo|TODO): +[a-z]")
_CLOSE_ENOUGH = 0.84


def malformed_directive(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if not ("::" in value or value.lstrip().startswith(".") or _DOTTED_LINE.search(value)):
        return
    unquoted = _unquoted(doc)
    for match in _CANDIDATE.finditer(value):
        head, rest = Span(*match.span("head")), match["rest"].rstrip()
        sound = _SOUND.fullmatch(match["head"]) and not rest[:1].strip()
        written = match["name"].lower()
        if written in _LOOKALIKES or (sound and written in _COMMON):
            continue
        name = _meant(written)
        if not name or unquoted[head.start] == NOT_PROSE or not (sound or _is_meant(match, name)):
            continue
        right = f".. {name}::"
        if sound:
            harm = "is no directive"
        elif re.match(r"\.\.\s", match["head"]):
            harm = "starts a comment, so its text is not shown"
        else:
            harm = "is not read as a directive"
        gap = " " if rest[:1].strip() else ""
        shown = match["head"] + (rest.split()[0] if gap else "")
        # The source cannot show that the site has no directive of the name as it is written.
        may_be_own = written != name and " " not in written
        # The author of a page sees it rendered, and opens a remark with ".. Note:" on purpose.
        is_remark = doc.style is Style.PAGE and _REMARK.match(value, head.start)
        yield MarkupDefect(
            head,
            f"'{shown}' {harm}; write '{right}{gap}'",
            # As a formula, lines that stood apart are run together.
            () if may_be_own else (Replacement(head, right + gap, sure=name != "math"),),
            docutils_reports=bool(sound),
            unless=(Feature("directive", written),) if sound else (),
            weak=bool(is_remark),
        )


def directive_within_a_line(doc: Docstring) -> Iterator[MarkupDefect]:
    if not _WITHIN_A_LINE.search(doc.text.value):
        return
    quoted = [block.span for block in doc.verbatim] + [code.span for code in doc.inline_code]
    unquoted = mask(doc.text.value, quoted)
    for match in _WITHIN_A_LINE.finditer(doc.text.value):
        if match[1] in _COMMON and unquoted[match.start()] != NOT_PROSE:
            message = f"'{match[0]}' is read as text in the middle of a line; start a new paragraph"
            yield MarkupDefect(Span(*match.span()), message)


@lru_cache(maxsize=512)
def _meant(written: str) -> str | None:
    if written in _COMMON:
        return written
    if written in _SHORT_FORMS:
        return _SHORT_FORMS[written]
    # Two letters that changed places leave a short word too far off for difflib.
    shuffled = (n for n in sorted(_COMMON) if n[0] == written[0] and sorted(n) == sorted(written))
    close = get_close_matches(written, _COMMON, n=1, cutoff=_CLOSE_ENOUGH)
    return next(shuffled, close[0] if close else None)


def _unquoted(doc: Docstring) -> str:
    """Mask code, maths and comments, all but the start of a line that opens one."""
    spans = []
    for kind, span, content, _ in doc.verbatim:
        is_opened = kind is not BlockKind.CODE or span != content
        spans.append(Span(span.start + is_opened, span.end))
    return mask(doc.text.value, spans)


def _is_meant(match: re.Match[str], name: str) -> bool:
    """Whether a line with a directive's name in it is more than a comment or a word."""
    dots, colons, rest = match["dots"], match["colons"].replace(" ", ""), match["rest"].rstrip()
    exact = match["name"] == name
    if not dots:  # "code::" opens a literal block, and "math::sqrt" is C++.
        return exact and (rest.startswith(" ") or (not rest and name in ("math", "code-block")))
    if len(colons) > 1:
        return True
    if dots != ".." or rest.startswith("`"):
        return False
    if colons:
        return True
    if name in VERSIONS:
        return bool(_VERSION.fullmatch(rest))
    below = _NEXT_LINE.match(match.string, match.end())
    has_body = below is not None and len(below[1]) > match.start("head") - match.start()
    return exact and has_body and len(rest.split()) <= (name in HOLD_CODE)
