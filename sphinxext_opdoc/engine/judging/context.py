"""Gather what surrounds the checked operators: the rest of their folder."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.judging.markup_language import (
    folders_around,
    markup_of_modules,
    markup_of_operators,
    modules_suit_napoleon,
)
from sphinxext_opdoc.engine.judging.selection import Group
from sphinxext_opdoc.engine.judging.unused_ignores import UNUSED_IGNORE
from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.model.api import Api
from sphinxext_opdoc.model.changes import Changes
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.readers.python.attached.reader import ModuleReader
from sphinxext_opdoc.readers.python.custom_sections import with_custom_sections
from sphinxext_opdoc.readers.python.linking.api import SourceApi
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.sources import Sources
from sphinxext_opdoc.settings.schema import Settings

#: A verdict rests on each file that is searched for a habit.
_MOST_FILES_BEYOND = 60


class Surroundings:
    """Builds the same project around an operator whichever front end found it."""

    def __init__(
        self,
        sources: Sources,
        live: Api | None = None,
        changes: Changes | None = None,
        *,
        read: Container[str] = (),
    ) -> None:
        """`live` can vouch for a name that the source lacks. Files that were `read` add nothing."""
        self._read = read
        self._files, self._changes = SourceFiles(sources), changes
        self._reader = ModuleReader(self._files)
        self._api = SourceApi(self._files, self._reader.resolver, live)

    def has_stub(self, path: str) -> bool:
        """Whether a stub beside a module, or in a ``package-stubs`` folder, may declare it too."""
        stub = Path(path).with_suffix(".pyi")
        folders = (folder for folder in stub.parents if folder.name)
        apart = (f.with_name(f"{f.name}-stubs") / stub.relative_to(f) for f in folders)
        return any(self._files.store.exists(str(one)) for one in (stub, *apart) if str(one) != path)

    def beyond(self, group: Group, settings: Settings, word: str) -> Iterator[list[Operator]]:
        """Read the nearest files of the package's other folders, of those that have a word."""
        if group.in_cpp or group.wanted[0].kind is Kind.PAGE or not group.folder.is_absolute():
            return
        folders = islice(folders_around(group.folder, self._files), 1, None)
        paths = (path for folder in folders for path in self._modules_in(folder))
        for path in islice(paths, _MOST_FILES_BEYOND):
            if any(Search(self._files.store, [path]).holding(word)):
                operators = self._reader.context(path, ())
                yield [with_custom_sections(op, settings.custom_sections) for op in operators]

    def _modules_in(self, folder: Path) -> list[str]:
        paths = self._files.modules_in(folder)
        return [path for path in paths if not os.path.split(path)[1].startswith("test_")]

    def project(self, group: Group, settings: Settings) -> Project:
        if self._changes:  # Its rules compare no neighbours.
            return Project(group.around, api=self._api, changes=self._changes)
        folder, checked = group.folder, group.around
        known = {op.identity for op in checked if not op.implementation}
        # Whoever reads registrations reads their whole tree, so they come with their context.
        registered = [op for op in checked if op.in_cpp]
        page = next((one for one in group.wanted[:1] if one.kind is Kind.PAGE), None)
        has_modules = folder.is_absolute() and not (group.in_cpp or page)
        paths = self._modules_in(folder) if has_modules else []
        others = (path for path in paths if path not in self._read)
        context = [op for path in others for op in self._reader.context(path, known)]
        context = [with_custom_sections(op, settings.custom_sections) for op in context]
        operators = [
            op for op in (*checked, *context) if not (op.inherited_from or op.implementation)
        ]
        operators.sort(key=lambda op: (op.place, op.identity))
        summaries = [file.summary for file in map(self._files.get, paths) if file]
        names = [n for op in registered if op.signature for n in (op.name, *op.signature.names)]
        names += [*page.doc.code_words, *(page.scope or Scope()).names] if page else ()

        has_site = settings.renderer is not None

        def read_markup() -> Markup:
            if has_modules:
                return markup_of_modules(folder, self._files, has_site=has_site)
            return markup_of_operators(operators, has_site=has_site)

        return Project(
            operators,
            settings.renderer or Renderer.NUMPYDOC,
            frozenset(re.findall(r"\w+", " ".join(names))).union(*(s.names for s in summaries)),
            frozenset().union(*(summary.strings for summary in summaries)),
            frozenset(word.lower() for word in settings.words),
            settings.opposites,
            settings.hints or bool(settings.warn) or UNUSED_IGNORE in settings.select,
            api=self._api,
            overrides=[op for op in checked if op.inherited_from],
            renderer_is_assumed=settings.renderer is None,
            suits_napoleon=cache(
                lambda: has_modules and modules_suit_napoleon(folder, self._files)
            ),
            markup=cache(lambda: (page and page.doc.markup) or settings.markup or read_markup()),
            math_macros=(*settings.math_macros, *settings.configured_macros),
            site=settings.site,
            is_rendered=bool(page or has_site or settings.markup or settings.site.is_known),
            page=page,
        )
