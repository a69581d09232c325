"""The rule on text that renders wrongly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.markup import IN_BOTH, Markup, MarkupDefect
from sphinxext_opdoc.model.site import MYST, Feature, defined_in
from sphinxext_opdoc.rules.markup.detectors import markdown_defects, markup_defects
from sphinxext_opdoc.rules.markup.habits import habits_of
from sphinxext_opdoc.rules.markup.placeholders import unfilled_placeholders
from sphinxext_opdoc.rules.rule import Fault, Flaw


def markup(document: Document, project: Project) -> Iterator[Fault]:
    '''A mistake in reST or Markdown makes the text render wrongly.

    The page shows stray signs, or loses text, a link or a formula. The rule reads backticks, roles,
    links, brackets, maths, directives and indentation.

    Bad::

        def negate(data):
            """Flip each sign of ``data`."""

    Good::

        def negate(data):
            """Flip each sign of ``data``."""
    '''
    yield from unfilled_placeholders(document)
    for defect in _defects(document, project):
        if _applies(defect, document, project):
            in_doubt = any(map(project.site.may_provide, defect.unless))
            in_doubt |= defect.may_be_plain and not project.is_rendered
            yield Fault(
                defect.span,
                defect.message,
                hint=defect.weak or in_doubt,
                fix=defect.fix,
                witnesses=(defect.witness,),
                flaw=Flaw.UNTIDY,
                habits=habits_of(document.doc, defect),
            )


def _defects(document: Document, project: Project) -> Sequence[MarkupDefect]:
    as_markdown = markdown_defects(document.doc, myst=project.site.provides(MYST))
    as_rest = markup_defects(document.doc)
    # Telling the language may take some reading, so it is asked only where it matters.
    is_markdown = as_markdown != as_rest and project.markup() is Markup.MARKDOWN
    return as_markdown if is_markdown else as_rest


def _applies(defect: MarkupDefect, document: Document, project: Project) -> bool:
    if defect.macro and any(fnmatchcase(defect.macro, glob) for glob in project.math_macros):
        return False
    if any(_is_provided(feature, document, project) for feature in defect.unless):
        return False
    return defect.breaks == IN_BOTH or (document.doc.markup or project.markup()) in defect.breaks


def _is_provided(feature: Feature, document: Document, project: Project) -> bool:
    """Whether the site has it, or the text itself, or the class that it is rendered with."""
    is_of_site = project.site.provides(feature, document.identity)
    return is_of_site or feature in project.derived(_nearby, document)


def _nearby(project: Project, document: Document) -> frozenset[Feature]:
    owner = document.identity.rpartition(".")[0]
    texts = [
        other.doc.text for other in project.in_file(document.place.path) if other.identity == owner
    ]
    return defined_in(
        "\n\n".join(text.value for text in (document.doc.text, *texts, *document.partner_texts))
    )
