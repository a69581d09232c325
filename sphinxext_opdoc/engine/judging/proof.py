"""Read the text that an edit would leave, and withhold or demote the edit if it is not as meant."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.docstrings.blocks import find_blocks
from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.memory import RECENT
from sphinxext_opdoc.docstrings.rendering.docutils_check import lines_warned_of
from sphinxext_opdoc.engine.fixes.fixer import DAMAGE
from sphinxext_opdoc.engine.fixes.likely import likely_edits
from sphinxext_opdoc.engine.fixes.shared_text import SharedText
from sphinxext_opdoc.engine.fixes.splicing import spliced
from sphinxext_opdoc.engine.judging.cells import in_cells
from sphinxext_opdoc.engine.judging.faults import find_faults
from sphinxext_opdoc.engine.judging.page_proof import safe_in_page
from sphinxext_opdoc.engine.judging.severity import rate, selected_rules, shows_hints
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.finding import OUTDATED_NAME
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Fix, Replacement, is_sure, unsure
from sphinxext_opdoc.model.text import Span, Text
from sphinxext_opdoc.readers.python.assemble import with_fields_as_parameters
from sphinxext_opdoc.readers.python.custom_sections import with_custom_sections
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.markup.passages import read_passages
from sphinxext_opdoc.rules.rule import Fault, Flaw, Rated
from sphinxext_opdoc.settings.schema import Settings

# As doctest has it, whatever the lines below a prompt look like.
_DOCTEST = re.compile(r"^([ \t]*)>>>.*(?:\n\1[ \t]*\S.*)*", re.MULTILINE)
_PLACEHOLDER = re.compile(r"%\(\w+\)|%[\d.]*[sdrfg%]|\{\{|\}\}|\{[\w.\[\]!:]*\}|\$\w+")
_MYST_ROLE = re.compile(r"\{[\w:]+\}(?=`[\w~.])")
_COLUMN = re.compile(r" (?:(?<=[^\s.!?] ) +(?=\S)|(?<=\S )(?=\|))")
_UNDERLINE = re.compile(r"\n([ \t]*)(([-=~^*+#\"'`])\3{2,})[ \t]*$", re.MULTILINE)
_ENGLISH = re.compile(
    r"[a-z`)][.?!](?:\s|$)|\b(?:the|of|to|is|are|for|with)\s|^\s*[A-Z][a-z]+ [a-z]"
)
_NOTATION = re.compile(r"[:=|\\\[]|->|^\s*\S+\s*$")


class Prover:
    def __init__(self, operators: Iterable[Operator], settings: Settings) -> None:
        self._shared, self._settings = SharedText(operators), settings

    def proved(self, document: Document, rated: list[Rated], project: Project) -> list[Rated]:
        """Give each fault that will be shown its fix, or its likely edits, as far as found safe."""
        return [
            one._replace(fault=self._with_edits(document, one, rated, project))
            if one.warns or shows_hints(one.rule, self._settings)
            else one
            for one in rated
        ]

    def _with_edits(
        self, document: Document, one: Rated, rated: list[Rated], project: Project
    ) -> Fault:
        def proved(fault: Fault) -> Fix:
            others = [other for other in rated if other is not one]
            return self._safe_fix(document, one._replace(fault=fault), others, project)

        if one.fault.fix:
            return one.fault._replace(fix=proved(one.fault))
        likely = [one.fault._replace(fix=fix) for fix in likely_edits(document, one, project)]
        fixes = (proved(fault) for fault in in_cells(document, one.rule.name, likely) if fault.fix)
        sound = [
            unsure(fix) for fix in fixes if fix and not self._adds_fault(document, fix, project)
        ]
        if len(likely) == len(sound) == 1:
            return one.fault._replace(fix=sound[0])
        return one.fault._replace(choices=tuple(sound))

    def _adds_fault(self, document: Document, fix: Fix, project: Project) -> bool:
        """Whether new lines are at fault by any rule, selected or not. Copying spreads faults."""
        (start, end), new, _ = fix[0]
        if not (isinstance(new, str) and "\n" in new):
            return False
        edited = self._reread(document, spliced(document.doc.text.value, [(start, end, new)]))
        rules = [rule for rule in RULES.values() if not rule.only_hints]
        return any(
            isinstance(fault.span, Span) and start <= fault.span.start < start + len(new) - 1
            for _, fault in find_faults([edited], project, rules, [])[edited]
            if not fault.hint and fault.flaw is not Flaw.CONVENTION
        )

    def _safe_fix(
        self, document: Document, one: Rated, others: list[Rated], project: Project
    ) -> Fix:
        doc, old = document.doc, document.doc.text.value
        underlines = _underlines(doc, one.fault.fix)
        fix = (*one.fault.fix, *underlines)
        is_page, is_rename = document.kind is Kind.PAGE, one.rule.name == OUTDATED_NAME
        if is_page and not is_rename:
            return safe_in_page(doc, one.fault.fix, underlines)
        if not is_page and (_is_notation(doc) or not self._shared.allows(document, one.fault)):
            return ()
        texts = [(*span, new if isinstance(new, str) else doc[new]) for span, new, _ in fix]
        new = spliced(old, texts)
        if is_rename:  # It is about examples too, and keeps out of their output.
            return fix if _keeps_the_layout(old, new) else ()
        if not _keeps_the_rest(old, new):
            return ()
        masked = any(NOT_PROSE in doc.prose[start:end] for start, end, _ in texts)
        moves_lines = any("\n" in old[max(start - 1, 0) : end] + text for start, end, text in texts)
        if document.in_cpp or not (masked or moves_lines):  # The check of the file is enough.
            return fix
        if moves_lines and _has_escaped_line_break(doc.text):
            return ()
        edited = self._reread(document, new)
        faults = find_faults([edited], project, selected_rules(self._settings), [])[edited]
        after = rate(faults, self._settings, public=document.is_public)
        # What the next round of fixes will remove is not left.
        left = _counted(other for other in after if other.warns and not is_sure(other.fault.fix))
        left -= _counted(others)
        if (one.rule.name, one.fault.subject) in left or any(name in DAMAGE for name, _ in left):
            return ()
        if moves_lines and _draws_more_from_docutils(edited.doc, than=doc):
            return ()
        return unsure(fix) if left else fix  # It brings another fault to light.

    def _reread(self, document: Document, value: str) -> Document:
        text = Text.at(value, document.doc.text.position(0))
        edited = replace(document, doc=RECENT.parsed(text, document.doc.template))
        if not isinstance(edited, Operator):
            return edited
        return with_custom_sections(
            with_fields_as_parameters(edited), self._settings.custom_sections
        )


def _is_notation(doc: Docstring) -> bool:
    """Parser generators and test runners keep their rules in docstrings."""
    value = doc.text.value
    is_prose = doc.sections or doc.verbatim or doc.inline_code or _ENGLISH.search(value)
    return not is_prose and bool(_NOTATION.search(value))


def _counted(rated: Iterable[Rated]) -> Counter[tuple[str, str]]:
    return Counter((one.rule.name, one.fault.subject) for one in rated)


def _keeps_the_rest(old: str, new: str) -> bool:
    return (
        _doctests(old) == _doctests(new)
        and _literal_blocks(old) <= _literal_blocks(new)
        and _keeps_the_layout(old, new)
    )


def _keeps_the_layout(old: str, new: str) -> bool:
    if _placeholders(old) != _placeholders(new):
        return False
    return _aligned_lines(old) <= _aligned_lines(new)


def _placeholders(value: str) -> tuple[list[str], list[int]]:
    value = _MYST_ROLE.sub("", value)
    return _PLACEHOLDER.findall(value), [value.count(sign) for sign in "%{}$"]


def _doctests(value: str) -> list[str]:
    return [textwrap.dedent(match[0]) for match in _DOCTEST.finditer(value)]


def _literal_blocks(value: str) -> Counter[str]:
    blocks = (found.block for found in find_blocks(split_lines(value)))
    spans = (one.content for one in blocks if one.kind is not BlockKind.OTHER)
    lines = (value[value.rfind("\n", 0, start) + 1 : end] for start, end in spans if start < end)
    return Counter(map(textwrap.dedent, lines))


def _aligned_lines(value: str) -> int:
    """Count the columns that neighbouring lines share."""
    lines = value.split("\n")
    columns = [{gap.end() for gap in _COLUMN.finditer(line)} for line in lines]
    hanging = [{len(line) - len(line.lstrip())} for line in lines[1:]]
    rows = zip(pairwise(columns), hanging, strict=True)
    return sum(len(above & (below | margin)) for (above, below), margin in rows)


def _underlines(doc: Docstring, fix: Fix) -> list[Replacement]:
    """Keep the lines below and above a title as long as it is."""
    value = doc.text.value
    growth: Counter[int] = Counter()
    for span, new, _ in fix:
        if isinstance(new, str) and "\n" not in new + value[span.start : span.end]:
            growth[value.rfind("\n", 0, span.start) + 1] += len(new) - (span.end - span.start)
    found = []
    for start, more in growth.items():
        end = value.find("\n", start)
        below = _UNDERLINE.match(value, end) if end >= 0 and more else None
        if not below or any(block.holds(start) for block in doc.code_blocks):
            continue
        width = len(value[start:end].strip())
        is_fence = below[3] in "`~" and doc.markup is Markup.MARKDOWN
        if not is_fence and width <= len(below[2]) < width + max(more, 1):
            drawn = below[3] * (width + more)
            found.append(Replacement(Span(*below.span(2)), drawn))
            if value.endswith(f"{below[2]}\n", 0, start):
                found.append(Replacement(Span(start - len(below[2]) - 1, start - 1), drawn))
    touched = [span for span, _, _ in fix]
    return [one for one in found if not any(span.holds(one.span.start) for span in touched)]


def _has_escaped_line_break(text: Text) -> bool:
    """Whether a ``\\n`` makes lines that the author does not see as such."""
    written = text.position(len(text.value)).line - text.position(0).line
    return text.value.count("\n") > written


def _draws_more_from_docutils(doc: Docstring, *, than: Docstring) -> bool:
    def count(one: Docstring) -> int:
        return sum(len(lines_warned_of(p.lines)) for p in read_passages(one) if len(p.lines) > 1)

    now = count(doc)
    return bool(now) and now > count(than)
