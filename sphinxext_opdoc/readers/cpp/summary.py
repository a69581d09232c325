"""What is kept of a C++ file: enough to find its macros, and to tell whether it needs a look."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.readers.cpp.tokens import DIRECTIVE

_DEFINITION = re.compile(r"[ \t]*#[ \t]*define[ \t]+(\w+)(?:\(([^)]*)\))?")
_WHOLE_DIRECTIVE = re.compile(DIRECTIVE, re.MULTILINE)
#: How the names of openers and of most wrappers look.
CAPITALISED = r"\b[A-Z_][A-Za-z0-9_]{4,}"
#: The calls that give an operator its documentation or its signature.
DECLARING_CALL = re.compile(
    r"\.\s*(?:describe|add_arguments?|set_num_inputs|set_attrs_type|SetDoc|FillUsing"
    r"|(?:OPTIONAL_|DYNAMIC_)?(?:IN|OUT)PUT|(?:REQUIRED_)?ATTR|(?:add_)?ty_arg|call_attrs_type"
    r"|signature(?=\s*\(\s*(?:\w+::)?sig::))\s*[(<]"
)
REGISTERING_NAME = re.compile(r"(?=(?:\w*_)?REG(?:ISTER)?(?:_|\b))(?:\w*_)?OP(?:ERATOR)?(?:_|\b)")
_BINDING_SIGNS = ("pybind11", "nanobind", "py::", "nb::", "PYBIND11_", "NB_MODULE", '"_a', 'arg("')
_BINDS = re.compile(r'\b(?:pybind11|nanobind|py::|nb::|PYBIND11_|NB_MODULE)|"_a\b|,\s*arg\("')


class MacroDefinition(NamedTuple):
    name: str
    #: None if it takes no brackets.
    parameters: tuple[str, ...] | None
    #: Where its body stands, and the words in it.
    start: int
    end: int
    words: frozenset[str]


class CppSummary(NamedTuple):
    macros: tuple[MacroDefinition, ...]
    capitalised: frozenset[str]
    #: It looks as if it registers something, whatever the macro.
    suggestive: bool
    #: It uses pybind11 or nanobind.
    binds: bool


def summarise(path: str, text: str) -> CppSummary:
    names = frozenset(re.findall(CAPITALISED, text))
    suggestive = any(REGISTERING_NAME.match(name) for name in names if "REG" in name)
    suggestive = suggestive or "OpSchema" in names or DECLARING_CALL.search(text) is not None
    return CppSummary(tuple(_definitions(text)), names, suggestive, _binds(text))


def _binds(text: str) -> bool:
    # Looking for plain text first is many times faster than the pattern.
    return any(sign in text for sign in _BINDING_SIGNS) and _BINDS.search(text) is not None


def _definitions(text: str) -> Iterator[MacroDefinition]:
    for directive in _WHOLE_DIRECTIVE.finditer(text) if "define" in text else ():
        if match := _DEFINITION.match(text, *directive.span()):
            names = None if match[2] is None else tuple(re.findall(r"[\w.$]+", match[2]))
            words = frozenset(re.findall(r"\w+", text[match.end() : directive.end()]))
            words = words.difference(names or ())
            yield MacroDefinition(match[1], names, match.end(), directive.end(), words)
