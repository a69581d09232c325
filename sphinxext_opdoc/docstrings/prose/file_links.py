"""Find the links, images and inclusions of a page that may lead to a file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span

_READ = re.compile(
    r"(?:\.\. +(?:\|[^|\n]+\| +)?|(?:```|:::)\{)(?:(?:literal)?include|image|figure)(?:::|\})"
    r"[ \t]+(\S+)[ \t]*$",
    re.MULTILINE,
)
_MARKDOWN = re.compile(r"\]\(((?:[^()\s])+)(?: \"[^\"\n]*\")?\)|^\[[^]^\n]+\]: +(\S+)$", re.M)
_HTML = re.compile(r"""<(?:img|a)\b[^<>]{0,300}?\b(?:src|href)=["']([^"'\s]+)["']""")
_REST = re.compile(r"<([^<>\s]+)(?<!_)>`_|^\.\. _[^:\n]+: +(\S+)(?<!_)$", re.MULTILINE)
_PATH = re.compile(
    r"(?:https://github\.com/(?P<repository>[\w.-]+/[\w.-]+)/(?:blob|tree|raw)/(?:main|master)/)?"
    r"(?P<path>(?!//|www\.)[\w./%+-]+)(?:[#?].*)?"
)
_HOST = re.compile(r"[\w.-]+\.(?:com|org|io|net|ai|edu|dev)(?:/|$)|.*(?:\.html?$|\.\.\.|path/to)")
_COMMENT = re.compile(r"\s*(?:<!--|%|\.\.(?!\s+(?:[\w:-]+ ?::|[_|])))")


class FileLink(NamedTuple):
    span: Span
    path: str
    #: Such as "owner/name", if it is an address on the main branch there.
    repository: str
    #: A build reads the file.
    is_read: bool
    #: A build leaves it as it is, so that it leads to whatever the built site holds.
    is_address: bool


def read_file_links(doc: Docstring) -> Iterator[FileLink]:
    text, is_markdown = doc.text.value, doc.markup is Markup.MARKDOWN
    hidden = [
        one.span
        for one in doc.verbatim
        if one.kind is not BlockKind.OTHER or _COMMENT.match(text, one.span.start)
    ]
    shown = mask(text, [*hidden, *(one.span for one in doc.inline_code)])
    for pattern in (_READ, *((_MARKDOWN, _HTML) if is_markdown else (_REST,))):
        for link in pattern.finditer(shown):
            target = _PATH.fullmatch(text, *link.span(link.lastindex or 0))
            if target and not _HOST.match(target["path"]):
                span, repository = Span(*target.span("path")), target["repository"] or ""
                is_address = pattern in (_HTML, _REST)
                yield FileLink(span, target["path"], repository, pattern is _READ, is_address)
