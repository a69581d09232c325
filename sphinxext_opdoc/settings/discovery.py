"""Find a project's settings without Sphinx, reading its ``conf.py`` but never running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from sphinxext_opdoc.files.store import read_bytes
from sphinxext_opdoc.readers.languages import PYTHON, READ_ERRORS
from sphinxext_opdoc.settings.schema import Settings, from_pyproject, renderer_among

_DOCS_FOLDERS = ("docs", "doc", "docs/source", "doc/source", "docs/src", "doc/src", ".")


def discover_settings(start: Path) -> Settings:
    """Read the settings that govern `start`, or failing that the working folder."""
    settings = from_pyproject(start)
    if not settings.sources:
        settings = from_pyproject(Path.cwd())
    for conf in _conf_files(start.resolve()):
        stated, listed = _renderers_in(conf)
        if stated or listed:
            renderer = stated or (None if settings.renderer else listed)
            return settings.updated({"renderer": renderer} if renderer else {}, str(conf), start)
    return settings


def _conf_files(start: Path) -> Iterator[Path]:
    for folder in (start, *start.parents):
        candidates = (folder / name / "conf.py" for name in _DOCS_FOLDERS)
        yield from (path for path in candidates if path.is_file())
        if (folder / ".git").exists() or folder.name == "site-packages":
            return


def _renderers_in(conf: Path) -> tuple[str | None, str | None]:
    """Give the renderer that ``opdoc_renderer`` names, and the first one in ``extensions``."""
    from sphinxext_opdoc.readers.python.syntax.nodes import dotted, parse, statements, string_of

    try:
        tree = parse(PYTHON.decode(read_bytes(conf)))
    except READ_ERRORS:
        return None, None
    stated = None
    extensions: list[str] = []
    for node in statements(tree.body):
        if not isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr)):
            continue
        target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
        name = dotted(target or node.value) if node.value else ""
        strings = [str(s.value) for part in ast.walk(node) if (s := string_of(part))]
        if name == "opdoc_renderer" and strings:
            stated = strings[0]
        elif name in ("extensions", "extensions.append", "extensions.extend"):
            extensions += strings
    listed = renderer_among(extensions)
    return stated, listed.value if listed else None
