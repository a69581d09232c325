"""Connect opdoc to Sphinx's events."""

from __future__ import annotations

from sphinx.application import Sphinx

from sphinxext_opdoc.docstrings.memory import RECENT
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension import (
    autoop,
    builder,
    collector,
    config,
    descriptions,
    site,
)
from sphinxext_opdoc.extension.pages import generated, packages
from sphinxext_opdoc.extension.site_check import SiteCheck
from sphinxext_opdoc.settings.schema import Settings

# numpydoc and napoleon rewrite the text at 500, and sphinx-autodoc-typehints from 499.
_BEFORE_CONVERTERS = 490
# The docstrings of live objects are met again in their source, when the fix command is named.
_KEPT_DOCSTRINGS = 4000


def connect(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    config.register(app)
    autoop.register(app)
    builder.register(app)
    generated.register(app)
    packages.register(app)
    site.register(app)
    collector.readings.register(app)
    RECENT.room = max(RECENT.room, _KEPT_DOCSTRINGS)
    workspace = Workspace(Settings())
    pages, verdict = collector.Collector(workspace), SiteCheck(workspace)
    descriptions.register(app, pages.has_seen)
    app.connect("config-inited", verdict.configure)
    app.connect("autodoc-process-docstring", pages.note, priority=_BEFORE_CONVERTERS)
    app.connect("autodoc-process-signature", pages.note_signature, priority=_BEFORE_CONVERTERS)
    app.connect("env-get-outdated", verdict.read_registries)
    app.connect("env-before-read-docs", pages.start_reading)
    app.connect("doctree-read", pages.read_page)
    app.connect("env-updated", verdict.judge)
    app.connect("build-finished", verdict.conclude, priority=0)  # Another handler may crash.
