"""Walk live modules: import what a name says, and list what it offers."""

from __future__ import annotations

import ctypes
import importlib
import inspect
import pkgutil
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python.runtime.bound_objects import is_bound_function
from sphinxext_opdoc.readers.python.runtime.locations import file_of, is_extension
from sphinxext_opdoc.readers.python.runtime.proxies import is_unbound_proxy
from sphinxext_opdoc.readers.python.runtime.reader import LiveReader
from sphinxext_opdoc.readers.python.runtime.targets import PROPERTIES, Target, function_of

Importer = Callable[[str], ModuleType]
_LACKING = object()


class NotFoundError(Exception):
    """A name leads to no module or attribute."""


def find(name: str, load: Importer) -> Target:
    """Resolve a dotted name, preferring an attribute to a submodule of the same name."""
    first, *rest = name.split(".")
    module, owner = first, None
    try:
        obj: object = load(first)
        for part in rest:
            owner = obj if inspect.isclass(obj) else None
            module = obj.__name__ if inspect.ismodule(obj) else module
            if hasattr(obj, part):
                obj = getattr(obj, part)
            elif inspect.ismodule(obj):
                obj = load(f"{obj.__name__}.{part}")
            else:
                raise NotFoundError(f"{name}: there is no attribute '{part}'")
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            raise NotFoundError(f"{name}: there is no module or attribute '{error.name}'") from None
        raise
    return Target(obj, name, module, owner)


class ModuleWalk:
    """Reads an object, with its members if it is a class, and submodules if a package."""

    def __init__(
        self,
        reader: LiveReader,
        excluded: Callable[[Path, Path], bool],
        load: Importer = importlib.import_module,
    ) -> None:
        self._reader = reader
        self._excluded = excluded
        self._load = load

    def read_name(self, name: str) -> Reading:
        try:
            target = find(name, self._load)
        except NotFoundError:
            raise
        except (Exception, SystemExit) as error:
            return Reading(unreadable=[unreadable(name, _place_of(error, name), _cause(error))])
        return self.read(target)

    def read(self, target: Target) -> Reading:
        if is_unbound_proxy(target.obj) or not inspect.ismodule(target.obj):
            return self._object(target)
        reading = Reading()
        folders = _declared(target.obj, "__path__")
        root = Path(folders[0] if folders else "").resolve()
        pending = deque([(target.name, target.obj)])
        seen = {target.obj}
        while pending:
            name, module = pending.popleft()
            reading.extend(self._members(module, name, target.obj.__name__))
            for child, inner in _compiled_submodules(module):
                if inner not in seen:
                    seen.add(inner)
                    pending.append((f"{name}.{child}", inner))
            for child, path in _submodules(module):
                if self._excluded(path, root):
                    continue
                try:
                    pending.append((f"{name}.{child}", self._load(f"{module.__name__}.{child}")))
                except KeyboardInterrupt:
                    raise
                except BaseException as error:  # Test frameworks skip with one of their own.
                    if _is_plain_library(path.with_suffix(".so")):
                        continue
                    file = path / "__init__.py" if path.is_dir() else path
                    place = _place_of(error, str(file))
                    reading.unreadable.append(unreadable(f"{name}.{child}", place, _cause(error)))
        return reading

    def _members(self, module: ModuleType, name: str, asked_for: str) -> Reading:
        reading = self._reader.read_module(module.__name__)
        listed = _declared(module, "__all__")
        for member in listed or [key for key in dir(module) if not key.startswith("_")]:
            dotted = f"{name}.{member}"
            try:
                obj = getattr(module, member, _LACKING)
                if obj is _LACKING:
                    if not _has_submodule(module, member):  # That may not be imported yet.
                        reading.skipped.append(Skip(dotted, Reason.ABSENT, dotted))
                elif is_unbound_proxy(obj) or (
                    callable(obj) and (listed or not _is_borrowed(obj, asked_for))
                ):
                    reading.extend(self._object(Target(obj, dotted, module.__name__)))
            except (Exception, SystemExit) as error:
                place = _place_of(error, vars(module).get("__file__") or name)
                reading.unreadable.append(unreadable(dotted, place, _cause(error)))
        return reading

    def _object(self, target: Target) -> Reading:
        reading = self._reader.read(target)
        reading.context = self._reader.compiled.context
        cls = target.obj
        if is_unbound_proxy(cls):
            return reading
        if not inspect.isclass(cls) or any(s.reason is Reason.FOREIGN for s in reading.skipped):
            return reading
        for name, member in list(vars(cls).items()):
            if (name == "__call__" or not name.startswith("_")) and _is_read(cls, name, member):
                inner = Target(member, f"{target.name}.{name}", target.module, cls)
                reading.extend(self._object(inner))
        return reading


def _is_read(cls: type, name: str, member: object) -> bool:
    if is_unbound_proxy(member):
        return True
    if inspect.isclass(member):
        return member.__qualname__ == f"{cls.__qualname__}.{name}"
    function = function_of(member)
    return (
        isinstance(member, PROPERTIES) or inspect.isroutine(function) or is_bound_function(function)
    )


def _declared(module: ModuleType, name: str) -> list[str]:
    try:
        return list(getattr(module, name))
    except Exception:  # A module's own __getattr__ may raise anything for a name that it lacks.
        return []


def _is_borrowed(obj: object, asked_for: str) -> bool:
    """Whether a module merely imports an object from a public module beyond those asked for."""
    home = getattr(obj, "__module__", None)
    if not isinstance(home, str) or not (inspect.isclass(obj) or inspect.isfunction(obj)):
        return home == "typing"
    inside = f"{home}.".startswith(f"{asked_for}.")
    same_top = home.partition(".")[0] == asked_for.partition(".")[0]
    return same_top and not inside and "._" not in home


def _has_submodule(module: ModuleType, name: str) -> bool:
    return any(found.name == name for found in pkgutil.iter_modules(_declared(module, "__path__")))


def _submodules(module: ModuleType) -> Iterator[tuple[str, Path]]:
    for folder in _declared(module, "__path__"):
        for found in pkgutil.iter_modules([folder]):
            if not found.name.startswith("_") and found.name not in ("conftest", "setup"):
                name = found.name if found.ispkg else f"{found.name}.py"
                yield found.name, Path(folder).resolve() / name


def _is_plain_library(path: Path) -> bool:
    """Whether it is a shared library that extensions link to, and no module itself."""
    try:
        return not hasattr(ctypes.CDLL(str(path)), f"PyInit_{path.stem}")
    except OSError:
        return False


def _compiled_submodules(module: ModuleType) -> Iterator[tuple[str, ModuleType]]:
    """Find the modules that an extension makes itself, which no folder lists."""
    top = module.__name__.partition(".")[0]
    for name, member in list(getattr(module, "__dict__", {}).items()):
        if type(member) is ModuleType and not name.startswith("_") and member.__spec__ is None:
            file = file_of(member.__name__)
            if member.__name__.startswith(f"{top}.") and file and is_extension(file):
                yield name, member


def _cause(error: BaseException) -> str:
    return f"importing it raised {describe_error(error)}"


def _place_of(error: BaseException, file: str) -> Place:
    """Blame the line of `file` that was running, if the traceback passes through it."""
    if isinstance(error, SyntaxError) and error.filename:
        return Place(str(Path(error.filename).resolve()), error.lineno or 1)
    for frame, line in traceback.walk_tb(error.__traceback__):
        path = str(Path(frame.f_code.co_filename).resolve())
        if frame.f_code.co_name == "<module>" and (path == file or not Path(file).is_absolute()):
            return Place(path, line)
    return Place(file)
