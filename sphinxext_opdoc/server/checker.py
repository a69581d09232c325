"""Check one buffer as ``opdoc check`` would check its file, and tell when that is out of date."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from sphinxext_opdoc.docstrings.memory import RECENT
from sphinxext_opdoc.engine.fixes.fixer import Fixer
from sphinxext_opdoc.engine.fixes.offers import with_each_choice
from sphinxext_opdoc.engine.roots import project_root
from sphinxext_opdoc.engine.running.units import units_of
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.ignores import Repositories
from sphinxext_opdoc.files.patterns import parts_below
from sphinxext_opdoc.files.roots import is_project_root
from sphinxext_opdoc.files.store import Store, path_asked_about
from sphinxext_opdoc.files.walk import Walk, is_machinery
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import READ_ERRORS, REGISTRIES, family_of
from sphinxext_opdoc.readers.sources import Failure, Sources
from sphinxext_opdoc.server.buffers import Buffer
from sphinxext_opdoc.settings.schema import Settings

_KEPT_DOCSTRINGS = 5_000
_KEPT_SOURCE_BYTES = 64_000_000

#: The other open files, which stand in for what is on disk.
Others = Mapping[Path, Buffer]


@dataclass(eq=False)
class CheckedBuffer:
    buffer: Buffer
    settings: Settings
    findings: list[Finding] = field(default_factory=list)
    #: The file as a whole could not be read.
    failed: bool = False
    #: How many of its statements were passed over.
    unread: int = 0
    #: All that it rests on, with the fingerprints of the time.
    consulted: dict[str, str] = field(default_factory=dict)
    #: How those files stood when they were last found unchanged.
    stamps: object = None


class Checker:
    def __init__(self) -> None:
        RECENT.room = _KEPT_DOCSTRINGS
        self._store = Store()
        self._sources = Sources(self._store, room=_KEPT_SOURCE_BYTES)
        self._workspace = cache(partial(Workspace, sources=self._sources))
        self._repositories = Repositories()

    def ask_git_again(self) -> None:
        self._repositories = Repositories()

    def check(self, buffer: Buffer, settings: Settings, others: Others) -> CheckedBuffer:
        workspace = self._workspace(settings)
        if self._is_left_out(buffer, workspace):
            return CheckedBuffer(buffer, settings)
        try:
            self._lay_over(buffer, others)
        except READ_ERRORS as error:  # Its coding line is unknown, or cannot spell its text.
            failure = unreadable(buffer.path.name, Place(str(buffer.path)), describe_error(error))
            return CheckedBuffer(buffer, settings, [failure], failed=True)
        report, consulted = self._report(buffer.path, workspace)
        failed = isinstance(self._sources.summary(str(buffer.path)), Failure)
        unread = sum(skip.reason is Reason.UNREAD_STATEMENT for skip in report.skipped)
        return CheckedBuffer(buffer, settings, report.findings, failed, unread, consulted)

    def fixed_text(self, verdict: CheckedBuffer, others: Others) -> str:
        """Give the text with all fixes made, but for those of findings that are not shown."""
        buffer, workspace = verdict.buffer, self._workspace(verdict.settings)
        self._lay_over(buffer, others)
        permission = workspace.permission(self._walk(buffer.path, workspace))
        fixer = Fixer(
            self._store,
            lambda _: permission.applied_to(self._report(buffer.path, workspace)[0].findings),
            lambda finding: finding.fixable,
        )
        fixed_files = fixer.fix(verdict.findings)
        return buffer.text_of(fixed_files[0].content) if fixed_files else buffer.text

    def editable(self, verdict: CheckedBuffer, others: Others) -> set[Finding]:
        """Give the findings whose edits the project's code can bear, which takes a look at all."""
        if not any(finding.edits for finding in verdict.findings):
            return set()
        workspace = self._workspace(verdict.settings)
        self._lay_over(verdict.buffer, others)
        permission = workspace.permission(self._walk(verdict.buffer.path, workspace))
        edits = permission.applied_to(with_each_choice(verdict.findings, self._store))
        return {finding for finding in edits if finding.fix}

    def documents(
        self, identity: str, buffer: Buffer, settings: Settings, others: Others
    ) -> list[Document]:
        """Find what goes by a name in the buffer. An operator may be defined elsewhere."""
        self._lay_over(buffer, others)
        (unit,) = units_of(self._walk(buffer.path, self._workspace(settings)), settings)
        reading = unit.family.link(self._sources, [*unit.paths, *unit.context])
        return [one for one in (*reading.operators, *reading.documents) if one.identity == identity]

    def holds(self, verdict: CheckedBuffer, others: Others) -> bool:
        """Whether all that it rests on is unchanged. Files are read only if they were touched."""
        workspace = self._workspace(verdict.settings)
        if not verdict.consulted:
            return verdict.failed or self._is_left_out(verdict.buffer, workspace)
        stamps = list(map(_stamp, verdict.consulted)), dict(others), self._repositories
        if stamps != verdict.stamps:
            if self._is_left_out(verdict.buffer, workspace):
                return False
            self._lay_over(verdict.buffer, others)
            if not self._store.unchanged(verdict.consulted):
                return False
            verdict.stamps = stamps
        return True

    def _lay_over(self, buffer: Buffer, others: Others) -> None:
        buffers = (*others.values(), buffer)
        self._store.unsaved = {str(one.path): one.content for one in buffers}
        self._store.refresh()

    def _walk(self, path: Path, workspace: Workspace) -> Walk:
        walk = workspace.walk([path], repositories=self._repositories)
        # No walk finds the files that were never saved.
        root = project_root(path, workspace.settings)
        new = (Path(name) for name in self._store.unsaved if not os.path.exists(name))
        walk.context = [one for one in new if one.is_relative_to(root)]
        return walk

    def _report(self, path: Path, workspace: Workspace) -> tuple[Report, dict[str, str]]:
        store, settings, walk = self._store, workspace.settings, self._walk(path, workspace)
        store.consulted = {}
        report = workspace.check(walk)
        if family_of(path) is REGISTRIES:  # A file that is added anywhere may define a macro.
            for folder in _folders_of(list(store.consulted), project_root(path, settings)):
                store.names_in(folder)
        if settings.baseline:
            store.consult(str(settings.baseline))
        consulted = dict(store.consulted)
        workspace.conclude(report, files=walk.files)
        report.findings = [finding for finding in report.findings if finding.path == str(path)]
        return report, consulted

    def _is_left_out(self, buffer: Buffer, workspace: Workspace) -> bool:
        """Whether a check of the whole project would pass the file by."""
        if buffer.is_untitled:
            return False
        path, here = buffer.path, Path.cwd()
        root = project_root(path, workspace.settings)
        if root == path.parent and not is_project_root(root) and path.is_relative_to(here):
            root = here
        if workspace.exclusions(path, root):
            return True
        if "site-packages" in (parts_below(here, path) or path.parts):
            return True  # A library that "go to definition" opened.
        folders = path.parents[: len(parts_below(root, path)) - 1]
        return any(map(is_machinery, folders)) or self._repositories.hides(path, root)


def _folders_of(files: Iterable[str], root: Path) -> set[str]:
    folders, below = {str(root)}, os.path.join(root, "")
    for folder in map(os.path.dirname, files):
        while folder not in folders and folder.startswith(below):
            folders.add(folder)
            folder = os.path.dirname(folder)
    return folders


def _stamp(question: str) -> object:
    try:
        status = os.stat(path_asked_about(question))
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
