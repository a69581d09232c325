"""Say what is wrong with a heading, and which renderer it breaks."""

from __future__ import annotations

import inspect
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator

from sphinxext_opdoc.docstrings.lines import (
    Line,
    blank_line_before,
    block_end,
    margin_before,
    moved,
    next_filled,
)
from sphinxext_opdoc.docstrings.sections.bodies import is_defined
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.section_format.defect import (
    BOTH,
    NAPOLEON,
    NEITHER,
    NUMPYDOC,
    Defect,
)

# napoleon writes these as a field list, which reST only sees after a blank line.
_FIELD_LISTS = (Topic.PARAMETERS, Topic.RETURNS, Topic.YIELDS, Topic.RAISES)
_TERM = re.compile(r"\S+(?: ?: .*)?")
_LABEL = re.compile(r"\.\. _.*:")


def heading_defects(
    value: str, lines: list[Line], headings: list[Heading], custom: Collection[str]
) -> list[Defect]:
    """Give at most one defect for each heading. napoleon was taught the titles in `custom`."""
    defects = []
    suspects: list[tuple[Heading, Defect]] = []
    for position, heading in enumerate(headings):
        previous = headings[position - 1] if position else None
        following = headings[position + 1].number if position + 1 < len(headings) else len(lines)
        if next_filled(lines, heading.body) >= following:
            continue  # An empty section has nothing to lose.
        judge = _numpy_defects if heading.style is Style.NUMPY else _google_defects
        found = list(judge(value, lines, heading, previous, heading.written.lower() in custom))
        if not found and heading.style is Style.GOOGLE:
            found = list(_sunken(value, lines, headings, position))
        if not found:
            continue
        breaks = NEITHER.union(*(defect.breaks for defect in found))
        worst = max(found, key=lambda defect: len(defect.breaks))._replace(breaks=breaks)
        if heading.style is Style.NUMPY:
            suspects.append((heading, worst))
        else:
            defects.append(worst)
    return defects + _ask_numpydoc(value, lines, headings, suspects)


def _numpy_defects(
    value: str, lines: list[Line], heading: Heading, previous: Heading | None, custom: bool
) -> Iterator[Defect]:
    line, underline, written = lines[heading.number], heading.underline, heading.written

    def defect(problem: str, remedy: str, napoleon: bool, *fix: Replacement) -> Defect:
        breaks = NAPOLEON if napoleon else NEITHER
        return Defect(line.span, written, problem, remedy, breaks, fix)

    host = None if custom else _open_list(lines, heading, previous)
    if heading.title is None or (custom and look_up(written) != heading.title):
        problem = f"numpydoc has no section '{written}'"
        if host:
            problem += f", and napoleon renders it as entries of '{host.written}'"
        yield defect(problem, "move its text to 'Notes'", bool(host))._replace(tells_harm=True)
        return
    standard = heading.title.standard
    end = underline.end if underline else line.end
    margin = margin_before(value, underline or lines[heading.body])
    redraw = Replacement(Span(line.start, end), f"{standard}\n{margin}{'-' * len(standard)}")
    if written.lower() != standard.lower():
        swallowed = host is not None and not heading.title.napoleon_knows
        same_meaning = heading.topic is not Topic.OTHER or standard.startswith(written.title())
        fix = [redraw] if same_meaning else []
        problem = f"the section '{written}' should be titled '{standard}'"
        renamed = defect(problem, "rename it", heading.title.misspelled or swallowed, *fix)
        yield renamed._replace(chosen="" if heading.title.misspelled else f"the title '{written}'")
    if underline is None:
        yield defect(f"'{written}' has no underline", "underline it with hyphens", True, redraw)
    elif line.text != written:
        problem = f"'{written}' has a colon and an underline"
        first = lines[next_filled(lines, heading.body)]
        if first.indent > line.indent and " : " not in first.text:  # The rest is Google's.
            bare = Replacement(Span(line.start, end), f"{written}:")
            yield defect(problem, "drop the underline", True, bare)._replace(may_be_meant=True)
        else:
            hybrid = defect(problem, "drop the colon", True, redraw)
            yield hybrid._replace(is_hybrid=True, may_be_meant=True)
    elif heading.body != heading.number + 2:
        problem = f"a blank line parts '{written}' from its underline"
        yield defect(problem, "remove it", True, redraw)
    elif set(underline.text) not in ({"-"}, {"="}):
        problem = f"the underline of '{written}' is not all hyphens"
        yield defect(problem, "retype it", not underline.text.isascii(), redraw)
    elif len(underline.text) < len(written):
        problem = f"the underline of '{written}' is too short"
        yield defect(problem, f"make it {len(written)} hyphens", False, redraw)
    if line.indent or (underline and underline.indent):
        problem = f"the heading '{written}' is indented past the docstring's margin"
        yield defect(problem, "line it up with the least indented text", True)._replace(
            of_margin=True
        )
    if heading.number and lines[heading.number - 1].text:
        runs_on = _runs_on(lines, heading, previous)
        problem = f"no blank line comes before '{written}'"
        is_labelled = _LABEL.fullmatch(lines[heading.number - 1].text)
        glued = defect(problem, "add one", runs_on, blank_line_before(value, line))
        yield glued._replace(chosen="a label right above a heading" if is_labelled else "")


def _google_defects(
    value: str, lines: list[Line], heading: Heading, previous: Heading | None, custom: bool
) -> Iterator[Defect]:
    line, written = lines[heading.number], heading.written
    assert heading.title is not None

    def defect(problem: str, remedy: str, garbles: bool, *fix: Replacement) -> Defect:
        return Defect(line.span, written, problem, remedy, BOTH if garbles else NEITHER, fix)

    parameters = heading.topic is Topic.PARAMETERS
    indented_body = lines[next_filled(lines, heading.body)].indent > line.indent
    if previous and previous.topic in _FIELD_LISTS:
        if line.indent > lines[previous.number].indent:
            problem = f"'{written}:' is indented inside '{previous.written}', as if a parameter"
            yield defect(problem, "dedent it", True)
        elif previous.style is Style.NUMPY and not _after_two_blanks(lines, heading.number):
            problem = f"'{written}:' is read as an entry of '{previous.written}'"
            yield defect(problem, "write it as an underlined heading", True)
    if not custom and (
        heading.title.misspelled or (parameters and not heading.title.napoleon_knows)
    ):
        # A conf.py that was not found may define a synonym, but hardly a misspelling.
        right = heading.title.standard
        problem = f"the section '{written}' should be titled '{right}'"
        fix = Replacement(line.span, f"{right}:")
        yield defect(problem, "rename it", heading.title.misspelled, fix)
    elif line.text != f"{written}:":
        fix = Replacement(line.span, f"{written}:")
        yield defect(f"'{written}' must end in a colon", f"write '{written}:'", parameters, fix)
    elif not indented_body:
        if heading.topic is not Topic.EXAMPLES:
            remedy = "indent it" if heading.number else "start the heading on a line of its own"
            # Set apart, terms with their definitions are a list to reST, whatever stands above.
            first = next_filled(lines, heading.body)
            is_term = is_defined(lines, first) and _TERM.fullmatch(lines[first].text)
            garbles = parameters and not (first > heading.body and is_term)
            yield defect(f"the text under '{written}:' is not indented", remedy, garbles)
    elif _runs_on(lines, heading, previous):
        problem = f"no blank line comes before '{written}:'"
        yield defect(problem, "add one", True, blank_line_before(value, line))


def _sunken(value: str, lines: list[Line], headings: list[Heading], at: int) -> Iterator[Defect]:
    """Find a run of Google sections that napoleon passes over, as they are off the margin."""
    heading = headings[at]
    line = lines[heading.number]
    if not line.indent or heading.topic not in (*_FIELD_LISTS, Topic.MEMBERS):
        return
    if any(lines[h.number].indent and h.topic is not Topic.OTHER for h in headings[:at]):
        return
    above = (one for one in reversed(lines[: heading.number]) if one.text)
    host = next((one.text for one in above if one.indent < line.indent), "")
    if host.endswith(":") or host.startswith((".. ", "- ", "* ", ">>>")):
        return  # It is part of something else.
    end = heading.number
    for sibling in headings[at:]:
        if sibling.number == end and lines[end].indent == line.indent:
            end = block_end(lines, end + 1, line.indent)
    is_all = end == len(lines) or not lines[end].indent
    is_apart = not lines[heading.number - 1].text
    fix = moved(value, lines[heading.number : end], -line.indent) if is_all and is_apart else ()
    problem = f"'{heading.written}:' is indented past the docstring's margin"
    remedy = "line it up with the least indented text"
    yield Defect(line.span, heading.written, problem, remedy, BOTH, fix, of_margin=True)


def _open_list(lines: list[Line], heading: Heading, previous: Heading | None) -> Heading | None:
    """Give the section above if napoleon is still reading its entries at this heading."""
    if not (previous and previous.underline and previous.title and previous.title.napoleon_knows):
        return None
    lists_entries = previous.topic in (*_FIELD_LISTS, Topic.MEMBERS)
    return previous if lists_entries and not _after_two_blanks(lines, heading.number) else None


def _after_two_blanks(lines: list[Line], number: int) -> bool:
    return number > 1 and not lines[number - 1].text and not lines[number - 2].text


def _runs_on(lines: list[Line], heading: Heading, previous: Heading | None) -> bool:
    """Whether napoleon's fields would be glued to the paragraph above."""
    if not heading.number or heading.topic not in _FIELD_LISTS:
        return False
    above = lines[heading.number - 1]
    if previous and (previous.topic in _FIELD_LISTS or previous.body == heading.number):
        return False
    return bool(above.text) and above.indent == lines[heading.number].indent


def _ask_numpydoc(
    value: str, lines: list[Line], headings: list[Heading], suspects: list[tuple[Heading, Defect]]
) -> list[Defect]:
    """Let numpydoc's own parser say which of the suspect sections it loses."""
    underlined = [heading for heading in headings if heading.style is Style.NUMPY]
    titles = [heading.written.title() for heading in underlined]
    repeated = len(set(titles)) < len(titles)
    if not (suspects or repeated or "See Also" in titles or "Receives" in titles):
        return []
    from numpydoc.docscrape import NumpyDocString, ParseError

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            parsed = NumpyDocString(inspect.cleandoc(value))
    except (ValueError, TypeError, ParseError) as error:
        rejection = _rejection(lines, underlined, str(error))
        return [rejection, *(d for _, d in suspects if d.span != rejection.span)]
    defects = []
    counts = Counter(titles)
    for heading, defect in suspects:
        title = heading.written.title()
        lost = not parsed.get(title) or counts[title] > 1
        breaks = defect.breaks | NUMPYDOC if lost else defect.breaks
        if breaks:
            defects.append(defect._replace(breaks=breaks))
    return defects


def _rejection(lines: list[Line], headings: list[Heading], error: str) -> Defect:
    """Reword numpydoc's error. Its text is all that tells its causes apart."""
    cause = error.split("\n")[0]
    named = [heading for heading in headings if heading.written.title() in cause]
    heading = (named or headings)[-1]
    span, remedy = lines[heading.number].span, "rewrite the section"
    if "twice" in cause:
        cause, remedy = f"'{heading.written}' appears twice", "merge the two"
    elif "See Also" in cause:
        culprits = (line for line in lines[heading.body :] if line.text and line.text in cause)
        span = max(culprits, key=lambda line: len(line.text), default=lines[heading.number]).span
        cause, remedy = "'See Also' holds more than names", "write 'name : description'"
    problem = f"{cause}, so numpydoc rejects the whole docstring"
    return Defect(span, heading.written, problem, remedy, NUMPYDOC, fatal=True, tells_harm=True)
