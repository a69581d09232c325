"""Stars, underscores and bars in prose, which reST takes for markup."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.masking import MAY_END, MAY_START, mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.model.site import CHARACTER_LEVEL, Feature, normal_name
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of
from sphinxext_opdoc.rules.markup.passages import LISTS_OF_NAMES

# Beside other signs than these, docutils goes by their Unicode category, and nothing is said.
_AFTER_A_GAP = r"""(?<![^\s(\[{<'"/:-])"""
_OPENER = re.compile(rf"{_AFTER_A_GAP}(\*\*|\*(?!\*))(?=\S)")
_CLOSERS = {stars: re.compile(rf"(?<![\s\\]){re.escape(stars)}{MAY_END}") for stars in ("*", "**")}
_QUOTED = ("()", "[]", "{}", "<>", "''", '""')
# An entry that the outline did not take for one, a rule, or a row of a drawing.
_NO_SENTENCE = re.compile(r"\*\*?\w+(?: ?\(.*\))? ?:|\*+[ \t]*$|.*\S {3,}\S", re.MULTILINE)
_REFERENCE = re.compile(
    rf"""{MAY_START}(?:
        (?P<word>(?<![-:/])[^\W_]+(?:[-._+:][^\W_]+){{0,20}})_
      | `(?P<phrase>[^`<\s][^`<]{{0,200}})(?<=\S)`_
      | \|(?P<substitution>[^|\s][^|\n]{{0,60}})(?<=\S)\|
    ){MAY_END}""",
    re.VERBOSE,
)
_REFERENCE_SIGN = re.compile(r"_(?!\w)|\|\S")
_SPHINX_SUBSTITUTIONS = ("release", "version", "today", "translation progress")


def _sentences(doc: Docstring) -> str:
    """Give the prose without the sections whose names and signatures the renderer quotes."""
    titles = ((doc[section.heading].lower(), section.body) for section in doc.sections)
    lists = (
        body
        for title, body in titles
        if title.startswith(LISTS_OF_NAMES) and not title.startswith("warning")
    )
    return mask(doc.prose, lists)


def unclosed_emphasis(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find the first star of each paragraph that opens what nothing closes."""
    if "*" not in doc.prose:
        return
    inline_text = inline_text_of(doc)
    text, loose, prose = inline_text.text, inline_text.loose, _sentences(doc)
    for start, end in inline_text.paragraphs():
        if "`" in loose[start:end]:  # The star may be meant as code.
            continue
        while opener := _OPENER.search(loose, start, end):
            at, start = opener.span()
            if prose[at] == NOT_PROSE or text[at - 1 : at] + text[start] in _QUOTED:
                continue
            if closer := _CLOSERS[opener[1]].search(text, start + 1, end):
                start = closer.end()
                continue
            line = text[text.rfind("\n", 0, at) + 1 : end].partition("\n")[0].lstrip()
            if not _NO_SENTENCE.match(line):
                defect = _unclosed(text, Span(at, start), end)
                yield defect._replace(may_be_plain=not inline_text.shows_rest)
            break


def _unclosed(text: str, stars: Span, end: int) -> MarkupDefect:
    signs, rest = text[stars.start : stars.end], text[stars.end : end]
    shown = excerpt(signs + rest.split()[0])
    message = (
        f"the '{signs}' of '{shown}' opens emphasis that is never closed; "
        "close it, escape it, or quote it as code"
    )
    closes_in_a_word = re.search(rf"[^\s\\]{re.escape(signs)}", rest)
    unless = (CHARACTER_LEVEL,) if closes_in_a_word else ()
    return MarkupDefect(stars, message, docutils_reports=True, unless=unless)


def undefined_reference(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find ``name_`` and ``|name|``. They are weak, since the page may define them."""
    if doc.template or not _REFERENCE_SIGN.search(doc.text.value):
        return
    inline_text = inline_text_of(doc)
    prose = _sentences(doc)
    seen = {Feature("substitution", name) for name in _SPHINX_SUBSTITUTIONS}
    for match in _REFERENCE.finditer(inline_text.text):
        span = Span(*match.span())
        if match["phrase"]:
            is_read = inline_text.loose[span.start] == NOT_PROSE and NOT_PROSE not in match[0]
        else:
            is_read = NOT_PROSE not in (prose[span.end - 1], inline_text.loose[span.end - 1])
        name = normal_name(match["word"] or match["phrase"] or match["substitution"])
        wanted = Feature("substitution" if match["substitution"] else "target", name)
        if is_read and wanted not in seen:
            seen.add(wanted)
            remedy = "define it" if match["phrase"] else "define it, escape it, or quote it as code"
            message = f"{excerpt(match[0])} refers to a {wanted.kind} that is not there; {remedy}"
            yield MarkupDefect(span, message, docutils_reports=True, weak=True, unless=(wanted,))
