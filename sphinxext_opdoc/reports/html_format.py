"""The report for a browser: one file, whose script draws the findings that it embeds."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from importlib.resources import files
from string import Template

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.rules.catalogue import RULES

_CONTEXT = 2
_MOST_MARKED_LINES = 12
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+d?")


class _Sources:
    """The lines that the page shows, each stored once however many findings stand on it."""

    def __init__(self, view: SourceView) -> None:
        self.view = view
        self.numbers: dict[str, int] = {}
        self.files: list[tuple[str, dict[int, str]]] = []

    def excerpt(self, place: Place) -> dict[str, int]:
        number = self.numbers.setdefault(place.path, len(self.files))
        if number == len(self.files):
            self.files.append((shown_path(place.path), {}))
        lines = self.view.lines(place.path)
        first = max(1, place.line - _CONTEXT)
        end = min(max(place.line, place.end_line), place.line + _MOST_MARKED_LINES)
        last = min(len(lines), end + _CONTEXT)
        self.files[number][1].update({n: lines[n - 1].rstrip() for n in range(first, last + 1)})
        keys = ("file", "line", "column", "endLine", "endColumn", "first", "last")
        return dict(zip(keys, (number, *place[1:], first, last), strict=True))


def render(report: Report, view: SourceView) -> str:
    sources = _Sources(view)
    reported = {finding.rule for finding in report.findings}
    data = {
        "summary": report.summary(),
        "omissions": report.omissions(),
        "rules": {name: rule.explanation for name, rule in RULES.items() if name in reported},
        "findings": [_finding(finding, sources) for finding in report.findings],
        "files": sources.files,
    }
    style, script = _asset("style.css"), _asset("script.js")
    return Template(_asset("page.html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # Without a "<", no text can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
    )


def _finding(finding: Finding, sources: _Sources) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "op": finding.op,
        "message": finding.message,
        "place": sources.excerpt(finding.place),
        "related": [{**sources.excerpt(place), "note": note} for place, note in finding.related],
        "telling": _telling_words(finding),
        "fix": sources.view.preview(finding) if finding.fix else None,
    }


def _telling_words(finding: Finding) -> list[str]:
    """List the words that give a copy away: they fit the original's holder, and not this one."""
    theirs = _words(*finding.written_for)
    ours = _words(finding.op.rpartition(".")[2], finding.subject)
    return sorted(theirs - ours or _words(*finding.written_for[:1]))


def _words(*names: str) -> set[str]:
    return {word.lower() for name in names for word in _WORD.findall(name)}


def _asset(name: str) -> str:
    return (files("sphinxext_opdoc.reports") / "html" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Name an inline asset for the content security policy, which lets nothing else load."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
