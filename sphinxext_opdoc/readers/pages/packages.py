"""Find the packages that a page speaks of: those of its project."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.python_code import parse_code
from sphinxext_opdoc.docstrings.pages import parse_page
from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.references import Script
from sphinxext_opdoc.model.scope import Module, Scope
from sphinxext_opdoc.model.text import Place, Text

_SOURCE_FOLDERS = (".", "src", "python", "lib")
_SITE_FOLDERS = ("docs", "doc", "docs/source", "doc/source")
_NOT_LIBRARIES = frozenset(
    {"benchmark", "benchmarks", "doc", "docs", "example", "examples", "scripts", "test", "tests"}
    | {"tools", "tutorials", "conf", "conftest", "noxfile", "setup", "tasks", "main", "app"}
    | {"config", "utils"}
)


class _Conf(NamedTuple):
    #: What it puts on ``sys.path``, from its own folder.
    paths: tuple[str, ...] = ()
    setup: Script = Script()


def site_of(path: Path, store: Store) -> Path | None:
    """Give the folder of the ``conf.py`` above a page."""
    root = root_of(path.parent)
    folders = (folder for folder in path.parents if folder.is_relative_to(root))
    return next((folder for folder in folders if store.is_file(folder / "conf.py")), None)


def scope_of_page(path: Path, store: Store) -> Scope:
    root, own_site = root_of(path.parent), site_of(path, store)
    sites = (root / name for name in _SITE_FOLDERS if store.is_file(root / name / "conf.py"))
    site = own_site or next(sites, None)
    conf = _read_conf(store.text(site / "conf.py")) if site else _Conf()
    folders = [root / name for name in _SOURCE_FOLDERS]
    folders += [Path(os.path.normpath(site / one)) for one in conf.paths if site]
    packages = [
        module
        for folder in dict.fromkeys(folders)
        for module in _modules_in(folder, store)
        # A script imports its neighbours first.
        if folder == path.parent or not store.exists(path.with_name(f"{module.name}.py"))
    ]
    setup = conf.setup if own_site else Script()
    return Scope(tuple(packages), root=str(root), imports=setup.names, stars=setup.stars)


def _modules_in(folder: Path, store: Store) -> Iterator[Module]:
    if store.is_file(folder / "__init__.py") and folder != root_of(folder):
        return  # Its modules are known by longer names.
    for entry in sorted(store.names_in(folder)):
        name = entry.removesuffix(".py")
        is_wanted = name.isidentifier() and name not in _NOT_LIBRARIES and name != "__init__"
        if is_wanted and (name != entry or store.is_file(folder / name / "__init__.py")):
            yield Module(str(folder), name)


@lru_cache(maxsize=8)
def _read_conf(text: str) -> _Conf:
    tree = parse_code(text)
    paths, setup = [], Script()
    values: dict[str, ast.expr] = {}
    for node in ast.walk(tree) if isinstance(tree, ast.Module) else ():
        match node:
            case ast.Assign([ast.Name("doctest_global_setup")], ast.Constant(str(code))):
                fenced = Text.at(f"~~~python\n{code}\n~~~\n", Place(""))
                setup = parse_page(fenced, Markup.MARKDOWN).script
            case ast.Assign([ast.Name(name)], value):
                values.setdefault(name, value)
            case ast.Call(ast.Attribute(ast.Attribute(ast.Name("sys"), "path")), [*_, value]):
                paths.append(_folder(value, values))
    return _Conf(tuple(path for path in paths if path), setup)


def _folder(node: ast.expr, values: dict[str, ast.expr]) -> str:
    """Work out a path from the folder of ``conf.py``, or give nothing."""
    match node:
        case ast.Constant(str(path)):
            return path
        case ast.Name("__file__"):
            return "conf.py"
        case ast.Name(name) if name in values:
            return _folder(values[name], {k: v for k, v in values.items() if k != name})
        case ast.Attribute(_, "pardir"):
            return ".."
        case ast.Attribute(inner, "parent") | ast.Call(ast.Attribute(_, "dirname"), [inner]):
            steps = [_folder(inner, values), ".."]
        case ast.Subscript(ast.Attribute(inner, "parents"), ast.Constant(int(count))):
            steps = [_folder(inner, values), *[".."] * (min(count, 9) + 1)]
        case ast.BinOp(left, ast.Div(), right):
            steps = [_folder(left, values), _folder(right, values)]
        case ast.Call(ast.Attribute(inner, "resolve" | "absolute" | "as_posix"), []):
            return _folder(inner, values)
        case ast.Call(_, arguments):  # Such as abspath, join, Path and str.
            steps = [_folder(one, values) for one in arguments] or ["."]
        case _:
            return ""
    return str(Path(*steps)) if all(steps) else ""
