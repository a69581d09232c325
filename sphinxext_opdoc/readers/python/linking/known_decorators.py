"""Decorators whose source is out of reach, and which are known to keep the signature."""

from __future__ import annotations

import re
import sys

from sphinxext_opdoc.readers.python.summary import Decorator

#: Their decorators compile, transform, check, cache or register what they are given.
_PACKAGES = sys.stdlib_module_names | {
    *("jax", "equinox", "flax", "chex", "torch", "tensorflow", "numba", "numpy", "cython"),
    *("typing_extensions", "overrides", "beartype", "typeguard", "jaxtyping", "pydantic"),
    *("cachetools", "tenacity", "backoff", "pytest", "click", "attr", "attrs"),
}
# These are matched on the words of a name.
_TRANSFORMS = re.compile(r"\b(?:compile|[vp]map|remat|autocast|inference mode|memoize|retry)$")
_DEPRECATES = re.compile(r"\bdeprecat")
_ON_PARAMETERS = re.compile(r"arg|param|keyword|\bkw|option|alias|renam")
_ON_PASSING = re.compile(r"positional|non ?keyword")
_MAKES_UFUNC = re.compile(r"numba\.(?:\w+\.)*(?:(?:gu)?vectorize|stencil)")
_UFUNC_KEYWORDS = frozenset({"out", "where", "dtype", "casting", "order", "subok"})


def added_keywords(decorator: Decorator, origin: str, words: str) -> frozenset[str] | None:
    """Give the keywords that a decorator adds to those that it spells out, or None if unknown.

    `origin` is its dotted name where it was imported from, and `words` its last name in words.
    """
    if _MAKES_UFUNC.fullmatch(origin):
        return _UFUNC_KEYWORDS | ({"axis", "axes", "keepdims"} if "guv" in origin else set())
    if origin == "functools.partial":  # Under another name, so what it applies was not read.
        return None
    if _DEPRECATES.search(words):
        names_them = any(map(str.isidentifier, decorator.strings)) and not decorator.takes_variables
        on_parameters = _ON_PARAMETERS.search(words) and not _ON_PASSING.search(words)
        return None if on_parameters and not names_them else frozenset()
    keeps = origin.partition(".")[0] in _PACKAGES or _TRANSFORMS.search(words)
    return frozenset() if keeps else None
