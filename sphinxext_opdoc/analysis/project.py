"""The operators that are judged together, and what rules may know beyond one of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from sphinxext_opdoc.model.api import Api
from sphinxext_opdoc.model.changes import Changes
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.model.site import Site

_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Project:
    """One folder's operators: those that are checked, and the others, which are context."""

    operators: Sequence[Operator]
    renderer: Renderer = Renderer.NUMPYDOC
    #: The identifiers of the folder's code, and the strings in it.
    code_names: frozenset[str] = frozenset()
    strings: frozenset[str] = frozenset()
    #: The user's own vocabulary, in lower case.
    words: frozenset[str] = frozenset()
    #: The user's own sets of words that exclude each other.
    opposites: tuple[tuple[str, ...], ...] = ()
    #: Whether anybody will see hints, so that they are worth looking for.
    wants_hints: bool = True
    #: Nothing said which renderer is in use.
    renderer_is_assumed: bool = False
    #: Tells whether the package has napoleon's habits, which may take some reading.
    suits_napoleon: Callable[[], bool] = lambda: False
    #: Tells the language of the docstrings, which may take some reading.
    markup: Callable[[], Markup] = lambda: Markup.REST
    #: Globs for the project's own TeX macros.
    math_macros: tuple[str, ...] = ()
    #: The checked methods that only inherit a docstring, and are not among the `operators`.
    overrides: Sequence[Operator] = ()
    #: Looks names up beyond the folder.
    api: Api = field(default_factory=Api)
    #: The markup that the Sphinx site adds.
    site: Site = field(default_factory=Site)
    #: A site or a setting says that the docstrings are rendered, and not only read as plain text.
    is_rendered: bool = False
    #: A page has no operators around it, and is its own measure of how the project writes.
    page: Document | None = None
    #: What became of the API, for the rules that compare it with an earlier commit's.
    changes: Changes | None = None
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def derived(self, compute: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """Give ``compute(self, *arguments)``, which is worked out once."""
        key = (compute, *arguments)
        if key not in self._derived:
            self._derived[key] = compute(self, *arguments)
        result: _Result = self._derived[key]
        return result

    @property
    def documents(self) -> Sequence[Document]:
        return [self.page] if self.page else self.operators

    def release(self) -> None:
        """Free what was derived. It points back here, which would keep it for long."""
        self._derived.clear()

    @cached_property
    def quoted_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", " ".join(self.strings)))

    def in_file(self, path: str) -> list[Operator]:
        return self._by_path.get(path, [])

    @cached_property
    def _by_path(self) -> dict[str, list[Operator]]:
        index: dict[str, list[Operator]] = {}
        for op in self.operators:
            index.setdefault(op.place.path, []).append(op)
        return index
