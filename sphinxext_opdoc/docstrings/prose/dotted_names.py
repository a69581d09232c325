"""Find the dotted names that lead into a package, and how each is set."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.links import see_also_sections
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.prose import DottedName
from sphinxext_opdoc.model.text import Span

# A host, a file, or a placeholder for the reader's own name.
_NO_NAME = re.compile(
    r"\.(?:org|com|io|ai|net|dev|readthedocs|github|apache|pydata|py[ci]?|so|h|cc?|cpp|js|json|txt"
    r"|cfg|toml|ya?ml|ini|log|html|rst|md|pdf|png|zip|foo|bar|xxx|my\w*|some\w*|[A-Z])\b"
)
#: A pattern, a template or an escape: the name is longer than what was read.
_GOES_ON = ("*", "{", "<", "%", "\\_", "\\\\_")


def read_dotted_names(doc: Docstring, package: str) -> Iterator[DottedName]:
    text = doc.text.value
    if f"{package}." not in text:
        return
    top = re.escape(package)
    is_bound = f"{package} = " in text or f"as {package}" in text
    if is_bound and re.search(rf"\b{top} = |\bas {top}\b", text):
        return
    live = mask(text, _links_and_code(doc))
    for match in re.finditer(rf"""{top}(?<![\w./'"@<-]{top})(?:\.[A-Za-z]\w*)+""", text):
        span = Span(*match.span())
        if not (_NO_NAME.search(match[0]) or text.startswith(_GOES_ON, span.end)):
            literal = text.endswith("``", 0, span.start) and text.startswith("``", span.end)
            yield DottedName(span, literal, live[span.start] == NOT_PROSE, _is_label(text, span))


def _links_and_code(doc: Docstring) -> list[Span]:
    text = doc.text.value
    links = [span for span, role in doc.inline_code if role or text.startswith("~", span.start)]
    return [*links, *(section.body for section in see_also_sections(doc)), *doc.code_blocks]


def _is_label(text: str, span: Span) -> bool:
    is_logger = text[span.end : span.end + 12].lstrip("` ").startswith("logger")
    return is_logger or text.endswith(("(e.g ", "(e.g. "), 0, span.start)
