"""``--fix`` and ``--diff``: mend files in memory until nothing is left, then write or show them."""

from __future__ import annotations

import difflib
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sphinxext_opdoc.engine.edits import apply_fixes
from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.readers.files import Overlay, read_bytes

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

    def write(self) -> str | None:
        """Write it, or say why not."""
        try:
            if self.path.read_bytes() != self.original:
                return "it changed since it was read"
            if not self.path.stat().st_mode & 0o222:
                return "it is read-only"
            write_atomically(self.path, self.content)
        except OSError as error:
            return error.strerror
        return None


def mend(report: Report, check_again: Callable[[Overlay], Report]) -> list[Mending]:
    """Work out the fixes, each from a check of the very content that it is applied to."""
    paths = sorted({Path(finding.path) for finding in report.findings if finding.fix})
    mendings = {path: Mending(path, content := read_bytes(path), content) for path in paths}
    for _ in range(_MOST_ROUNDS if mendings else 0):
        fixable: dict[Path, list[Finding]] = defaultdict(list)
        for finding in check_again({path: one.content for path, one in mendings.items()}).findings:
            if finding.fix and Path(finding.path) in mendings:
                fixable[Path(finding.path)].append(finding)
        applied = 0
        for path, findings in fixable.items():
            mendings[path].content, count = apply_fixes(path, mendings[path].content, findings)
            mendings[path].fixes += count
            applied += count
        if not applied:
            break
    return [mending for mending in mendings.values() if mending.content != mending.original]
