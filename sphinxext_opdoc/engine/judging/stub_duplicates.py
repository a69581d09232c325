"""Drop what a stub repeats of a source that lies elsewhere, such as a binding."""

from __future__ import annotations

import re
from collections import defaultdict

from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import READ_ERRORS, STUB, language_of
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.sources import Sources

#: How many lines away a word may be, in a copy that is wrapped differently.
_REACH = 3


def told_once(report: Report) -> list[Finding]:
    """Drop an attached text's findings in its stubs, and in each further folder that shows it."""
    kept: dict[object, Finding] = {}
    for index, one in enumerate(report.findings):
        if one.identity not in report.repeated or language_of(one.path) is not STUB:
            may_be_shared = one.identity in report.attached and one.place.end_line
            key = (one.rule, one.subject, one.place, one.severity) if may_be_shared else index
            kept.setdefault(key, one)
    return list(kept.values())


def without_stub_duplicates(findings: list[Finding], sources: Sources) -> list[Finding]:
    originals: dict[tuple[str, str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        if language_of(finding.path) is not STUB and finding.rule != UNREADABLE:
            originals[_key(finding)].append(finding)
    packages = Packages(sources.store)

    def is_duplicate(finding: Finding) -> bool:
        return language_of(finding.path) is STUB and any(
            _may_declare(finding, one, packages) and _repeats(finding, one, sources)
            for one in originals.get(_key(finding), ())
        )

    return [finding for finding in findings if not is_duplicate(finding)]


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.op.rpartition(".")[2], finding.rule, finding.subject


def _may_declare(stub: Finding, original: Finding, packages: Packages) -> bool:
    """Compare the names as far as they go: a binding need not say which module it is built into."""
    own, other = _parts(stub.identity), _parts(original.identity)
    module = _parts(packages.module_name(stub.path))
    name = own[len(module) :]
    holders = other[: -len(name)]
    # A package's stub also declares what the package takes from its private modules.
    is_private = bool(holders) and original.identity.split(".")[len(holders) - 1].startswith("_")
    is_at_home = own[-len(other) :] == other or (is_private and "__init__." in stub.path)
    return other[-len(name) :] == name and is_at_home


def _parts(name: str) -> list[str]:
    return [part.removesuffix("-stubs").lstrip("_") for part in name.split(".")]


def _repeats(stub: Finding, original: Finding, sources: Sources) -> bool:
    """Whether the words on the line of the stub's finding stand around the original's too."""
    if not (stub.place.end_line and original.place.end_line):
        return True  # It is about no words, but about something that is left out.
    try:
        own, other = (sources.text(one.path).split("\n") for one in (stub, original))
    except READ_ERRORS:
        return False
    around = " ".join(other[max(0, original.line - 1 - _REACH) : original.line + _REACH])
    line = re.split(r"""[rRuU]?(?:"{3}|'{3})(?=\s*\S)""", own[stub.line - 1], maxsplit=1)[-1]
    return all(word in around for word in re.findall(r"\w+", line))
