"""Slips in the markup of a docstring."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.site import Feature
from sphinxext_opdoc.model.text import Span


class Markup(Enum):
    """The language that a docstring is rendered as."""

    REST = "rst"
    MARKDOWN = "markdown"


IN_REST = frozenset({Markup.REST})
IN_MARKDOWN = frozenset({Markup.MARKDOWN})
IN_BOTH = IN_REST | IN_MARKDOWN


class MarkupDefect(NamedTuple):
    """Text that renders wrongly."""

    span: Span
    #: What is wrong, and the remedy.
    message: str
    fix: tuple[Replacement, ...] = ()
    #: The languages in which it is a slip.
    breaks: frozenset[Markup] = IN_REST
    #: docutils warns of it too, when a build renders it.
    docutils_reports: bool = False
    #: The evidence is too weak for a warning.
    weak: bool = False
    #: It is how plain text is written, and nothing else in the docstring says that it is not.
    may_be_plain: bool = False
    #: The name of the detector that found it.
    witness: str = ""
    #: The macro that it lacks. The project may define it elsewhere.
    macro: str = ""
    #: It is no slip where one of these is provided.
    unless: tuple[Feature, ...] = ()
