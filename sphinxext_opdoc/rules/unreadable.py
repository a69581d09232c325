"""The rule that stands for whatever could not be checked."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def unreadable(op: Operator, project: Project) -> Iterator[Fault]:
    """A file, module or object could not be checked.

    A pass must mean that the documentation was read. This rule runs whatever ``select`` says; only
    ``ignore`` turns it off.

    Bad::

        def negate(data:
            return -data

    Good::

        def negate(data):
            return -data
    """
    yield from ()  # Readers and the engine report it: there is no operator to judge.
