"""The report for a browser: one file, whose script draws the findings that it embeds."""

from __future__ import annotations

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from itertools import chain
from pathlib import Path
from string import Template

from sphinxext_opdoc.model.finding import OUTDATED_NAME, Finding
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.model.signature import ABSENT, Parameter, Passing, Role
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.linking.exports import aliases_of, packages_around, public_names
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.reports.html_excerpts import Excerpts
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.rules.catalogue import RULES

#: Joined in this order, they make the page's one script.
_SCRIPTS = (
    *("page", "excerpts", "cards", "search", "charts"),
    *("address", "focus", "view", "keyboard", "start"),
)


def render(report: Report, view: SourceView) -> str:
    excerpts = Excerpts(view)
    reported = {finding.rule for finding in report.findings}
    findings = [_finding(finding, excerpts) for finding in report.findings]
    for index, name in _link_names(report.findings, view):
        findings[index]["id"] = name
    renames = _renames(report.findings)
    for number, indices in enumerate(renames, 1):
        for index in indices:
            findings[index]["rename"] = number
    order = dict.fromkeys(chain(*renames, range(len(findings))))
    data = {
        "summary": report.summary(),
        "earlier": sum(finding.severity == "warning" for finding in report.earlier),
        "omissions": report.omissions(),
        "rules": {name: rule.explanation for name, rule in RULES.items() if name in reported},
        "findings": [findings[index] for index in order],
        "aliases": _aliases(report.findings, view.sources),
        "files": excerpts.files,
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


def _finding(finding: Finding, excerpts: Excerpts) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "op": finding.op,
        "subject": finding.subject,
        "message": finding.message,
        "place": excerpts.excerpt(finding.place, finding),
        "related": [
            {**excerpts.excerpt(place, finding), "note": note} for place, note in finding.related
        ],
        "isCopy": bool(finding.written_for),
        "parameters": list(_written_parameters(finding.parameters)),
        "fixable": finding.fixable,
        "unsafe": finding.unsafely_fixable,
        "fix": excerpts.preview(finding),
    }


def _renames(findings: list[Finding]) -> list[list[int]]:
    """Gather, by their indices, the findings that one change of a name left behind."""
    renames: dict[object, list[int]] = {}
    for index, finding in enumerate(findings):
        if finding.rule == OUTDATED_NAME:
            renames.setdefault((finding.subject, finding.related), []).append(index)
    return list(renames.values())


def _aliases(findings: list[Finding], sources: Sources) -> dict[str, list[str]]:
    """Give each `op` the other dotted names by which users know it."""
    paths = {Path(finding.path) for finding in findings if family_of(finding.path) is MODULES}
    packages = packages_around(sorted(filter(Path.is_file, paths)), Packages(sources.store))
    names, aliases = public_names(sources, packages, of_all=True), {}
    for op, identity in dict.fromkeys((finding.op, finding.identity) for finding in findings):
        known = {identity, *aliases_of(identity, names)}
        # The package that exports it may have a shorter name too.
        known.update(*(aliases_of(name, names) for name in known))
        if others := sorted(known - {op}):
            aliases[op] = others
    return aliases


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
    unnamed = [one for one in parameters if one.passing is Passing.POSITIONAL_ONLY]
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
        if [one] == unnamed[-1:] and one.role is Role.ARGUMENT:
            after += ", /"
        yield before, one.name, after


def _asset(name: str) -> str:
    return (files("sphinxext_opdoc.reports") / "html" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Name an inline asset for the content security policy, which lets nothing else load."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
