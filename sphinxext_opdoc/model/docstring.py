"""What an operator's documentation says. Each part is a span of its text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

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


class Renderer(Enum):
    NUMPYDOC = "numpydoc"
    NAPOLEON = "napoleon"


class Topic(Enum):
    """What a section is about, whatever its title."""

    PARAMETERS = "parameters"
    RETURNS = "returns"
    YIELDS = "yields"
    RAISES = "raises"
    MEMBERS = "members"
    EXAMPLES = "examples"
    REFERENCES = "references"
    OTHER = "other"


class Name(NamedTuple):
    """A name in an entry, without its stars, backslashes or quotes."""

    text: str
    span: Span
    stars: int = 0


class Entry(NamedTuple):
    span: Span
    names: tuple[Name, ...]
    type: Span = NO_SPAN
    description: Span = NO_SPAN
    role: Role = Role.ARGUMENT
    #: The names trail off, as in ``a1, a2, ...``, so they stand for others.
    elided: bool = False


class Section(NamedTuple):
    topic: Topic
    heading: Span
    body: Span
    entries: tuple[Entry, ...] = ()
    #: Lines that stand where an entry should and are none.
    strays: tuple[Span, ...] = ()
    role: Role = Role.ARGUMENT


class Replacement(NamedTuple):
    """New text for a span: a string, or what another span holds."""

    span: Span
    new: str | Span


class Defect(NamedTuple):
    """A slip of form that the parser recovered from."""

    span: Span
    subject: str
    problem: str
    remedy: str
    #: The renderers that lose or garble content because of it.
    breaks: frozenset[Renderer]
    repair: tuple[Replacement, ...] = ()
    #: The renderer gives up on the whole docstring.
    fatal: bool = False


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
class Docstring:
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
