"""What a docstring says beyond its single entries."""

from __future__ import annotations

import re
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.nested import nested_entries, nested_names
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry, Name, Topic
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
_LABELLED = re.compile(r"Signature:(?<!\wSignature:)\s*(\S[^\n]{0,300})")
_CALLEE = re.compile(r"`*(\w+)\(")
_DECLARED = re.compile(r"[(,]\s*(\w+)\s*(?=[:,)=])")


class LabelledSignature(NamedTuple):
    """What follows ``Signature:``, in whatever language."""

    span: Span
    text: str
    #: The name before its bracket, if it starts with one.
    callee: str
    declared: frozenset[str]


def buried_entries(doc: Docstring) -> dict[str, tuple[Name, Entry]]:
    """Give the entry-like lines inside parameters' entries, each with its host."""
    return {
        nested.name.text: (nested.name, entry)
        for entry in doc.parameter_entries
        for nested in nested_entries(doc.text.value, entry.span)
        if nested.name and nested.start > entry.span.start
    }


def named_aside(doc: Docstring) -> set[str]:
    """Give the words of stray lines among the entries, and what other sections list."""
    names: set[str] = set()
    for section in doc.about(Topic.PARAMETERS):
        for head, parts, tail in _BRACED.findall(doc.text.value, *section.body):
            names.update(f"{head}{part.strip()}{tail}" for part in parts.split(","))
        for span in section.non_entries:
            names.update(re.findall(r"\w+", doc[span]))
    for section in doc.about(Topic.OTHER):  # "Options", or another title of the author's own.
        names |= nested_names(doc.text.value, section.body)
    return names


def is_title(doc: Docstring, name: Name) -> bool:
    """Whether an "entry" is a title, such as ``Inputs:`` alone on its line."""
    return bool(_TITLE.match(doc.text.value, name.span.start))


def defers(doc: Docstring) -> bool:
    """Whether it sends its readers elsewhere for the other parameters."""
    return bool(_DEFERS.search(doc.prose))


def labelled_signature(doc: Docstring) -> LabelledSignature | None:
    match = _LABELLED.search(doc.text.value)
    if match is None:
        return None
    text = match[1].strip()
    callee = _CALLEE.match(text)
    declared = frozenset(_DECLARED.findall(text))
    return LabelledSignature(Span(*match.span(1)), text, callee[1] if callee else "", declared)
