"""The source as reports show it: its lines, and what a fix would make of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from sphinxext_opdoc.engine.fixes.splicing import Editable, spliced
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.sources import Sources

#: The first line that a fix touches, and those lines before and after.
Preview = tuple[int, list[str], list[str]]


class SourceView:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.lines = lru_cache(maxsize=32)(sources.lines)
        self._editable = lru_cache(maxsize=32)(lambda path: Editable("\n".join(self.lines(path))))

    def resolved(self, finding: Finding) -> list[tuple[Place, str]]:
        """Give each range that a finding's fix replaces, with its new text."""
        splices = self._editable(finding.path).splices(finding.fix) or []
        return [(edit.place, new) for edit, (_, _, new) in zip(finding.fix, splices, strict=False)]

    def preview(self, finding: Finding) -> Preview | None:
        return previewed(self._editable(finding.path), self.lines(finding.path), finding.fix)


def previewed(text: Editable, lines: list[str], edits: Sequence[Edit]) -> Preview | None:
    splices = text.splices(edits)
    if not splices:
        return None
    first = min(edit.place.line for edit in edits)
    last = max(edit.place.end_line for edit in edits)
    offset = text.index.offset(first, 1)
    shifted = [(start - offset, end - offset, new) for start, end, new in splices]
    old = lines[first - 1 : last]
    return first, old, spliced("\n".join(old), shifted).split("\n")
