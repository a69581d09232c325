"""Run rules over operators, in the order that is quickest."""

from __future__ import annotations

from collections.abc import Sequence

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault, Rule

Faults = dict[Operator, list[tuple[Rule, Fault]]]

#: Few enough that what rules remember of an operator lasts from the first rule to the last.
_BATCH = 256


def find_faults(
    operators: Sequence[Operator], project: Project, rules: list[Rule], failures: list[Finding]
) -> Faults:
    """Give each operator's faults in the order of the rules. A rule that raises is a failure."""
    faults: Faults = {op: [] for op in operators}
    for start in range(0, len(operators), _BATCH):
        batch = operators[start : start + _BATCH]
        is_usual = not any(op.description or op.inherited_from for op in batch)
        # One rule at a time stays in the processor's cache, which saves a tenth of a run.
        for rule in rules:
            for op in batch if is_usual else filter(rule.judges, batch):
                try:
                    if found := list(rule.check(op, project)):
                        faults[op] += [(rule, fault) for fault in found]
                except Exception as error:  # It must cost no other rule its findings.
                    cause = f"the rule {rule.name} raised {describe_error(error)}"
                    failures.append(unreadable(op.name, op.place, cause))
    return faults
