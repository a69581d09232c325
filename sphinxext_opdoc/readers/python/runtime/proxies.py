"""Recognise objects that stand in for one that is not there yet, such as the current request."""

from __future__ import annotations

from types import FunctionType, ModuleType

# What `inspect` asks of an object. Even `isinstance` reads ``__class__``.
_INSPECTED = ("__class__", "__doc__", "__module__", "__name__", "__wrapped__", "__code__")


def is_unbound_proxy(obj: object) -> bool:
    if issubclass(type(obj), (type, FunctionType, ModuleType)):
        return False
    try:
        for name in _INSPECTED:
            getattr(obj, name, None)
    except Exception:
        return True
    return False
