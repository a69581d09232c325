"""The rule on results that are not described."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.behaviour import NOTHING
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.rules.rule import Fault, Flaw


def missing_returns(op: Operator, project: Project) -> Iterator[Fault]:
    '''A function describes its parameters but not its result. It is a hint.

    Readers must open the code to learn what comes back.

    Bad::

        def total(data):
            """Add up the elements.

            Args:
                data: The values.
            """
            return sum(data)

    Good::

        def total(data):
            """Add up the elements.

            Args:
                data: The values.

            Returns:
                Their sum.
            """
            return sum(data)
    '''
    doc, body = op.doc, op.behaviour
    if op.kind not in (Kind.FUNCTION, Kind.METHOD) or doc.template:
        return
    if not doc.parameter_entries or doc.about(Topic.RETURNS, Topic.YIELDS):
        return
    if doc[doc.summary].lower().startswith(("return", "yield")):
        return
    if body.yields or body.result_counts - {NOTHING}:
        title = "Yields" if body.yields else "Returns"
        message = f"the result is not described; add a '{title}' section"
        yield Fault(doc.summary, message, flaw=Flaw.CONVENTION)
