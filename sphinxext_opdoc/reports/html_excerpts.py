"""The source that the HTML report embeds: lines of a file, or of a notebook's cell."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from sphinxext_opdoc.engine.fixes.splicing import Editable
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.report import shown_path
from sphinxext_opdoc.model.text import LineIndex, Place, Text
from sphinxext_opdoc.readers.languages import NOTEBOOK, READ_ERRORS, language_of
from sphinxext_opdoc.readers.pages.notebooks import cell_texts
from sphinxext_opdoc.reports.distinctive_words import distinctive_words
from sphinxext_opdoc.reports.source_view import Preview, SourceView, previewed

_CONTEXT = 2
_MOST_MARKED_LINES = 12
_LONG_LINE = 1000
#: A little more than the script shows on each side of a mark.
_REACH = 201


class _Cell(NamedTuple):
    number: int
    text: Text

    def holds(self, place: Place) -> bool:
        last = self.text.position(len(self.text.value))
        return self.text.position(0)[1:3] <= place[1:3] <= last[1:3]

    def inner(self, place: Place) -> Place:
        """Turn a range of the file into one of the cell's own lines and columns."""
        ends = (place[1:3], place[3:]) if place.end_line else (place[1:3],)
        index = LineIndex(self.text.value)
        return Place(place.path, *(n for end in ends for n in index.position(self._offset(*end))))

    def _offset(self, line: int, column: int) -> int:
        value, anchors = self.text
        after = bisect_right(anchors, (line, column), key=lambda one: (one.line, one.column))
        run, end = anchors[after - 1], anchors[after].offset if after < len(anchors) else len(value)
        return min(end, run.offset + column - run.column) if line == run.line else end

    def preview(self, edits: tuple[Edit, ...]) -> Preview | None:
        inner = [
            Edit(self.inner(place), old, new if isinstance(new, str) else self.inner(new))
            for place, old, new in edits
        ]
        return previewed(Editable(self.text.value), self.text.value.split("\n"), inner)


class Excerpts:
    """The lines that the page shows, each stored once however many findings stand on it."""

    def __init__(self, view: SourceView) -> None:
        self._view = view
        self._cells = lru_cache(maxsize=32)(self._read_cells)
        self._numbers: dict[tuple[str, int], int] = {}
        #: A path and its lines by number. Each cell of a notebook counts as a file.
        self.files: list[tuple[str, dict[int, str]]] = []

    def excerpt(self, place: Place, finding: Finding) -> dict[str, object]:
        cell = self._cell_at(place)
        number = self._numbers.setdefault((place.path, cell.number if cell else 0), len(self.files))
        if number == len(self.files):
            self.files.append((shown_path(place.path), {}))
        lines = cell.text.value.split("\n") if cell else self._view.lines(place.path)
        mark = cell.inner(place) if cell else place
        first = max(1, mark.line - _CONTEXT)
        end = min(max(mark.line, mark.end_line), mark.line + _MOST_MARKED_LINES)
        last = min(len(lines), end + _CONTEXT)
        shown = {n: lines[n - 1].rstrip() for n in range(first, last + 1)}
        # A page's line may hold an image.
        clipped = {n: _clipped(one, n, mark) for n, one in shown.items() if len(one) > _LONG_LINE}
        self.files[number][1].update((n, line) for n, line in shown.items() if n not in clipped)
        return {
            "file": number,
            "line": place.line,
            "column": place.column,
            "endLine": place.end_line,
            "first": first,
            "last": last,
            "mark": mark[1:],
            "distinctive": distinctive_words(finding, mark, shown),
            **({"cell": cell.number} if cell else {}),
            **({"clipped": clipped} if clipped else {}),
        }

    def preview(self, finding: Finding) -> Preview | None:
        if not finding.fix:
            return None
        place = finding.fix[0].place
        cell = self._cell_at(place)
        if cell and all(cell.holds(edit.place) for edit in finding.fix):
            preview, place = cell.preview(finding.fix), cell.inner(place)
        else:
            preview = self._view.preview(finding)
        if preview is None:
            return None
        first, old, new = preview

        def shown(lines: list[str]) -> list[str]:
            return [
                _clipped(line, number, place)[1] if len(line) > _LONG_LINE else line
                for number, line in enumerate(lines, first)
            ]

        return first, shown(old), shown(new)

    def _cell_at(self, place: Place) -> _Cell | None:
        return next((cell for cell in self._cells(place.path) if cell.holds(place)), None)

    def _read_cells(self, path: str) -> list[_Cell]:
        if language_of(path) is not NOTEBOOK:
            return []
        try:
            texts = cell_texts(path, "\n".join(self._view.lines(path)))
        except READ_ERRORS:  # Its finding says why, and the file is shown as it is.
            return []
        return [_Cell(number, text) for number, text in enumerate(texts, 1)]


def _clipped(line: str, number: int, place: Place) -> tuple[int, str]:
    """Give the part of a long line that the page can show, and how much comes before it."""
    skipped = max(0, place.column - 1 - _REACH) if number == place.line else 0
    return skipped, line[skipped : skipped + 2 * _REACH + 1]
