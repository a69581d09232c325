"""The rule on text that renders wrongly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault, Flaw

_HABITUAL_USES = 3


def markup(op: Operator, project: Project) -> Iterator[Fault]:
    '''A slip in reST or Markdown makes the text render wrongly.

    Within a paragraph, it finds backticks that do not pair up, a malformed role or link, a link
    to nowhere, a Markdown link or fence in reST, a citation with no footnote, a stray opening
    quote, a parenthesis with no partner and unmatched brackets in a type. In maths, it finds
    unbalanced braces, a subscript or exponent that lacks them (``x_max``, ``10^-3``), unknown
    macros, doubled backslashes and macros that a string turned into control characters. Whether
    text is reST or Markdown is told from its package, unless the ``markup`` setting says.
    TeX-style quotes, and a named citation that another page may define, are hints.

    In reST, it also finds a directive that is misspelled, lacks a part or has become a comment,
    and lists, fields, paragraphs and code that their indentation breaks, or a missing blank line
    or ``::``. A build does not repeat what docutils has just reported.

    Bad::

        def negate(data):
            """Flip each sign of ``data`."""

    Good::

        def negate(data):
            """Flip each sign of ``data``."""
    '''
    for defect in op.doc.markup_defects:
        if _applies(defect, op, project):
            yield Fault(
                defect.span,
                defect.message,
                hint=defect.weak or _is_habit(defect.macro, project),
                repair=defect.repair,
                witnesses=(defect.witness,),
                flaw=Flaw.UNTIDY,
            )


def _applies(defect: MarkupDefect, op: Operator, project: Project) -> bool:
    if defect.macro and any(fnmatchcase(defect.macro, glob) for glob in project.math_macros):
        return False
    if defect.footnote and _page_defines(defect.footnote, op, project):
        return False
    return defect.breaks == IN_BOTH or (op.doc.markup or project.markup()) in defect.breaks


def _page_defines(footnote: str, op: Operator, project: Project) -> bool:
    """Whether the class that it is rendered with has the footnote."""
    owner = op.identity.rpartition(".")[0]
    texts = [other.doc.text for other in project.in_file(op.place.path) if other.identity == owner]
    # reST numbers a "[#]" itself.
    marks = (f".. [{footnote}]", *[".. [#"] * footnote.isdigit())
    return any(mark in text.value for text in (*texts, *op.partner_texts) for mark in marks)


def _is_habit(macro: str, project: Project) -> bool:
    """Whether it is used so often that something unseen will define it."""
    return bool(macro) and project.derived(_unknown_macros)[macro] >= _HABITUAL_USES


def _unknown_macros(project: Project) -> Counter[str]:
    return Counter(defect.macro for op in project.operators for defect in op.doc.markup_defects)
