"""The report for a terminal: each finding above its source line."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, shown_path
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.reports.statistics import remarks, tables
from sphinxext_opdoc.settings.schema import Settings

_COLOURS = {"warning": "1;33", "hint": "1;36", "place": "1", "margin": "2", "-": "31", "+": "32"}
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
    paint, lines = _painter(colour), []
    for finding in report.findings:
        lines.append(_headline(finding, paint))
        if excerpt := _excerpt(finding, view):
            lines.append(paint(f"{finding.line:>6} | ", "margin") + excerpt[0])
            lines.append(paint(f"{'':>6} | ", "margin") + paint(excerpt[1], finding.severity))
        for place, note in finding.related:
            lines.append(paint(f"{'':>6} = ", "margin") + f"{_where(place)}: {printable(note)}")
        lines.append("")
    lines += map(printable, [report.summary(), *remarks(report)])
    if settings.renderer is None and any(f.witnesses == _NUMPYDOC_ALONE for f in report.warnings):
        lines.append(_OTHER_RENDERER)
    return "\n".join(lines) + "\n"


def render_statistics(report: Report) -> str:
    lines = [*tables(report), report.summary(), *remarks(report)]
    return "\n".join(map(printable, lines)) + "\n"


def render_edits(
    edits: Sequence[Finding], texts: Sequence[tuple[str, str]], *, colour: bool
) -> str:
    """Show a finding with each of its edits, from the file's text before and after that."""
    paint = _painter(colour)
    lines = [_headline(edits[0], paint)]
    for number, (old, new) in enumerate(texts, 1):
        if len(edits) > 1:
            lines.append(paint(f"{number}:", "place"))
        for sign, line in _differences(old, new, edits[number - 1].fix[0].place.column):
            lines.append(line if sign == " " else paint(line, "margin" if sign == "@" else sign))
    return "\n".join(lines) + "\n"


def _differences(old: str, new: str, column: int) -> Iterator[tuple[str, str]]:
    _, _, *lines = difflib.unified_diff(old.split("\n"), new.split("\n"), lineterm="")
    for line in lines:
        sign, text = line[0], line[1:].rstrip("\r")
        first = max(0, column - _WIDEST // 2) if len(text) > 2 * _WIDEST else 0
        shown = ("..." if first else "") + text[first : first + 2 * _WIDEST]
        yield sign, sign + printable(shown.expandtabs())


def _painter(colour: bool) -> Callable[[str, str], str]:
    return lambda text, what: f"\x1b[{_COLOURS[what]}m{text}\x1b[0m" if colour else text


def _headline(finding: Finding, paint: Callable[[str, str], str]) -> str:
    where, severity = paint(f"{_where(finding.place)}:", "place"), finding.severity
    message = f"{printable(finding.message)} [{finding.rule}]"
    if finding.fix:
        message += " (unsafe fix)" if finding.unsafe else " (fixable)"
    return f"{where} {paint(f'{severity}:', severity)} {message}"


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
