"""Place the faults in text that several attached docstrings are built from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Place, Span
from sphinxext_opdoc.rules.rule import Fault, Rule

Faults = list[tuple[Rule, Fault]]


def at_their_users(
    found: dict[Document, Faults], around: Iterable[Operator]
) -> dict[Document, Faults]:
    """A fragment is at fault if it is wrong for all its users, and otherwise the user is."""
    attached = [op for op in found if isinstance(op, Operator) and op.attachment]
    drawn_by: dict[Hashable, set[Operator]] = defaultdict(set)
    for op in attached:
        for rule, fault in found[op]:
            if _is_in_fragment(op, rule, fault):
                drawn_by[_key(op, rule, fault)].add(op)
    if not drawn_by:
        return found
    users: dict[Hashable, set[Operator]] = defaultdict(set)
    for op in around:
        for anchor in op.doc.text.anchors if op.attachment else ():
            users[anchor[1:]].add(op)

    def placed(op: Operator, rule: Rule, fault: Fault) -> Fault:
        if not (isinstance(fault.span, Span) and _is_in_fragment(op, rule, fault)):
            return fault
        anchor = op.doc.text.anchor(fault.span.start)
        # The users of one from another folder are not all in sight.
        is_own = anchor.path == op.place.path
        if is_own and users[anchor[1:]] <= drawn_by[_key(op, rule, fault)]:
            return fault
        shared = Related(op.doc.text.place(fault.span), "the shared text")
        place = _placeholder(op, fault.span)
        return fault._replace(span=place, related=(shared, *fault.related), fix=())

    return found | {op: [(r, placed(op, r, fault)) for r, fault in found[op]] for op in attached}


def _is_in_fragment(op: Operator, rule: Rule, fault: Fault) -> bool:
    """A rule that needs only text finds the same whoever shows it."""
    if rule.sees_documents or not (op.attachment and isinstance(fault.span, Span)):
        return False
    return not op.attachment.owns(op.doc.text.anchor(fault.span.start))


def _key(op: Operator, rule: Rule, fault: Fault) -> Hashable:
    assert isinstance(fault.span, Span)
    return rule.name, fault.subject, op.doc.text.position(fault.span.start)


def _placeholder(op: Operator, span: Span) -> Place:
    """Give the point at which the operator's own text breaks off, or else its call."""
    assert op.attachment is not None
    text, call = op.doc.text, op.attachment.place
    before = [anchor for anchor in text.anchors if anchor.offset <= span.start]
    for anchor, following in zip(before[-2::-1], before[::-1], strict=False):
        if anchor.exact and op.attachment.owns(anchor):
            own = text.place(Span(anchor.offset, following.offset))
            return Place(own.path, *own[3:])
    return Place(*call[:3])
