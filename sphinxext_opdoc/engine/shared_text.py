"""Withhold a repair that would make a text false for another operator that shows it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Anchor, Place
from sphinxext_opdoc.rules.rule import Fault


class SharedText:
    """In C++, one literal may serve many operators, through a macro, constant or generator."""

    def __init__(self, operators: Iterable[Operator]) -> None:
        self._operators = operators
        self._agreed: dict[tuple[Place, str], bool] = {}

    def made_safe(self, op: Operator, fault: Fault) -> Fault:
        if op.in_cpp and fault.repair:
            starts = (_start(op.doc.text.anchor(span.start)) for span, _ in fault.repair)
            if not all(self._agree(start, fault.subject) for start in starts):
                return fault._replace(repair=())
        return fault

    def _agree(self, start: Place, name: str) -> bool:
        """Whether all that show a text have the same default for `name`, or all lack the name."""
        if (start, name) not in self._agreed:
            showing = self._showing.get(start, ())
            rivals = {_defaults(op, name) for op in showing} if len(showing) > 1 else set()
            self._agreed[start, name] = len(rivals) < 2
        return self._agreed[start, name]

    @cached_property
    def _showing(self) -> dict[Place, list[Operator]]:
        showing: dict[Place, list[Operator]] = {}
        for op in self._operators:
            for start in set(map(_start, op.doc.text.anchors)) if op.in_cpp else ():
                showing.setdefault(start, []).append(op)
        return showing


def _start(anchor: Anchor) -> Place:
    return Place(anchor.path, anchor.line, anchor.column)


def _defaults(op: Operator, name: str) -> frozenset[object]:
    parameters = op.signature.parameters if op.signature else ()
    return frozenset(one.default for one in parameters if one.name == name)
