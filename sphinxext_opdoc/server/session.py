"""What is known of each open file. Only one thread uses it."""

from __future__ import annotations

import contextlib
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from lsprotocol.types import Diagnostic, Location

from sphinxext_opdoc.files.store import read_bytes
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import UNREADABLE, Finding, describe_error, unreadable
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import READ_ERRORS
from sphinxext_opdoc.server.buffers import Buffer, Drift
from sphinxext_opdoc.server.checker import CheckedBuffer, Checker, Others
from sphinxext_opdoc.server.diagnostics import diagnostic_of
from sphinxext_opdoc.settings.discovery import Discovery


@dataclass
class OpenFile:
    buffer: Buffer
    #: The latest check of a text that could be read.
    good: CheckedBuffer | None = None
    #: The check of the present text, if that is half typed.
    broken: CheckedBuffer | None = None
    #: The text that was opened or last saved. It is not half typed, whatever is wrong with it.
    saved: str = ""
    #: Why it cannot be checked at all, such as a mistake in the settings.
    error: str = ""


class Session:
    def __init__(self) -> None:
        self.checker = Checker()
        self.documents: dict[str, OpenFile] = {}

    def take(
        self, buffers: Mapping[str, Buffer], saved: Mapping[str, str], closed: Iterable[str]
    ) -> None:
        """Catch up with the editor."""
        for uri in closed:
            self.documents.pop(uri, None)
        for uri, buffer in buffers.items():
            document = self.documents.setdefault(uri, OpenFile(buffer))
            document.buffer, document.saved = buffer, saved[uri]

    def others(self, document: OpenFile) -> Others:
        """Give the other open files. One that is half typed counts as it last stood."""
        found = {}
        for other in self.documents.values():
            if other is not document and other.good and not other.buffer.is_untitled:
                found[other.buffer.path] = other.good.buffer
        found.pop(document.buffer.path, None)
        return found

    def update(self, document: OpenFile) -> None:
        try:
            self._update(document)
            document.error = ""
        except UsageError as error:
            document.error = str(error)
        except Exception as error:  # The next edit may well fix it.
            traceback.print_exc()
            document.error = f"opdoc raised {describe_error(error)}"

    def _update(self, document: OpenFile) -> None:
        buffer, others = document.buffer, self.others(document)
        settings = replace(Discovery().settings_of(buffer.path.parent), since="")

        def is_current(verdict: CheckedBuffer) -> bool:
            return verdict.settings == settings and self.checker.holds(verdict, others)

        good, broken = document.good, document.broken
        if good and good.buffer.text == buffer.text:
            document.broken = None
        else:
            if not (broken and broken.buffer.text == buffer.text and is_current(broken)):
                broken = self.checker.check(buffer, settings, others)
            is_settled = buffer.text == document.saved or not good
            if not broken.failed and (is_settled or not _reads_worse(broken, good)):
                document.good, document.broken = broken, None
                return
            document.broken = broken
        if good and not is_current(good):
            document.good = self.checker.check(good.buffer, settings, others)

    def diagnostics(self, document: OpenFile) -> list[Diagnostic]:
        buffer, good, broken = document.buffer, document.good, document.broken
        if document.error:
            failure = unreadable(buffer.path.name, Place(str(buffer.path)), document.error)
            return [diagnostic_of(failure, buffer.range_of(failure.place), [])]
        found = self.presented(good, good.findings, buffer) if good else []
        if broken and (not good or buffer.text == document.saved):
            found += self.presented(broken, broken.findings, buffer)
        return found

    def presented(
        self, verdict: CheckedBuffer, findings: list[Finding], now: Buffer
    ) -> list[Diagnostic]:
        """Place findings in the text that the editor shows now."""
        views = {str(now.path): (now.uri, Drift(verdict.buffer, now))}

        def locate(place: Place) -> Location | None:
            if place.path not in views:
                with contextlib.suppress(*READ_ERRORS):
                    then, shown = self._views_of(Path(place.path), now)
                    views[place.path] = shown.uri, Drift(then, shown)
            uri, drift = views.get(place.path, ("", None))
            return Location(uri, drift.range_of(place)) if drift else None

        own = views[str(now.path)][1]
        return [
            diagnostic_of(one, own.range_of(one.place), [locate(r.place) for r in one.related])
            for one in findings
        ]

    def editable(self, path: Path, beside: Buffer) -> Buffer | None:
        """Give a file as the editor has it, unless that is not the text that was checked."""
        then, now = self._views_of(path, beside)
        return now if then.text == now.text else None

    def _views_of(self, path: Path, beside: Buffer) -> tuple[Buffer, Buffer]:
        """Give a file as checks read it, and as the editor shows it."""
        document = next((one for one in self.documents.values() if one.buffer.path == path), None)
        if document and document.good:
            return document.good.buffer, document.buffer
        on_disk = Buffer.of_content(path, read_bytes(path), beside.codec)
        return on_disk, document.buffer if document else on_disk


def _reads_worse(new: CheckedBuffer, old: CheckedBuffer | None) -> bool:
    """Whether part of a file has become unreadable. C++ and Cython are read as far as they go."""
    return old is not None and (new.unread > old.unread or _gaps(new) > _gaps(old))


def _gaps(verdict: CheckedBuffer) -> int:
    # One with a subject is about an ignore comment, and hides nothing.
    return sum(f.rule == UNREADABLE and not f.subject for f in verdict.findings)
