"""The report for code scanning services: SARIF 2.1.0."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import quote

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.rules.rule import Rule
from sphinxext_opdoc.version import __version__

Json = dict[str, object]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULE_INDEX = {name: index for index, name in enumerate(RULES)}
# In a message, braces make a placeholder and ``[text](target)`` a link. Viewers undo a backslash
# only in link text, so other brackets stay as they are.
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_LINK_TEXT = re.compile(r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*)?\](?=\([^)]+\))")
_IN_LINK_TEXT = str.maketrans({"[": r"\[", "]": r"\]", "\\": r"\\"})


def render(report: Report, view: SourceView) -> str:
    driver = {"name": "opdoc", "version": __version__, "rules": list(map(_rule, RULES.values()))}
    seen: Counter[str] = Counter()
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(one, _fingerprint(one, seen), view) for one in report.findings],
        "properties": {"summary": report.summary()},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule(rule: Rule) -> Json:
    # With one colon, an indented example is a code block in Markdown too.
    explanation = rule.explanation.replace("::\n", ":\n")
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(explanation.partition("\nBad:")[0].split())},
        "help": {"text": explanation, "markdown": explanation},
        "defaultConfiguration": {"level": "note" if rule.only_hints else "warning"},
    }


def _fingerprint(finding: Finding, seen: Counter[str]) -> str:
    """Name a finding without its line. Findings that are alike are numbered."""
    key = json.dumps([finding.identity, finding.rule, finding.subject])
    seen[key] += 1
    return f"{hashlib.sha256(key.encode()).hexdigest()[:32]}:{seen[key]}"


def _result(finding: Finding, fingerprint: str, view: SourceView) -> Json:
    result: Json = {
        "ruleId": finding.rule,
        "ruleIndex": _RULE_INDEX.get(finding.rule, -1),
        "level": "note" if finding.severity == "hint" else "warning",
        "message": _message(finding.message),
        "locations": [
            {**_location(finding.place), "logicalLocations": [{"fullyQualifiedName": finding.op}]}
        ],
        # GitHub reads only the second key.
        "partialFingerprints": {"opdoc/v1": fingerprint, "primaryLocationLineHash": fingerprint},
    }
    if finding.related:
        result["relatedLocations"] = [
            {"id": number, **_location(place), "message": _message(note)}
            for number, (place, note) in enumerate(finding.related, 1)
        ]
    if finding.fixable and (changes := _changes(finding, view)):
        result["fixes"] = [{"description": {"text": "Apply the fix"}, "artifactChanges": changes}]
    return result


def _changes(finding: Finding, view: SourceView) -> list[Json]:
    by_path: defaultdict[str, list[Json]] = defaultdict(list)
    # Last first, so that no replacement moves the range of the next.
    for place, text in sorted(view.resolved(finding), key=lambda edit: edit[0])[::-1]:
        replacement: Json = {"deletedRegion": _region(place), "insertedContent": {"text": text}}
        by_path[place.path].append(replacement)
    return [
        {"artifactLocation": _artifact(path), "replacements": replacements}
        for path, replacements in by_path.items()
    ]


def _message(text: str) -> Json:
    unlinked = _LINK_TEXT.sub(lambda link: link[0].translate(_IN_LINK_TEXT), text)
    return {"text": unlinked.translate(_BRACES)}


def _location(place: Place) -> Json:
    physical = {"artifactLocation": _artifact(place.path), "region": _region(place)}
    return {"physicalLocation": physical}


def _artifact(path: str) -> Json:
    shown = Path(shown_path(path))
    if shown.is_absolute():
        return {"uri": shown.as_uri()}
    return {"uri": quote(os.fsencode(shown.as_posix())), "uriBaseId": "%SRCROOT%"}


def _region(place: Place) -> dict[str, int]:
    """A point ends where it starts: with no end, it would take in the rest of its line."""
    line, column = max(1, place.line), max(1, place.column)
    end_line, end_column = (place.end_line, place.end_column) if place.end_line else (line, column)
    return {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}
