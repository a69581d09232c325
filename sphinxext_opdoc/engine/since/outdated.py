"""Run the rules that need the base, on the files that hold a changed name."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from sphinxext_opdoc.engine.since.changes import Comparison
from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.files.walk import Walk
from sphinxext_opdoc.model.changes import Change, Changes, Thing
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.readers.languages import REGISTRIES, Family, family_of
from sphinxext_opdoc.readers.python.linking.api import SourceApi
from sphinxext_opdoc.readers.python.linking.exports import with_public_names
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.settings.schema import Settings

# A parameter's name of this length is in most files, so its function must be named too.
_LONGEST_COMMON_NAME = 7


def find_outdated(
    api: Comparison,
    then: Sources,
    now: Sources,
    walk: Walk,
    settings: Settings,
    public_names: dict[str, list[str]],
) -> list[Finding]:
    if not (names := api.old_names):
        return []
    from sphinxext_opdoc.engine.fixes.offers import with_sound_fixes
    from sphinxext_opdoc.engine.judging.context import Surroundings
    from sphinxext_opdoc.engine.judging.judge import judge
    from sphinxext_opdoc.rules.catalogue import OF_CHANGES

    files = SourceFiles(then)
    changes = Changes(api.names, api.defaults, SourceApi(files, Resolver(files)))
    rules = [rule for rule in OF_CHANGES if rule.name in settings.rules]
    findings = []
    for family, paths in _mentioning(api, now, walk).items():
        linked = paths
        if family is REGISTRIES:  # A registration may be spread over the whole tree.
            linked = sorted({p for p in (*walk.files, *walk.context) if family_of(p) is family})
        reading = family.link(now, linked)
        reading.unreadable = []  # The run itself reports them.
        reading.operators = with_public_names(reading.operators, public_names)
        found = judge(reading, settings, Surroundings(now, changes=changes), rules).findings
        # What has no subject says that a rule raised.
        wanted = (one for one in found if one.subject in names or not one.subject)
        findings += [one for one in wanted if Path(one.path) in paths]
    return with_sound_fixes(findings, now.store)


def _mentioning(api: Comparison, now: Sources, walk: Walk) -> dict[Family, list[Path]]:
    wanted = {(one.old, one.new_holder if _is_common(one) else "") for one in api.names}
    wanted |= {(one.name, one.holder) for one in api.defaults}
    sought = [
        (re.compile(rf"{re.escape(name)}\b".encode()), holder.rpartition(".")[2].encode())
        for name, holder in wanted
    ]
    found = defaultdict(list)
    for path, content in Search(now.store, map(str, walk.files)).contents.items():
        family = family_of(path)
        if family and any(holder in content and name.search(content) for name, holder in sought):
            found[family].append(Path(path))
    return found


def _is_common(change: Change) -> bool:
    return change.thing is Thing.PARAMETER and len(change.old) <= _LONGEST_COMMON_NAME


def merge_outdated(report: Report, outdated: list[Finding], api: Comparison) -> None:
    """Add those findings, and drop what other rules say of the same name on the same line."""
    lines = {(finding.path, finding.line) for finding in outdated}
    heirs = {(one.new_holder, one.old): one.new for one in api.names}
    # Once an entry is renamed, the new parameter will have one.
    awaited = {
        (finding.identity, heirs.get((holder, finding.subject)))
        for finding in outdated
        for holder in (finding.identity, finding.identity.rpartition(".")[0])
    }
    names = api.old_names | {new for _, new in awaited}

    def is_told(finding: Finding) -> bool:
        if finding.rule == "undocumented-param":
            return (finding.identity, finding.subject) in awaited
        is_of_name = not names.isdisjoint(finding.subject.split("."))
        return is_of_name and (finding.path, finding.line) in lines

    report.findings = [*(finding for finding in report.findings if not is_told(finding)), *outdated]
