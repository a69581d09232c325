"""Read the files that a site's pages are written in, with what those include.

They are read anew in every build, since a change to the package can make any of them false.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.docstrings.prose.file_links import read_file_links
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension import descriptions
from sphinxext_opdoc.extension.dependencies import is_installed
from sphinxext_opdoc.extension.pages import directives
from sphinxext_opdoc.extension.pages.generated import gallery_sources, generated_pages
from sphinxext_opdoc.files.ignores import Repositories
from sphinxext_opdoc.files.roots import name_in_project, root_of
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.scope import Module, Scope
from sphinxext_opdoc.model.text import Place, Span, Text
from sphinxext_opdoc.readers.languages import (
    MARKDOWN,
    PAGES,
    PYTHON,
    READ_ERRORS,
    REST,
    family_of,
    language_of,
)
from sphinxext_opdoc.readers.pages.reader import linked_page
from sphinxext_opdoc.readers.pages.scripts import script_source
from sphinxext_opdoc.readers.pages.source import PageSource

_PARSERS = {"restructuredtext": Markup.REST, "markdown": Markup.MARKDOWN}
_OF_LANGUAGE = {REST: Markup.REST, MARKDOWN: Markup.MARKDOWN}


@dataclass
class _File:
    path: Path
    #: None leaves it to the reader of its suffix, as for a notebook or a script.
    markup: Markup | None
    encoding: str
    #: The documents that show it.
    hosts: set[str] = field(default_factory=set)
    #: What they include of it, with None for all.
    parts: set[Span | None] = field(default_factory=set)


class SitePages:
    def __init__(self, env: BuildEnvironment, workspace: Workspace) -> None:
        self._env, self._workspace = env, workspace
        self._source_folder = Path(env.srcdir).resolve()
        self._files: dict[str, _File] = {}
        written = env.found_docs - generated_pages(env) if workspace.settings.pages else ()
        for docname in sorted(written):
            file = self._source_of(docname)
            if file.markup or family_of(file.path) is PAGES:
                self._add(file, docname, None, ())
        for docname, path in gallery_sources(env) if workspace.settings.pages else ():
            markup = None if language_of(path) is PYTHON else Markup.REST
            self._add(_File(path, markup, "utf-8"), docname, None, ())

    @property
    def hosts(self) -> dict[str, set[str]]:
        """Give, by each page's name, the documents that show it."""
        return {name_in_project(file.path): file.hosts for file in self._files.values()}

    def mean_to_render_operators(self) -> bool:
        files = (*map(self._source_of, self._env.found_docs), *self._files.values())
        return any(
            f.markup and directives.renders_operators(self._text(f), f.markup) for f in files
        )

    def read(self, packages: Sequence[Module]) -> Reading:
        """Each page speaks of the `packages` too, beside those of its project."""
        reading, repositories = Reading(), Repositories()
        exclusions, settings = self._workspace.exclusions, self._workspace.settings
        for file in self._files.values():
            path = file.path
            is_inside = path.is_relative_to(self._source_folder)
            root = self._source_folder if is_inside else root_of(path.parent)
            # The default patterns guess at what is not documentation, and the site knows better.
            if settings.exclude_paths and exclusions(path, root):
                reading.add([Skip(name_in_project(path), Reason.EXCLUDED_PATH)])
            elif repositories.hides(path, root):
                reading.add([Skip(name_in_project(path), Reason.GENERATED_PAGE)])
            else:
                read = self._read(file)
                if None not in file.parts:
                    read.documents = list(map(_as_included, read.documents))
                reading.extend(read)
        reading.documents = [
            replace(page, scope=_widened(page.scope or Scope(), packages))
            for page in reading.documents
        ]
        return reading

    def shown(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Leave out those in the lines of a file that no page includes.

        A name in a hand-written signature is left to ``signature-line``, where that checks it.
        """
        packages = tuple(f"{name}." for name in self._workspace.settings.written_signatures)
        signatures = (
            one for page in descriptions.pages(self._env).values() for one in page.by_hand
        )
        checked = (one for one in signatures if one.name.startswith(packages))
        described = {(str(Path(one.path).resolve()), one.line) for one in checked}
        for finding in findings:
            if finding.rule == "dead-name" and (finding.path, finding.line) in described:
                continue
            file = self._files.get(finding.path)
            if file is None or not self._hides(file, finding):
                yield finding

    def _hides(self, file: _File, finding: Finding) -> bool:
        if None in file.parts or finding.cause or finding.op != name_in_project(file.path):
            return False
        place = finding.place
        at = Text.at(self._text(file), Place(place.path)).position
        return not any(at(part.start) <= place < at(part.end) for part in filter(None, file.parts))

    def _source_of(self, docname: str) -> _File:
        path, config = Path(self._env.doc2path(docname)), self._env.config
        parsers = (name for end, name in config.source_suffix.items() if path.name.endswith(end))
        parser = next(parsers, None) or "restructuredtext"
        markup = _PARSERS.get(parser) or _markup_by_suffix(path)
        return _File(path.resolve(), markup, config.source_encoding)

    def _add(self, file: _File, docname: str, part: Span | None, trail: tuple[object, ...]) -> None:
        """Note a file, or a `part` of it, and then what that includes."""
        file = self._files.setdefault(str(file.path), file)
        file.hosts.add(docname)
        file.parts.add(part)
        # Sphinx knows which files it has read: an include may also stand in a comment.
        dependencies = self._env.dependencies.get(docname)
        if not (dependencies and file.markup) or (file.path, part) in trail:
            return
        text = self._text(file)
        found = list(directives.includes(text[slice(*part)] if part else text, file.markup))
        read = {Path(self._env.srcdir, one).resolve() for one in dependencies} if found else ()
        for include in found:
            path = Path(self._env.relfn2path(include.path, docname)[1]).resolve()
            if path in read and not is_installed(str(path)):
                encoding = include.options.get("encoding", self._env.config.source_encoding)
                inner = _File(path, _markup_by_suffix(path) or include.markup, encoding)
                if clipped := include.part_of(self._text(inner)):
                    self._add(inner, docname, clipped, (*trail, (file.path, part)))

    def _text(self, file: _File) -> str:
        try:
            return self._decoded(file)
        except READ_ERRORS:  # Reported when it is read as a page.
            return ""

    def _decoded(self, file: _File) -> str:
        text = self._workspace.store.read(file.path).decode(file.encoding)
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _read(self, file: _File) -> Reading:
        path, reading = file.path, Reading()
        is_utf8 = file.encoding.lower().replace("_", "-") in ("utf8", "utf-8", "utf-8-sig")
        is_as_named = file.markup is _markup_by_suffix(path) and (is_utf8 or not file.markup)
        if is_as_named and family_of(path) is PAGES:
            # Whole, as the command reads it: its imports and comments may lie outside a part.
            return PAGES.link(self._workspace.sources, [path])
        try:
            source = self._page_source(file)
        except READ_ERRORS as error:
            name = name_in_project(path)
            reading.add([unreadable(name, Place(str(path)), describe_error(error))])
        else:
            reading.add([linked_page(path, source, self._workspace.store)])
        return reading

    def _page_source(self, file: _File) -> PageSource:
        if file.markup is None:
            return script_source(str(file.path), self._workspace.sources.text(file.path))
        text = Text.at(self._decoded(file), Place(str(file.path)))
        if None not in file.parts:  # The rest may be code.
            parts = sorted(filter(None, file.parts))
            text = text.part(Span(parts[0].start, max(part.end for part in parts)))
        return PageSource(text, file.markup)


def _markup_by_suffix(path: Path) -> Markup | None:
    language = language_of(path)
    return _OF_LANGUAGE.get(language) if language else None


def _as_included(page: Document) -> Document:
    """Sphinx seeks what its directives read from the page that includes it, and reports that."""
    if not page.missing_files:
        return page
    read = {link.span for link in read_file_links(page.doc) if link.is_read}
    missing = tuple(span for span in page.missing_files if span not in read)
    return replace(page, missing_files=missing)


def _widened(scope: Scope, packages: Sequence[Module]) -> Scope:
    return scope._replace(packages=tuple(dict.fromkeys((*scope.packages, *packages))))
