"""The report for GitHub Actions: workflow commands, which become annotations."""

from __future__ import annotations

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.reports.statistics import house_style
from sphinxext_opdoc.reports.text_format import printable

_MOST_SHOWN = 10
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, view: SourceView) -> str:
    lines = list(map(_annotation, report.findings))
    warnings = len(report.warnings)
    if max(warnings, len(lines) - warnings) > _MOST_SHOWN:
        lines.append(
            "GitHub shows only ten annotations of a kind for each step; this log has them all"
        )
    return "\n".join([*lines, report.summary(), *house_style(report)]) + "\n"


def _annotation(finding: Finding) -> str:
    path, line, column, end_line, end_column = finding.place
    properties: dict[str, object] = {"file": shown_path(path), "line": line}
    if end_line > line:
        # GitHub takes columns only within one line.
        properties["endLine"] = end_line - (end_column == 1)
    elif end_line:
        properties |= {"col": column, "endLine": end_line, "endColumn": end_column}
    else:
        properties["col"] = column
    properties["title"] = f"opdoc ({finding.rule})"
    listed = ",".join(f"{key}={str(v).translate(_IN_PROPERTY)}" for key, v in properties.items())
    notes = [f"{shown_path(place.path)}:{place.line}: {note}" for place, note in finding.related]
    message = "\n".join([finding.message, *notes]).translate(_IN_MESSAGE)
    command = "notice" if finding.severity == "hint" else "warning"
    return printable(f"::{command} {listed}::{message}")
