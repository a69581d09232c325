"""Run a rule on entries once for each way to call that a docstring shows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import wraps

from sphinxext_opdoc.analysis.call_forms import call_forms
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Check, Fault


def each_form(check: Check) -> Check:
    @wraps(check)
    def over_forms(op: Operator, project: Project) -> Iterator[Fault]:
        forms = call_forms(op)
        if len(forms) == 1:
            return check(forms[0], project)
        # The forms share a summary and a definition, and so any fault of those.
        faults = (fault for form in forms for fault in check(form, project))
        return iter({(fault.span, fault.message): fault for fault in faults}.values())

    return over_forms
