"""``--interactive``: show each edit, ask, and write what is accepted at once."""

from __future__ import annotations

import contextlib
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.command.output import has_colour, say
from sphinxext_opdoc.engine.fixes.review import Question, Review
from sphinxext_opdoc.engine.projects import Part
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.reports.text_format import render_edits

_KEYS = {"y": "yes", "n": "no", "a": "all of this rule", "q": "quit"}


class _QuitError(Exception):
    """No more answers will come."""


class Conversation:
    def __init__(self, parts: list[Part], options: Namespace) -> None:
        self._reviews = [(workspace.review(walk), workspace.store) for workspace, walk in parts]
        is_taken = options.format != "text" and not options.output
        is_unseen = sys.stderr.isatty() and not sys.stdout.isatty()
        self._screen = sys.stderr if is_taken or is_unseen else sys.stdout
        self._accepted_rules: set[str] = set()
        self._is_over = False
        self._written: set[Path] = set()
        self._fixes = 0
        #: Whether a file could not be written.
        self.refused = False

    def go_through(self, reports: list[Report]) -> bool:
        """Ask about what is new in the reports, and say whether that changed a file."""
        before = self._fixes
        try:
            for (review, store), report in zip(self._reviews, reports, strict=True):
                for path in () if self._is_over else review.files(report.findings):
                    self._go_through_file(path, review, store)
        except _QuitError:
            self._is_over = True
        return self._fixes > before

    def close(self) -> None:
        self._screen.flush()
        say(f"made {counted(self._fixes, 'fix', 'fixes')} in {counted(len(self._written), 'file')}")

    def _go_through_file(self, path: Path, review: Review, store: Store) -> None:
        while questions := review.questions(path):
            first = questions[0]
            if not self._is_accepted(first):
                edit = self._ask(first, review)
                if not review.is_current(path):
                    say(f"{shown_path(str(path))} changed meanwhile, and is checked again")
                    continue
                if edit is None:
                    review.pass_over(first)
                    continue
                if not self._is_accepted(first):
                    self._make(first, [edit], review, store)
                    continue
            self._make(first, [q.finding for q in questions if self._is_accepted(q)], review, store)

    def _is_accepted(self, question: Question) -> bool:
        return question.finding.rule in self._accepted_rules and not question.is_choice

    def _make(self, question: Question, edits: list[Finding], review: Review, store: Store) -> None:
        before, where = self._fixes, shown_path(question.finding.path)
        with _interrupt_held():
            fixed_files = review.fixed(edits)
            for fixed in fixed_files:
                if cause := store.write(fixed.path, fixed.content, original=fixed.original):
                    say(f"error: {shown_path(str(fixed.path))}: not fixed: {cause}")
                    self.refused = True
                else:
                    self._fixes += fixed.fixes
                    self._written.add(fixed.path)
        if not fixed_files:
            say(
                f"{where}:{question.finding.line}: not fixed: a new check did not bear the edit out"
            )
        if self._fixes == before:
            review.pass_over(question)

    def _ask(self, question: Question, review: Review) -> Finding | None:
        edits = question.edits
        previews = list(map(review.preview, edits))
        self._screen.write(render_edits(edits, previews, colour=has_colour(self._screen)))
        numbered = {str(number): edit for number, edit in enumerate(edits, 1)}
        keys = {f"1-{len(edits)}": "that one", **_KEYS, "y": "the first"} if edits[1:] else _KEYS
        prompt = f"Apply? [{', '.join(f'{key} {meaning}' for key, meaning in keys.items())}] "
        while (answer := self._read(prompt)) not in (*_KEYS, *numbered):
            pass
        if answer == "q":
            raise _QuitError
        if answer == "a":
            self._accepted_rules.add(question.finding.rule)
        return None if answer == "n" else numbered.get(answer, edits[0])

    def _read(self, prompt: str) -> str:
        line = b""
        try:
            print(prompt, end="", file=self._screen, flush=True)
            with contextlib.suppress(OSError):  # The terminal is gone, or there never was one.
                line = sys.stdin.buffer.readline() if sys.stdin else b""
        finally:
            is_echoed = line.endswith(b"\n") and sys.stdin.isatty()
            print(end="\n" if is_echoed else "\n\n", file=self._screen, flush=True)
        answer = line.decode(errors="replace").strip().lower() if line else "q"
        return answer[0] if answer in ("yes", "no", "all", "quit") else answer


@contextlib.contextmanager
def _interrupt_held() -> Iterator[None]:
    """An edit that was accepted is made, though Ctrl-C comes while it is being proved."""
    held = []
    usual = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        raise KeyboardInterrupt
