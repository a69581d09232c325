"""A live object as it was reached, and what every reader of such objects asks of it."""

from __future__ import annotations

import functools
import inspect
import sys
from types import GetSetDescriptorType
from typing import NamedTuple

PROPERTIES = (property, functools.cached_property, GetSetDescriptorType)


class Target(NamedTuple):
    """An object, the dotted name by which it was reached, and the class that holds it, if any."""

    obj: object
    name: str
    module: str
    owner: type | None = None
    #: Text that is rendered in place of the object's own docstring.
    shown: str | None = None

    @property
    def last_name(self) -> str:
        return self.name.rpartition(".")[2]


def is_mocked(obj: object) -> bool:
    return any("__sphinx_mock__" in vars(cls) for cls in type(obj).__mro__)


def own_doc(obj: object) -> str | None:
    if isinstance(obj, (staticmethod, classmethod)) and "__doc__" not in vars(obj):
        return None  # The interpreter wrapped it, and it shows the docstring of the wrapper's type.
    doc = vars(obj).get("__doc__") if inspect.isclass(obj) else getattr(obj, "__doc__", None)
    return doc if isinstance(doc, str) and doc.strip() else None


def function_of(member: object) -> object:
    """Look through the descriptors that only hold a function."""
    if isinstance(member, property):
        return member.fget
    if isinstance(member, (functools.cached_property, functools.singledispatchmethod)):
        return function_of(member.func)
    if isinstance(member, (staticmethod, classmethod)) or inspect.ismethod(member):
        return member.__func__
    return member


def target_in(obj: object, module: str, qualname: str) -> Target:
    """Name an object of a loaded module, and look up the class that holds it."""
    holder: object = sys.modules.get(module)
    for part in qualname.split(".")[:-1]:
        holder = getattr(holder, part, None)
    owner = holder if inspect.isclass(holder) else None
    return Target(obj, f"{module}.{qualname}", module, owner)
