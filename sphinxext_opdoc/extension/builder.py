"""``sphinx-build -b opdoc``: read a site and check it, but write no page."""

from __future__ import annotations

from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder


class CheckBuilder(DummyBuilder):
    name = "opdoc"
    epilog = "The site was checked; no pages were written."

    def get_outdated_docs(self) -> set[str]:
        return set()

    def write(self, *arguments: Any, **keywords: Any) -> None:  # type: ignore[misc]
        """Skip resolving references too, which is most of the time of writing."""


def skip_gallery_examples(app: Sphinx) -> None:
    if app.builder.name == CheckBuilder.name and "plot_gallery" in app.config:
        app.config.plot_gallery = "False"
        app.config.sphinx_gallery_conf["plot_gallery"] = False


def register(app: Sphinx) -> None:
    app.add_builder(CheckBuilder)
    app.connect("builder-inited", skip_gallery_examples, priority=0)
