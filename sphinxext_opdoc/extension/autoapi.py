"""Check what sphinx-autoapi renders. Like it, this reads source and imports nothing.

A page keeps only the names that it shows, and their source is read anew in every build.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.linking.shown import Shown, ShownReader

_OPERATORS = ("function", "method", "property", "class", "exception")
_MOST_HOPS = 100


def is_loaded(env: BuildEnvironment) -> bool:
    return "autoapi_dirs" in env.config


def _objects(env: BuildEnvironment) -> Mapping[str, Any]:
    return getattr(env, "autoapi_all_objects", {}) if is_loaded(env) else {}


def generated_pages(env: BuildEnvironment) -> set[str]:
    if not (is_loaded(env) and env.config.autoapi_generate_api_docs):
        return set()
    paths = (obj.include_path for obj in getattr(env, "autoapi_objects", {}).values())
    return {posixpath.normpath(path.replace("\\", "/")).lstrip("/") for path in paths}


def packages(env: BuildEnvironment) -> Iterator[tuple[str, str]]:
    """Give each top-level package or module with its path."""
    for name, obj in _objects(env).items():
        if "." not in name and (path := obj.obj.get("file_path")):
            yield name, str(Path(path).parent) if Path(path).stem == "__init__" else path


def is_operator(env: BuildEnvironment, name: str) -> bool:
    obj = _objects(env).get(name)
    return obj is not None and obj.type in _OPERATORS


def _module(objects: Mapping[str, Any], name: str) -> Any:
    """Find a module, even if its package re-exports a function or class under the same name."""
    if "file_path" in getattr(objects.get(name), "obj", {}):
        return objects[name]
    package = _module(objects, name.rpartition(".")[0]) if "." in name else None
    inside = (*package.submodules, *package.subpackages) if package else ()
    return next((module for module in inside if module.id == name), None)


def source_of(env: BuildEnvironment, name: str) -> Shown | None:
    """Follow a name through its re-exports to the file that defines it."""
    objects, current = _objects(env), name
    for _ in range(_MOST_HOPS):
        parts = current.split(".")
        for length in range(len(parts), 0, -1):
            head, rest = ".".join(parts[:length]), parts[length:]
            module = _module(objects, head) if rest else None
            if module and any(child.short_name == rest[0] for child in module.children):
                line = getattr(objects.get(current), "obj", {}).get("from_line_no") or 0
                path = Path(module.obj["file_path"]).resolve()
                has_text = bool(objects[name].docstring.strip())
                return Shown(name, str(path), ".".join(rest), line, has_text)
            if original := getattr(objects.get(head), "obj", {}).get("original_path"):
                current = ".".join([original, *rest])
                break
        else:
            break
    return None


def read(env: BuildEnvironment, names: Iterable[str], workspace: Workspace) -> Reading:
    reading = Reading()
    if not is_loaded(env):
        return reading
    reader = ShownReader(SourceFiles(workspace.sources), env.config.autoapi_python_class_content)
    for name in dict.fromkeys(names):
        if is_operator(env, name) and (shown := source_of(env, name)):
            reading.extend(reader.read(shown))
        else:
            reading.skipped.append(Skip(name, Reason.UNSEEN_DEFINITION))
    return reading
