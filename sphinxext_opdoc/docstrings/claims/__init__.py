"""Read what entries claim: defaults, types and markers."""

from __future__ import annotations

from sphinxext_opdoc.docstrings.claims.entry import EntryClaims
from sphinxext_opdoc.docstrings.claims.remarks import DocstringRemarks
from sphinxext_opdoc.model.claims import Claims, Remarks
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry

# Neither result points back at the docstring that keeps it, so that no collector is needed.


def read_claims(doc: Docstring, entry: Entry) -> Claims:
    return EntryClaims(doc.text.value, entry)


def read_remarks(doc: Docstring) -> Remarks:
    return DocstringRemarks(doc.text.value, doc.prose, doc[doc.summary], doc.sections)
