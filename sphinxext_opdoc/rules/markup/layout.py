"""Lists, fields, paragraphs and code that their indentation or a missing blank line breaks.

One walk follows the blocks of a passage, and docutils is asked only about those with a suspect in
them. A mistake that it should warn of stands only if it does.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterator

from sphinxext_opdoc.docstrings.blocks import HOLD_PROSE, quoted_block_end
from sphinxext_opdoc.docstrings.lines import Line, block_end, next_filled
from sphinxext_opdoc.docstrings.rendering.docutils_check import lines_warned_of
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup import layout_faults as mistakes
from sphinxext_opdoc.rules.markup.layout_faults import DIRECTIVE, ITEM
from sphinxext_opdoc.rules.markup.passages import Passage, dedented, read_passages, tail

_FIELD = re.compile(r":(?![: ])(?:[^:\\]|\\.|:(?![ `]|$))*(?<! ):(?: +|$)")
# A field with no body, whose name is no title: a mark that a project's own hook takes out.
_MARK = re.compile(r":[a-z]+[-=]\S.*:")
_EXPLICIT = re.compile(r"\.\.(?: |$)")
_RULE = re.compile(r"([-=~^*+#_\"'.])\1{2,}")
_TABLE_BORDER = re.compile(r"=+(?: +=+)+")
# Doctests, grid tables, line blocks and option lists.
_KEPT_AS_TYPED = re.compile(r">>>|\+[-=]|\|(?: |$)|--?\w\S*(?:  |$)")
_DEEPEST = 20
# These are mistakes whether or not docutils warns of them.
_MAY_TRIP = ("unmarked_code", "no_literal_block")
# The directive itself may refuse these, and no directive is run here.
_REFUSED = ("empty_directive", "glued_code")

#: Yields the mistakes of one block, and returns the number of the line after it.
Step = Generator[MarkupDefect, None, int]
_SPLIT = "'\\n' in this plain docstring splits the line; make the docstring raw"


def broken_layout(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if doc.template or "\n" not in value:  # The margin is only settled once the gaps are filled.
        return
    is_literal = doc.style not in (Style.PAGE, Style.REGISTERED)
    for passage in read_passages(doc):
        if len(passage.lines) > 1:
            for defect in _confirmed(passage, list(_Walk(value, passage).mistakes())):
                above = value.rfind("\n", 0, defect.span.start)
                is_split = above >= 0 and is_literal and doc.text.is_escaped(above)
                yield defect._replace(message=_SPLIT, fix=()) if is_split else defect


def _confirmed(passage: Passage, suspects: list[MarkupDefect]) -> Iterator[MarkupDefect]:
    """Keep one mistake of each run of lines, since the first sets off the others."""
    lines = passage.lines
    in_doubt = any(s.docutils_reports or s.witness in _MAY_TRIP for s in suspects)
    warned = sorted(lines_warned_of(lines)) if in_doubt else []
    blanks = [-1, *(line.start for line in lines if not line.text)] if suspects else []
    done = -1
    for suspect in sorted(suspects, key=lambda suspect: suspect.span):
        start = suspect.span.start
        if start < done:
            continue
        below = bisect_right(blanks, suspect.span.end)
        end = blanks[below] if below < len(blanks) else lines[-1].end
        reach = Span(blanks[bisect_left(blanks, start) - 1], end + 1)
        reported = bisect_left(warned, reach.start) < bisect_left(warned, reach.end)
        if reported or not suspect.docutils_reports:
            done = reach.end
            yield suspect._replace(docutils_reports=reported or suspect.witness in _REFUSED)


class _Walk:
    def __init__(self, value: str, passage: Passage) -> None:
        self._value, self._passage, self._depth = value, passage, 0
        #: The lines in which no further fence is closed.
        self._unclosed: list[Line] | None = None

    def mistakes(self) -> Iterator[MarkupDefect]:
        lines, heading = self._passage.lines, self._passage.examples
        if heading and mistakes.is_code(lines):
            yield mistakes.unmarked_code(self._value, heading, lines)
        else:
            yield from self._blocks(lines)

    def _blocks(self, lines: list[Line]) -> Iterator[MarkupDefect]:
        if len(lines) < 2 or self._depth > _DEEPEST:
            return
        self._depth += 1
        index = next_filled(lines, 0)
        while index < len(lines):
            index = next_filled(lines, (yield from self._block(lines, index)))
        self._depth -= 1

    def _block(self, lines: list[Line], first: int) -> Step:
        line = lines[first]
        if line.indent:
            end = block_end(lines, first, 0)
            yield from self._blocks(dedented(lines[first:end]))
            yield from self._ending(lines, end, "indented text")
            return end
        if match := ITEM.match(line.text):
            return (yield from self._item(lines, first, match.end()))
        if match := _FIELD.match(line.text):
            end = block_end(lines, first + 1, 0)
            yield from self._blocks([tail(line, match.end()), *dedented(lines[first + 1 : end])])
            is_mark = end == first + 1 and _MARK.fullmatch(line.text)
            if _runs_on(lines, end) and not (is_mark or _FIELD.match(lines[end].text)):
                yield mistakes.unindented(self._value, lines, first, end, "field", 4)
            return end
        if _EXPLICIT.match(line.text):
            return (yield from self._explicit(lines, first))
        later = range(first + 1, len(lines))
        if line.text.startswith("```"):
            return self._fenced(lines, first)
        if _TABLE_BORDER.fullmatch(line.text):
            borders = (i + 1 for i in later if _TABLE_BORDER.fullmatch(lines[i].text))
            return next((i for i in borders if not _runs_on(lines, i)), len(lines))
        if _KEPT_AS_TYPED.match(line.text):
            return next((i for i in later if not lines[i].text), len(lines))
        return (yield from self._paragraph(lines, first))

    def _fenced(self, lines: list[Line], first: int) -> int:
        if lines is not self._unclosed:
            for number in range(first + 1, len(lines)):
                if lines[number].text.endswith("```"):
                    return number + 1
            self._unclosed = lines
        return first + 1

    def _ending(self, lines: list[Line], end: int, what: str) -> Iterator[MarkupDefect]:
        if _runs_on(lines, end):
            yield mistakes.unended(self._value, lines[end], what)

    def _item(self, lines: list[Line], first: int, width: int) -> Step:
        line = lines[first]
        end = block_end(lines, first + 1, width - 1)
        cut_short = _runs_on(lines, end) and (lines[end].indent or not ITEM.match(lines[end].text))
        if cut_short and end == first + 1 and not lines[end].indent and line.text[0] not in "-*+•":
            return (yield from self._paragraph(lines, first))  # A number may open a sentence.
        rest = [Line(a, b, indent - width, text) for a, b, indent, text in lines[first + 1 : end]]
        yield from self._blocks([tail(line, width), *rest])
        if cut_short:
            yield mistakes.unindented(self._value, lines, first, end, "list item", width)
        return end

    def _explicit(self, lines: list[Line], first: int) -> Step:
        line = lines[first]
        end = block_end(lines, first + 1, 0)
        match = DIRECTIVE.match(line.text)
        if match and (mistake := mistakes.in_directive(self._value, lines, first, end)):
            yield mistake
            return end
        if match and match[1].lower() in HOLD_PROSE:
            body = dedented(lines[first + 1 : end])
            is_argument = match[1].lower().startswith(("version", "deprecated", "admonition"))
            yield from self._blocks(body if is_argument else [tail(line, match.end()), *body])
        if _runs_on(lines, end) and not _EXPLICIT.match(lines[end].text):
            what = "directive" if match else "citation" if "[" in line.text[:5] else "comment"
            yield mistakes.unindented(self._value, lines, first, end, what, 3)
        return end

    def _paragraph(self, lines: list[Line], first: int) -> Step:
        end = first + 1
        if _runs_on(lines, end) and _RULE.fullmatch(lines[end].text):
            return end + 1  # A title.
        while end < len(lines) and lines[end].text and not lines[end].indent:
            if lines[end].text.startswith("```"):
                return end
            end += 1
        if end > first + 1 and (mistake := mistakes.swallowed(self._value, lines[first:end])):
            yield mistake
        last, below = lines[end - 1], next_filled(lines, end)
        if below == len(lines) or not lines[below].indent:
            if last.text.endswith("::") and not last.text.startswith("."):
                yield mistakes.no_literal_block(last, lines[below : block_end(lines, below + 1, 0)])
                return quoted_block_end(lines, end - 1) or end
            return end
        after = block_end(lines, below, 0)
        block = lines[below:after]
        if last.text.startswith(".") and "::" in last.text:  # A directive, however written.
            return after
        if last.text.endswith("::"):
            if below == end:
                yield mistakes.glued_literal_block(
                    self._value, last, lines[below:], end - first > 1
                )
            yield from self._ending(lines, after, "literal block")
        elif mistakes.is_code(block) and (below > end or not last.text.endswith(("(", ","))):
            yield mistakes.unmarked_code(self._value, last, block)
        elif below > end:
            return end
        elif end > first + 1:
            yield mistakes.overindented(self._value, last, lines[below:], reported=True)
        else:
            yield from self._definition(lines, first, after)
        return after

    def _definition(self, lines: list[Line], first: int, end: int) -> Iterator[MarkupDefect]:
        term = lines[first]
        hangs = self._passage.result and self._depth == 1
        if not hangs and mistakes.is_wrapped(self._value, term, lines[first + 1]):
            yield mistakes.overindented(self._value, term, lines[first + 1 :], reported=False)
        yield from self._blocks(dedented(lines[first + 1 : end]))
        is_term = _runs_on(lines, end + 1) and lines[end + 1].indent
        if not (is_term or hangs):
            yield from self._ending(lines, end, "indented text")


def _runs_on(lines: list[Line], index: int) -> bool:
    """Whether a line has text, and no blank line before it."""
    return index < len(lines) and bool(lines[index].text and lines[index - 1].text)
