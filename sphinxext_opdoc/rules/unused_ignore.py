"""Ignore comments that have outlived their fault."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def unused_ignore(op: Operator, project: Project) -> Iterator[Fault]:
    '''An ignore comment silences nothing.

    Its fault is gone, and it would hide the next one. Where only a build shows the fault, add
    ``unused-ignore`` to the comment's list.

    Bad::

        def negate(data):  # opdoc: ignore[typo]
            """Flip each sign."""

    Good::

        def negate(data):
            """Flip each sign."""
    '''
    yield from ()  # The engine reports it: only that sees what the other rules find.
