"""Take apart the docstring that pybind11 or nanobind puts together for a function.

It opens with a signature: pybind11 writes one line, and nanobind one for each overload. Then comes
either the text, or "Overloaded function." and each overload's number, signature and text.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Signature
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.model.values import evaluate
from sphinxext_opdoc.readers.cpp.bindings.stated import read_stated

_OVERLOADED = re.compile(r"\s*Overloaded function\.$", re.MULTILINE)
_HEAD_END = re.compile(r"\n(?=\n|Overloaded function\.$)|\Z", re.MULTILINE)
_NEXT_LINE = re.compile(r"\n(?=\w+\()")
_LINE = re.compile(r"(\w*)(?:\[.*?\])?\(.*(?:\)|->.*)", re.DOTALL)
_TYPE_PARAMETERS = re.compile(r"\A(\w+)\[.*?\](?=\()")
#: A string, which stays, or the innermost brackets of a ``repr`` or a C++ template.
_ANGLED = re.compile(r"""('[^'\n]*'|"[^"\n]*")|<[^<>]*>""")
_DEEPEST_TEMPLATE = 10
_NAMELESS = re.compile(r"arg\d*")
_CONVERTIBLE = re.compile(r"typing\.Supports(Int|Float|Complex)(?: \| typing\.Supports\w+)*")


class Overload(NamedTuple):
    #: A parameter that is bound without a name has an empty one.
    signature: Signature | None
    #: Blank lines stand for what precedes it, so that its lines keep their numbers.
    text: str


def split_overloads(doc: str, name: str | None) -> list[Overload]:
    """`name` is what the signatures must be called; nanobind's can be given any name."""
    end = _paragraph_end(doc, 0)
    head = _NEXT_LINE.split(doc[:end].rstrip())
    called = [match[1] if (match := _LINE.fullmatch(line)) else None for line in head]
    if None in called or (name is not None and set(called) != {name}):
        head, end = [], 0  # pybind11 can be told to write none.
    if marker := _OVERLOADED.match(doc, end):
        names = "|".join(map(re.escape, filter(None, (name, *called)))) or r"\w+"
        if numbered := list(_numbered(doc, marker.end(), names)):
            return numbered
    text = _part(doc, end, len(doc))
    return [Overload(_signature(line), text) for line in head] or [Overload(None, text)]


def _numbered(doc: str, start: int, names: str) -> Iterator[Overload]:
    def heading(number: int, after: int) -> re.Match[str] | None:
        return re.compile(rf"\n{number}\. (?=(?:``)?(?:{names})[(\[])").search(doc, after)

    number, found = 1, heading(1, start)
    while found:
        end = _paragraph_end(doc, found.end())
        line = doc[found.end() : end].strip("`\n")
        number += 1
        found = heading(number, end)
        yield Overload(_signature(line), _part(doc, end, found.start() if found else len(doc)))


def _paragraph_end(doc: str, start: int) -> int:
    match = _HEAD_END.search(doc, start)
    return match.start() if match else len(doc)


def _part(doc: str, start: int, end: int) -> str:
    text = doc[start:end].rstrip()
    return "\n" * doc.count("\n", 0, start) + text if text else ""


def _signature(line: str) -> Signature | None:
    line = " ".join(_TYPE_PARAMETERS.sub(r"\1", line).splitlines())
    for _ in range(_DEEPEST_TEMPLATE):
        line = _ANGLED.sub(lambda match: match[1] or "...", line)
    stated = read_stated(Text.at(line, Place("")))
    if stated is None:
        return None
    shown = stated.line.signature
    parameters = tuple(map(_as_bound, shown.parameters))
    return Signature(parameters, _plain_type(shown.returns), frozenset({"self"}))


def _as_bound(parameter: Parameter) -> Parameter:
    parameter = parameter._replace(annotation=_plain_type(parameter.annotation))
    by_position = parameter.name != "arg" or parameter.passing is Passing.POSITIONAL_ONLY
    if by_position and _NAMELESS.fullmatch(parameter.name):
        parameter = parameter._replace(name="", passing=Passing.POSITIONAL_ONLY)
    value = evaluate(parameter.default.text) if parameter.default else None
    if isinstance(value, float):
        parameter = parameter._replace(default=Default(repr(_as_written(value)), literal=True))
    return parameter


def _plain_type(annotation: str) -> str:
    if "::" in annotation:  # A C++ type that Python has no name for.
        return ""
    return _CONVERTIBLE.sub(lambda match: match[1].lower(), annotation)


def _as_written(value: float) -> float:
    """Undo the widening of a C++ ``float``, by which 0.1 is shown as 0.10000000149011612."""
    short = float(f"{value:.7g}")
    try:
        return short if struct.unpack("f", struct.pack("f", short))[0] == value else value
    except OverflowError:
        return value
