"""The outcome of a run."""

from __future__ import annotations

import shlex
from collections.abc import Container
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from pathlib import Path

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.text import Place


def counted(number: int, noun: str, plural: str | None = None) -> str:
    word = noun if number == 1 else plural or f"{noun}s"
    return f"{number} {word}"


@lru_cache(maxsize=4096)
def shown_path(path: str) -> str:
    """Shorten a path that lies below the working folder."""
    try:
        return Path(path).relative_to(Path.cwd()).as_posix()
    except ValueError:
        return path


def _as_shown(skip: Skip) -> tuple[str, str]:
    return skip.name, skip.why


class Sight(Enum):
    """How a run comes by its facts. Each way shows faults that the others cannot."""

    SOURCE = "source"
    IMPORT = "import"
    BUILD = "build"


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    #: The identities of the operators whose documentation was read.
    checked: list[str] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    #: Checked operators with a part that could not be known.
    partial: list[Skip] = field(default_factory=list)
    #: The modules, packages and C++ file names whose source was read whole, and those within
    #: them that were not. An operator of theirs that was not met is gone.
    covered: set[str] = field(default_factory=set)
    passed_over: set[str] = field(default_factory=set)
    #: The identities of the other documents that were read, and of those that have no text.
    pages: list[str] = field(default_factory=list)
    blank: set[str] = field(default_factory=set)
    #: The identity of all whose text was judged, with how it was read.
    seen: set[tuple[Sight, str]] = field(default_factory=set)
    #: The identity, rule and subject of each fault that is a hint, whether shown or not.
    hinted: set[tuple[str, str, str]] = field(default_factory=set)
    #: The other names of each operator whose docstring is attached, by its identity.
    attached: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: The identity, rule and subject of each fault in such a docstring, with its place. A text that
    #: several share has one finding, and is here under each of them.
    attached_faults: set[tuple[tuple[str, str, str], Place]] = field(default_factory=set)
    #: The identities of the stubs that repeat such a docstring.
    repeated: set[str] = field(default_factory=set)
    #: The findings that stood at the merge base already, which are counted and not shown.
    earlier: list[Finding] = field(default_factory=list)
    #: For each warning that house style made a hint, its file and the name of the habit.
    habits: list[tuple[str, str]] = field(default_factory=list)
    #: How many findings the baseline excused, and how many of its entries are fixed.
    baselined: int = 0
    fixed_entries: int = 0
    #: What follows ``opdoc check --fix``, and whether that fixes others too, as the baseline's.
    fix_arguments: tuple[str, ...] = ()
    fixes_unlisted: bool = False

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    @property
    def judged(self) -> set[str]:
        return self.blank.union(self.checked, self.pages)

    def extend(self, other: Report) -> None:
        self.findings += other.findings
        self.checked += other.checked
        self.earlier += other.earlier
        self.pages += other.pages
        self.blank |= other.blank
        self.skipped += other.skipped
        self.partial += other.partial
        self.covered |= other.covered
        self.seen |= other.seen
        self.hinted |= other.hinted
        self.habits += other.habits
        self.attached |= other.attached
        self.attached_faults |= other.attached_faults
        self.repeated |= other.repeated
        self.passed_over |= other.passed_over

    def leave_out(self, others: list[Report]) -> None:
        """Drop what the other reports say already."""
        told = {(f.place, f.rule, f.subject) for other in others for f in other.findings}
        checked = {identity for other in others for identity in other.checked + other.pages}
        self.findings = [f for f in self.findings if (f.place, f.rule, f.subject) not in told]
        aside = {(f.place, f.rule, f.subject) for other in others for f in other.earlier}
        self.earlier = [f for f in self.earlier if (f.place, f.rule, f.subject) not in aside]
        self.checked = [identity for identity in self.checked if identity not in checked]
        self.pages = [identity for identity in self.pages if identity not in checked]

    def set_aside(self, earlier: Container[Finding]) -> None:
        self.earlier += [finding for finding in self.findings if finding in earlier]
        self.findings = [finding for finding in self.findings if finding not in earlier]

    def sort(self) -> None:
        self.findings.sort(key=lambda f: (f.place[:3], f.op, f.rule, f.subject, f.message))
        self.skipped = sorted({skip._replace(path="") for skip in self.skipped}, key=_as_shown)
        self.partial = sorted(set(self.partial), key=_as_shown)

    def summary(self) -> str:
        warnings = len(self.warnings)
        pages = f"{counted(len(self.pages), 'page')} and " if self.pages else ""
        parts = [
            f"{pages}{counted(len(self.checked), 'operator')} checked",
            f"{len(self.skipped)} skipped",
            counted(warnings, "finding"),
        ]
        if hints := len(self.findings) - warnings:
            parts.append(counted(hints, "hint"))
        if fixable := sum(finding.fixable for finding in self.findings):
            parts.append(f"{fixable} fixable with {self._fix_command()}")
            if self.fixes_unlisted:
                parts.append("which also fixes unlisted ones")
        if likely := sum(finding.unsafely_fixable for finding in self.findings):
            if fixable:
                parts.append(f"{likely} more with --unsafe-fixes")
            else:
                parts.append(f"{likely} fixable with {self._fix_command('--unsafe-fixes')}")
        if earlier := sum(finding.severity == "warning" for finding in self.earlier):
            parts.append(f"{earlier} from before the change")
        if self.baselined:
            parts.append(f"{self.baselined} in the baseline")
        if self.fixed_entries:
            entries = counted(self.fixed_entries, "baseline entry", "baseline entries")
            parts.append(f"{entries} now fixed")
        in_part = f"; {len(self.partial)} checked only in part" if self.partial else ""
        return ", ".join(parts) + in_part

    def _fix_command(self, *flags: str) -> str:
        return shlex.join(["opdoc", "check", "--fix", *flags, *self.fix_arguments])

    def omissions(self) -> list[str]:
        """Say what was left out, and why."""
        return [f"skipped {skip.name}: {skip.why}" for skip in self.skipped] + [
            f"checked {skip.name} only in part: {skip.why}" for skip in self.partial
        ]
