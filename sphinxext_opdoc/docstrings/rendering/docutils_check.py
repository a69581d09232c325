"""Ask docutils which lines of a passage it would warn of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sphinxext_opdoc.docstrings.blocks import HOLD_PROSE
from sphinxext_opdoc.docstrings.lines import Line

_EXPLICIT = re.compile(r"(?<!\S)\.\. +(?=[^\s\[])(?:([\w-]+) ?::(?= |$))?")
_WARNING = 2
_SILENT = 5


class _PlainText:
    """Stands in for docutils' inline parser, so that no role is run."""

    def init_customizations(self, settings: object) -> None:
        pass

    def parse(self, *arguments: object) -> tuple[list[object], list[object]]:
        return [], []


@cache
def _settings() -> Any:
    from docutils.frontend import get_default_settings
    from docutils.parsers.rst import Parser

    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = _SILENT
    settings.warning_stream = settings.file_insertion_enabled = settings.raw_enabled = False
    return settings


def _disarmed(match: re.Match[str]) -> str:
    """Make a directive a footnote, whose body is parsed, or else a comment. None is ever run."""
    return ".. [#]" if (match[1] or "").lower() in HOLD_PROSE else ".. - "


def lines_warned_of(lines: Sequence[Line]) -> set[int]:
    """Give the offsets of the lines at which docutils finds the blocks broken."""
    source = (" " * line.indent + _EXPLICIT.sub(_disarmed, line.text) for line in lines)
    numbers = _numbers_warned_of(tuple(map(str.rstrip, source)))
    return {lines[min(number, len(lines)) - 1].start for number in numbers}


@lru_cache(maxsize=64)  # The proof of an edit asks again about the passages that it left alone.
def _numbers_warned_of(source: tuple[str, ...]) -> list[int]:
    from docutils.parsers.rst import states
    from docutils.statemachine import StringList
    from docutils.utils import new_document

    messages: list[Any] = []
    document = new_document("", _settings())
    document.reporter.attach_observer(messages.append)
    machine: Any = states.RSTStateMachine(states.state_classes, "Body")  # type: ignore[no-untyped-call,unused-ignore]
    machine.run(StringList([*source, ""], ""), document, inliner=_PlainText())
    return [message.get("line") or 1 for message in messages if message["level"] >= _WARNING]
