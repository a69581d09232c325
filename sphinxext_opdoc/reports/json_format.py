"""The report for programs."""

from __future__ import annotations

import json

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.source_view import SourceView


def render(report: Report, view: SourceView) -> str:
    whole = {
        "version": 1,
        "checked": len(report.checked),
        "pages": len(report.pages),
        "skipped": len(report.skipped),
        "baselined": report.baselined,
        "earlier": sum(finding.severity == "warning" for finding in report.earlier),
        "fixed": report.fixed_entries,
        "findings": [_finding(finding) for finding in report.findings],
    }
    return json.dumps(whole, indent=1) + "\n"


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "op": finding.op,
        "subject": finding.subject,
        **_place(finding.place),
        "message": finding.message,
        "fixable": finding.fixable,
        "unsafely_fixable": finding.unsafely_fixable,
        "related": [{**_place(place), "message": text} for place, text in finding.related],
    }


def _place(place: Place) -> dict[str, object]:
    return {"path": shown_path(place.path), "line": place.line, "column": place.column}
