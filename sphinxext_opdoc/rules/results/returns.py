"""Rules on what an operator is said to return."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.behaviour import NOTHING, ONE_VALUE
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Section, Topic
from sphinxext_opdoc.rules.rule import Fault

_NO_RESULT = re.compile(r"\b(?:none|nothing|no|void|n/a|in[- ]?place|never|NoReturn)\b|^\W*$", re.I)
_LAZY = re.compile(r"generat|iter|yield|context|stream|sequence|coroutine|lazy|lazily", re.I)
_VARYING = re.compile(r"\b(?:optional|only|if|when|unless|otherwise|tuple|or)\b|\.\.\.", re.I)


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
        said = " ".join(op.doc[e.type] + " " + op.doc[e.description] for e in section.entries)
        counts = op.behaviour.result_counts
        if op.behaviour.yields:
            if not (op.doc.about(Topic.YIELDS) or _LAZY.search(said) or _NO_RESULT.search(said)):
                message = "a result is described, but it yields; title the section 'Yields'"
                yield Fault(section.heading, message)
        elif counts == {NOTHING} and not _NO_RESULT.search(said):
            yield Fault(section.heading, "a result is described, but the code returns nothing")
        elif len(counts) == 1 and (real := max(counts)) > ONE_VALUE:
            listed = _listed_values(op.doc, section)
            if listed > ONE_VALUE and listed != real:
                message = f"{listed} results are described, but the code always returns {real}"
                yield Fault(section.heading, message)


def _listed_values(doc: Docstring, section: Section) -> int:
    """Count the results, or give 0 if the entries may be alternatives, parts or loose prose."""
    entries = section.entries
    if doc.style is not Style.NUMPY or doc.template or section.topic is not Topic.RETURNS:
        return 0
    if any(not e.names or e.elided or _VARYING.search(doc[e.type]) for e in entries):
        return 0
    if any(
        re.search(r"\bonly\b|\breturned (?:if|when)", doc[e.description], re.I) for e in entries
    ):
        return 0
    return sum(len(entry.names) for entry in entries)


def missing_returns(op: Operator, project: Project) -> Iterator[Fault]:
    '''A function describes its parameters but not its result. Always a hint.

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
    if doc[doc.summary].lower().startswith(("return", "yield")):
        return
    if body.yields or body.result_counts - {NOTHING}:
        title = "Yields" if body.yields else "Returns"
        yield Fault(doc.summary, f"the result is not described; add a '{title}' section", hint=True)
