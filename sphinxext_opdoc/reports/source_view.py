"""The source as reports show it: its lines, and what a fix would make of them."""

from __future__ import annotations

from functools import lru_cache

from sphinxext_opdoc.engine.fixes.splicing import Editable, spliced
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.sources import Sources


class SourceView:
    def __init__(self, sources: Sources) -> None:
        self.lines = lru_cache(maxsize=32)(sources.lines)
        self._editable = lru_cache(maxsize=32)(lambda path: Editable("\n".join(self.lines(path))))

    def resolved(self, finding: Finding) -> list[tuple[Place, str]]:
        """Give each range that a finding's fix replaces, with its new text."""
        splices = self._editable(finding.path).splices(finding.fix) or []
        return [(edit.place, new) for edit, (_, _, new) in zip(finding.fix, splices, strict=False)]

    def preview(self, finding: Finding) -> tuple[int, list[str], list[str]] | None:
        """Give the first line that a finding's fix touches, and those lines before and after."""
        text = self._editable(finding.path)
        splices = text.splices(finding.fix)
        if not splices:
            return None
        first = min(edit.place.line for edit in finding.fix)
        last = max(edit.place.end_line for edit in finding.fix)
        offset = text.index.offset(first, 1)
        shifted = [(start - offset, end - offset, new) for start, end, new in splices]
        old = self.lines(finding.path)[first - 1 : last]
        return first, old, spliced("\n".join(old), shifted).split("\n")
