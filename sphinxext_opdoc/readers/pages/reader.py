"""Make a document of each page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sphinxext_opdoc.docstrings.pages import parse_page
from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.document import Document, Kind, Provenance
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.page_comments import ignored_in
from sphinxext_opdoc.readers.pages.left_out import reason_to_leave_out
from sphinxext_opdoc.readers.pages.linked_files import missing_files
from sphinxext_opdoc.readers.pages.packages import scope_of_page
from sphinxext_opdoc.readers.pages.source import PageSource, reaching_prose
from sphinxext_opdoc.readers.sources import Failure, Sources


def summarise_rest(path: str, text: str) -> PageSource:
    return PageSource(Text.at(text, Place(path)), Markup.REST)


def summarise_markdown(path: str, text: str) -> PageSource:
    return PageSource(Text.at(text, Place(path)), Markup.MARKDOWN)


def read_pages(sources: Sources, paths: Sequence[Path]) -> Reading:
    reading = Reading()
    for path in paths:
        source, name = sources.summary(str(path)), name_in_project(path)
        if isinstance(source, Failure) and (reason := reason_to_leave_out(name, "")):
            reading.add([Skip(name, reason)])
        elif isinstance(source, Failure):
            reading.add([unreadable(name, Place(str(path), source.line), source.cause)])
        else:
            reading.add([linked_page(path, source, sources.store)])
    return reading


def linked_page(path: Path, source: PageSource, store: Store) -> Document | Skip:
    """Give the page with its project's packages, and with the files that it misses."""
    page = page_document(path, source, scope_of_page(path, store))
    if isinstance(page, Document) and (missing := missing_files(path, page.doc, store)):
        return replace(page, missing_files=missing)
    return page


def page_document(path: Path, source: PageSource, scope: Scope) -> Document | Skip:
    name = name_in_project(path)
    if reason := reason_to_leave_out(name, source.text.value):
        return Skip(name, reason)
    doc = parse_page(source.text, source.markup)
    ignored = reaching_prose(ignored_in(doc), source)
    return Document(
        name,
        name,
        Kind.PAGE,
        Provenance.WRITTEN,
        Place(str(path)),
        doc,
        ignored_rules=ignored,
        scope=scope,
        cells=source.cells,
    )
