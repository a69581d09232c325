"""Find where a parameter that has no entry is explained all the same."""

from __future__ import annotations

import re

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.text import Span

# What leads up to an option whose effect is told, and is not just one thing in a sentence.
_LEAD = (
    r"(?:(?:\A|[.:!?]\s|\n[ \t]*\n)\s*(?:(?:the|an?|optional)\s+)*"
    r"|\b(?:if|when|unless|with|set|setting|pass|passing|use|using|give|specify)\s+(?:the\s+)?)"
    r"(?:(?:keyword|argument|parameter|option|flag)\s+)*"
    r"(?:[`*]{1,2}\w+[`*]{1,2}(?:,|,?\s+and|,?\s+or)\s+){0,9}"  # Others that share the sentence.
)
# Unmarked, a name may be a plain word.
_MARKED = r"""(?::\w+:)?[`*"']{{1,2}}{0}(?:[`*"']|\s?=)"""
_COMPARED = r"{0}(?:=|\s+is\s+(?:true|false|none|set)\b)"
_FEWEST_WORDS_AFTER = 3
_OPTIONS_FOLLOW = re.compile(r"\b(?:keyword|optional|other) (?:\w+ )?(?:arg|param)\w*:?$", re.I)


def is_explained_in_prose(doc: Docstring, name: str) -> bool:
    """Whether a sentence outside the entries and examples is about it."""
    if name.lower() not in doc.text.value.lower():
        return False  # Which spares compiling a pattern for it.
    forms = f"{_MARKED}|{_COMPARED}".format(name)
    if "_" in name:  # No plain word has one.
        forms += rf"|{name}\b"
    rest = rf"(?=\S*(?:[\s,]+[^\s,]*[^\s,.]){{{_FEWEST_WORDS_AFTER}}})"
    apart = [s.body for s in doc.sections if s.topic is not Topic.OTHER]
    apart += [block.span for block in doc.verbatim]
    found = re.finditer(f"{_LEAD}({forms}){rest}", doc.text.value, re.IGNORECASE)
    return any(not any(span.holds(match.start(1)) for span in apart) for match in found)


def lists_only_options(doc: Docstring) -> bool:
    """Whether the entries stand under words such as "Keyword arguments"."""
    return all(
        _OPTIONS_FOLLOW.search(doc[Span(max(at - 80, 0), at)].rstrip("- \t\n"))
        for at in (s.entries[0].span.start for s in doc.about(Topic.PARAMETERS) if s.entries)
    )


def described_by_its_class(op: Operator, project: Project) -> set[str]:
    """Name what has an entry in the docstring of a method's class, or of its constructor."""
    owner = op.identity.rpartition(".")[0]
    return {
        name
        for other in project.in_file(op.place.path)
        if other.identity == owner
        or (other.kind is Kind.CONSTRUCTOR and other.identity.rpartition(".")[0] == owner)
        for name in other.doc.documented_names
    }
