"""What an operator's documentation says. Each part is a span of its text."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeVar

from sphinxext_opdoc.model.examples import Arguments, Bindings, Call, Statement
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.links import Link
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import Block, BlockKind, UnknownWord, Usage
from sphinxext_opdoc.model.references import Reference, Script
from sphinxext_opdoc.model.sections import Entry, Name, Section, Topic
from sphinxext_opdoc.model.signature import Role, Signature
from sphinxext_opdoc.model.text import NO_SPAN, Span, Text

_Result = TypeVar("_Result")

#: Stands in `Docstring.prose` for each character that is not prose.
NOT_PROSE = "\0"


class Style(Enum):
    PLAIN = "plain"
    NUMPY = "numpy"
    GOOGLE = "google"
    FIELDS = "fields"
    REGISTERED = "registered"
    PAGE = "page"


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
    #: If it announces a numbered list instead, how many items that has.
    listed: int | None = None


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
    #: The blocks that are not prose, in order.
    verbatim: tuple[Block, ...] = ()
    counts: tuple[StatedCount, ...] = ()
    #: Where a summary is called for, and there is none.
    blank_summary: Span | None = None
    #: Some of the text is filled in later, so what seems to be missing may not be.
    template: bool = False
    #: It is rendered as reST or Markdown, which Doxygen is not.
    has_markup: bool = True
    #: Its language, where its source settles that.
    markup: Markup | None = None

    def __getitem__(self, span: Span) -> str:
        return self.text.value[span.start : span.end]

    @property
    @abstractmethod
    def mentions(self) -> Mapping[str, Sequence[Span]]:
        """Map each name in backticks, or quoted as an operand, to where it stands."""

    @abstractmethod
    def usage(self, mention: Span) -> Usage: ...

    @property
    @abstractmethod
    def named(self) -> Sequence[Reference]:
        """List the names that it gives as text, and that its examples do not bind."""

    @property
    def other_versions(self) -> Sequence[Span]:
        """Give the sections and directives of a page that speak of other versions."""
        return ()

    @abstractmethod
    def imagines(self, name: Span) -> bool:
        """Whether the words before it bring it in as something that does not exist."""

    @abstractmethod
    def tells_of_past(self, dotted_name: Span) -> bool:
        """Whether the text around it is about a move, a removal or an error."""

    @property
    @abstractmethod
    def unknown_words(self) -> Sequence[UnknownWord]: ...

    @property
    @abstractmethod
    def statements(self) -> Sequence[Statement]: ...

    @property
    @abstractmethod
    def calls(self) -> Sequence[Call]: ...

    @abstractmethod
    def arguments(self, call: Call) -> Arguments | None:
        """Give what a call passes, if that is Python."""

    @property
    @abstractmethod
    def bindings(self) -> Bindings: ...

    @property
    @abstractmethod
    def script(self) -> Script: ...

    @property
    @abstractmethod
    def links(self) -> Sequence[Link]: ...

    @property
    @abstractmethod
    def code_words(self) -> frozenset[str]: ...

    def forms(self, names: Collection[str]) -> Sequence[Docstring]:
        """Give each call form of what goes by `names`, or nothing if there is only one.

        A form has the whole text, so that its spans hold there, and only its own parts.
        """
        return ()

    def derived(self, compute: Callable[[Docstring], _Result]) -> _Result:
        """Give ``compute(self)``, which is worked out once, wherever the text moves."""
        known = vars(self).setdefault("_derived", {})
        if compute not in known:
            known[compute] = compute(self)
        result: _Result = known[compute]
        return result

    def blocks(self, within: Span) -> Iterator[Block]:
        """Cut a stretch of the text into code, maths and the prose between them."""
        done = within.start
        for block in self.verbatim:
            if within.holds(block.span.start) and block.kind is not BlockKind.OTHER:
                before = Span(done, block.span.start)
                yield from (Block(BlockKind.PROSE, before, before), block)
                done = block.span.end
        rest = Span(done, within.end)
        yield Block(BlockKind.PROSE, rest, rest)

    @property
    def code_blocks(self) -> list[Span]:
        return [block.span for block in self.verbatim if block.kind is BlockKind.CODE]

    @property
    def code(self) -> str:
        return "\n".join(self[span] for span in self.code_blocks)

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
