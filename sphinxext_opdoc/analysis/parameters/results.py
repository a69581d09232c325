"""What the rules on types and on results both ask of a result section."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.claims import Cue, StatedValue
from sphinxext_opdoc.model.docstring import Style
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
        return any(self.op.doc.claims(entry).has(cue) for entry in self.section.entries)


def listed_values(op: Operator, section: Section) -> Sequence[StatedValue]:
    if op.doc.template:
        return ()
    return op.doc.remarks.values(section, one_entry_each=op.doc.style is Style.NUMPY)
