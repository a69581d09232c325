"""Write the report where it was asked for, and remarks to standard error."""

from __future__ import annotations

import importlib
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TextIO

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.reports import text_format
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.reports.statistics import remarks

FORMATS = ("text", "json", "github", "sarif", "html")


def write_report(report: Report, workspace: Workspace, options: Namespace, stream: TextIO) -> None:
    form, output = options.format, options.output
    view = SourceView(workspace.sources)
    if form == "text" and options.statistics:
        text = text_format.render_statistics(report)
    elif form == "text":
        colour = not output and has_colour(stream)
        text = text_format.render(report, view, workspace.settings, colour=colour)
    else:
        module = importlib.import_module(f"sphinxext_opdoc.reports.{form}_format")
        text = module.render(report, view)
    if output is None and form == "text":
        stream.write(text)
    elif output is None:  # Programs expect UTF-8, whatever the locale.
        stream.buffer.write(text.encode(errors="backslashreplace"))
    else:
        _save(output, text.encode(errors="backslashreplace"))
    if options.statistics and form != "text":
        sys.stderr.write(text_format.render_statistics(report))
    elif output:
        say(report.summary(), *remarks(report))


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")


def write_diff(diff: bytes, options: Namespace) -> None:
    """A file or a pipe gets the exact bytes, so that the diff can be applied."""
    if options.output:
        _save(options.output, diff)
    elif sys.stdout.isatty():
        for line in diff.split(b"\n")[:-1]:
            print(text_format.printable(line.decode(errors="replace").expandtabs()))
    else:
        sys.stdout.buffer.write(diff)


def _save(output: Path, content: bytes) -> None:
    try:
        write_atomically(output, content)
    except OSError as error:
        raise UsageError(f"{output}: cannot be written: {error.strerror}") from None


def say(*lines: str) -> None:
    for line in lines:
        print(f"opdoc: {text_format.printable(line)}", file=sys.stderr)
