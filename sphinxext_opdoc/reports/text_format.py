"""The report for a terminal: each finding above its source line."""

from __future__ import annotations

import unicodedata

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.reports.statistics import dominant_subjects, tables
from sphinxext_opdoc.settings.schema import Settings

_COLOURS = {"warning": "1;33", "hint": "1;36", "place": "1", "margin": "2"}
_WIDEST = 160
#: The witnesses of a mistake of form are the renderers that garble it.
_NUMPYDOC_ALONE = (Renderer.NUMPYDOC.value,)
_OTHER_RENDERER = (
    'Judged as numpydoc renders; for napoleon, set renderer = "napoleon" under [tool.opdoc].'
)


def printable(text: str) -> str:
    """Keep a docstring's control characters from steering the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def render(report: Report, view: SourceView, settings: Settings, *, colour: bool) -> str:
    def paint(text: str, what: str) -> str:
        return f"\x1b[{_COLOURS[what]}m{text}\x1b[0m" if colour else text

    lines = []
    for finding in report.findings:
        where, severity = paint(f"{_where(finding.place)}:", "place"), finding.severity
        message = f"{printable(finding.message)} [{finding.rule}]" + " (fixable)" * finding.fixable
        message += " (unsafe fix)" * finding.unsafely_fixable
        lines.append(f"{where} {paint(f'{severity}:', severity)} {message}")
        if excerpt := _excerpt(finding, view):
            lines.append(paint(f"{finding.line:>6} | ", "margin") + excerpt[0])
            lines.append(paint(f"{'':>6} | ", "margin") + paint(excerpt[1], severity))
        for place, note in finding.related:
            lines.append(paint(f"{'':>6} = ", "margin") + f"{_where(place)}: {printable(note)}")
        lines.append("")
    lines += map(printable, [report.summary(), *dominant_subjects(report)])
    if settings.renderer is None and any(f.witnesses == _NUMPYDOC_ALONE for f in report.warnings):
        lines.append(_OTHER_RENDERER)
    return "\n".join(lines) + "\n"


def render_statistics(report: Report) -> str:
    lines = [*tables(report), report.summary(), *dominant_subjects(report)]
    return "\n".join(map(printable, lines)) + "\n"


def _where(place: Place) -> str:
    return printable(f"{shown_path(place.path)}:{place.line}:{place.column}")


def _excerpt(finding: Finding, view: SourceView) -> tuple[str, str] | None:
    """Give the source line and its underline."""
    place = finding.place
    line = "".join(view.lines(place.path)[place.line - 1 : place.line]).rstrip()
    if not line.strip():
        return None
    start = max(place.column - 1, len(line) - len(line.lstrip()))
    end = place.end_column - 1 if place.end_line == place.line else len(line)
    first = max(0, start - _WIDEST // 2) if len(line) > _WIDEST else 0
    shown = printable(line[first : first + _WIDEST])
    marked = shown[start - first : end - first]
    return shown, " " * _width(shown[: start - first]) + "^" * max(1, _width(marked))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)
