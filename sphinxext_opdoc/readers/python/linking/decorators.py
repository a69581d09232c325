"""Judge from source what a decorator does to a signature and a docstring."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python.conventions import TRANSPARENT, words_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile
from sphinxext_opdoc.readers.python.linking.known_decorators import added_keywords
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.summary import Decorator, Import, Presets

# These are matched on the words of a name: "docker" has nothing to do with "doc".
_KEEPS_SIGNATURE = re.compile(
    r"\b(?:\w*(?:abstract|contextmanager|dispatch|register|export|cache|scope|public|typecheck)"
    r"|set module|experimental|beartype)|jit$|grad$|^use |^skip|^wraps$"
)
_ON_DOCSTRINGS = re.compile(r"(?:docs?|docstr\w*|docfill\w*|document\w*)\b")
_EDITS_TEXT = re.compile(r"append|substitut|templat|derived|^wraps$")
_WRAPPING = frozenset({"update_wrapper", "__wrapped__", "wrapt"})
_MAKES_WRAPPERS = ("decorate", "decorator")


class Effect(NamedTuple):
    hides_signature: bool = False
    #: It was not found, and may take names of its own.
    unknown: bool = False
    edits_docstring: bool = False
    takes: frozenset[str] = frozenset()
    presets: Presets = ()

    def on(self, signature: Signature) -> Signature | None:
        if self.hides_signature:
            return None
        if self.unknown and not signature.unread:
            signature = signature._replace(unread=Reason.UNKNOWN_DECORATOR)
        return signature.also_taking(self.takes).with_presets(self.presets)


class Decorators:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._effects: dict[tuple[SourceFile, Decorator, bool], Effect] = {}

    def effect(self, definition: Definition) -> Effect:
        total = Effect()
        for decorator in definition.written.decorators:
            use = (definition.file, decorator, definition.written.shape is None)
            if use not in self._effects:
                self._effects[use] = self._effect_of(*use)
            one = self._effects[use]
            total = Effect(
                total.hides_signature or one.hides_signature,
                total.unknown or one.unknown,
                total.edits_docstring or one.edits_docstring,
                total.takes | one.takes,
                total.presets + one.presets,
            )
        return total

    def edits_docstring(self, file: SourceFile, decorator: Decorator) -> bool:
        return self._effect_of(file, decorator, on_function=True).edits_docstring

    def _effect_of(self, file: SourceFile, decorator: Decorator, on_function: bool) -> Effect:
        name, origin = decorator.name, origin_of(file, decorator.name)
        last = (origin or name).rpartition(".")[2]
        if last in TRANSPARENT or decorator.last_name in TRANSPARENT:
            return Effect()
        words = words_of(last)
        if _ON_DOCSTRINGS.search(words):
            return Effect(edits_docstring=True)
        edits = bool(_EDITS_TEXT.search(words))
        if _KEEPS_SIGNATURE.search(words):
            return Effect(edits_docstring=edits)
        found = self._resolver.in_file(file, name) if name else None
        if not isinstance(found, Definition):
            added = added_keywords(decorator, origin, words)
            return Effect(unknown=added is None, edits_docstring=edits, takes=added or frozenset())
        behaviour, wrapper_parameters = found.written.behaviour, found.written.wrapper_parameters
        labels = frozenset(filter(str.isidentifier, behaviour.strings))
        names = behaviour.names | labels
        edits = edits or "__doc__" in names
        if "__signature__" in names:
            return Effect(hides_signature=True, edits_docstring=edits)
        wraps = any(name.endswith("wraps") for name in names) or not _WRAPPING.isdisjoint(names)
        wraps = wraps or any(call.rpartition(".")[2] in _MAKES_WRAPPERS for call in behaviour.calls)
        if wrapper_parameters and on_function and not (wraps or edits):
            return Effect(hides_signature=True)
        takes = labels | wrapper_parameters
        unknown, presets = self._has_keywords_taken_out(found), found.written.presets
        return Effect(unknown=unknown, edits_docstring=edits, takes=takes, presets=presets)

    def _has_keywords_taken_out(self, decorator: Definition) -> bool:
        """Whether its wrapper, or that of a helper, hands ``kwargs`` to code that pops from it."""
        for maker in (decorator, *self._named(decorator.file, decorator.written.behaviour.calls)):
            inside = f"{maker.written.qualname}.<locals>."
            wrappers = (w for w in maker.file.summary.definitions if w.qualname.startswith(inside))
            takers = {name for wrapper in wrappers for name in wrapper.behaviour.hands_keys_to}
            if any("pop" in one.written.behaviour.names for one in self._named(maker.file, takers)):
                return True
        return False

    def _named(self, file: SourceFile, names: Iterable[str]) -> list[Definition]:
        found = (self._resolver.in_file(file, name) for name in sorted(names))
        return [one for one in found if isinstance(one, Definition)]


def origin_of(file: SourceFile, name: str) -> str:
    """Give an imported name in full, whatever the file calls it, or else an empty string."""
    first, *rest = name.split(".")
    binding = file.summary.namespace.bindings.get(first)
    if not isinstance(binding, Import):
        return ""
    module = "." * binding.level + binding.module
    return ".".join(filter(None, [module, binding.member, *rest]))
