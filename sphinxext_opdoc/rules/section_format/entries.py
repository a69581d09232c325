"""Say where a renderer takes the lines of a section for something else than they mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from sphinxext_opdoc.docstrings.lines import (
    Line,
    is_running_text,
    moved,
    next_filled,
    shortened,
    split_lines,
)
from sphinxext_opdoc.docstrings.sections.bodies import PLACEHOLDER
from sphinxext_opdoc.docstrings.sections.entries import find_colon, google_entry, items
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.sections import Replacement, Section, Topic, unsure
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.section_format.defect import (
    BOTH,
    NAPOLEON,
    NEITHER,
    NUMPYDOC,
    Defect,
)

_STEP = 4
# A template may fill in a whole entry, or all that follows its name.
_GAP = re.compile(rf"(?:\w+ ?)??(?:{PLACEHOLDER.pattern})")
_COMMENT = re.compile(r"\.\.(?: [^:]*)?")
#: Several names in the manner of a shell: "{x, y}_label : str", "[xy]lo/[xy]hi : int".
_PATTERN_ENTRY = re.compile(r"\w*[{\[][\w, |]+[}\]]\S* : ")
_QUOTED = re.compile(r"(?::[\w:.+-]{1,40}:)?(?<!`)`+[^`]+`+")
# What napoleon passes over in its search for the colon that ends a type.
_SHIELDED = re.compile(r":[\w:.+-]{1,40}:`.+?`|``.+?``|`[^`<]+<[^`]*>`")
_ASIDE = re.compile(r" \([^()]*\)$")
_LONE_COLON = re.compile(r"(?<!:):(?!:)")
_OPENS_SENTENCE = re.compile(r"(?:an?|the|if|this|whether|returns?|true|when) \w", re.IGNORECASE)
_NEVER_IN_TYPES = re.compile(
    r" (?:the|is|are|that|which|whose|where|if|when|be|was|has|this|its|containing) "
)
_LIST_OR_CODE = re.compile(r"[-*+] |\d+[.)] |\.\. |>>>|```|[:%{$<|=+#]")
_LACKS_COLON = re.compile(r"\w+ ?(?:\([^()]*\)(?: [A-Z]|$)|[-=;] )")
_NAMED = re.compile(r"[\w*\\, .]{1,60} ?:(?: |$)")


def entry_defects(
    value: str, title: Line, heading: Heading, body: list[Line], section: Section
) -> list[Defect]:
    if section.body.empty:
        return []
    numpy = heading.style is Style.NUMPY
    is_google = not numpy and body[next_filled(body, 0)].indent > title.indent
    defects: list[Defect] = []
    if heading.topic is Topic.PARAMETERS:
        defects += _parameter_defects(value, body, heading, section)
    elif heading.topic is Topic.MEMBERS:
        defects += _wrapped_entries(value, body, heading) if is_google else ()
    elif section.entries and numpy:
        return list(_numpy_result_defects(value, body, heading))
    elif section.entries and is_google and not title.indent:
        return list(_google_result_defects(value, body, heading))
    else:
        return []
    return defects or list(_uneven_entries(value, body, heading) if is_google else ())


def _parameter_defects(
    value: str, body: list[Line], heading: Heading, section: Section
) -> Iterator[Defect]:
    line_at = {line.start: line for line in body}
    # The first such line stands for those that follow it.
    for head in (line_at[span.start] for span in section.non_entries[:1]):
        if not (_GAP.match(head.text) or _COMMENT.fullmatch(head.text)):
            yield _non_entry(value, body, head, heading)
    for entry in section.entries if heading.style is Style.NUMPY else ():
        head = line_at[entry.span.start]
        if entry.names and not entry.type.empty and " : " not in head.text:
            name = entry.names[-1]
            gap = Span(name.span.end, entry.type.start)
            if value[gap.start : gap.end].strip() == ":":
                problem = f"numpydoc takes the type of '{name.text}' for part of its name"
                remedy = "put a space on each side of the colon"
                fix = (Replacement(gap, " : "),)
                yield Defect(head.span, name.text, problem, remedy, NEITHER, fix)


def _non_entry(value: str, body: list[Line], line: Line, heading: Heading) -> Defect:
    excerpt = shortened(line.text)
    problem = f"'{excerpt}' stands where an entry of '{heading.written}' should"
    remedy = "start it with a name and a colon, indent it under its entry, or move it out"
    above = body[next_filled(body, 0) : body.index(line)]
    # Two blank lines end a NumPy section for napoleon.
    ended = any(not one.text and not other.text for one, other in pairwise(above))
    breaks = NUMPYDOC if ended and heading.style is Style.NUMPY else BOTH
    numpy = heading.style is Style.NUMPY
    if numpy and _PATTERN_ENTRY.match(line.text):
        breaks = NEITHER  # It is rendered as the entry that it is.
    fix = _continuation_fix(value, body, line, numpy=numpy)
    remedy = "indent it under its entry" if fix else remedy
    is_wrapped = bool(above and above[-1].text) and not _LACKS_COLON.match(line.text)
    defect = Defect(line.span, heading.written, problem, remedy, breaks, fix, rest_only=is_wrapped)
    # After all entries, and apart from them, it costs no parameter its text.
    rest = body[body.index(line) + 1 :]
    is_apart = above and not above[-1].text and not _LACKS_COLON.match(line.text)
    is_closing = is_apart and not any(o.indent > line.indent or _NAMED.match(o.text) for o in rest)
    return defect._replace(chosen="remarks below the parameters") if is_closing else defect


def _is_prose(text: str) -> bool:
    words = _ASIDE.sub("", _QUOTED.sub("x", text))
    return words.count(" ") > 1 and bool(
        _OPENS_SENTENCE.match(words) or _NEVER_IN_TYPES.search(words)
    )


def _continuation_fix(
    value: str, body: list[Line], line: Line, *, numpy: bool
) -> tuple[Replacement, ...]:
    """Indent `line` and its paragraph, if they plainly carry on the entry above."""
    number = body.index(line)
    if not number or not body[number - 1].text or _LIST_OR_CODE.match(line.text):
        return ()
    above = body[number - 1]
    first, _, more = line.text.partition(" ")
    if _LACKS_COLON.match(line.text) or (
        "_" in first and (more[:1] == "(" or above.text[-1] == ".")
    ):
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


def _numpy_result_defects(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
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
            fix = _continuation_fix(value, body, head, numpy=True)
        else:
            harm = "a type, and each line after it as another" if wraps else "a type"
            remedy = "write the type on a line of its own, and indent the description under it"
        problem = f"'{shortened(head.text)}' is rendered as {harm}"
        # One line alone is only set in the wrong font.
        # And a result that depends on the case has no one type to write.
        by_case = not before and head.text.startswith(("If ", "When ", "Depending "))
        breaks = BOTH if (before or wraps) and not by_case else NEITHER
        yield Defect(
            head.span,
            heading.written,
            problem,
            remedy,
            breaks,
            fix,
            tells_harm=True,
            rest_only=True,
            chosen="" if fix else "results in prose",
        )
        return


def _google_result_defects(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    if heading.topic is Topic.RAISES:
        yield from _wrapped_entries(value, body, heading)
        return
    head = next(line for line in body if line.text)
    yield from _taken_for_type(head, heading.written, "result")


def property_defects(value: str) -> Iterator[Defect]:
    """napoleon reads a property's first line as ``type: summary``, and shows the type last."""
    head = next((line for line in split_lines(value) if line.text), None)
    if head and not head.text.endswith(":"):
        for defect in _taken_for_type(head, "", "property"):
            yield defect._replace(breaks=NAPOLEON)


def _taken_for_type(head: Line, subject: str, what: str) -> Iterator[Defect]:
    masked = _SHIELDED.sub(lambda match: "x" * len(match[0]), head.text)
    colon = _LONE_COLON.search(masked)
    if not colon or _LIST_OR_CODE.match(masked):
        return
    before, after = masked[: colon.start()], masked[colon.end() :]
    enclosed = sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
    torn = enclosed or before.count("`") % 2 or after.startswith("//")
    if torn or _is_prose(before):
        taken = shortened(head.text[: colon.start()])
        problem = f"napoleon takes '{taken}', before the colon, for the type of the {what}"
        remedy = "start the line with 'type:', or move the colon off it"
        # Cut at the end of a clause, both halves of a result can still be read.
        breaks = BOTH if torn else NEITHER
        yield Defect(head.span, subject, problem, remedy, breaks, tells_harm=True, rest_only=True)


def _wrapped_entries(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
    """Find the first line that carries on a Google entry from the level of the entries."""
    for above, item in pairwise(items(body)):
        head = item[0]
        if not _NAMED.match(above[0].text.partition("(")[0]) or find_colon(head.text) >= 0:
            continue
        if fix := _continuation_fix(value, body, head, numpy=False):
            problem = (
                f"'{shortened(head.text)}' is rendered as one more entry of '{heading.written}'"
            )
            remedy = "indent it under its entry"
            defect = Defect(head.span, heading.written, problem, remedy, BOTH, fix)
            yield defect._replace(tells_harm=True, rest_only=True)
            return


def _uneven_entries(value: str, body: list[Line], heading: Heading) -> Iterator[Defect]:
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
