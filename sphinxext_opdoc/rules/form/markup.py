"""The rule on text that renders wrongly."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault, Flaw


def markup(op: Operator, project: Project) -> Iterator[Fault]:
    '''A slip in reST or Markdown makes the text render wrongly.

    Bad::

        def negate(data):
            """Flip each sign of ``data`."""

    Good::

        def negate(data):
            """Flip each sign of ``data``."""
    '''
    for defect in op.doc.markup_defects:
        if Markup.REST in defect.breaks:
            yield Fault(
                defect.span,
                defect.message,
                hint=defect.weak,
                repair=defect.repair,
                witnesses=(defect.witness,),
                flaw=Flaw.UNTIDY,
            )
