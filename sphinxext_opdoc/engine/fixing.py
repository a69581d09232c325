"""Mend files in memory until no fix is left."""

from __future__ import annotations

import contextlib
import difflib
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from sphinxext_opdoc.engine.edits import apply_fixes
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.readers.languages import language_of

# One fix can uncover the next: a heading, then a name under it, then its order and its default.
_MOST_ROUNDS = 12


@dataclass
class Mending:
    path: Path
    original: bytes
    content: bytes
    fixes: int = 0

    def diff(self) -> Iterator[bytes]:
        name = os.fsencode(shown_path(str(self.path)))
        old, new = self.original.splitlines(True), self.content.splitlines(True)
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, b"a/" + name, b"b/" + name):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def mend(
    report: Report,
    store: Store,
    check_again: Callable[[Collection[Path]], Report],
    stubs: Collection[Path] = (),
) -> list[Mending]:
    """Work out the fixes, each from a check of the very content that it is applied to."""
    paths = sorted({Path(finding.path) for finding in report.findings if finding.fix})
    paths += sorted(_repeating(report, store, set(stubs).difference(paths)))
    mendings = {path: Mending(path, content := store.read(path), content) for path in paths}
    unsaved = dict(store.unsaved)
    try:
        for _ in range(_MOST_ROUNDS if mendings else 0):
            for mending in mendings.values():
                store.lay_over(mending.path, mending.content)
            if not _apply(check_again(mendings), mendings):
                break
    finally:
        for path in paths:
            store.lay_over(path, unsaved.get(str(path)))
    return [mending for mending in mendings.values() if mending.content != mending.original]


def _repeating(report: Report, store: Store, stubs: set[Path]) -> Iterator[Path]:
    """Give the stubs that name an operator which has a fix."""
    ops = (finding.op.removesuffix(".__cinit__") for finding in report.findings if finding.fix)
    names = {op.rpartition(".")[2].encode() for op in ops}
    for path in stubs if names else ():
        with contextlib.suppress(OSError, ValueError):
            content = store.read(path)
            if any(name in content for name in names):
                yield path


def _apply(report: Report, mendings: dict[Path, Mending]) -> int:
    fixable: dict[Path, list[Finding]] = defaultdict(list)
    for finding in report.findings:
        if finding.fix and Path(finding.path) in mendings:
            fixable[Path(finding.path)].append(finding)
    applied = 0
    for path, findings in fixable.items():
        mending, language = mendings[path], language_of(path)
        assert language is not None
        mending.content, count = apply_fixes(language, mending.content, findings)
        mending.fixes += count
        applied += count
    return applied
