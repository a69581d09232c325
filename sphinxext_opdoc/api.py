"""Check a live object from Python."""

from __future__ import annotations

import inspect
from pathlib import Path

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.runtime.modules import ModuleWalk
from sphinxext_opdoc.readers.python.runtime.targets import (
    PROPERTIES,
    Target,
    function_of,
    target_in,
)
from sphinxext_opdoc.settings.discovery import discover_settings


def check_object(obj: object, overrides: dict[str, object]) -> list[Finding]:
    target = _target(obj)
    home = file_of(target.module)
    settings = discover_settings(home.parent if home else Path.cwd())
    workspace = Workspace(settings.updated(overrides, "check()", Path.cwd()))
    report = workspace.judge(ModuleWalk(workspace.live_reader(), workspace.exclusions).read(target))
    workspace.conclude(report)
    return report.findings


def _target(obj: object) -> Target:
    if inspect.ismodule(obj):
        return Target(obj, obj.__name__, obj.__name__)
    if not (callable(obj) or isinstance(obj, PROPERTIES)):
        raise TypeError(f"expected a function, class or module, not {type(obj).__name__}")
    function = function_of(obj)
    module = getattr(function, "__module__", None) or type(function).__module__
    name = getattr(function, "__qualname__", None) or getattr(function, "__name__", "<object>")
    return target_in(obj, module, name)
