"""The functions and methods of Python's own that the interpreter knows. None has any effect."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable

from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.python.evaluation import strings
from sphinxext_opdoc.readers.python.evaluation.strings import found_in, joined, replaced, shown
from sphinxext_opdoc.readers.python.evaluation.values import Named, Value, is_flat, is_scalar

_TRIMS = ("strip", "lstrip", "rstrip", "removeprefix", "removesuffix")
_SPLITS = ("split", "rsplit", "splitlines", "partition", "rpartition")
_PLAIN = ("startswith", "endswith", "find", "count", "lower", "upper", "title", "capitalize")
_TYPES = {one.__name__: one for one in (str, int, float, bool, tuple, list, dict)}
# Matching is not counted in steps, so a pattern that could backtrack for long is not tried.
_BACKTRACKS = re.compile(r"\)[*+{]|(?:[*+?{|].*){5}|(?:[*+].*){2}", re.DOTALL)


def _pattern(pattern: Value, flags: int = 0) -> re.Pattern[str]:
    if isinstance(pattern, str) and (len(pattern) > 200 or _BACKTRACKS.search(pattern)):
        raise ValueError(pattern)
    return re.compile(pattern, flags)


def _substituted(pattern: Value, new: str, string: str) -> Value:
    return UNKNOWN if "\\" in new else replaced(string, _pattern(pattern), lambda _: new)


def _by_line(tidy: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: joined(found_in(text, tidy(text).splitlines(keepends=True)))


def _imported(name: Value) -> Value:
    return Named(str(name)) if isinstance(name, str) else UNKNOWN


def _is_instance(value: Value, kinds: Value) -> Value:
    if value is UNKNOWN or isinstance(value, Named):
        return UNKNOWN
    return isinstance(value, tuple(_TYPES[one.name] for one in _listed(kinds)))


def _listed(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def keyed(pairs: Value = (), /, **more: Value) -> dict[Value, Value]:
    pairs = pairs.items() if isinstance(pairs, dict) else pairs
    return {key: value for key, value in pairs if is_scalar(key)} | more


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "len": len,
    "list": list,
    "tuple": tuple,
    "dict": keyed,
    "str": shown,
    "repr": lambda value: shown(value, "r"),
    "zip": lambda *rows, strict=False: list(zip(*rows, strict=strict)),
    "enumerate": lambda *given: list(enumerate(*given)),
    "range": lambda *bounds: list(range(*bounds)[: strings.LONGEST]),
    "sorted": lambda values: sorted(values) if is_flat(values) else UNKNOWN,
    "isinstance": _is_instance,
    "__import__": lambda name, *_, **__: _imported(name),
    "importlib.import_module": _imported,
    "inspect.cleandoc": _by_line(inspect.cleandoc),
    "textwrap.dedent": _by_line(textwrap.dedent),
    "textwrap.indent": lambda text, prefix: replaced(
        text, re.compile(r"(?m)^(?=.*\S)"), lambda _: prefix
    ),
    "re.compile": _pattern,
    "re.split": lambda pattern, text: list(found_in(text, _pattern(pattern).split(text))),
    "re.sub": _substituted,
}


def call_method(owner: Value, name: str, given: list[Value], keywords: dict[str, Value]) -> Value:
    """Raises one of Python's own errors if what is given does not fit."""
    match owner, name, given:
        case str(), "format", _:
            return strings.formatted(owner, given, keywords)
        case str(), "format_map", [dict(values)]:
            return strings.formatted(owner, (), values)
        case str(), "join", [items]:
            return joined([one for item in items for one in (owner, item)][1:])
        case str(), "replace", [str(old), new] if not keywords:
            return replaced(owner, re.compile(re.escape(old)), lambda _: shown(new))
        case str(), _, _ if name in (*_TRIMS, *_SPLITS, *_PLAIN):
            result = getattr(owner, name)(*given, **keywords)
            if name in _TRIMS:
                return joined(found_in(owner, [result]))
            return list(found_in(owner, result)) if name in _SPLITS else result
        case re.Pattern(), "split" | "sub", _:
            return FUNCTIONS[f"re.{name}"](owner, *given, **keywords)
        case dict(), "items" | "keys" | "values", []:
            return list(getattr(owner, name)())
        case dict(), "get" | "pop" | "setdefault", [str(), *_]:
            return getattr(owner, name)(*given)
        case dict(), "update", _:
            return owner.update(keyed(*given, **keywords))
        case list() | dict(), "append" | "extend" | "insert" | "copy", _:
            return getattr(owner, name)(*given)
    return UNKNOWN
