"""Offer the edits of a file one at a time, and make each that is accepted as ``--fix`` would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.engine.fixes.fixer import Check, FixedFile, Fixer
from sphinxext_opdoc.engine.fixes.offers import with_each_choice
from sphinxext_opdoc.engine.fixes.pairs import Pairs, twin_edits
from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
from sphinxext_opdoc.files.store import Store, obstacle_to_writing
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.readers.languages import language_of


class Question(NamedTuple):
    """A finding, once with each edit that comes into question."""

    edits: list[Finding]
    #: It has rivals, though they may have failed their proof.
    is_choice: bool

    @property
    def finding(self) -> Finding:
        return self.edits[0]


class Review:
    def __init__(
        self, store: Store, check: Check, permitted: Callable[[list[Finding]], list[Finding]]
    ) -> None:
        self._store, self._check, self._permitted = store, check, permitted
        self._pairs = Pairs(store)
        #: Edits move findings, so those that were passed over are known as the first of their like.
        self._passed: Counter[Hashable] = Counter()
        #: The contents that were checked last, with their findings. Each edit then costs one check.
        self._last: tuple[object, list[Finding]] = None, []
        #: The edits behind the open questions. A proof moves `_last` on, written or not.
        self._offered: list[Finding] = []

    def files(self, findings: Collection[Finding]) -> list[Path]:
        """Give those that may have a question left."""
        left = Counter(_likeness(one) for one in findings if one.edits) - self._passed
        paths = {one.path for one in findings if one.edits and _likeness(one) in left}
        return [Path(path) for path in sorted(paths) if not obstacle_to_writing(path)]

    def questions(self, path: Path) -> list[Question]:
        """Give those that are open, as the file is now."""
        self._store.refresh()
        findings = self._findings({path, *self._pairs.twins(path)})
        self._offered = self._allowed(findings)
        allowed = set(self._offered)
        questions, passed = [], self._passed.copy()
        for finding in findings:
            edits = [one for one in finding.edits if one in allowed and one.path == str(path)]
            if edits and passed[_likeness(finding)]:
                passed[_likeness(finding)] -= 1
            elif edits:
                questions.append(Question(edits, not finding.fix))
        return questions

    def pass_over(self, question: Question) -> None:
        self._passed.update(map(_likeness, twin_edits(question.finding, self._offered)))

    def preview(self, edit: Finding) -> tuple[str, str]:
        """Give the file's text before the edit, and after it."""
        language, content = language_of(edit.path), self._store.read(edit.path)
        assert language is not None
        edited, _ = apply_fixes(language, content, [edit])
        return language.decode(content), language.decode(edited)

    def fixed(self, edits: Sequence[Finding]) -> list[FixedFile]:
        """Prove edits of one file, and give what is to be written."""
        # The user has had the glance, so an edit may bring another fault to light.
        chosen = {t._replace(unsafe=True) for one in edits for t in twin_edits(one, self._offered)}

        def check(paths: Collection[Path]) -> list[Finding]:
            return [one._replace(unsafe=True) for one in self._allowed(self._findings(paths))]

        return Fixer(self._store, check, chosen.__contains__).fix(chosen)

    def is_current(self, path: Path) -> bool:
        """Whether the file is still what its questions were about."""
        self._store.refresh()
        return self._state({path, *self._pairs.twins(path)}) == self._last[0]

    def _state(self, paths: Collection[Path]) -> object:
        return {path: self._store.consult(str(path)) for path in paths}

    def _findings(self, paths: Collection[Path]) -> list[Finding]:
        if (state := self._state(paths)) != self._last[0]:
            self._last = state, self._check(paths)
        return self._last[1]

    def _allowed(self, findings: list[Finding]) -> list[Finding]:
        return self._permitted(with_each_choice(findings, self._store))


def _likeness(finding: Finding) -> Hashable:
    return finding.path, finding.identity, finding.rule, finding.subject
