"""Match operators against the globs of the settings."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import chain

from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.settings.schema import Settings


def matches(names: Iterable[str], patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and any(fnmatchcase(n, pattern) for n in names for pattern in patterns)


def is_wanted(names: tuple[str, ...], settings: Settings, *, is_page: bool = False) -> bool:
    """``include`` chooses among operators, and says nothing of pages."""
    included = is_page or not settings.include or matches(names, settings.include)
    return included and not matches(names, settings.exclude)


def names_of(document: Document) -> tuple[str, ...]:
    """A glob for all that a module holds, like ``ops.old.*``, is one for its docstring too."""
    inside = [f"{document.name}."] if document.kind is Kind.MODULE else []
    return document.identity, document.name, *document.aliases, *inside


def ignored_by_name(document: Document, settings: Settings) -> set[str]:
    names = names_of(document)
    if document.kind is Kind.CONSTRUCTOR:  # What is said of a class holds for its constructor.
        names += tuple(name.rpartition(".")[0] for name in names)
    listed = (rules for glob, rules in settings.per_operator_ignores if matches(names, (glob,)))
    return set(chain(*listed))
