"""The fault of a sentence that was written for another operator or parameter."""

from __future__ import annotations

from sphinxext_opdoc.analysis.siblings.passages import Passage
from sphinxext_opdoc.rules.rule import Fault


def copied_from(
    copy: Passage, original: Passage, witnesses: tuple[str, ...], problem: str = "", *, sure: bool
) -> Fault:
    problem = problem or f"is copied from {original.title}, which it speaks of"
    return Fault(
        copy.span,
        f"{copy.label} {problem}; reword it",
        copy.subject,
        hint=not sure,
        related=(original.cited(),),
        duplicate_key=copy.duplicate_key,
        witnesses=witnesses,
        written_for=original.holders,
    )
