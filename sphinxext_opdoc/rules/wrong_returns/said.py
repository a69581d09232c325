"""What the witnesses ask of a result section."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.claims.results import StatedValue
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Section


class Said(NamedTuple):
    """A Returns or Yields section, with all that it is held against."""

    op: Operator
    project: Project
    section: Section
    values: Sequence[StatedValue]

    @property
    def annotation(self) -> str:
        return self.op.signature.returns if self.op.signature else ""

    @property
    def promises_result(self) -> bool:
        return bool(self.section.entries) and not self.has(Cue.NO_RESULT)

    def has(self, cue: Cue) -> bool:
        return any(has_cue(self.op.doc, entry, cue) for entry in self.section.entries)
