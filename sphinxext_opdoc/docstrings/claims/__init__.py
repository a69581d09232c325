"""Read what entries claim: defaults, types and markers."""

from __future__ import annotations

from sphinxext_opdoc.docstrings.claims.nested import nested_names
from sphinxext_opdoc.model.claims import Claims, Remarks
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span


def read_claims(doc: Docstring, entry: Entry) -> Claims:
    return Claims()


def read_remarks(doc: Docstring) -> Remarks:
    return Remarks(nested_names(doc.text.value, Span(0, len(doc.text.value))))
