"""A docstring whose finer facts are worked out when a rule first asks for them."""

from __future__ import annotations

from functools import cached_property

from sphinxext_opdoc.docstrings.claims import read_claims, read_remarks
from sphinxext_opdoc.model.claims import Claims, Remarks
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span


class ParsedDocstring(Docstring):
    def claims(self, entry: Entry) -> Claims:
        if entry.span not in self._claims:
            self._claims[entry.span] = read_claims(self, entry)
        return self._claims[entry.span]

    @cached_property
    def _claims(self) -> dict[Span, Claims]:
        return {}

    @cached_property
    def remarks(self) -> Remarks:
        return read_remarks(self)
