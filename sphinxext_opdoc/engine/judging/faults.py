"""Run rules over documents, in the order that is quickest."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.judging.cells import in_cells
from sphinxext_opdoc.engine.judging.fragments import Faults, at_their_users
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, Rule

#: Few enough that what rules remember of an operator lasts from the first rule to the last.
_BATCH = 256


def find_faults(
    documents: Sequence[Document], project: Project, rules: list[Rule], failures: list[Finding]
) -> dict[Document, Faults]:
    """Give each one's faults in the order of the rules. A rule that raises is a failure."""
    faults: dict[Document, Faults] = {document: [] for document in documents}
    for start in range(0, len(documents), _BATCH):
        batch = documents[start : start + _BATCH]
        # One rule at a time stays in the processor's cache, which saves a tenth of a run.
        for rule in rules:
            for document in filter(rule.judges, batch):
                try:
                    if found := list(rule.check(document, project)):
                        placed = in_cells(document, rule.name, found)
                        faults[document] += [(rule, fault) for fault in placed]
                except Exception as error:  # It must cost no other rule its findings.
                    cause = f"the rule {rule.name} raised {describe_error(error)}"
                    failures.append(unreadable(document.name, document.place, cause))
    return at_their_users(faults, project.operators)


def without_twins(
    document: Document, faults: Faults, project: Project, rules: list[Rule]
) -> Faults:
    """Leave out of a stub's faults those that its implementation's docstring has too."""
    if not (faults and isinstance(document, Operator) and (code := document.implementation)):
        return faults
    told = {_likeness(code, *row) for row in find_faults([code], project, rules, [])[code]}
    return [row for row in faults if _likeness(document, *row) not in told]


def _likeness(op: Operator, rule: Rule, fault: Fault) -> Hashable:
    quoted = op.doc[fault.span].split() if isinstance(fault.span, Span) else []
    return rule.name, fault.subject, *quoted[:1]
