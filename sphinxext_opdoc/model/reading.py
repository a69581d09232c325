"""What a reader hands to the judge."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.operator import Operator


@dataclass
class Reading:
    """What a reader made of some objects or files."""

    operators: list[Operator] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    unreadable: list[Finding] = field(default_factory=list)
    #: The texts that belong to no operator.
    documents: list[Document] = field(default_factory=list)
    #: A site shows these operators, which makes them public whatever their names.
    rendered: bool = False
    #: What was read with them, which rules may consult and which is not reported.
    context: Sequence[Operator] = ()

    def add(self, results: Iterable[Document | Skip | Finding]) -> None:
        for result in results:
            if isinstance(result, Skip):
                self.skipped.append(result)
            elif isinstance(result, Finding):
                self.unreadable.append(result)
            elif isinstance(result, Operator):
                self.operators.append(result)
            else:
                self.documents.append(result)

    def extend(self, other: Reading) -> None:
        self.operators += other.operators
        self.documents += other.documents
        self.skipped += other.skipped
        self.unreadable += other.unreadable
        self.context = other.context or self.context
