"""Tell the definitions that have a public name, and that users still have no way to."""

from __future__ import annotations

import re
from collections.abc import Callable

from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver, module_of
from sphinxext_opdoc.readers.python.linking.word_search import WordSearch
from sphinxext_opdoc.readers.python.summary import Import

_REGISTERS = re.compile(r"register|dispatch|^_\w*\.", re.IGNORECASE)


def is_hidden(top: Definition, resolver: Resolver, search: Callable[[Module], WordSearch]) -> bool:
    """Whether a module keeps one of its own definitions back, and nothing else offers it."""
    file, name = top.file, top.written.name
    parts = file.module.split(".")
    private = next((depth for depth, part in enumerate(parts) if _is_private(part)), len(parts))
    # A package that is private as a whole has a public twin, which is out of sight.
    if not private or (private == len(parts) and not _is_unlisted_case(top)):
        return False
    root = module_of(file.path, file.module).root
    depths = range(1, min(private + 1, len(parts)))
    packages = [Module(root, ".".join(parts[:depth])) for depth in depths]
    if any(resolver.member(package, name) for package in packages):
        return False
    words = search(Module(root, parts[0]))
    # One that makes names at run time may take them from any module that it mentions.
    open_ended = {one.name for one in packages if not resolver.lacks(one, name)}
    holder = parts[min(private, len(parts) - 1)]
    if open_ended and any(one.module in open_ended for one in words.files_with(holder)):
        return False
    if any(_offers(one, name) or _derives(one, name) for one in words.files_with(name)):
        return False
    listed = file.summary.namespace.listed
    is_unlisted = bool(listed and name not in listed)
    return is_unlisted or not any(_offers_module(words, part) for part in parts[private:])


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def _is_unlisted_case(top: Definition) -> bool:
    """Whether it is only there to be registered. Else a page may name what ``__all__`` lacks."""
    listed = top.file.summary.namespace.listed
    registers = any(_REGISTERS.search(one.name) for one in top.written.decorators)
    return registers and bool(listed) and top.written.name not in (listed or ())


def _is_public(file: SourceFile) -> bool:
    return not any(map(_is_private, file.module.split(".")))


def _gathers(file: SourceFile) -> bool:
    """Whether it is there to pass names on, and does not just import them for its own use."""
    summary = file.summary
    return "__init__." in file.path or not summary.definitions or summary.namespace.listed is None


def _exported(file: SourceFile, name: str) -> bool:
    """Whether it imports the name, and lets users have it under that or another."""
    namespace = file.summary.namespace
    used = (one.behaviour.names for one in file.summary.definitions)
    passes_on = _gathers(file) or not (namespace.listed or any(name in names for names in used))
    return any(
        bound in (namespace.listed or ()) or (passes_on and not _is_private(bound))
        for bound, one in namespace.bindings.items()
        if isinstance(one, Import) and name == (one.member or one.module.rpartition(".")[2])
    )


def _offers(file: SourceFile, name: str) -> bool:
    summary = file.summary
    # An assignment, a lazy loader's table, or the list of a module that imports with a star.
    spelled = _gathers(file) and (name in summary.names or name in summary.strings)
    listed = name in (summary.namespace.listed or ())
    may_offer = _is_public(file) and name not in summary.by_name  # That is a namesake.
    return may_offer and (spelled or listed or _exported(file, name))


def _derives(file: SourceFile, name: str) -> bool:
    """An heir shows its base's methods."""
    shapes = (one.shape for one in file.summary.definitions if one.shape)
    return any(base.rpartition(".")[2] == name for shape in shapes for base in shape.bases)


def _offers_module(words: WordSearch, name: str) -> bool:
    """Whether a module is passed on whole: by a star, or under a public name."""
    if any(words.files_with(name, r"[ \t]+import[ \t]+\*")):
        return True
    return any(_is_public(one) and _exported(one, name) for one in words.files_with(name))
