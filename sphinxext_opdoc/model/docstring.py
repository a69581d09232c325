"""What an operator's documentation says. Each part is a span of its text."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from sphinxext_opdoc.model.claims import Claims, Remarks
from sphinxext_opdoc.model.sections import Defect, Entry, Name, Section, Topic
from sphinxext_opdoc.model.signature import Role, Signature
from sphinxext_opdoc.model.text import NO_SPAN, Span, Text

#: Stands in `Docstring.prose` for each character that is not prose.
NOT_PROSE = "\0"


class Style(Enum):
    PLAIN = "plain"
    NUMPY = "numpy"
    GOOGLE = "google"
    FIELDS = "fields"
    REGISTERED = "registered"


class SignatureLine(NamedTuple):
    """A ``name(args)`` line at the head of a docstring."""

    span: Span
    name: Name
    signature: Signature
    parameter_spans: tuple[Span, ...]


class StatedCount(NamedTuple):
    """A number of parameters that is given outright, as in "Two inputs"."""

    span: Span
    role: Role
    number: int


class InlineCode(NamedTuple):
    """The text between backticks, and the reST role before them, if any."""

    span: Span
    role: str


@dataclass(frozen=True, eq=False)
class Docstring(ABC):
    """The outline is parsed at once, and the abstract parts on demand."""

    text: Text
    style: Style
    #: As long as the text, with code, maths, links, headings and entry names masked.
    prose: str
    summary: Span = NO_SPAN
    sections: tuple[Section, ...] = ()
    signature_lines: tuple[SignatureLine, ...] = ()
    inline_code: tuple[InlineCode, ...] = ()
    code_blocks: tuple[Span, ...] = ()
    defects: tuple[Defect, ...] = ()
    counts: tuple[StatedCount, ...] = ()
    #: Where a summary is called for, and there is none.
    blank_summary: Span | None = None
    #: Some of the text is filled in later, so what seems to be missing may not be.
    template: bool = False

    def __getitem__(self, span: Span) -> str:
        return self.text.value[span.start : span.end]

    @abstractmethod
    def claims(self, entry: Entry) -> Claims: ...

    @property
    @abstractmethod
    def remarks(self) -> Remarks: ...

    def about(self, *topics: Topic) -> list[Section]:
        return [section for section in self.sections if section.topic in topics]

    @cached_property
    def parameter_entries(self) -> list[Entry]:
        return [entry for section in self.about(Topic.PARAMETERS) for entry in section.entries]

    @cached_property
    def entry_ends(self) -> frozenset[int]:
        return frozenset(entry.span.end for entry in self.parameter_entries)

    @cached_property
    def documented_names(self) -> frozenset[str]:
        return frozenset(name.text for entry in self.parameter_entries for name in entry.names)
