"""Tell which mistakes the build has itself reported: docutils, MyST, autodoc or ``-n``."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE, WarningStreamHandler

from sphinxext_opdoc.extension.descriptions import Page, pages
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.rules.markup.detectors import markup_defects

_LOCATION = re.compile(
    r"(?P<path>.*?)(?::?docstring of (?P<owner>[^:]*))?(?::(?P<line>\d*))?", re.S
)
# A link to a page is reported without its suffix.
_WORD = re.compile(r"\b(?!(?:md|rst|ipynb)\b)\w+")


class _Said(NamedTuple):
    type: str
    words: frozenset[str]
    path: str
    line: int
    #: The object in whose docstring it is, if any.
    owner: str


class BuildLog(logging.Filter):
    """Hears the warnings that Sphinx prints, so none that is suppressed, from any process."""

    def __init__(self) -> None:
        super().__init__()
        self._said: list[_Said] = []
        for handler in logging.getLogger(NAMESPACE).handlers:
            if isinstance(handler, WarningStreamHandler):
                handler.addFilter(self)

    def filter(self, record: logging.LogRecord) -> bool:
        where = _LOCATION.fullmatch(str(getattr(record, "location", None) or ""))
        if where and (kind := getattr(record, "type", None) or "") != "opdoc":
            words = frozenset(_WORD.findall(logging.LogRecord.getMessage(record)))
            path = where["path"] and str(Path(where["path"]).resolve())
            self._said.append(_Said(kind, words, path, int(where["line"] or 0), where["owner"]))
        return True

    def without_repeats(
        self,
        findings: list[Finding],
        documents: Iterable[Document],
        env: BuildEnvironment,
        sources: Sources,
    ) -> list[Finding]:
        """Then start afresh, since the next build says nothing of a page that it does not read."""
        everything, self._said = self._said, []
        about: dict[str, list[_Said]] = {}
        for said in everything:
            script = said.path and f"{Path(said.path).stem}.py"  # If a gallery made the page.
            for key in {said.path, script, said.owner or _copied_docstring(said, env)} - {None}:
                about.setdefault(str(key), []).append(said)
        own: dict[str, list[Finding]] = {}
        for finding in findings:
            own.setdefault(finding.identity, []).append(finding)
        repeats: set[Finding] = set()
        for document in (one for one in documents if one.identity in own):
            heard = [said for key in _keys(document) for said in about.get(key, ())]
            repeats.update(_repeated_markup(document, own[document.identity], heard))
            if document.kind is Kind.PAGE:
                heard += about.get("", ())
                dead = (one for one in own[document.identity] if one.rule == "dead-name")
                repeats.update(one for one in dead if _is_named(one, document, heard, sources))
        return [finding for finding in findings if finding not in repeats]


def may_repeat(findings: Iterable[Finding], documents: Iterable[Document]) -> list[Document]:
    """Give the documents that `BuildLog.without_repeats` needs."""
    identities = {one.identity for one in findings if one.rule in ("markup", "dead-name")}
    return [document for document in documents if document.identity in identities]


def _copied_docstring(said: _Said, env: BuildEnvironment) -> str | None:
    """autoapi copies each docstring into its page, below the signature."""
    shown = sorted(pages(env).get(env.path2doc(said.path) or "", Page()).by_autoapi)
    return next((name for line, name in reversed(shown) if 0 < line <= said.line), None)


def _keys(document: Document) -> list[str]:
    """Give what a warning about it may be filed under."""
    if document.kind is Kind.REGISTRATION:
        return []
    if document.kind is Kind.PAGE:
        return [document.place.path, document.short_name]
    names = [document.name, document.identity, *document.aliases]
    if document.kind is Kind.CONSTRUCTOR:  # Its text may be shown as that of the class.
        names += [name.rpartition(".")[0] for name in names]
    return names


def _repeated_markup(
    document: Document, findings: list[Finding], heard: list[_Said]
) -> Iterator[Finding]:
    doc, of_markup = document.doc, (finding for finding in findings if finding.rule == "markup")
    if document.kind is Kind.PAGE and doc.markup is Markup.MARKDOWN:
        lines = {said.line for said in heard if said.type in ("myst", "docutils")}
        yield from (finding for finding in of_markup if finding.line in lines)
    elif any(said.type == "docutils" for said in heard):  # Its lines are not to be trusted.
        places = {doc.text.place(one.span) for one in markup_defects(doc) if one.docutils_reports}
        yield from (finding for finding in of_markup if finding.place in places)


def _is_named(finding: Finding, page: Document, heard: list[_Said], sources: Sources) -> bool:
    """Whether a warning is about the same name, in the same kind of place. Sphinx reads no code."""
    doc, place = page.doc, finding.place

    def is_in(spans: Iterable[Span]) -> bool:
        at = doc.text.position
        return any(at(span.start) <= place < at(span.end) for span in spans)

    code = [block.content for block in doc.verbatim if block.kind is BlockKind.CODE]
    if not heard or is_in([*code, *(one.span for one in doc.inline_code if not one.role)]):
        return False
    line = "".join(sources.lines(place.path)[place.line - 1 : place.line])
    words = set(_WORD.findall(line[place.column - 1 : place.end_column - 1] or finding.subject))
    is_role = is_in(one.span for one in doc.inline_code)
    # autodoc and autosummary may give no place, and they are silent on roles.
    alike = (s for s in heard if not is_role or (s.path and s.type in ("ref", "myst", "download")))
    return any(words <= said.words for said in alike if is_role or said.type != "ref")
