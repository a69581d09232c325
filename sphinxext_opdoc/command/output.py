"""Write the report where it was asked for, and remarks to standard error."""

from __future__ import annotations

import importlib
import os
import sys
from pathlib import Path

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.reports import text_format
from sphinxext_opdoc.reports.source_view import SourceView

FORMATS = ("text", "json", "github", "sarif", "html")


def write_report(report: Report, workspace: Workspace, form: str, output: Path | None) -> None:
    view = SourceView(workspace.sources)
    if form == "text":
        on_terminal = not output and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        colour = on_terminal and not os.environ.get("NO_COLOR")
        text = text_format.render(report, view, workspace.settings, colour=colour)
    else:
        module = importlib.import_module(f"sphinxext_opdoc.reports.{form}_format")
        text = module.render(report, view)
    if output is None and form == "text":
        sys.stdout.write(text)
    elif output is None:  # Programs expect UTF-8, whatever the locale.
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    else:
        try:
            write_atomically(output, text.encode(errors="backslashreplace"))
        except OSError as error:
            raise UsageError(f"{output}: cannot be written: {error.strerror}") from None
        say(report.summary())


def say(*lines: str) -> None:
    for line in lines:
        print(f"opdoc: {text_format.printable(line)}", file=sys.stderr)
