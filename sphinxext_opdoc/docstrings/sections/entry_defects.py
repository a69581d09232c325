"""Say where a renderer takes the lines of a section for something else than they mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from sphinxext_opdoc.docstrings.lines import Line, is_running_text, moved, shortened
from sphinxext_opdoc.docstrings.sections.entries import find_colon, google_entry, items
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.sections import BOTH, NEITHER, Defect, Habit, Replacement, Topic, unsure

_STEP = 4
_QUOTED = re.compile(r"(?::[\w:.+-]{1,40}:)?(?<!`)`+[^`]+`+")
# What napoleon passes over in its search for the colon that ends a type.
_SHIELDED = re.compile(r":[\w:.+-]{1,40}:`.+?`|``.+?``|`[^`<]+<[^`]*>`")
_LONE_COLON = re.compile(r"(?<!:):(?!:)")
_OPENS_SENTENCE = re.compile(r"(?:an?|the|if|this|whether|returns?|true|when) \w", re.IGNORECASE)
_NEVER_IN_TYPES = re.compile(
    r" (?:the|is|are|that|which|whose|where|if|when|be|was|has|this|its|containing) "
)
_LIST_OR_CODE = re.compile(r"[-*+] |\d+[.)] |\.\. |>>>|```|[:%{$<|=+#]")
_LACKS_COLON = re.compile(r"\w+ ?(?:\([^()]*\)(?: [A-Z]|$)|[-=;] )")
_NAMED = re.compile(r"[\w*\\, .]{1,60} ?:(?: |$)")


def _is_prose(text: str) -> bool:
    words = _QUOTED.sub("x", text)
    return words.count(" ") > 1 and bool(
        _OPENS_SENTENCE.match(words) or _NEVER_IN_TYPES.search(words)
    )


def continuation_fix(
    value: str, body: list[Line], line: Line, *, numpy: bool
) -> tuple[Replacement, ...]:
    """Indent `line` and its paragraph, if they plainly carry on the entry above."""
    number = body.index(line)
    if not number or not body[number - 1].text or _LIST_OR_CODE.match(line.text):
        return ()
    above = body[number - 1]
    if _LACKS_COLON.match(line.text) or (above.text[-1] == "." and "_" in line.text.split()[0]):
        return ()
    under_head = above.indent == line.indent and _NAMED.match(above.text.partition("(")[0] + ":")
    if not ((numpy and under_head) or line.text[0].islower() or above.text[-1] not in ".:"):
        return ()
    rest = takewhile(
        lambda one: one.text and one.indent == line.indent and find_colon(one.text) < 0,
        body[number:],
    )
    run = list(rest)
    # A lone word, or a line with a description of its own, may be an entry that lacks its colon.
    after = body[number + len(run) : number + len(run) + 1]
    if any(one.text.isidentifier() for one in run):
        return ()
    deeper = [one.indent for one in (above, *after, *body) if one.indent > line.indent]
    if after and after[0].indent > line.indent and (numpy or above.text.endswith(".")):
        return ()
    # Under a line of its own level that is no entry, it would part one paragraph into two things.
    if not is_running_text(run) or (
        above.indent == line.indent and _is_prose(above.text.partition(":")[0])
    ):
        return ()
    fix = moved(value, run, deeper[0] - line.indent if deeper else _STEP)
    ends_a_sentence = (
        line.text[0].islower() and above.text[-1] not in ".:" and run[-1].text[-1] == "."
    )
    is_description = above.indent == line.indent and _is_prose(line.text) and numpy and under_head
    return fix if ends_a_sentence or is_description else unsure(fix)


def numpy_result_defects(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    """Find prose at the level of the types, where each line is rendered as one more value."""
    groups = list(items(body))
    for position, item in enumerate(groups):
        head = item[0]
        if _LIST_OR_CODE.match(head.text) or _NAMED.match(head.text):
            continue
        if not _is_prose(head.text) or (position and find_colon(head.text[:-1]) > 0):
            continue
        before = groups[position - 1] if position else []
        if len(before) > 2 and not before[-1].text and not before[-2].text:
            return  # Two blank lines end the section for napoleon.
        wraps = len(item) == 1 and position + 1 < len(groups)
        fix: tuple[Replacement, ...] = ()
        if before:
            harm = f"one more entry of '{heading.written}'"
            remedy = "indent it under its entry, or move it out"
            fix = continuation_fix(value, body, head, numpy=True)
        else:
            harm = "a type, and each line after it as another" if wraps else "a type"
            remedy = "write the type on a line of its own, and indent the description under it"
        problem = f"'{shortened(head.text)}' is rendered as {harm}"
        # One line alone is only set in the wrong font.
        # And a result that depends on the case has no one type to write.
        by_case = not before and head.text.startswith(("If ", "When ", "Depending "))
        breaks = BOTH if (before or wraps) and not by_case else NEITHER
        habit = None if fix else Habit.PROSE_RESULT
        yield Defect(
            head.span,
            heading.written,
            problem,
            remedy,
            breaks,
            fix,
            tells_harm=True,
            habit=habit,
        )
        return


def google_result_defects(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    if heading.topic is Topic.RAISES:
        yield from wrapped_entries(value, body, heading)
        return
    head = next(line for line in body if line.text)
    masked = _SHIELDED.sub(lambda match: "x" * len(match[0]), head.text)
    colon = _LONE_COLON.search(masked)
    if not colon or _LIST_OR_CODE.match(masked):
        return
    before, after = masked[: colon.start()], masked[colon.end() :]
    enclosed = sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
    torn = enclosed or before.count("`") % 2 or after.startswith("//")
    if torn or _is_prose(before):
        taken = shortened(head.text[: colon.start()])
        problem = f"napoleon takes '{taken}', before the colon, for the type of the result"
        remedy = "start the line with 'type:', or move the colon off it"
        # Cut at the end of a clause, both halves can still be read.
        breaks = BOTH if torn else NEITHER
        yield Defect(
            head.span, heading.written, problem, remedy, breaks, tells_harm=True, rest_only=True
        )


def wrapped_entries(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    """Find the first line that carries on a Google entry from the level of the entries."""
    for above, item in pairwise(items(body)):
        head = item[0]
        if not _NAMED.match(above[0].text.partition("(")[0]) or find_colon(head.text) >= 0:
            continue
        if fix := continuation_fix(value, body, head, numpy=False):
            problem = (
                f"'{shortened(head.text)}' is rendered as one more entry of '{heading.written}'"
            )
            remedy = "indent it under its entry"
            yield Defect(head.span, heading.written, problem, remedy, BOTH, fix, tells_harm=True)
            return


def uneven_entries(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    """Find where napoleon ends a Google list early: at an entry left of the first."""
    groups = list(items(body))
    level = groups[0][0].indent
    outside = [item for item in groups if item[0].indent < level]
    if not outside or find_colon(outside[0][0].text) < 0 or not google_entry(value, outside[0]):
        return
    line = outside[0][0]
    if line.text.endswith(":") and look_up(written := line.text[:-1]):
        problem = f"'{written}:' is indented past the docstring's margin"
        yield Defect(line.span, written, problem, f"line it up with '{heading.written}:'", BOTH)
        return
    inside = groups[: groups.index(outside[0])]
    shift = level - outside[0][0].indent
    if len(inside) < len(outside):
        odd, shift, side = inside, -shift, "more than those after it"
    else:
        odd, side = outside, "less than those before it"
    problem = f"this entry is indented {side}, so napoleon ends '{heading.written}' early"
    is_even = len({item[0].indent for item in odd}) == 1
    fix = moved(value, [line for item in odd for line in item], shift) if is_even else ()
    span = odd[0][0].span
    yield Defect(span, heading.written, problem, "line them up", BOTH, fix, tells_harm=True)
