"""Tell which findings stood at the base already, wherever they have moved since."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache

from sphinxext_opdoc.engine.since.changes import Comparison
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.readers.sources import Sources


def earlier_findings(
    now: list[Finding], then: list[Finding], sources: Sources, old: Sources, api: Comparison
) -> set[Finding]:
    """Give those of `now` that one of `then` accounts for. Each of those does so once."""
    heirs = {(one.new_holder, one.old): one.new for one in api.names if one.new}
    lines_now, lines_then = cache(sources.lines), cache(old.lines)
    waiting = {one: list(_keys(one, lines_now)) for one in now}
    spare = [list(_keys(_as_today(one, api.became, heirs), lines_then)) for one in then]
    earlier = set()
    for step in range(len(next(iter(waiting.values()), ()))):
        room = defaultdict(list)
        for keys in spare:
            room[keys[step]].append(keys)
        for finding, keys in waiting.items():
            if finding not in earlier and keys[step] and room[keys[step]]:
                room[keys[step]].pop()
                earlier.add(finding)
        spare = [keys for left in room.values() for keys in left]
    # A file that still cannot be read may hide what the change did to it.
    return {
        f for f in earlier if f.rule != UNREADABLE or f.subject or _is_same(f.path, sources, old)
    }


def _is_same(path: str, sources: Sources, old: Sources) -> bool:
    return sources.store.consult(path) == old.store.consult(path)


def _as_today(
    finding: Finding, became: Mapping[str, str], heirs: Mapping[tuple[str, str], str]
) -> Finding:
    holder, dot, name = finding.identity.rpartition(".")
    holder = became.get(holder, holder)
    identity = became.get(finding.identity) or holder + dot + name
    subject = heirs.get((identity, finding.subject)) or heirs.get((holder, finding.subject))
    return finding._replace(identity=identity, subject=subject or finding.subject)


def _keys(finding: Finding, lines: Callable[[str], list[str]]) -> Iterator[Hashable]:
    """Describe a finding ever more loosely."""
    line = " ".join("".join(lines(finding.path)[finding.line - 1 : finding.line]).split())
    fault = finding.rule, finding.severity, finding.subject
    yield *fault, finding.identity, line
    yield *fault, finding.identity, finding.witnesses if not finding.subject else ()
    # A heading is every docstring's, so it tells only with the operator's own name.
    own = finding.identity.rpartition(".")[2] if len(line.split()) < 3 else ""
    yield *fault, own, line
