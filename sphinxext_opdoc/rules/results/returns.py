"""Rules on what an operator is said to return."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.hooks import may_repeat_result
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.behaviour import NOTHING, ONE_VALUE
from sphinxext_opdoc.model.claims import Cue
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Section, Topic
from sphinxext_opdoc.rules.rule import Fault, Flaw, testifying


def wrong_returns(op: Operator, project: Project) -> Iterator[Fault]:
    '''The code rules out the documented result.

    The function returns nothing, yields instead, or always returns another number of values.
    Nothing is said about a stub, nor about a function under a decorator that may change its
    result.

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
    if op.kind in (Kind.CLASS, Kind.CONSTRUCTOR):
        return
    for section in op.doc.about(Topic.RETURNS, Topic.YIELDS)[:1]:
        witnesses = testifying((yields_instead, returns_nothing, count_differs), op, section)
        if not witnesses:
            continue
        if op.behaviour.yields:
            message = "a result is described, but it yields; title the section 'Yields'"
        elif (real := max(op.behaviour.result_counts)) == NOTHING:
            message = "a result is described, but the code returns nothing"
        else:
            listed = _listed_values(op.doc, section)
            message = f"{listed} results are described, but the code always returns {real}"
        # A generator's entries are true, under the wrong title.
        is_untidy = op.behaviour.yields or may_repeat_result(op, project)
        flaw = Flaw.UNTIDY if is_untidy else Flaw.FALSE
        yield Fault(section.heading, message, witnesses=witnesses, flaw=flaw)


def yields_instead(op: Operator, section: Section) -> bool:
    # A generator with results has a return value of its own to describe.
    if not op.behaviour.yields or op.behaviour.results or op.doc.about(Topic.YIELDS):
        return False
    return _promises_result(op.doc, section) and not _says(op.doc, section, Cue.LAZY_RESULT)


def returns_nothing(op: Operator, section: Section) -> bool:
    return op.behaviour.result_counts == {NOTHING} and _promises_result(op.doc, section)


def count_differs(op: Operator, section: Section) -> bool:
    counts = op.behaviour.result_counts
    if op.behaviour.yields or len(counts) != 1 or max(counts) <= ONE_VALUE:
        return False
    listed = _listed_values(op.doc, section)
    return listed > ONE_VALUE and listed not in counts


def _says(doc: Docstring, section: Section, cue: Cue) -> bool:
    return any(doc.claims(entry).has(cue) for entry in section.entries)


def _promises_result(doc: Docstring, section: Section) -> bool:
    return bool(section.entries) and not _says(doc, section, Cue.NO_RESULT)


def _listed_values(doc: Docstring, section: Section) -> int:
    """Count the results, or give 0 if the entries may be alternatives, parts or loose prose."""
    entries = section.entries
    if doc.style is not Style.NUMPY or doc.template or section.topic is not Topic.RETURNS:
        return 0
    if any(not e.names or e.elided for e in entries) or _says(doc, section, Cue.VARYING_RESULT):
        return 0
    return sum(len(entry.names) for entry in entries)


def missing_returns(op: Operator, project: Project) -> Iterator[Fault]:
    '''A function describes its parameters but not its result. It is a hint.

    A summary that starts with "Return" counts as the description.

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
    if doc.remarks.summary_tells_result:
        return
    if body.yields or body.result_counts - {NOTHING}:
        title = "Yields" if body.yields else "Returns"
        message = f"the result is not described; add a '{title}' section"
        yield Fault(doc.summary, message, flaw=Flaw.CONVENTION)
