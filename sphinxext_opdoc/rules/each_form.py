"""Run a rule on entries once for each way to call that a docstring shows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, wraps

from sphinxext_opdoc.analysis.call_forms import call_forms
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Check, Fault

#: How many of a folder's signature lines, and what share, show that nobody keeps them in step.
_MANY_STRAYS, _SHARE_OF_STRAYS = 10, 0.03


def each_form(check: Check, *, trusts_stubs: bool = False) -> Check:
    """With `trusts_stubs`, even a doubted stub is believed on a parameter that the line has too."""

    def over_forms(op: Operator, project: Project) -> list[Fault]:
        # The forms share a summary and a definition, and so any fault of those.
        faults = (fault for form in call_forms(op) for fault in check(form, project))
        return list({(f.span, f.message, f.subject): f for f in faults}.values())

    @wraps(check)
    def weighed(op: Operator, project: Project) -> Iterator[Fault]:
        faults = over_forms(op, project)
        if not (_has_second_hand_signature(op) and project.derived(_doubts_stubs)):
            return iter(faults)
        alone = project.derived(_by_its_lines, op)
        own = over_forms(alone, project)
        told = {fault.subject for fault in own}
        trusted = _outline(op) & _outline(alone) if trusts_stubs else set()
        names = {name for name, _ in trusted}
        rest = (fault for fault in faults if fault.subject not in told)
        return iter(own + [f if f.subject in names else f._replace(hint=True) for f in rest])

    return weighed


each_form_trusting_stubs = partial(each_form, trusts_stubs=True)


def _outline(op: Operator) -> set[tuple[str, bool]]:
    return {(p.name, p.required) for one in op.signatures for p in one.parameters}


def _has_second_hand_signature(op: Operator) -> bool:
    return bool(op.attachment and op.attachment.has_second_hand_signature)


def _doubts_stubs(project: Project) -> bool:
    """Whether lines and stubs differ so often that a difference says little of which is wrong."""
    strays = [
        not op.doc.signature_lines[0].signature.names
        <= op.signature.names | op.signature.other_names
        for op in project.operators
        if _has_second_hand_signature(op) and op.signature and op.doc.signature_lines
    ]
    return sum(strays) >= max(_MANY_STRAYS, _SHARE_OF_STRAYS * len(strays))


def _by_its_lines(project: Project, op: Operator) -> Operator:
    lines = (line.signature for line in op.doc.signature_lines if not line.signature.hidden)
    return replace(op, signatures=tuple(one.also_taking({"self"}) for one in lines))
