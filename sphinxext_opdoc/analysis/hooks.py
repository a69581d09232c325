"""Private definitions that do the work of public ones, and borrow their words."""

from __future__ import annotations

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic


def may_repeat_markers(op: Operator, project: Project) -> bool:
    """Whether its entries may tell what is optional to those who call the public one."""
    # A method's public caller is often in a base class, far from here.
    return op.kind is Kind.METHOD or _has_twin(op, project) or bool(_callers(op, project))


def may_repeat_result(op: Operator, project: Project) -> bool:
    """Whether it may describe what the public one makes of its work."""
    said = _result(op)
    return _has_twin(op, project) or any(_result(one) == said for one in _callers(op, project))


def _has_twin(op: Operator, project: Project) -> bool:
    """Whether it is named after another, as ``_fit`` and ``_fit_impl`` are after ``fit``."""
    name = own_name(op)
    return name.startswith("_") and name.strip("_").removesuffix("_impl") in project.code_names


def _callers(op: Operator, project: Project) -> list[Operator]:
    return project.derived(_public_callers).get(own_name(op), [])


def _public_callers(project: Project) -> dict[str, list[Operator]]:
    callers: dict[str, list[Operator]] = {}
    for op in project.operators:
        for name in op.behaviour.names if op.is_public else ():
            if name.startswith("_"):
                callers.setdefault(name, []).append(op)
    return callers


def _result(op: Operator) -> list[list[str]]:
    return [op.doc[section.body].split() for section in op.doc.about(Topic.RETURNS, Topic.YIELDS)]
