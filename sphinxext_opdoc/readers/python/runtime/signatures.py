"""Turn `inspect.signature` into the model, seeing through wrappers and constructors."""

from __future__ import annotations

import ast
import contextlib
import enum
import functools
import inspect
import sys
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, cast

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Signature, Status
from sphinxext_opdoc.readers.python.conventions import (
    RECEIVERS,
    merge_constructors,
    without_receiver,
)
from sphinxext_opdoc.readers.python.runtime.locations import wrapping_chain
from sphinxext_opdoc.readers.python.runtime.proxies import is_unbound_proxy

_PASSING = {
    inspect.Parameter.POSITIONAL_ONLY: Passing.POSITIONAL_ONLY,
    inspect.Parameter.POSITIONAL_OR_KEYWORD: Passing.POSITIONAL,
    inspect.Parameter.KEYWORD_ONLY: Passing.KEYWORD_ONLY,
    inspect.Parameter.VAR_POSITIONAL: Passing.VAR_POSITIONAL,
    inspect.Parameter.VAR_KEYWORD: Passing.VAR_KEYWORD,
}
_SCALARS = (type(None), bool, int, float, complex, str, bytes)


def is_native(obj: object) -> bool:
    """Whether no Python code stands behind a callable, as with builtins and ufuncs."""
    inner = wrapping_chain(obj)[-1]
    if isinstance(inner, functools.partial):
        return is_native(inner.func)
    return not (inspect.isfunction(inner) or inspect.isfunction(type(inner).__call__))


def callable_signature(obj: object) -> Signature | None:
    chain = wrapping_chain(obj)
    partials = [link for link in chain if isinstance(link, functools.partial)]
    if partials:
        # The text is often the underlying function's, so what is bound may still be described.
        signature = _plain(partials[0], follow_wrapped=False)
        whole = callable_signature(partials[0].func)
        if signature is None or whole is None:
            return signature
        return signature.also_taking(whole.names).marking(partials[0].keywords, Status.SUPPLIED)
    signature = _plain(obj)
    if signature is None:
        return None
    for wrapper in chain[:-1]:
        signature = _through(wrapper, signature)
    signature = _with_additions_marked(signature, chain[-1])
    if not inspect.isroutine(chain[-1]) and signature.takes(Passing.VAR_POSITIONAL):
        # One generic __call__ serves many operators, each with a docstring of its own.
        signature = signature.marking(signature.names, Status.STOCK)._replace(
            unread=Reason.INDIRECT_CALL
        )
    return signature


def _with_additions_marked(signature: Signature, innermost: object) -> Signature:
    """Mark the parameters that the ``def`` lacks, which a decorator gives to all that it wraps."""
    if not isinstance(innermost, FunctionType):
        return signature
    named, *starred = inspect.getargs(_decorated_by(innermost).__code__)
    variadic = set(filter(None, starred))
    if variadic and variadic.isdisjoint(signature.names) and RECEIVERS.issuperset(named):
        return signature  # The def only passes on, so the stated signature is the operator's own.
    return signature.marking(signature.names.difference(named, variadic), Status.STOCK)


def _decorated_by(function: FunctionType) -> FunctionType:
    """Find the function whose name and docstring a wrapper took without `functools.wraps`."""
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # The cell is empty.
            held = cell.cell_contents
            alike = type(held) is FunctionType and held.__name__ == function.__name__
            if alike and held.__doc__ == function.__doc__:
                return cast(FunctionType, held)
    return function


def _restates_parameters(wrapper: object) -> bool:
    """Whether a wrapper declares other names than those of what it wraps."""
    stated = getattr(wrapper, "__signature__", None)
    if not isinstance(stated, inspect.Signature):
        return False
    # autodoc_preserve_defaults sets a signature too, but only to change the defaults.
    inner = _plain(getattr(wrapper, "__wrapped__", None))
    return inner is None or inner.names != stated.parameters.keys()


def _through(wrapper: object, signature: Signature) -> Signature:
    """Allow for the names that a wrapper takes for itself, and those that it supplies."""
    code = getattr(wrapper, "__code__", None)
    if not isinstance(code, CodeType) or _restates_parameters(wrapper):
        return signature
    own = set(inspect.getargs(code).args)
    strings = {constant for constant in code.co_consts if isinstance(constant, str)}
    signature = signature.also_taking(own | strings)
    if own and not code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        positional = {p.name for p in signature.parameters if p.positional}
        if len(own) < len(positional):
            return signature.marking(signature.names - own, Status.SUPPLIED)
    return signature


def class_signature(cls: type) -> Signature | None:
    """Give what calling the class takes, or None if no constructor of its own tells."""
    if issubclass(cls, enum.Enum):
        return None
    if isinstance(inspect.getattr_static(cls, "__signature__", None), inspect.Signature):
        stated, written = _plain(cls), wrapping_chain(vars(cls).get("__init__"))[-1]
        if isinstance(written, FunctionType) and written.__code__.co_flags & inspect.CO_VARKEYWORDS:
            return stated  # A model's fields arrive as keywords, and are its own.
        return stated and _with_additions_marked(stated, written)
    for base in cls.__mro__[:-1]:
        methods = [getattr(base, name) for name in ("__init__", "__new__") if name in vars(base)]
        if methods and all(map(is_native, methods)):
            return _plain(cls) if base is cls else None
        found = [s for m in methods if not is_native(m) and (s := callable_signature(m))]
        found = [signature for signature in map(without_receiver, found) if not signature.hidden]
        if found:
            return merge_constructors(found, len(methods) + inspect.isfunction(type(cls).__call__))
        if methods and "__init__" in vars(base):
            return None
    return None


def _inspected(obj: Callable[..., Any], follow_wrapped: bool) -> inspect.Signature:
    try:
        return inspect.signature(obj, follow_wrapped=follow_wrapped)
    except Exception:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            # Annotations are evaluated only now, and may name what only a type checker imports.
            return inspect.signature(
                obj, follow_wrapped=follow_wrapped, annotation_format=Format.STRING
            )
        raise


def _plain(obj: object, *, follow_wrapped: bool = True) -> Signature | None:
    try:
        found = _inspected(cast("Callable[..., Any]", obj), follow_wrapped)
    except (TypeError, ValueError, NameError):
        return None
    parameters = []
    for parameter in found.parameters.values():
        value = _real_default(obj, parameter)
        default = None if value is parameter.empty else _default(value)
        passing, annotation = _PASSING[parameter.kind], _annotation(parameter.annotation)
        retired = default is not None and "deprecated" in default.text.lower()
        status = Status.DEPRECATED if retired else Status.ORDINARY
        parameters.append(Parameter(parameter.name, passing, default, annotation, status=status))
    return Signature(tuple(parameters), _annotation(found.return_annotation))


def _is_source_text(default: object) -> bool:
    """Whether autodoc_preserve_defaults put it in the place of a value."""
    return type(default).__name__ == "DefaultValue"


def _real_default(obj: object, parameter: inspect.Parameter) -> object:
    function = wrapping_chain(obj)[-1] if _is_source_text(parameter.default) else None
    if not isinstance(function, FunctionType):
        return parameter.default
    positional = function.__code__.co_varnames[: function.__code__.co_argcount]
    values = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    return (values | (function.__kwdefaults__ or {})).get(parameter.name, parameter.default)


def _default(value: object) -> Default:
    if is_unbound_proxy(value):
        return Default(type(value).__name__, literal=False)
    if _is_literal(value):
        return Default(repr(value), literal=True)
    if _is_source_text(value):
        try:
            return _default(ast.literal_eval(repr(value)))
        except (ValueError, SyntaxError):
            return Default(repr(value), literal=False)
    named = inspect.isclass(value) or inspect.isroutine(value)
    return Default(getattr(value, "__name__", "") if named else type(value).__name__, literal=False)


def _is_literal(value: object) -> bool:
    if isinstance(value, (tuple, list)) and type(value) in (tuple, list):
        return len(value) < 50 and all(type(item) in _SCALARS for item in value)
    return type(value) in _SCALARS or (type(value) is dict and not value)


def _annotation(annotation: object) -> str:
    if annotation is inspect.Parameter.empty:
        return ""
    return annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
