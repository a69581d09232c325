"""Keep something for each page in the environment, which Sphinx saves between builds."""

from __future__ import annotations

from typing import Generic, TypeVar

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

_Kept = TypeVar("_Kept")


class PageStore(Generic[_Kept]):
    def __init__(self, attribute: str) -> None:
        self._attribute = attribute

    def __call__(self, env: BuildEnvironment) -> dict[str, _Kept]:
        """Give what is kept, by the name of its page."""
        stored: dict[str, _Kept] = vars(env).setdefault(self._attribute, {})
        return stored

    def register(self, app: Sphinx) -> None:
        app.connect("env-purge-doc", self._purge)
        app.connect("env-merge-info", self._merge)

    def _purge(self, app: Sphinx, env: BuildEnvironment, docname: str) -> None:
        self(env).pop(docname, None)

    def _merge(
        self, app: Sphinx, env: BuildEnvironment, docnames: list[str], other: BuildEnvironment
    ) -> None:
        theirs = self(other)
        self(env).update({docname: theirs[docname] for docname in docnames if docname in theirs})
