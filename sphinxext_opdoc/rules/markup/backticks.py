"""Backticks that do not pair up, and fences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.masking import MAY_END, MAY_START
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.site import CHARACTER_LEVEL
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of

# A backtick that is quoted or bracketed alone is being talked about.
_RUN = re.compile(r"""(?<!\s['"(])`+|(?!`['")](?![^\s.,;:)]))`+""")
_ROLE_BEFORE = re.compile(r":[\w+-]+:\Z")
_OPENS = re.compile(r"(?:(?<=\s)|(?<=\s\()|(?<=\w[:}]))`+(?=[\w\\~'\"(\[]|\.\w)(?!_+\W)")
_LEANS_RIGHT = re.compile(r"(?<=\s)`+[^\s`]")
_CLOSES = re.compile(r"(?<=\S)`+_{0,2}(?!\w)")
_MAY_START = re.compile(MAY_START)
_MAY_END = re.compile(rf"_{{0,2}}{MAY_END}")
_CONTROL = "\t\r\f\v"
_TEX_QUOTE = re.compile(r"`(?:[^`'\"]{1,200}'|`[^`\"]{1,300}?(?:''|\"(?<!\W\")))(?![\w`])")
# As docutils reads them: a span runs to the first backtick that may end it, whatever lies between.
_AS_DOCUTILS = re.compile(
    rf"{MAY_START}(?:``(?=\S)(?:.*?\S``{MAY_END}|())|`(?=[^\s`])(?:.*?\S`_{{0,2}}{MAY_END}|()))",
    re.DOTALL,
)


def unpaired_backticks(doc: Docstring) -> Iterator[MarkupDefect]:
    if "`" not in doc.text.value or "`" not in (inline_text := inline_text_of(doc)).loose:
        return
    text = inline_text.text
    in_markdown = inline_text.is_markdown_page
    loose, ticks = (doc.prose, "`") if in_markdown else (inline_text.loose, "``")
    for start, end in inline_text.paragraphs():
        if "`" in loose[start:end] and (defects := list(_mistakes(text, start, end, ticks))):
            spans = _AS_DOCUTILS.finditer(text, start, end)
            refused = next((match.start() for match in spans if match.lastindex), None)
            for defect in defects:
                reported = refused is not None and refused < defect.span.end
                # Among several, which backticks were meant to pair is a guess.
                fix = defect.fix if len(defects) == 1 else ()
                yield defect._replace(docutils_reports=reported, fix=fix)


def _mistakes(text: str, start: int, end: int, ticks: str) -> Iterator[MarkupDefect]:
    """`ticks` are those that code is usually quoted with."""
    runs = [Span(*match.span()) for match in _RUN.finditer(text, start, end)]
    lone: list[Span] = []
    odd = _odd_from(runs)
    index = 0
    while index < len(runs):
        run = runs[index]
        if text.endswith("\\", 0, run.start):
            index += 1
            continue
        partner = _partner(text, runs, index, is_odd=odd[index])
        if partner is None:
            lone.append(run)
            index += 1
            continue
        if _width(run) != _width(runs[partner]) and partner == index + 1:
            yield _mismatched(text, run, runs[partner], ticks)
        elif defect := _ill_set(text, run, runs[partner]):
            yield defect
        index = partner + 1
    if len(lone) == 2 and _encloses(text, *lone):
        span = Span(lone[0].start, lone[1].end)
        shown = excerpt(text[span.start : span.end])
        message = f"{shown} has backticks within backticks, which cannot nest; keep one pair"
        yield MarkupDefect(span, message, breaks=IN_BOTH)
    else:
        yield from (_unpaired(text, run, Span(start, end)) for run in lone)


def _encloses(text: str, first: Span, last: Span) -> bool:
    is_pair = _OPENS.match(text, first.start) and _CLOSES.match(text, last.start)
    return bool(is_pair) and _width(first) == _width(last)


def _width(run: Span) -> int:
    return run.end - run.start


def _odd_from(runs: list[Span]) -> list[bool]:
    """Tell for each run whether it and the later ones of its width are an odd number."""
    counts: Counter[int] = Counter()
    odd = []
    for width in map(_width, reversed(runs)):
        counts[width] += 1
        odd.append(counts[width] % 2 == 1)
    return odd[::-1]


def _partner(text: str, runs: list[Span], index: int, *, is_odd: bool) -> int | None:
    """Find the run that was meant to close this one."""
    if index + 1 == len(runs):
        return None
    run, following = runs[index], runs[index + 1]
    width = _width(run)
    reopens = _OPENS.match(text, following.start)
    if _LEANS_RIGHT.match(text, following.start):
        is_quote = _TEX_QUOTE.match(text, run.start, following.start)
        if is_quote or (_width(following) == width and _is_closed_at_once(text, runs, index + 1)):
            return None
    if _width(following) == width:
        only_closes = _CLOSES.match(text, run.start) and text[run.end].isspace()
        starts_own_pair = reopens and _is_closed(text, runs, index + 1)
        if starts_own_pair and (is_odd or not _CLOSES.match(text, following.end - 1)):
            return None
        return None if is_odd and only_closes else index + 1
    if width > 1 or text.endswith("\\", 0, following.start):  # It may quote other backticks.
        for later in range(index + 2, len(runs)):
            if _width(runs[later]) >= width:
                if _OPENS.match(text, runs[later].start):
                    break
                return later
    return None if reopens or text[run.end].isspace() else index + 1


def _is_closed_at_once(text: str, runs: list[Span], index: int) -> bool:
    """Whether a run and the next hold one word between them."""
    if index + 1 == len(runs) or not _CLOSES.match(text, runs[index + 1].start):
        return False
    return len(text[runs[index].end : runs[index + 1].start].split()) == 1


def _is_closed(text: str, runs: list[Span], index: int) -> bool:
    return index + 1 < len(runs) and not _OPENS.match(text, runs[index + 1].start)


def _unpaired(text: str, run: Span, paragraph: Span) -> MarkupDefect:
    ticks = text[run.start : run.end]
    before = text[max(paragraph.start, run.start - 25) : run.start].rpartition("\n")[2]
    after = text[run.end : min(paragraph.end, run.end + 25)].partition("\n")[0]
    precedes_role = re.match(r"(?::\w+)+:`[^`]+`(?!`)", text[run.end : paragraph.end])
    if precedes_role:
        message = f"a stray backtick comes before the role {excerpt(precedes_role[0])}; drop it"
    elif before[-1:].isalpha() and re.match(r"(?:s|t|re|ll|ve)\s", after):
        message = f"the backtick in {excerpt(before + ticks + after)} stands for an apostrophe"
    elif (after[:1].strip() and not _CLOSES.match(text, run.start)) or before.endswith(":"):
        message = f"the backtick that opens {excerpt(ticks + after)} is never closed; close it"
    else:
        message = f"the last backtick of {excerpt(before + ticks)} has no partner; pair or drop it"
    follows_pair = re.search(r"\S`[.,;]\Z", before) and not after[:1].strip()
    fix = (Replacement(run, ""),) if follows_pair or precedes_role else ()
    is_quote = bool(_TEX_QUOTE.match(text, run.start, paragraph.end))
    is_drawing = before.endswith(" ") and not after[:1].strip() and "   " in before.strip() + after
    return MarkupDefect(run, message, fix, IN_BOTH, weak=is_quote or is_drawing)


def _mismatched(text: str, opener: Span, closer: Span, usual: str) -> MarkupDefect:
    inside = text[opener.end : closer.start]
    has_role = _ROLE_BEFORE.search(text, max(0, opener.start - 40), opener.start)
    ticks = "`" if has_role or text.startswith("_", closer.end) else usual
    fix = tuple(Replacement(run, ticks) for run in (opener, closer) if _width(run) != len(ticks))
    is_plain = inside == inside.strip() and "\n" not in inside and _MAY_END.match(text, closer.end)
    shown = f"{'`' * _width(opener)}{excerpt(inside)}{'`' * _width(closer)}"
    message = (
        f"{shown} opens with {_width(opener)} and closes with {_width(closer)} backticks; "
        "make them match"
    )
    span = Span(opener.start, closer.end)
    # A literal may start or end with a backtick.
    widths = _width(opener), _width(closer)
    is_literal = widths == (3, 1) or (widths == (2, 3) and ("`" in inside or inside == "\\"))
    is_fixable = is_plain and not is_literal
    return MarkupDefect(span, message, fix if is_fixable else (), IN_BOTH, weak=is_literal)


def _ill_set(text: str, opener: Span, closer: Span) -> MarkupDefect | None:
    """Judge a pair by what touches it, of which only reST takes notice."""
    span = Span(opener.start, closer.end)
    inside = text[opener.end : closer.start]
    if not inside.strip() or _width(opener) > 2 or inside[0] in _CONTROL:
        return None
    shown = excerpt(text[span.start : span.end])
    if " " in inside and _ROLE_BEFORE.search(inside) and text[span.end : span.end + 1].isalpha():
        return MarkupDefect(span, f"{shown} is still open where the next role starts; close it")
    # Interpreted text, unlike a literal, may end in an escaped space.
    is_escaped = _width(opener) == 1 and inside.endswith("\\ ")
    if inside != (inside.lstrip() if is_escaped else inside.strip()):
        lead = Span(opener.end, closer.start - len(inside.lstrip()))
        trail = Span(opener.end + len(inside.rstrip()), closer.start)
        is_apart = _MAY_START.match(text, span.start) and _MAY_END.match(text, span.end)
        pads = [pad for pad in (lead, trail) if not pad.empty]
        can_trim = (
            is_apart
            and "`" not in inside
            and not any("\n" in text[pad.start : pad.end] for pad in pads)
        )
        fix = tuple(Replacement(pad, "") for pad in pads) if can_trim else ()
        message = f"{shown} has a space just inside a backtick, so it is no markup; move it out"
        return MarkupDefect(span, message, fix)
    is_target = text.endswith("_", 0, span.start) and _MAY_START.match(text, span.start - 1)
    if not (is_target or _MAY_START.match(text, span.start)):
        neighbour, side = text[span.start - 1], "before"
    elif not _MAY_END.match(text, span.end):
        neighbour, side = text[span.end], "after"
    else:
        return None
    problem = f"{shown} touches the '{neighbour}' {side} it, so reST does not see it"
    # Beside a sign, the backticks merely show; beside a letter, they swallow what follows.
    is_mild = not neighbour.isalnum()
    message = f"{problem}; put a space or '\\ ' between"
    return MarkupDefect(span, message, weak=is_mild, unless=(CHARACTER_LEVEL,))


def broken_fence(doc: Docstring) -> Iterator[MarkupDefect]:
    if not (fences := inline_text_of(doc).fences):
        return
    # After a fence that is never closed, the rest cannot be paired with certainty.
    if opener := next((opener for opener, closer in fences if not closer), None):
        message = f"this code fence is never closed; end it with {opener[1]} on its own line"
        yield MarkupDefect(Span(opener.start(1), opener.end()), message, breaks=IN_BOTH)
        return
    first = fences[0][0]
    message = "reST has no code fences; use '::' or '.. code-block::', and indent the code"
    # Packages mix the two languages, and a fence is seldom typed by accident.
    is_rest = inline_text_of(doc).shows_rest
    yield MarkupDefect(
        Span(first.start(1), first.end()), message, weak=not is_rest, docutils_reports=True
    )
