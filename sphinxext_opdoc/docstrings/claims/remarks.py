"""What a docstring says beyond its single entries."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.claims.choices import settings
from sphinxext_opdoc.docstrings.claims.cues import UNWRITTEN
from sphinxext_opdoc.docstrings.claims.nested import nested_entries, nested_names
from sphinxext_opdoc.docstrings.claims.results import stated_values
from sphinxext_opdoc.model.choices import StatedChoice
from sphinxext_opdoc.model.claims import LabelledSignature, Remarks, StatedValue
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.sections import Entry, Name, Section, Topic
from sphinxext_opdoc.model.text import Span

# "See `conv` for the other parameters", "Remaining arguments are as in ..."
_DEFERS = re.compile(
    r"\b(?:(?:other|remaining|rest\sof\sthe|additional|further)\s+(?:\w+\s+)?(?:param|arg|option)\w*"
    r"[^.]{0,80}\b(?:see|refer|same\sas|as\s(?:in|for)|documented|described)"
    r"|(?:see|refer)\b.{0,120}\b(?:other|remaining|rest\sof\sthe)\s+(?:\w+\s+)?(?:param|arg))",
    re.IGNORECASE | re.DOTALL,
)
_TITLE = re.compile(r"[A-Z][a-z]{3,}:[ \t]*\n")
# "{row,col}_colors : list" is the entry of two parameters.
_BRACED = re.compile(r"^[ \t]*(\w*)\{([\w, ]+)\}(\w*) *(?::|$)", re.MULTILINE)
_TYPE_FIELD = re.compile(r":type (\w+):")
_LABELLED = re.compile(r"Signature:(?<!\wSignature:)\s*(\S[^\n]{0,300})")
_CALLEE = re.compile(r"`*(\w+)\(")
_DECLARED = re.compile(r"[(,]\s*(\w+)\s*(?=[:,)=])")


class DocstringRemarks(Remarks):
    def __init__(self, value: str, prose: str, summary: str, sections: tuple[Section, ...]) -> None:
        self._value = value
        self._prose = prose
        self._summary = summary
        self._sections = sections

    def _parameter_entries(self) -> Iterator[Entry]:
        return (e for s in self._sections if s.topic is Topic.PARAMETERS for e in s.entries)

    def values(self, section: Section, *, one_entry_each: bool) -> list[StatedValue]:
        return stated_values(self._value, section, one_entry_each=one_entry_each)

    @cached_property
    def nested_names(self) -> frozenset[str]:
        return nested_names(self._value, Span(0, len(self._value)))

    @cached_property
    def buried(self) -> dict[str, tuple[Name, Entry]]:
        return {
            nested.name.text: (nested.name, entry)
            for entry in self._parameter_entries()
            for nested in nested_entries(self._value, entry.span)
            if nested.name and nested.start > entry.span.start
        }

    @cached_property
    def named_aside(self) -> frozenset[str]:
        names: set[str] = set()
        for section in self._sections:
            if section.topic is Topic.PARAMETERS:
                for head, parts, tail in _BRACED.findall(self._value, *section.body):
                    names.update(f"{head}{part.strip()}{tail}" for part in parts.split(","))
                for start, end in section.non_entries:
                    names.update(re.findall(r"\w+", self._value[start:end]))
            elif section.topic is Topic.OTHER:  # "Options", or another title of the author's own.
                names |= nested_names(self._value, section.body)
        return frozenset(names)

    @cached_property
    def titles(self) -> frozenset[Name]:
        names = (name for entry in self._parameter_entries() for name in entry.names)
        return frozenset(name for name in names if _TITLE.match(self._value, name.span.start))

    @cached_property
    def type_fields(self) -> tuple[Name, ...]:
        return tuple(Name(m[1], Span(*m.span(1))) for m in _TYPE_FIELD.finditer(self._value))

    @cached_property
    def settings(self) -> dict[str, list[StatedChoice]]:
        found: dict[str, list[StatedChoice]] = {}
        for name, choice in settings(self._value):
            found.setdefault(name, []).append(choice)
        return found

    @property
    def defers(self) -> bool:
        return bool(_DEFERS.search(self._prose))

    @property
    def summary_is_placeholder(self) -> bool:
        return bool(UNWRITTEN.fullmatch(self._summary))

    @property
    def summary_tells_result(self) -> bool:
        return self._summary.lower().startswith(("return", "yield"))

    @property
    def labelled_signature(self) -> LabelledSignature | None:
        match = _LABELLED.search(self._value)
        if match is None:
            return None
        text = match[1].strip()
        callee = _CALLEE.match(text)
        declared = frozenset(_DECLARED.findall(text))
        return LabelledSignature(Span(*match.span(1)), text, callee[1] if callee else "", declared)
