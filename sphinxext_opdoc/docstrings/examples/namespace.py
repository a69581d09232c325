"""What each name means at each point of the examples."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.definitions import OwnClass
from sphinxext_opdoc.model.references import OwnCallee, Parts


class Meaning(NamedTuple):
    parts: Parts = ()
    #: An import says what the first part is.
    imported: bool = False
    #: What the first part is, if the examples define it.
    own: OwnCallee | OwnClass | None = None

    def then(self, *parts: str) -> Meaning:
        return self._replace(parts=(*self.parts, *parts)) if self.parts else self


UNKNOWN = Meaning()
Layers = ChainMap[str, Meaning]


def agreed(meanings: Iterable[Meaning]) -> Meaning:
    distinct = set(meanings)
    return distinct.pop() if len(distinct) == 1 else UNKNOWN


class Namespace:
    """A function's body is read last, when all that a global name ever means is known."""

    def __init__(self) -> None:
        self.layers: Layers = ChainMap()
        #: Within a function, the global names as they were where it is defined.
        self.at_definition: dict[str, Meaning] | None = None
        self.globals: dict[str, set[Meaning]] = {}
        self.anywhere: dict[str, set[Meaning]] = {}

    def bind(self, name: str, meaning: Meaning, *, is_global: bool) -> None:
        self.layers[name] = meaning
        self.anywhere.setdefault(name, set()).add(meaning)
        if is_global:
            self.globals.setdefault(name, set()).add(meaning)

    def meaning(self, name: str) -> Meaning:
        if name in self.layers:
            return self.layers[name]
        if self.at_definition is None or name not in self.globals:
            return Meaning((name,))
        return self.at_definition.get(name) or agreed(self.globals[name])

    def imports(self) -> dict[str, Meaning]:
        """Give the names that an import binds at this point."""
        return {name: one for name, one in self.layers.items() if _is_import(one)}

    def join(self, branches: list[dict[str, Meaning]]) -> None:
        """Go on after code of which any branch may have run, or none."""
        for name in set().union(*branches):
            before = [self.layers[name]] if name in self.layers else []
            self.layers[name] = agreed([*before, *(one[name] for one in branches if name in one)])

    def settled(self, meaning: Meaning) -> Meaning:
        """Judge again a name that was not yet bound where it is used."""
        if meaning.imported or meaning.own or meaning.parts[0] not in self.anywhere:
            return meaning
        return self.always_imported(meaning.parts[0]).then(*meaning.parts[1:])

    def always_imported(self, name: str) -> Meaning:
        meaning = agreed(self.anywhere[name])
        return meaning if _is_import(meaning) else UNKNOWN


def _is_import(meaning: Meaning) -> bool:
    return meaning.imported and all(map(str.isidentifier, meaning.parts))
