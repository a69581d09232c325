"""What a docstring claims about parameters and results. Each fact is read on demand."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.choices import ChoiceList, StatedChoice
from sphinxext_opdoc.model.sections import Entry, Name, Replacement, Section
from sphinxext_opdoc.model.text import Span


class StatedDefault(NamedTuple):
    span: Span
    value: object
    #: It has no condition, and is surely a value.
    firm: bool
    #: Words before it in its sentence. If one is a parameter, it may be about that one.
    subjects: frozenset[str] = frozenset()
    #: It is labelled, as in "Default: 3" or "(default 3)", and not said in passing.
    labelled: bool = False


class Marker(NamedTuple):
    """The word "optional" or "required", said of a parameter."""

    span: Span
    optional: bool
    in_type: bool


class StatedDtype(NamedTuple):
    span: Span
    standard: str


class StatedValue(NamedTuple):
    """One of the results. Its name or its type may be empty."""

    name: str
    type: str


class LabelledSignature(NamedTuple):
    """What follows ``Signature:``, in whatever language."""

    span: Span
    text: str
    #: The name before its bracket, if it starts with one.
    callee: str
    declared: frozenset[str]


class Cue(Enum):
    """Something that an entry's wording lets on."""

    #: Anywhere, or in its type: that the argument may be left out, however loosely.
    OMISSIBLE = "omissible"
    OMISSIBLE_BY_TYPE = "omissible by type"
    ALLOWS_NONE = "allows none"
    #: It says what None does, in a sentence that offers no value in its place.
    NONE_IS_A_CASE = "none is a case"
    #: Its type is a mapping, so its text may be about the keys.
    MAPPING = "mapping"
    #: One value will do in place of several.
    ALLOWS_SINGLE = "allows single"
    REMOVED = "removed"
    DEPRECATED = "deprecated"
    #: It owns up that the argument has no effect.
    IGNORED = "ignored"
    #: It is an item of a list, which is rendered as text.
    BULLETED = "bulleted"
    #: Its type is a link to a class.
    LINKED_TYPE = "linked type"
    #: It leans on its place in the list, as with "as above".
    POINTS_AROUND = "points around"
    PLACEHOLDER = "placeholder"
    #: There is no description, not even one in the place of the type.
    UNDESCRIBED = "undescribed"
    #: Of a result: that there is none, that it comes piecemeal, or only sometimes.
    NO_RESULT = "no result"
    LAZY_RESULT = "lazy result"
    VARYING_RESULT = "varying result"


class Claims(ABC):
    """What one entry says."""

    @abstractmethod
    def has(self, cue: Cue) -> bool: ...

    @property
    @abstractmethod
    def defaults(self) -> tuple[StatedDefault, ...]: ...

    @abstractmethod
    def equivalents(self, default: StatedDefault) -> Iterator[object]:
        """Give the values that are explained as amounting to a stated default."""

    @abstractmethod
    def stand_alone(self, defaults: Sequence[StatedDefault]) -> bool:
        """Whether the rest of the entry would stay true if these gave another value."""

    @property
    @abstractmethod
    def choices(self) -> tuple[ChoiceList, ...]: ...

    @property
    @abstractmethod
    def marked_values(self) -> tuple[StatedChoice, ...]:
        """Give all that stands in quotes or backticks, and may be a value."""

    @abstractmethod
    def speaks_of(self, value: object) -> bool:
        """Whether it has the value in any spelling, or the rest of the docstring quotes it."""

    @property
    @abstractmethod
    def marker(self) -> Marker | None: ...

    @property
    @abstractmethod
    def opposite_marker(self) -> tuple[Replacement, ...]:
        """Give the edit that turns the marker round, if the rest of the entry stays true."""

    @property
    @abstractmethod
    def stated_type(self) -> Span:
        """Give the type, or else a builtin one that opens the description."""

    @property
    @abstractmethod
    def kinds(self) -> frozenset[str] | None:
        """Give the builtin kinds of the type, or None if it allows anything else."""

    @property
    @abstractmethod
    def dtypes(self) -> tuple[StatedDtype, ...]:
        """Give the element types that the description lists."""

    @property
    @abstractmethod
    def type_words(self) -> list[str]:
        """Give the words of the type as they are written, with compounds split."""

    @property
    @abstractmethod
    def words(self) -> frozenset[str]:
        """Give the words of the description, in lower case and with names split."""


class Remarks(ABC):
    """What a docstring says of its entries as a whole."""

    @property
    @abstractmethod
    def nested_names(self) -> frozenset[str]:
        """Give the names of the entry-like lines anywhere in the text."""

    @property
    @abstractmethod
    def buried(self) -> dict[str, tuple[Name, Entry]]:
        """Give the entry-like lines inside parameters' entries, each with its host."""

    @property
    @abstractmethod
    def named_aside(self) -> frozenset[str]:
        """Give the words of stray lines among the entries, and what other sections list."""

    @property
    @abstractmethod
    def titles(self) -> frozenset[Name]:
        """Give the names of "entries" that are titles, such as ``Inputs:`` alone on its line."""

    @property
    @abstractmethod
    def type_fields(self) -> tuple[Name, ...]:
        """Give the name in each ``:type name:``."""

    @property
    @abstractmethod
    def settings(self) -> dict[str, list[StatedChoice]]:
        """Give the values that the prose gives each name, as in ``mode="wrap"``."""

    @property
    @abstractmethod
    def defers(self) -> bool:
        """Whether it sends its readers elsewhere for the other parameters."""

    @property
    @abstractmethod
    def summary_is_placeholder(self) -> bool: ...

    @property
    @abstractmethod
    def summary_tells_result(self) -> bool: ...

    @abstractmethod
    def values(self, section: Section, *, one_entry_each: bool) -> Sequence[StatedValue]:
        """List a section's results: none if they may be alternatives, parts or loose prose."""

    @property
    @abstractmethod
    def labelled_signature(self) -> LabelledSignature | None: ...
