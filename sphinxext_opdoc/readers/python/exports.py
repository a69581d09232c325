"""Find the public names under which a package re-exports its definitions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.readers.python.namespaces import Module, Resolver, module_of, same_project
from sphinxext_opdoc.readers.python.source_file import Definition, is_package
from sphinxext_opdoc.readers.python.source_files import SourceFiles


def public_names(resolver: Resolver, packages: list[Module]) -> dict[str, list[str]]:
    """Map identities to the names that `packages` also give them."""
    names = defaultdict(list)
    for module in packages:
        for name in sorted(set(_offered(resolver, module, set()))):
            found = resolver.member(module, name, set())
            if isinstance(found, Definition) and found.identity != f"{module.name}.{name}":
                names[found.identity].append(f"{module.name}.{name}")
    return dict(names)


def packages_around(paths: list[Path]) -> list[Module]:
    """List every package of the projects that `paths` belong to."""
    module_name = SourceFiles().module_name
    modules = {module_of(str(p), module_name(p)) for p in {p.parent: p for p in paths}.values()}
    packages: set[Module] = set()
    for root, top in {(module.root, module.name.partition(".")[0]) for module in modules}:
        for folder in Path(root).iterdir():
            if same_project(folder.name, top) and is_package(folder):
                inits = folder.rglob("__init__.py*")
                packages.update(Module(root, module_name(p)) for p in inits if p.stem == "__init__")
    return sorted(packages)


def _offered(resolver: Resolver, module: Module, seen: set[Module]) -> Iterator[str]:
    seen.add(module)
    for file in resolver.sources(module) or ():
        namespace = resolver.namespace(file)
        yield from (name for name in namespace.bindings if not name.startswith("_"))
        for star in namespace.stars:
            source = resolver.reachable(module, star)
            if source and source not in seen:
                yield from _offered(resolver, source, seen)
