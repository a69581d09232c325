"""Tell the parameters that a project leaves without an entry on purpose."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator

_FEWEST = 10
_LEAST_SHARE = 0.9


def is_left_out_by_habit(op: Operator, name: str, project: Project) -> bool:
    """Whether nearly all of many docstrings omit an option, which one page then describes."""
    if op.inherited_from:
        return name in project.derived(_of_overrides, op.place.path)
    return name in project.derived(_of_folder)


def _of_folder(project: Project) -> set[str]:
    """Several that are missing together are a shared set. One may have been added and forgotten."""
    names = _habitual(project.operators)
    return names if len(names) > 1 else set()


def _of_overrides(project: Project, path: str) -> set[str]:
    """Count in one file, since only the overrides of the checked files are known."""
    return _habitual(op for op in project.overrides if op.place.path == path)


def _habitual(operators: Iterable[Operator]) -> set[str]:
    taken: Counter[str] = Counter()
    omitted: Counter[str] = Counter()
    for op in operators:
        if op.signature and op.doc.parameter_entries:
            options = {p.name for p in op.signature.parameters if p.default}
            taken.update(options)
            omitted.update(options - op.doc.documented_names)
    return {
        name for name, count in omitted.items() if count >= max(_FEWEST, _LEAST_SHARE * taken[name])
    }
