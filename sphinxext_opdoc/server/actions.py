"""Code actions: apply a fix, fix the file, or add an ignore comment."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from uuid import uuid4

from lsprotocol import types

from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.server.buffers import Buffer, Drift
from sphinxext_opdoc.server.checker import CheckedBuffer, Others
from sphinxext_opdoc.server.diagnostics import touches
from sphinxext_opdoc.server.ignore_comments import with_rule_ignored
from sphinxext_opdoc.server.page_comments import with_rule_ignored_in_page
from sphinxext_opdoc.server.session import OpenFile, Session

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.opdoc"
# Several operators may show one piece of text, and each needs its own comment.
_MOST_COMMENTS = 8
_QUOTABLE = re.compile(r"\S.{0,60}")

#: The new text of each file that changes.
Change = dict[Path, str]


class Actions:
    """The actions for one verdict. Each costs a check or several, so it is worked out once."""

    def __init__(self, session: Session, document: OpenFile, verdict: CheckedBuffer) -> None:
        self.verdict = verdict
        self._session, self._document = session, document
        self._changes: dict[Hashable, Change] = {}
        self._path = verdict.buffer.path
        self._deferred: dict[str, tuple[Hashable, Callable[[], Change]]] = {}

    def offered(
        self, asked: types.CodeActionParams, *, versioned: bool, lazy: bool
    ) -> list[types.CodeAction]:
        """With `lazy`, an edit that costs a check is left for `resolved`."""
        actions: dict[Hashable, types.CodeAction] = {}
        for key, title, kind, diagnostics, make in self._candidates(asked):
            action = types.CodeAction(title, kind, [])
            if lazy and not isinstance(key, Finding):
                action.data = {"uri": asked.text_document.uri, "ticket": uuid4().hex}
                self._deferred[action.data["ticket"]] = key, make
                action = actions.setdefault(key, action)
            elif edit := self._worked_out(key, make, versioned):
                is_safe = isinstance(key, Finding) and key.fixable
                action.edit, action.is_preferred = edit, is_safe or None
                action = actions.setdefault(repr((kind, edit)), action)
            action.diagnostics = [*(action.diagnostics or ()), *diagnostics]
        return list(actions.values())

    def resolved(self, ticket: str, *, versioned: bool) -> types.WorkspaceEdit | None:
        """Give a deferred edit, unless it was offered for another verdict or has no effect."""
        deferred = self._deferred.get(ticket)
        return self._worked_out(*deferred, versioned) if deferred else None

    def _worked_out(
        self, key: Hashable, make: Callable[[], Change], versioned: bool
    ) -> types.WorkspaceEdit | None:
        if key not in self._changes:
            self._changes[key] = make()
        return self._edit(self._changes[key], versioned)

    def _candidates(
        self, asked: types.CodeActionParams
    ) -> Iterator[tuple[Hashable, str, str, list[types.Diagnostic], Callable[[], Change]]]:
        findings, only = self.verdict.findings, asked.context.only

        def is_wanted(kind: str) -> bool:
            return not only or any(f"{kind}.".startswith(f"{one}.") or not one for one in only)

        shown = self._session.presented(self.verdict, findings, self._document.buffer)
        pairs = list(zip(findings, shown, strict=True))
        here = [pair for pair in pairs if touches(pair[1].range, asked.range)]
        # Terminal editors ask at the cursor, and show a line's diagnostics beside all of it.
        here = here or [
            (finding, one)
            for finding, one in pairs
            if one.range.start.line <= asked.range.start.line <= one.range.end.line
        ]
        for finding, one in here if is_wanted(QUICK_FIX) else ():
            for edit in (edit for edit in finding.edits if edit in self._editable):
                yield edit, _title_of(edit), QUICK_FIX, [one], partial(self._fix, edit)
        # Some editors ask at each move of the cursor.
        is_asked = asked.context.trigger_kind != types.CodeActionTriggerKind.Automatic or only
        if is_wanted(FIX_ALL) and (is_asked or here) and any(f.fixable for f in self._editable):
            yield FIX_ALL, "opdoc: fix this file", FIX_ALL, [], self._fix_all
        for finding, one in here if is_wanted(QUICK_FIX) else ():
            if finding.rule != UNREADABLE:
                is_page = finding.short_name == self._path.name
                where = "here" if is_page else f"for {finding.short_name}"
                title = f"opdoc: ignore {finding.rule} {where}"
                key = finding.identity, finding.rule, one.range.start.line
                yield key, title, QUICK_FIX, [one], partial(self._ignore, finding)

    @cached_property
    def _editable(self) -> set[Finding]:
        return self._session.checker.editable(self.verdict, self._session.others(self._document))

    def _fix(self, finding: Finding) -> Change:
        buffer = self.verdict.buffer
        content, count = apply_fixes(buffer.language, buffer.content, [finding])
        return {self._path: buffer.text_of(content)} if count else {}

    def _fix_all(self) -> Change:
        others = self._session.others(self._document)
        return {self._path: self._session.checker.fixed_text(self.verdict, others)}

    def _ignore(self, finding: Finding) -> Change:
        """Add comments until a check shows that the finding is gone, or give up."""
        change: Change = {}
        left = finding
        for _ in range(_MOST_COMMENTS):
            for trial in self._trials(left, change):
                after = self._check(trial)
                heir = self._survivor(finding, after)
                if not after.failed and (heir is None or heir.identity != left.identity):
                    break
            else:
                return {}
            if heir is None:
                return trial
            change, left = trial, heir
        return {}

    def _trials(self, finding: Finding, change: Change) -> Iterator[Change]:
        """Try the nearest definitions of its name, such as overloads, and then all together."""
        own, others = self._overlay(change)
        checker = self._session.checker
        documents = checker.documents(finding.identity, own, self.verdict.settings, others)
        for page in (one for one in documents if one.kind is Kind.PAGE):
            for text in with_rule_ignored_in_page(own, page.doc, finding.place, finding.rule):
                yield {**change, own.path: text}
        places = sorted({one.place for one in documents if one.kind is not Kind.PAGE})
        places.sort(key=lambda one: (one.path != finding.path, abs(one.line - finding.line)))
        for place in places[:_MOST_COMMENTS]:
            yield from self._commented(place, finding.rule, change)
        if len(places) > 1:
            for place in sorted(places, reverse=True):  # A new line moves those below it.
                trials = list(self._commented(place, finding.rule, change, merge=False))
                change = trials[-1] if trials else change
            yield change

    def _commented(
        self, place: Place, rule: str, change: Change, *, merge: bool = True
    ) -> Iterator[Change]:
        if home := self._buffer(Path(place.path), change):
            for text in with_rule_ignored(home, place.line, rule, merge=merge):
                yield {**change, home.path: text}

    def _survivor(self, finding: Finding, after: CheckedBuffer) -> Finding | None:
        """Find the same mistake again, perhaps under the next operator that shows the text."""
        line = Drift(self.verdict.buffer, after.buffer).range_of(finding.place).start.line
        for one in after.findings:
            is_alike = (one.rule, one.subject) == (finding.rule, finding.subject)
            if is_alike and after.buffer.range_of(one.place).start.line == line:
                return one
        return None

    def _check(self, change: Change) -> CheckedBuffer:
        own, others = self._overlay(change)
        return self._session.checker.check(own, self.verdict.settings, others)

    def _overlay(self, change: Change) -> tuple[Buffer, Others]:
        buffers = {path: one for path in change if (one := self._buffer(path, change))}
        own = buffers.pop(self._path, self.verdict.buffer)
        return own, {**self._session.others(self._document), **buffers}

    def _buffer(self, path: Path, change: Change) -> Buffer | None:
        own = self._document.buffer
        buffer = own if path == self._path else self._session.editable(path, own)
        return replace(buffer, text=change[path]) if buffer and path in change else buffer

    def _edit(self, change: Change, versioned: bool) -> types.WorkspaceEdit | None:
        buffers = [self._buffer(path, {}) for path in change]
        edits = {one: one.edits_to(change[one.path]) for one in buffers if one}
        if not all(buffers) or not any(edits.values()):
            return None
        if not versioned:
            return types.WorkspaceEdit(changes={one.uri: found for one, found in edits.items()})
        identify = types.OptionalVersionedTextDocumentIdentifier
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(identify(one.uri, one.version), found)
                for one, found in edits.items()
            ]
        )


def _title_of(finding: Finding) -> str:
    (place, old, new), *more = finding.fix
    title = f"opdoc: {'unsafe fix' if finding.unsafe else 'fix'} {finding.rule}"
    is_one_change = all(edit[1:] == (old, new) for edit in more)
    if is_one_change and isinstance(new, str) and all(map(_QUOTABLE.fullmatch, (old, new))):
        return f"{title}: '{old}' to '{new}'"
    if finding.unsafe and not (new or more) and "\n" in old:  # Rivals need titles of their own.
        line = place.line + old[: -len(old.lstrip())].count("\n")
        return f"{title}: remove '{finding.subject}' from line {line}"
    return f"{title} of '{finding.subject}'" if finding.subject else title
