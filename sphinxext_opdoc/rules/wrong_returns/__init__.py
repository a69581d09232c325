"""The rule on what an operator is said to return."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sphinxext_opdoc.analysis.claims.results import stated_values
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Section, Topic
from sphinxext_opdoc.rules.rule import Fault
from sphinxext_opdoc.rules.wrong_returns import presence, values
from sphinxext_opdoc.rules.wrong_returns.said import Said


def wrong_returns(op: Operator, project: Project) -> Iterator[Fault]:
    '''The code rules out the documented result.

    The code returns nothing, yields instead, or returns values of another number, order or type. A
    single result that differs from its annotation draws ``wrong-type``.

    Bad::

        def sort(data):
            """Put the elements in order.

            Returns:
                The ordered elements.
            """
            data.sort()

    Good::

        def sort(data):
            """Put the elements in order.

            Returns:
                The ordered elements.
            """
            return sorted(data)
    '''
    for section in op.doc.about(Topic.RETURNS, Topic.YIELDS):
        said = Said(op, project, section, stated_values(op.doc, section))
        for witness in _witnesses_for(op, section):
            if fault := witness(said):
                yield fault._replace(witnesses=(witness.__name__,))
                return


def _witnesses_for(op: Operator, section: Section) -> tuple[Callable[[Said], Fault | None], ...]:
    if op.kind in (Kind.CLASS, Kind.CONSTRUCTOR):
        return (presence.constructor_has_result,)
    if section.topic is Topic.YIELDS:
        return (presence.returns_nothing, presence.nothing_is_yielded, values.yielded_type_differs)
    if op.behaviour.yields:
        return (presence.yields_instead,)
    return (
        *(presence.returns_nothing, values.count_differs, values.order_differs),
        *(values.tuple_differs, values.returned_kind_differs),
    )
