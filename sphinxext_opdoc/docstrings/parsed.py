"""A docstring whose finer facts are worked out when a rule first asks for them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.calls import (
    read_arguments,
    read_bindings,
    read_calls,
    read_statements,
)
from sphinxext_opdoc.docstrings.examples.scripts import read_script
from sphinxext_opdoc.docstrings.prose.dotted_names import read_named
from sphinxext_opdoc.docstrings.prose.links import read_links
from sphinxext_opdoc.docstrings.prose.mentions import (
    imagines,
    read_mentions,
    read_usage,
    tells_of_past,
    words_in,
)
from sphinxext_opdoc.docstrings.prose.unknown_words import read_unknown_words
from sphinxext_opdoc.docstrings.sections.fields import Field
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.examples import Arguments, Bindings, Call, Statement
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.links import Link
from sphinxext_opdoc.model.prose import UnknownWord, Usage
from sphinxext_opdoc.model.references import Reference, Script
from sphinxext_opdoc.model.text import Span


class Outline(NamedTuple):
    """How the sections of a Python docstring are written, well or not."""

    headings: list[Heading]
    fields: list[Field]
    #: The numbers of the lines that are code.
    verbatim: set[int]
    #: The project's own titles, in lower case, and the standard ones that they stand for.
    custom: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class ParsedDocstring(Docstring):
    outline: Outline | None = None

    @cached_property
    def mentions(self) -> Mapping[str, Sequence[Span]]:
        return read_mentions(self)

    def usage(self, mention: Span) -> Usage:
        return read_usage(self.text.value, mention)

    @cached_property
    def named(self) -> Sequence[Reference]:
        return tuple(read_named(self))

    def imagines(self, name: Span) -> bool:
        return imagines(self.text.value, name)

    def tells_of_past(self, dotted_name: Span) -> bool:
        return tells_of_past(self.text.value, dotted_name)

    @cached_property
    def unknown_words(self) -> Sequence[UnknownWord]:
        return tuple(read_unknown_words(self))

    @cached_property
    def statements(self) -> Sequence[Statement]:
        return tuple(read_statements(self))

    @cached_property
    def calls(self) -> Sequence[Call]:
        return tuple(read_calls(self))

    def arguments(self, call: Call) -> Arguments | None:
        return read_arguments(self.text.value, call)

    @cached_property
    def bindings(self) -> Bindings:
        return read_bindings(self.code)

    @cached_property
    def script(self) -> Script:
        return read_script(self)

    @cached_property
    def links(self) -> Sequence[Link]:
        return tuple(read_links(self))

    @cached_property
    def code_words(self) -> frozenset[str]:
        return words_in(self.code)
