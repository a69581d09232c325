"""``sphinx-build -b opdoc``: read a site and check it, but write no page."""

from __future__ import annotations

from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder
from sphinx.environment import BuildEnvironment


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


def _written_to(env: BuildEnvironment) -> dict[str, set[str]]:
    """Map each page that a check read to the output folders that have had it since."""
    stored: dict[str, set[str]] = vars(env).setdefault("opdoc_written_to", {})
    return stored


def _numbered(env: BuildEnvironment) -> set[str]:
    """Name the pages whose section or figure numbers an edit elsewhere can shift."""
    return {*env.toc_secnumbers, *env.toc_fignumbers}


def note_unwritten(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    if app.builder.name == CheckBuilder.name and docnames:
        _written_to(env).update({docname: set() for docname in {*docnames, *_numbered(env)}})


def catch_up(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Name the pages to write because a check took their changes from the shared environment.

    Sphinx writes the pages that it has just read, and those whose own source is newer.
    """
    if app.builder.name == CheckBuilder.name:
        return []
    folder, written_to = str(app.outdir), _written_to(env)
    stale = {docname for docname, folders in written_to.items() if folder not in folders}
    for docname in stale:
        written_to[docname].add(folder)
    return sorted((stale | _numbered(env)) & env.found_docs) if stale else []


def register(app: Sphinx) -> None:
    app.add_builder(CheckBuilder)
    app.connect("builder-inited", skip_gallery_examples, priority=0)
    # Late, since other extensions may add to the pages that are read.
    app.connect("env-before-read-docs", note_unwritten, priority=900)
    app.connect("env-updated", catch_up)
