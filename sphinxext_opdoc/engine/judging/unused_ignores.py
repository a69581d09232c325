"""Find the ignore comments that silence nothing."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.judging.suppressions import is_sound, offset_of, reach_of
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import OUTDATED_NAME
from sphinxext_opdoc.model.ignored import EVERY_RULE, Ignored
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.rule import Fault

UNUSED_IGNORE = "unused-ignore"


def unused_ignores(
    understood: Mapping[Document, Project], everyone: Iterable[Document]
) -> Iterator[tuple[Document, Fault]]:
    """Judge the comments of the operators that were read in full.

    One comment may serve several operators, such as a class and its constructor, and their
    script's page. It is unused only if all of them are `understood`, and none needs it.
    """
    bearers: dict[tuple[str, Place], dict[Document, Ignored]] = {}
    for op in everyone:
        for ignored in op.ignored_rules:
            bearers.setdefault((ignored.rule, ignored.place), {})[op] = ignored
    # The name excuses the rest of its list, and is not judged itself.
    excused = {op for (rule, _), ops in bearers.items() if rule == UNUSED_IGNORE for op in ops}
    for ops in bearers.values():
        first, ignored = next(iter(ops.items()))
        if not is_sound(ignored) or any(op not in understood for op in ops):
            continue
        if excused.isdisjoint(ops) and not any(_needs(op, ops[op], understood[op]) for op in ops):
            yield first, _fault(ignored)


def _needs(op: Document, ignored: Ignored, project: Project) -> bool:
    if ignored.rule == OUTDATED_NAME:  # What that rule finds depends on the commit to compare.
        return True
    rules = RULES.values() if ignored.rule == EVERY_RULE else [RULES[ignored.rule]]
    start, end = reach_of(ignored)
    found = (project.derived(_offsets, op, rule.name) for rule in rules if rule.judges(op))
    return any(one is None or bisect_left(one, start) < bisect_left(one, end) for one in found)


def _offsets(project: Project, op: Document, rule: str) -> list[int] | None:
    try:
        return sorted(offset_of(fault.span) for fault in RULES[rule].check(op, project))
    except Exception:  # What the rule would find is unknown.
        return None


def _fault(ignored: Ignored) -> Fault:
    if ignored.rule == EVERY_RULE:
        return Fault(ignored.place, "its ignore comment silences nothing; remove it")
    message = f"'{ignored.rule}' in its ignore comment silences nothing; remove it"
    return Fault(ignored.place, message, ignored.rule)
