"""Find the placeholders that an attached docstring shows as they stand."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, Flaw


def unfilled_placeholders(document: Document) -> Iterator[Fault]:
    attachment = document.attachment if isinstance(document, Operator) else None
    doc = document.doc
    for placeholder in sorted(attachment.unfilled) if attachment else ():
        # A role of MyST stands before a backtick.
        for match in re.finditer(rf"(?<![\w\\^]){re.escape(placeholder)}(?![\w`])", doc.text.value):
            span = Span(*match.span())
            code = (*(one.span for one in doc.verbatim), *(one.span for one in doc.inline_code))
            is_code = any(one.holds(span.start) for one in code)
            # Doubled braces, which are meant to be shown, leave a seam.
            if not is_code and doc.text.anchor(span.start) == doc.text.anchor(span.end - 1):
                message = f"the placeholder {placeholder} is never filled, and is shown as it is"
                yield Fault(span, message, placeholder, flaw=Flaw.UNTIDY)
