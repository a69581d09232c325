"""The sections of a docstring, their entries, and edits to its text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import NO_SPAN, Span


class Renderer(Enum):
    NUMPYDOC = "numpydoc"
    NAPOLEON = "napoleon"


class CustomSection(NamedTuple):
    """An item of ``napoleon_custom_sections``, in lower case."""

    title: str
    #: Another title, ``params_style`` or ``returns_style``. Empty for free text.
    like: str = ""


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
    non_entries: tuple[Span, ...] = ()
    role: Role = Role.ARGUMENT


class Replacement(NamedTuple):
    """New text for a span: a string, or what another span holds."""

    span: Span
    new: str | Span
    #: It is the one right answer, and not only a likely one.
    sure: bool = True


Fix = tuple[Replacement, ...]


def is_sure(fix: Sequence[Replacement]) -> bool:
    return bool(fix) and all(one.sure for one in fix)


def unsure(fix: Iterable[Replacement]) -> Fix:
    """Leave a fix to ``--unsafe-fixes``."""
    return tuple(one._replace(sure=False) for one in fix)
