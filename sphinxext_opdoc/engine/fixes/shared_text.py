"""Withhold a fix that would make a text false for another operator that shows it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property

from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Anchor, Place, Span
from sphinxext_opdoc.rules.rule import Fault


class SharedText:
    """One literal may serve many operators, through a constant, macro or generator."""

    def __init__(self, operators: Iterable[Operator]) -> None:
        self._operators = operators
        self._agreed: dict[tuple[Place, str | None], bool] = {}

    def allows(self, op: Document, fault: Fault) -> bool:
        """Whether all that show the text agree on its subject, and on any entries that move."""
        if isinstance(op, Operator) and not all(_stays_in_its_call(op, one) for one in fault.fix):
            return False
        starts = {_start(op.doc.text.anchor(one.span.start)) for one in fault.fix}
        names: set[str | None] = {fault.subject}
        if fault.subject in op.doc.documented_names:
            names.update(one.new for one in fault.fix if isinstance(one.new, str))
        if any(not isinstance(one.new, str) for one in fault.fix):
            names.add(None)  # Entries move, so their order counts too.
        keys = [(start, name) for start in starts for name in names]
        for start, name in (key for key in keys if key not in self._agreed):
            showing = self._showing.get(start, ())
            self._agreed[start, name] = len({_facts(one, name) for one in showing}) < 2
        return all(self._agreed[key] for key in keys)

    @cached_property
    def _showing(self) -> dict[Place, list[Operator]]:
        showing: dict[Place, list[Operator]] = {}
        for op in self._operators:
            for start in () if op.inherited_from else set(map(_start, op.doc.text.anchors)):
                showing.setdefault(start, []).append(op)
        return showing


def _stays_in_its_call(op: Operator, edit: Replacement) -> bool:
    """Whether an attached text is edited in one literal of its own, apart from its placeholders."""
    if op.attachment is None:
        return True
    text, spans = op.doc.text, [one for one in edit if isinstance(one, Span)]
    for start, end in spans:
        anchor, line = text.anchor(start), text.value.rfind("\n", 0, start) + 1
        if anchor != text.anchor(max(start, end - 1)) or not op.attachment.owns(anchor):
            return False
        new = edit.new if isinstance(edit.new, str) else "\n"
        if not set("{}%$").isdisjoint(text.value[start:end] + new):
            return False
        # Code may have indented it anew, and then a new line would get the wrong margin.
        moves_lines = start == line or "\n" in text.value[start:end] + new
        if moves_lines and text.position(start).column != start - line + 1:
            return False
    return op.attachment.is_editable


def _start(anchor: Anchor) -> Place:
    return Place(anchor.path, anchor.line, anchor.column)


def _facts(op: Operator, name: str | None) -> Hashable:
    """Give the defaults of a parameter, or with no name the order of all."""
    parameters = op.signature.parameters if op.signature else ()
    if name is None:
        return tuple(one.name for one in parameters if one.name in op.doc.documented_names)
    return frozenset(one.default for one in parameters if one.name == name)
