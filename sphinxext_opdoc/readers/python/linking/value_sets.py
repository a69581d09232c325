"""Follow the name of a set of values to its definition, in whichever file that is."""

from __future__ import annotations

from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.python.linking.files import SourceFile
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver, module_of
from sphinxext_opdoc.readers.python.summary import Import

_MOST_LOOKUPS = 60


class ValueSets:
    """Serves one question."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._lookups = 0

    def named(self, file: SourceFile, name: str) -> ValueSet | None:
        """Give the set, with the sets that it names taken in."""
        self._lookups += 1
        if self._lookups > _MOST_LOOKUPS:  # Aliases and imports can go round in circles.
            return None
        if found := file.summary.value_sets.get(name):
            return self._expanded(file, found)
        here, namespace = module_of(file.path, file.module), file.summary.namespace
        owner, _, last = name.rpartition(".")
        if owner:  # A live annotation spells out its module, which the file need not import.
            module = self._resolver.in_file(file, owner)
            home = module if isinstance(module, Module) else self._resolver.reachable(here, owner)
            return self._in(home, last)
        binding = namespace.bindings.get(name)
        if isinstance(binding, Import) and binding.member:
            return self._in(self._resolver.reachable(here, file.absolute(binding)), binding.member)
        for star in () if name in namespace.bindings else namespace.stars:
            if found := self._in(self._resolver.reachable(here, file.absolute(star)), name):
                return found
        return None

    def _in(self, module: Module | None, name: str) -> ValueSet | None:
        files = self._resolver.sources(module) if module else None
        return self.named(files[0], name) if files else None

    def _expanded(self, file: SourceFile, found: ValueSet) -> ValueSet:
        whole = found._replace(names=())
        for name in found.names:
            part = self.named(file, name) if name else None
            whole = whole.joined(part or ValueSet(found.basis, names=(name,)))
        return whole
