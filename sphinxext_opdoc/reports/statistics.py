"""What a run's findings add up to: counts by rule, and the subjects that recur."""

from __future__ import annotations

import glob
import json
from collections import Counter

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, counted

_MOST_SUBJECTS = 10
_LONG_RUN = 20
_MOST_DOMINANT = 3
#: Of all warnings, for a subject to be named with the others.
_LEAST_SHARE = 0.1
#: Their subject is a parameter. For a misspelling or a name, ``ignore_params`` is poor advice.
_PARAMETER_RULES = frozenset(
    {"undocumented-param", "unknown-param", "duplicate-param", "missing-description"}
    | {"wrong-optional", "missing-optional", "wrong-default", "wrong-type", "wrong-choices"}
)
#: ``ignore_params`` has no hold on these.
_COMMENT_RULES = frozenset({"unreadable", "unused-ignore"})


def tables(report: Report) -> list[str]:
    """Count the findings by rule and by subject. Each table ends with an empty line."""
    by_rule: dict[str, list[Finding]] = {}
    by_subject: dict[str, list[Finding]] = {}
    for finding in report.findings:
        by_rule.setdefault(finding.rule, []).append(finding)
        if finding.subject:
            by_subject.setdefault(finding.subject, []).append(finding)
    has_hints = len(report.warnings) < len(report.findings)
    return [
        *_table("rule", by_rule, len(by_rule), has_hints=has_hints),
        *_table("subject", by_subject, _MOST_SUBJECTS, has_hints=has_hints),
    ]


def _table(
    title: str, groups: dict[str, list[Finding]], most: int, *, has_hints: bool
) -> list[str]:
    def row(warnings: object, hints: object, fixable: object, name: str) -> str:
        hints_column = f"{hints:>5}  " if has_hints else ""
        return f"{warnings:>8}  {hints_column}{fixable:>7}  {name}"

    lines = [row("findings", "hints", "fixable", title)]
    for name, group in sorted(groups.items(), key=lambda one: (-len(one[1]), one[0]))[:most]:
        hints = sum(finding.severity == "hint" for finding in group)
        lines.append(row(len(group) - hints, hints, sum(f.fixable for f in group), name))
    return [*lines, ""] if groups else []


def remarks(report: Report, prefix: str = "") -> list[str]:
    """Give the lines that follow the summary. `prefix` is what the names of settings start with."""
    return [*house_style(report, prefix), *_dominant_subjects(report, f"{prefix}ignore_params")]


def house_style(report: Report, prefix: str = "") -> list[str]:
    """Say, in a line or none, which habits were taken for house style."""
    uses = Counter(sorted(name for _, name in report.habits))
    names = [name for name, _ in uses.most_common()]
    if not names:
        return []
    more = len(names) - _MOST_DOMINANT
    listed = ", ".join(names[:_MOST_DOMINANT]) + (f" and {more} more" if more > 0 else "")
    setting = f"{prefix}house_style = {'False' if prefix else 'false'}"
    hints = counted(len(report.habits), "hint")
    return [f"house style, so {hints}: {listed}; to be warned instead, set {setting}"]


def _dominant_subjects(report: Report, setting: str) -> list[str]:
    """Say, in a line or none, that a few parameters draw most of a long run's warnings."""
    warnings = report.warnings
    if len(warnings) < _LONG_RUN:
        return []
    counts = Counter(f.subject for f in warnings if f.subject and f.rule in _PARAMETER_RULES)
    common = counts.most_common(_MOST_DOMINANT)
    names = [name for name, count in common if count >= _LEAST_SHARE * len(warnings)]
    silenced = sum(f.subject in names and f.rule not in _COMMENT_RULES for f in warnings)
    if silenced * 2 <= len(warnings):
        return []
    listed = " and ".join(", ".join(f"'{name}'" for name in names).rsplit(", ", 1))
    globs = json.dumps(list(map(glob.escape, names)), ensure_ascii=False)
    about = f"{silenced} of the {len(warnings)} findings are about {listed}"
    return [f"{about}; if that is by design, add {globs} to {setting}"]
