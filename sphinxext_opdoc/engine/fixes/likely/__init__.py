"""Work out what would probably fix a fault that has no one right edit.

Each function gives the edits that come into question, the likeliest first. A single one is made by
``--unsafe-fixes``. Between several, only the user can choose. An empty edit stands for a remedy
that takes a writer, and so leaves the others to the user too.
"""

from __future__ import annotations

from collections.abc import Callable

from sphinxext_opdoc.analysis.call_forms import call_forms
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.fixes.likely import entries, missing_entry, names, signature_line
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Fix, Replacement, unsure
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, Rated

_MOST_CHOICES = 5
_OF_OPERATORS: dict[str, Callable[[Operator, Fault, Project], list[Fix]]] = {
    "undocumented-param": missing_entry.additions,
    "unknown-param": entries.of_unknown,
    "duplicate-param": entries.of_repeated,
    "wrong-type": entries.of_wrong_type,
    "signature-line": signature_line.corrections,
    "stale-reference": names.of_stale_mention,
    "copy-paste": names.of_copy,
    "contradiction": names.of_copy,
}


def likely_edits(document: Document, rated: Rated, project: Project) -> list[Fix]:
    rule, fault = rated.rule.name, rated.fault
    found: list[Fix] = []
    if fault.hint or not isinstance(fault.span, Span):
        return found
    if rule == "dead-name":
        found = names.of_dead_name(document, fault, project)
    elif rule not in _OF_OPERATORS:
        found = [*((Replacement(fault.span, one),) for one in fault.candidates), entries.BY_HAND]
    elif isinstance(document, Operator) and not (document.in_cpp or document.inherited_from):
        form, *others = call_forms(document)
        # Only the code is a witness that the text, and not a stub or a line, is what is wrong.
        if not others and form.is_written and form.signature and form.signature.declared:
            found = _OF_OPERATORS[rule](form, fault, project)
    return [unsure(fix) for fix in found] if len(found) <= _MOST_CHOICES else []
