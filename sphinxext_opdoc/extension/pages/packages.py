"""Find the packages that a site documents, wherever they are installed."""

from __future__ import annotations

import contextlib
import importlib
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.ext.autodoc.mock import mock  # type: ignore[attr-defined]

from sphinxext_opdoc.extension import autoapi
from sphinxext_opdoc.extension.collector import loaded_module
from sphinxext_opdoc.extension.page_store import PageStore
from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.python.runtime.api import LiveApi

_imported = PageStore[set[str]]("opdoc_imported")


def register(app: Sphinx) -> None:
    modules: set[str] = set()

    def note(app: Sphinx, what: str, name: str, obj: object, options: Any, lines: Any) -> None:
        if options is not None:  # sphinx-autoapi gives none, and imports nothing.
            modules.add(name if what == "module" else loaded_module(name))

    def keep(app: Sphinx, doctree: nodes.document) -> None:
        _imported(app.env)[app.env.docname] = modules - {""}
        modules.clear()

    _imported.register(app)
    app.connect("autodoc-process-docstring", note)
    app.connect("doctree-read", keep)


def imported_modules(env: BuildEnvironment) -> set[str]:
    """Name those that autodoc imported, in this build or for a page that was not read again."""
    return set().union(*_imported(env).values())


def documented_packages(env: BuildEnvironment, also: Iterable[str]) -> list[Module]:
    tops = {name.partition(".")[0] for name in (*imported_modules(env), *also)}
    paths = [(top, path) for top in tops - sys.stdlib_module_names for path in _locations(top)]
    paths += autoapi.packages(env)
    found = {(top, Path(path).absolute()) for top, path in paths}
    return sorted(
        Module(str(path.parent.resolve()), top) for top, path in found if path.stem == top
    )


def _locations(top: str) -> Iterator[str]:
    with contextlib.suppress(ImportError, ValueError):
        if spec := find_spec(top):
            yield from spec.submodule_search_locations or filter(None, [spec.origin])


class SiteApi(LiveApi):
    """Imports what the site documents once a name is in doubt.

    An answer must not depend on which pages were read, or in which process.
    """

    def __init__(self, env: BuildEnvironment) -> None:
        self._waiting, self._mocked = imported_modules(env), env.config.autodoc_mock_imports

    def _module(self, name: str) -> object:
        own = {one for one in self._waiting if one.partition(".")[0] == name}
        self._waiting -= own
        for module in sorted(own.difference(sys.modules)):
            # Its page reports a module that cannot be imported.
            with contextlib.suppress(Exception, SystemExit), mock(self._mocked):
                importlib.import_module(module)
        return super()._module(name)
