"""Edit files in memory until no fix is left, and keep only what a new check bears out."""

from __future__ import annotations

import contextlib
import difflib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path

from sphinxext_opdoc.engine.fixes.pairs import Pairs
from sphinxext_opdoc.engine.fixes.permission import is_rewording
from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.report import shown_path
from sphinxext_opdoc.readers.languages import language_of

# One fix can uncover the next: a heading, then a name under it, then its order and its default.
_MOST_ROUNDS = 12
#: Even an unsafe edit may not bring a finding of these.
DAMAGE = frozenset({"markup", UNREADABLE})

Check = Callable[[Collection[Path]], list[Finding]]


@dataclass
class FixedFile:
    path: Path
    original: bytes
    content: bytes
    fixes: int = 0
    #: The findings whose edits were tried on the way.
    tried: list[Finding] = field(default_factory=list)

    def diff(self) -> Iterator[bytes]:
        name = os.fsencode(shown_path(str(self.path)))
        old, new = self.original.splitlines(True), self.content.splitlines(True)
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, b"a/" + name, b"b/" + name):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


class Fixer:
    def __init__(
        self,
        store: Store,
        check: Check,
        wanted: Callable[[Finding], bool],
        stubs: Collection[Path] = (),
    ) -> None:
        """`check` gives the findings of some files as the store has them."""
        self._store, self._check, self._wanted, self._stubs = store, check, wanted, stubs
        #: How often each operator's edits failed. After once, only its words are edited.
        self._failures: Counter[str] = Counter()

    def may_edit(self, finding: Finding) -> bool:
        failures = self._failures[finding.identity]
        return not failures or (failures == 1 and all(map(is_rewording, finding.fix)))

    def fix(self, findings: Collection[Finding]) -> list[FixedFile]:
        """Work out the fixes, each from a check of the very content that it is applied to."""
        wanted = list(filter(self._is_due, findings))
        paths = {Path(finding.path) for finding in wanted}
        paths.update(_repeating(wanted, self._store, set(self._stubs) - paths))
        originals = {path: self._store.read(path) for path in sorted(paths)}
        done: dict[Path, FixedFile] = {}
        unsaved = dict(self._store.unsaved)
        try:
            while paths:
                trial = {path: FixedFile(path, originals[path], originals[path]) for path in paths}
                failed = self._try(trial)
                self._failures.update({finding.identity for finding in failed})
                paths = {Path(finding.path) for finding in failed}
                done |= trial
        finally:
            for path in originals:
                self._store.lay_over(path, unsaved.get(str(path)))
        changed = [done[path] for path in originals if done[path].content != done[path].original]
        apart = Pairs(self._store).left_apart(one for fixed in changed for one in fixed.tried)
        return [fixed for fixed in changed if fixed.path not in apart]

    def _is_due(self, finding: Finding) -> bool:
        return bool(finding.fix) and self._wanted(finding) and self.may_edit(finding)

    def _try(self, fixed_files: dict[Path, FixedFile]) -> list[Finding]:
        """Edit until nothing is left, and give the findings whose operators came off worse."""
        before = after = self._checked(fixed_files)
        for _ in range(_MOST_ROUNDS):
            if not self._apply(after, fixed_files):
                break
            after = self._checked(fixed_files)
        else:  # Some edits undo each other, or do not remove their finding.
            return list(filter(self._is_due, after))
        new = _counted(after) - _counted(filterfalse(self._is_due, before))
        worse, damaged = {key[0] for key in new}, {key[0] for key in new if key[1] in DAMAGE}
        tried = [finding for fixed in fixed_files.values() for finding in fixed.tried]
        failed = damaged | (worse - {finding.identity for finding in tried if finding.unsafe})
        broken = {one.path for one in after if (one.identity, UNREADABLE, one.subject) in new}
        return [one for one in tried if one.identity in failed or one.path in broken]

    def _checked(self, fixed_files: dict[Path, FixedFile]) -> list[Finding]:
        for fixed in fixed_files.values():
            self._store.lay_over(fixed.path, fixed.content)
        return [
            finding for finding in self._check(fixed_files) if Path(finding.path) in fixed_files
        ]

    def _apply(self, findings: list[Finding], fixed_files: dict[Path, FixedFile]) -> int:
        due: dict[Path, list[Finding]] = defaultdict(list)
        for finding in filter(self._is_due, findings):
            due[Path(finding.path)].append(finding)
        applied = 0
        for path, some in due.items():
            fixed, language = fixed_files[path], language_of(path)
            assert language is not None
            fixed.content, count = apply_fixes(language, fixed.content, some)
            fixed.fixes += count
            fixed.tried += some
            applied += count
        return applied


def _counted(findings: Iterable[Finding]) -> Counter[tuple[str, str, str]]:
    return Counter((f.identity, f.rule, f.subject) for f in findings if f.severity == "warning")


def _repeating(findings: list[Finding], store: Store, stubs: set[Path]) -> Iterator[Path]:
    """Give the stubs that name an operator which has a fix."""
    ops = (finding.op.removesuffix(".__cinit__") for finding in findings)
    names = {op.rpartition(".")[2].encode() for op in ops}
    for path in stubs if names else ():
        with contextlib.suppress(OSError, ValueError):
            content = store.read(path)
            if any(name in content for name in names):
                yield path
