"""Judge from source what a decorator does to a signature and a docstring."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python.namespaces import Resolver
from sphinxext_opdoc.readers.python.source_file import Definition, SourceFile, dotted

#: The standard decorators, after which a function still takes and returns the same.
TRANSPARENT = frozenset(
    {"staticmethod", "classmethod", "property", "cached_property", "final", "override"}
    | {"cache", "lru_cache", "dataclass", "total_ordering", "runtime_checkable"}
)
_KEEPS_SIGNATURE = re.compile(
    r"abstract|contextmanager|dispatch|register|export|set_module|jit$|cache|scope|grad$|public"
    r"|doc|experimental|typecheck|beartype|^use_|^skip|^wraps$",
    re.IGNORECASE,
)
_EDITS_DOCSTRING = re.compile(r"doc|append|substitut|templat|derived|^wraps$", re.IGNORECASE)
_WRAPS = re.compile(r"wraps\b|update_wrapper|\bdecorat(?:e|or)\(|__wrapped__|wrapt\b")


class Effect(NamedTuple):
    hides_signature: bool = False
    #: It may take names of its own, which nobody could list.
    open_ended: bool = False
    edits_docstring: bool = False
    takes: frozenset[str] = frozenset()

    def on(self, signature: Signature) -> Signature | None:
        if self.hides_signature:
            return None
        unread = signature.unread or (Reason.UNKNOWN_DECORATOR if self.open_ended else None)
        return signature.also_taking(self.takes)._replace(unread=unread)


def decorator_names(definition: Definition) -> list[str]:
    return [dotted(node).rpartition(".")[2] for node in definition.node.decorator_list]


class Decorators:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._effects: dict[tuple[SourceFile, str, bool], Effect] = {}

    def effect(self, definition: Definition) -> Effect:
        total = Effect()
        for node in definition.node.decorator_list:
            use = (definition.file, dotted(node), not isinstance(definition.node, ast.ClassDef))
            if use not in self._effects:
                self._effects[use] = self._effect_of(*use)
            one = self._effects[use]
            total = Effect(
                total.hides_signature or one.hides_signature,
                total.open_ended or one.open_ended,
                total.edits_docstring or one.edits_docstring,
                total.takes | one.takes,
            )
        return total

    def _effect_of(self, file: SourceFile, name: str, on_function: bool) -> Effect:
        last = name.rpartition(".")[2]
        if last in TRANSPARENT:
            return Effect()
        edits = bool(_EDITS_DOCSTRING.search(last))
        if _KEEPS_SIGNATURE.search(last):
            return Effect(edits_docstring=edits)
        found = self._resolver.in_file(file, name) if name else None
        if not isinstance(found, Definition):
            return Effect(open_ended=True, edits_docstring=edits)
        code = found.code
        edits = edits or "__doc__" in code
        if "__signature__" in code:
            return Effect(hides_signature=True, edits_docstring=edits)
        wrappers = [n for n in ast.walk(found.node) if _passes_on(n) and n is not found.node]
        if wrappers and on_function and not (_WRAPS.search(code) or edits):
            return Effect(hides_signature=True)
        takes = set(re.findall(r"""["'](\w+)["']""", code))
        takes.update(a.arg for n in wrappers for a in ast.walk(n) if isinstance(a, ast.arg))
        return Effect(edits_docstring=edits, takes=frozenset(takes))


def _passes_on(node: ast.AST) -> bool:
    """Whether a function takes ``*args`` or ``**kwargs``, as one that wraps another does."""
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        return False
    return bool(node.args.vararg or node.args.kwarg)
