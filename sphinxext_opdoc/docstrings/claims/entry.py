"""The claims of one entry."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sphinxext_opdoc.docstrings.claims.attribute_defaults import attribute_defaults
from sphinxext_opdoc.docstrings.claims.choices import listed_choices, marked_values, speaks_of
from sphinxext_opdoc.docstrings.claims.cues import CUES
from sphinxext_opdoc.docstrings.claims.defaults import stated_defaults
from sphinxext_opdoc.docstrings.claims.equivalents import equivalents
from sphinxext_opdoc.docstrings.claims.markers import find_marker, turned_round
from sphinxext_opdoc.docstrings.claims.openings import opening_type
from sphinxext_opdoc.docstrings.claims.replaceable_defaults import stand_alone
from sphinxext_opdoc.model.choices import ChoiceList, StatedChoice
from sphinxext_opdoc.model.claims import Claims, Cue, Marker, StatedDefault, StatedDtype
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.sections import Entry, Replacement
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.type_words import kinds_of

_WORD = re.compile(r"\w+")
_DTYPE_LIST = re.compile(
    r"(?:following\s+(?:data\s*|d)?types?\s*[:：]|\bof\s+d?type:?)([\w\s,，、\"]{1,600})"
)
# Each branch opens with a literal, which lets the search skip ahead.
_SIGN_OF_VALUES = re.compile(
    r"'|\"|`|“|‘|\{|ne of|ither|or (?:(?<=[A-Z]{2} or )|(?<=[A-Z]{2}, or ))"
)
_ENDS_LIST = ("not", "except", "when", "if")


class EntryClaims(Claims):
    def __init__(self, value: str, entry: Entry) -> None:
        self._value = value
        self._entry = entry

    def _text(self, span: Span) -> str:
        return self._value[span.start : span.end]

    def has(self, cue: Cue) -> bool:
        entry = self._entry
        parts = self._text(entry.type), self._text(entry.description), self._text(entry.span)
        return bool(CUES[cue](*parts))

    @cached_property
    def defaults(self) -> tuple[StatedDefault, ...]:
        found = stated_defaults(self._value, self._entry)
        if self._entry.role is not Role.ATTRIBUTE or any(claim.firm for claim in found):
            return found
        return tuple(attribute_defaults(self._value, self._entry)) or found

    def equivalents(self, default: StatedDefault) -> Iterator[object]:
        return equivalents(self._value, self._entry, default)

    def stand_alone(self, defaults: Sequence[StatedDefault]) -> bool:
        return stand_alone(self._value, self._entry, defaults)

    @property
    def choices(self) -> tuple[ChoiceList, ...]:
        return listed_choices(self._value, self._entry) if self._may_name_values else ()

    @property
    def marked_values(self) -> tuple[StatedChoice, ...]:
        return marked_values(self._value, self._entry) if self._may_name_values else ()

    def speaks_of(self, value: object) -> bool:
        return speaks_of(self._value, self._entry, str(value))

    @cached_property
    def _may_name_values(self) -> bool:
        return bool(_SIGN_OF_VALUES.search(self._value, *self._entry.span))

    @cached_property
    def marker(self) -> Marker | None:
        return find_marker(self._value, self._entry)

    @property
    def opposite_marker(self) -> tuple[Replacement, ...]:
        return turned_round(self._value, self._entry, self.marker) if self.marker else ()

    @property
    def stated_type(self) -> Span:
        entry = self._entry
        return opening_type(self._value, entry) if entry.type.empty else entry.type

    @property
    def kinds(self) -> frozenset[str] | None:
        return kinds_of(" ".join(self._text(self._entry.type).split()))

    @property
    def dtypes(self) -> tuple[StatedDtype, ...]:
        listing = _DTYPE_LIST.search(self._value, *self._entry.description)
        found = []
        for word in _WORD.finditer(self._value, *listing.span(1)) if listing else ():
            if word[0] in _ENDS_LIST:
                break
            if standard := standard_dtype(word[0]):
                found.append(StatedDtype(Span(*word.span()), standard))
        return tuple(found)

    @property
    def type_words(self) -> list[str]:
        return re.findall(r"[A-Z]?[a-z]+", self._text(self._entry.type))

    @property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"[a-z0-9]+", self._text(self._entry.description).lower()))
