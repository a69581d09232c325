"""The report for a browser: one file, whose script draws the findings that it embeds."""

from __future__ import annotations

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.signature import ABSENT, Parameter, Passing, Role
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.distinctive_words import distinctive_words
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.rules.catalogue import RULES

_CONTEXT = 2
_MOST_MARKED_LINES = 12
_LONG_LINE = 1000
#: A little more than the script shows on each side of a mark.
_REACH = 201
#: Joined in this order, they make the page's one script.
_SCRIPTS = ("page", "excerpts", "cards", "search", "charts", "address", "view", "keyboard", "start")


class _Sources:
    """The lines that the page shows, each stored once however many findings stand on it."""

    def __init__(self, view: SourceView) -> None:
        self.view = view
        self.numbers: dict[str, int] = {}
        self.files: list[tuple[str, dict[int, str]]] = []

    def excerpt(self, place: Place, finding: Finding) -> dict[str, object]:
        number = self.numbers.setdefault(place.path, len(self.files))
        if number == len(self.files):
            self.files.append((shown_path(place.path), {}))
        lines = self.view.lines(place.path)
        first = max(1, place.line - _CONTEXT)
        end = min(max(place.line, place.end_line), place.line + _MOST_MARKED_LINES)
        last = min(len(lines), end + _CONTEXT)
        shown = {n: lines[n - 1].rstrip() for n in range(first, last + 1)}
        # A notebook's line may hold an image, or all of the notebook.
        clipped = {
            n: _clipped(line, n, place) for n, line in shown.items() if len(line) > _LONG_LINE
        }
        self.files[number][1].update((n, line) for n, line in shown.items() if n not in clipped)
        distinctive = distinctive_words(finding, place, shown)
        keys = ("file", "line", "column", "endLine", "endColumn", "first", "last", "distinctive")
        excerpt = dict(zip(keys, (number, *place[1:], first, last, distinctive), strict=True))
        return excerpt | ({"clipped": clipped} if clipped else {})


def _clipped(line: str, number: int, place: Place) -> tuple[int, str]:
    """Give the part of a long line that the page can show, and how much comes before it."""
    skipped = max(0, place.column - 1 - _REACH) if number == place.line else 0
    return skipped, line[skipped : skipped + 2 * _REACH + 1]


def _preview(finding: Finding, view: SourceView) -> tuple[int, list[str], list[str]] | None:
    preview = view.preview(finding) if finding.fixable else None
    if preview is None:
        return None
    first, *sides = preview
    old, new = (
        [
            _clipped(line, number, finding.fix[0].place)[1] if len(line) > _LONG_LINE else line
            for number, line in enumerate(side, first)
        ]
        for side in sides
    )
    return first, old, new


def render(report: Report, view: SourceView) -> str:
    sources = _Sources(view)
    reported = {finding.rule for finding in report.findings}
    findings = [_finding(finding, sources) for finding in report.findings]
    for index, name in _link_names(report.findings, view):
        findings[index]["id"] = name
    data = {
        "summary": report.summary(),
        "omissions": report.omissions(),
        "rules": {name: rule.explanation for name, rule in RULES.items() if name in reported},
        "findings": findings,
        "files": sources.files,
    }
    style = _asset("style.css")
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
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
        "subject": finding.subject,
        "message": finding.message,
        "place": sources.excerpt(finding.place, finding),
        "related": [
            {**sources.excerpt(place, finding), "note": note} for place, note in finding.related
        ],
        "isCopy": bool(finding.written_for),
        "parameters": list(_written_parameters(finding.parameters)),
        "fix": _preview(finding, sources.view),
    }


def _link_names(findings: list[Finding], view: SourceView) -> Iterator[tuple[int, str]]:
    """Name each finding, by its index, in a way that outlasts edits around it.

    The message would not do, since it may cite a line.
    """
    keys = [json.dumps([f.identity, f.rule, f.subject, _words_at(f.place, view)]) for f in findings]
    seen: Counter[str] = Counter()
    # Findings that are alike are numbered, hints last, so that showing them renames no warning.
    for index in sorted(range(len(findings)), key=lambda i: findings[i].severity == "hint"):
        name = hashlib.sha256(keys[index].encode()).hexdigest()[:12]
        seen[name] += 1
        yield index, name if seen[name] == 1 else f"{name}-{seen[name]}"


def _words_at(place: Place, view: SourceView) -> list[str]:
    lines = list(view.lines(place.path)[place.line - 1 : place.end_line])
    if lines:
        lines[-1] = lines[-1][: place.end_column - 1]
        lines[0] = lines[0][place.column - 1 :]
    return " ".join(lines).split()


def _written_parameters(parameters: tuple[Parameter, ...]) -> Iterator[tuple[str, str, str]]:
    """Spell each parameter as Python would: what stands before its name, the name, and the rest."""
    starred = False
    for one in parameters:
        before = one.passing.value if one.variadic else ""
        if one.role is not Role.ARGUMENT:
            before = f"{one.role.value} {before}"
        elif one.passing is Passing.KEYWORD_ONLY and not starred:
            before = "*, "
        starred = starred or before.startswith("*")
        after = f": {one.annotation}" if one.annotation else ""
        if one.default and one.default != ABSENT:
            after += f" = {one.default.text}" if after else f"={one.default.text}"
        yield before, one.name, after


def _asset(name: str) -> str:
    return (files("sphinxext_opdoc.reports") / "html" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Name an inline asset for the content security policy, which lets nothing else load."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
