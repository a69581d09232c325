"""Find the place in C++ that binds what a compiled object shows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.readers.cpp.bindings.binding import Binding
from sphinxext_opdoc.readers.cpp.bindings.operators import operators_of
from sphinxext_opdoc.readers.languages import REGISTRIES, family_of
from sphinxext_opdoc.readers.sources import Sources

#: The share of their words that two texts have in common, if one is an edit of the other.
_ALIKE = 0.5


class _Fit(NamedTuple):
    """How well a binding in the source fits a live one. The greatest is the best."""

    alike: bool
    #: The length of the source's name, if the live name ends with it.
    named_parts: int
    same_parameters: bool
    likeness: float


class BoundSources:
    def __init__(self, sources: Sources, checked_files: Callable[[], Sequence[Path]]) -> None:
        self._sources = sources
        self._checked_files = checked_files
        #: Every documented binding, once the files have been read.
        self.context: list[Operator] = []
        self._operators: dict[object, Operator] = {}

    def source_of(self, live: Binding) -> Binding | None:
        namesakes = self._by_name.get(live.name.rpartition(".")[2], ())
        fits = {one: fit for one in namesakes if (fit := _fit(one, live))}
        return max(fits, key=fits.__getitem__, default=None)

    def operator(self, source: Binding) -> Operator | None:
        """Give what a check of the source alone would judge."""
        return self._operators.get((source.identity, source.place))

    @cached_property
    def _by_name(self) -> dict[str, list[Binding]]:
        bindings = self._read()
        self.context = [op for op in operators_of(bindings) if isinstance(op, Operator)]
        self._operators = {(op.identity, op.place): op for op in self.context}
        by_name = defaultdict(list)
        for binding in bindings:
            for name in (binding.name.rpartition(".")[2], *binding.aliases):
                by_name[name].append(binding)
        return by_name

    def _read(self) -> list[Binding]:
        """Leave out what cannot be read: its objects are then checked by their own text."""
        from sphinxext_opdoc.readers.cpp.bindings.reader import find_bindings
        from sphinxext_opdoc.readers.cpp.macros import Macros
        from sphinxext_opdoc.readers.cpp.tree import summarise_files

        paths = {path for path in self._checked_files() if family_of(path) is REGISTRIES}
        files = summarise_files(self._sources, paths, Reading())
        if not any(summary.binds for summary in files.values()):
            return []
        return [one for one in find_bindings(files, Macros(files)) if isinstance(one, Binding)]


def _fit(source: Binding, live: Binding) -> _Fit | None:
    """Weigh names with texts: the source may hide its module, and be newer than the build."""
    if (source.kind is Kind.CLASS) != (live.kind is Kind.CLASS):
        return None
    ours, theirs = source.name.split(".")[:-1], live.name.split(".")[:-1]
    in_class = live.kind not in (Kind.CLASS, Kind.FUNCTION)
    is_named = theirs[len(theirs) - len(ours) :] == ours and len(ours) >= in_class
    written, built = _words(source), _words(live)
    likeness = len({*written} & {*built}) / (len({*written, *built}) or 1)
    alike = likeness >= _ALIKE or (bool(written) and " ".join(written) in " ".join(built))
    same_parameters = _named_parameters(source) == _named_parameters(live)
    if is_named:
        fits = alike or not (written and built) or len(ours) > in_class
    elif not (same_parameters or source.signature is None or live.signature is None):
        fits = False
    elif in_class and ours[-1:] != theirs[-1:]:
        fits = likeness == 1  # A template binds it, for classes whose names are computed.
    else:
        fits = alike
    return _Fit(alike, is_named * (len(ours) + 1), same_parameters, likeness) if fits else None


def _words(binding: Binding) -> list[str]:
    return re.findall(r"\w+", binding.doc.value) if binding.doc else []


def _named_parameters(binding: Binding) -> list[str] | None:
    signature = binding.signature
    return (
        [p.name for p in signature.parameters if p.name and not p.variadic] if signature else None
    )
