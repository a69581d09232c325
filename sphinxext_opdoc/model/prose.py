"""What the running text of a docstring says."""

from __future__ import annotations

from enum import Enum, Flag, auto
from typing import NamedTuple

from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span


class BlockKind(Enum):
    PROSE = "prose"
    CODE = "code"
    MATHS = "maths"
    #: Citations, comments, and directives of other kinds.
    OTHER = "other"


class Block(NamedTuple):
    kind: BlockKind
    span: Span
    #: The span without the directive or the fence.
    content: Span
    #: As it is declared, and "pycon" for a doctest.
    language: str = ""


class Slot(Enum):
    SUMMARY = "summary"
    ENTRY = "entry"
    RESULT = "result"
    OTHER = "text"


class Sentence(NamedTuple):
    slot: Slot
    span: Span
    #: The whole summary or description that it is a sentence of.
    whole: Span
    #: The same for sentences that differ only in spacing, case or a full stop.
    key: str
    #: The parameter's entry that it stands in, if any.
    entry: Entry | None


class Wording(NamedTuple):
    """How a sentence is put."""

    #: It speaks of something else on purpose: "see", "same as", "inverse of".
    refers: bool
    negates: bool
    #: It tells of going back, so it may rightly run against a name.
    undoes: bool
    #: The words that are spelled like code: "batch_norm", "conv2d".
    identifiers: tuple[str, ...]
    #: The stems of its words, but for the parts of CamelCase names.
    plain_words: frozenset[str]
    #: The names that stand alone in backticks, and those that are given a value there.
    quoted: frozenset[str]


class Conversion(NamedTuple):
    """As in "RGB image to HSV". Both ends are stems."""

    #: The words that may name where it starts.
    sources: tuple[str, ...]
    target: str


class StatedShape(NamedTuple):
    """As in "2-D with shape [rows, columns]"."""

    span: Span
    #: 0 if only a layout is given.
    rank: int
    #: What is said to have that rank, if anything: "tensor", "image".
    noun: str
    axes: tuple[str, ...]
    #: As in "channels_last" or "NHWC", if the shape is said to hold for one.
    layout: str = ""


class Treatment(Flag):
    """What a sentence does with a name."""

    NONE = 0
    #: "the same shape as `x`"
    COMPARED = auto()
    #: "If `x` is True"
    SWITCHED = auto()
    #: "the size of `x`"
    MEASURED = auto()
    #: "If `x` has"
    TESTED = auto()
    #: "where `x` is the"
    DEFINED = auto()
    #: "`x` was removed"
    PAST = auto()
    #: It is said to be something else's: "pandas's `axis`".
    FOREIGN = auto()
    #: "specified by `x`", "the `x` argument"
    GIVEN = auto()
    #: The sentence has turned to another definition: ":class:`Client` calls it if `x` is set".
    AFTER_LINK = auto()


class Usage(NamedTuple):
    treatment: Treatment
    #: The names on both sides, if it stands within a list of them.
    neighbours: tuple[str, ...]


class DottedName(NamedTuple):
    span: Span
    #: It is all that a pair of double backticks holds.
    literal: bool
    #: It is a link, or code that somebody will run.
    must_resolve: bool
    #: It names a logger, or stands in brackets as a made-up instance.
    is_label: bool


class WordPlace(Enum):
    PROSE = "prose"
    HEADING = "heading"
    TYPE = "type"
    CODE = "code"
    #: The span is a whole hyphenated word, whose prefix is cut short.
    PREFIX = "prefix"
    ABBREVIATION = "abbreviation"


class UnknownWord(NamedTuple):
    span: Span
    place: WordPlace
