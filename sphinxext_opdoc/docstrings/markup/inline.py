"""Slips within a paragraph."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.text import Span

_MISMATCHED = re.compile(r"(?<!\S)``\w+(`)(?![`\w])")


def mismatched_backticks(doc: Docstring) -> Iterator[MarkupDefect]:
    for match in _MISMATCHED.finditer(doc.text.value):
        if not any(block.span.holds(match.start()) for block in doc.verbatim):
            message = f"{match[0]} opens with 2 backticks and closes with 1; make them match"
            repair = (Replacement(Span(*match.span(1)), "``"),)
            yield MarkupDefect(Span(*match.span()), message, repair, IN_BOTH, docutils_reports=True)


DETECTORS = (mismatched_backticks,)
