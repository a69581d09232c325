"""Find the public names under which a package re-exports its definitions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver, module_of, same_project
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.python.summary import Import
from sphinxext_opdoc.readers.sources import Sources


def public_names(
    sources: Sources, packages: list[Module], *, of_all: bool = False
) -> dict[str, list[str]]:
    """Map identities to the names that `packages` also give them.

    With `of_all`, assigned objects count too, as do a package's short cuts to its own submodules.
    """
    names: dict[str, list[str]] = defaultdict(list)
    resolver = Resolver(SourceFiles(sources))
    for module in packages:
        for name, file in sorted(dict(_offers(resolver, module)).items()):
            found, public = resolver.member(module, name), f"{module.name}.{name}"
            if isinstance(found, Definition):
                if found.identity != public:
                    names[found.identity].append(public)
            elif of_all:
                origin = found.name if found else _origin(file, name)
                if origin != public and (not found or origin.startswith(f"{module.name}.")):
                    names[origin].append(public)
    return dict(names)


def _origin(file: SourceFile, name: str) -> str:
    binding = file.summary.namespace.bindings[name]
    if isinstance(binding, Import):
        return f"{file.absolute(binding)}.{binding.member}"
    return f"{file.module}.{name}"


def aliases_of(name: str, names: dict[str, list[str]]) -> list[str]:
    """Rename it, or what holds it: a method goes by each public name of its class."""
    aliases, holder = [], name
    while holder:
        aliases += [public + name[len(holder) :] for public in names.get(holder, ())]
        holder = holder.rpartition(".")[0]
    return aliases


def packages_around(paths: list[Path], names: Packages) -> list[Module]:
    """List every package of the projects that `paths` belong to."""
    module_name = names.module_name
    modules = {module_of(str(p), module_name(p)) for p in {p.parent: p for p in paths}.values()}
    packages: set[Module] = set()
    for root, top in {(module.root, module.name.partition(".")[0]) for module in modules}:
        for folder in Path(root).iterdir():
            if same_project(folder.name, top) and names.package_of(folder):
                inits = folder.rglob("__init__.py*")
                packages.update(Module(root, module_name(p)) for p in inits if p.stem == "__init__")
    return sorted(packages)


def offered_names(resolver: Resolver, module: Module) -> Iterator[str]:
    return (name for name, _ in _offers(resolver, module))


def _offers(resolver: Resolver, module: Module) -> Iterator[tuple[str, SourceFile]]:
    pending, seen = [module], {module, None}
    for one in pending:
        for file in resolver.sources(one) or ():
            namespace = file.summary.namespace
            yield from ((name, file) for name in namespace.bindings if not name.startswith("_"))
            sources = {resolver.reachable(one, file.absolute(star)) for star in namespace.stars}
            pending += filter(None, sources - seen)
            seen |= sources


def with_public_names(operators: list[Operator], names: dict[str, list[str]]) -> list[Operator]:
    """Add to each one's aliases, so that the globs of the settings match on them too."""

    def named(op: Operator) -> Operator:
        aliases = aliases_of(op.identity, names)
        return replace(op, aliases=(*op.aliases, *aliases)) if aliases else op

    return list(map(named, operators)) if names else operators
