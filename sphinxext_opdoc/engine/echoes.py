"""Drop what a stub repeats of a source that lies elsewhere, such as a binding."""

from __future__ import annotations

from collections import defaultdict

from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.readers.languages import MODULES, STUB, family_of, language_of


def without_echoes(findings: list[Finding]) -> list[Finding]:
    originals: dict[tuple[str, str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        if language_of(finding.path) is not STUB and finding.rule != UNREADABLE:
            originals[_key(finding)].append(finding)

    def is_echo(finding: Finding) -> bool:
        # A binding's source need not say which module it is built into.
        return language_of(finding.path) is STUB and any(
            one.identity == finding.identity or family_of(one.path) is not MODULES
            for one in originals.get(_key(finding), ())
        )

    return [finding for finding in findings if not is_echo(finding)]


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.op.rpartition(".")[2], finding.rule, finding.subject
