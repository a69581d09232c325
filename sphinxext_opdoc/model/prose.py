"""What the running text of a docstring says."""

from __future__ import annotations

from enum import Enum, Flag, auto
from typing import NamedTuple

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


class Treatment(Flag):
    """What a sentence does with a name."""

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
    #: "each `x`", "`x` / 2"
    ONE_OF_MANY = auto()


class Usage(NamedTuple):
    treatment: Treatment
    #: The names on both sides, if it stands within a list of them.
    neighbours: tuple[str, ...]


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
