"""What a ``conf.py`` says of how docstrings are rendered."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.files.store import read_bytes
from sphinxext_opdoc.model.sections import CustomSection, Renderer
from sphinxext_opdoc.model.site import Site
from sphinxext_opdoc.readers.languages import PYTHON, READ_ERRORS
from sphinxext_opdoc.settings.math_macros import defined_macros
from sphinxext_opdoc.settings.schema import Settings

_EXTENSIONS = {
    "numpydoc": Renderer.NUMPYDOC,
    "numpydoc.numpydoc": Renderer.NUMPYDOC,
    "sphinx.ext.napoleon": Renderer.NAPOLEON,
}


class Rendering(NamedTuple):
    extensions: Sequence[str] = ()
    napoleon_numpy_docstring: object = True
    napoleon_custom_sections: object = None
    opdoc_renderer: str | None = None
    opdoc_markup: str | None = None
    macros: tuple[str, ...] = ()
    site: Site = Site()

    @property
    def tells_anything(self) -> bool:
        listed = not _EXTENSIONS.keys().isdisjoint(self.extensions)
        stated = self.opdoc_renderer or self.opdoc_markup
        added = self.napoleon_custom_sections or self.macros or self.site.is_known
        return bool(listed or stated or added)

    def applied_to(self, settings: Settings, source: str) -> Settings:
        renderer = self.opdoc_renderer or (None if settings.renderer else self._converter())
        stated = {"renderer": renderer, "markup": self.opdoc_markup}
        settings = settings.updated({k: v for k, v in stated.items() if v}, source, Path())
        sections = tuple(self._custom_sections())
        return replace(
            settings, custom_sections=sections, configured_macros=self.macros, site=self.site
        )

    def _converter(self) -> str | None:
        """Pick the first listed that converts NumPy sections, which leaves none to the other."""
        listed = [_EXTENSIONS[name] for name in self.extensions if name in _EXTENSIONS]
        if listed and not self.napoleon_numpy_docstring:
            return Renderer.NUMPYDOC.value
        return listed[0].value if listed else None

    def _custom_sections(self) -> Iterator[CustomSection]:
        given = self.napoleon_custom_sections
        for item in given if isinstance(given, (list, tuple)) else ():
            parts = item[:2] if isinstance(item, (list, tuple)) else [item]
            if parts and all(isinstance(part, str) for part in parts):
                yield CustomSection(*(part.lower() for part in parts))


def read_rendering(conf: Path) -> Rendering:
    """Read what is written out in the file, without running it."""
    from sphinxext_opdoc.readers.python.syntax.nodes import dotted, parse, statements, strings_among
    from sphinxext_opdoc.settings.site import read_site

    try:
        text = PYTHON.decode(read_bytes(conf))
        tree = parse(text)
    except READ_ERRORS:
        return Rendering()
    stated, markup, converts_numpy = None, None, True
    macros = list(defined_macros(text))
    extensions: list[str] = []
    sections: list[object] = []
    variables: dict[str, ast.expr] = {}
    for node in statements(tree.body):
        if not isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr)):
            continue
        if node.value is None:
            continue
        target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
        name, value = dotted(target or node.value), node.value
        strings = strings_among(ast.walk(node))
        if name == "opdoc_renderer" and strings:
            stated = strings[0]
        elif name == "opdoc_markup" and strings:
            markup = strings[0]
        elif name == "opdoc_math_macros":
            macros += [macro.lstrip("\\") for macro in strings]
        elif name in ("extensions", "extensions.append", "extensions.extend", "extensions.insert"):
            extensions += strings
        elif name == "napoleon_numpy_docstring" and isinstance(value, ast.Constant):
            converts_numpy = bool(value.value)
        elif name == "napoleon_custom_sections":
            sections += _items(value, variables)
        elif name.startswith("napoleon_custom_sections.") and isinstance(value, ast.Call):
            added = value.args if name.endswith(".extend") else [ast.List(value.args[-1:])]
            sections += [item for part in added for item in _items(part, variables)]
        elif isinstance(target, ast.Name):
            variables[name] = value
    site = read_site(conf, tree, extensions)
    return Rendering(extensions, converts_numpy, sections, stated, markup, tuple(macros), site)


def _items(node: ast.expr, variables: dict[str, ast.expr]) -> Iterator[object]:
    """Give the literal items of a list, or of a sum of lists."""
    if isinstance(node, ast.Name) and node.id in variables:
        others = {name: value for name, value in variables.items() if name != node.id}
        yield from _items(variables[node.id], others)
    elif isinstance(node, ast.BinOp):
        yield from (*_items(node.left, variables), *_items(node.right, variables))
    elif isinstance(node, (ast.List, ast.Tuple)):
        for item in node.elts:
            if isinstance(item, ast.Starred):
                yield from _items(item.value, variables)
                continue
            with contextlib.suppress(ValueError, TypeError):
                yield ast.literal_eval(variables.get(getattr(item, "id", ""), item))
