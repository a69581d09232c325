"""Find each place where a text has a word, and how it is set there.

This goes by the text around the word, since a fragment that does not parse goes stale too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from sphinxext_opdoc.model.api import Parts
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.text import Span

_REACH = 2000
_HOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z_]\w*(?:\([^()\n]*\))?\.)+\Z")
_CALLEE = re.compile(r"(?:[A-Za-z_]\w*(?:\([^()\n]*\))?\.)*[A-Za-z_]\w*\Z")
_IMPORT = re.compile(
    r"\bfrom +([\w.]+) +import +(?:\(([^()]*)\)|(.*))|(?:^|>>> |; )[ \t]*import +(.*)", re.MULTILINE
)
_NAME = re.compile(r"([\w.]+)(?: +as +(\w+))?")
_MODULE = re.compile(
    r"(?:\.\. +(?:py:)?(?:current|auto)?module::|\{(?:py:)?currentmodule\}) +([\w.]+)"
)
_LISTED = re.compile(
    r"[ \t]*(?:\.\. +(?:auto|py:|currentmodule|module)\w*:: +|```\{auto\w+\} +)?~?[\w.]*"
)


class Setting(Enum):
    #: The name of an entry.
    ENTRY = auto()
    KEYWORD = auto()
    #: In a role, a type, an import, a directive for autodoc, or code.
    REFERENCE = auto()
    #: Between backticks, or in a comment or string of an example.
    QUOTED = auto()
    #: What a doctest is said to print.
    OUTPUT = auto()
    PROSE = auto()


class Occurrence(NamedTuple):
    span: Span
    setting: Setting
    #: The dotted names before it as they are written. For a keyword, what is called.
    written: Parts
    in_code: bool


def occurrences(doc: Docstring, word: str) -> Iterator[Occurrence]:
    value = doc.text.value
    for match in re.finditer(
        rf"(?<![\w/\\$%-]){re.escape(word)}(?![\w/]|-\w|\.(?:py|html|rst|md)\b)", value
    ):
        span = Span(*match.span())
        holders = _HOLDERS.search(value, max(span.start - 200, 0), span.start)
        written = _parts(holders[0][:-1]) if holders else ()
        in_code = any(block.holds(span.start) for block in doc.code_blocks)
        setting = _setting(doc, span, in_code=in_code)
        is_assigned = re.match(r" ?=(?!=)", value[span.end : span.end + 3])
        if (
            setting is not Setting.OUTPUT
            and is_assigned
            and not written
            and (callee := _callee(value, span.start))
        ):
            yield Occurrence(span, Setting.KEYWORD, callee, in_code)
        elif setting:
            yield Occurrence(span, setting, written, in_code)


def _parts(dotted: str) -> Parts:
    return tuple(re.sub(r"\([^()]*\)", "", dotted).split("."))


def _setting(doc: Docstring, span: Span, *, in_code: bool) -> Setting | None:
    value, at = doc.text.value, span.start
    line = value[value.rfind("\n", 0, at) + 1 : at]
    if in_code:
        if any(statement.output.holds(at) for statement in doc.statements):
            return Setting.OUTPUT
        is_text = "#" in line or line.count('"') % 2 or line.count("'") % 2
        return Setting.QUOTED if is_text else Setting.REFERENCE
    if doc.prose[at] != NOT_PROSE:
        return Setting.PROSE
    for entry in (entry for section in doc.sections for entry in section.entries):
        if any(name.span == span for name in entry.names):
            return Setting.ENTRY
        if entry.type.holds(at):
            return Setting.REFERENCE
    if code := next((code for code in doc.inline_code if code.span.holds(at)), None):
        if code.role in ("math", "ref", "doc"):
            return None
        is_link = code.role.removeprefix("py:") not in ("", "code", "obj", "samp")
        return Setting.REFERENCE if is_link else Setting.QUOTED
    if re.search(r":type +\Z", line):
        return Setting.ENTRY
    return Setting.REFERENCE if _LISTED.fullmatch(line) else None  # Or an address, a label, maths.


def _callee(value: str, at: int) -> Parts:
    """Give what is called with the brackets that are open here, unless they are a ``def``'s."""
    start = max(value.rfind("\n\n", 0, at), at - _REACH, 0)
    depth = 0
    for bracket in reversed([*re.finditer(r"[()`]", value[start:at])]):
        depth += {"(": -1, ")": 1, "`": 0}[bracket[0]]
        if depth < 0:
            before = value[max(start, start + bracket.start() - 200) : start + bracket.start()]
            if callee := _CALLEE.search(before):
                return () if before[: callee.start()].endswith("def ") else _parts(callee[0])
            return ("",) if before.endswith((")", "]")) else ()
        if bracket[0] == "`":
            break
    return ()


def imports_of(doc: Docstring) -> dict[str, Parts]:
    """Map each name that the examples import, or bind to a call's result, to what it stands for."""
    found: dict[str, Parts] = {}
    for module, enclosed, listed, modules in _IMPORT.findall(doc.code):
        for name, alias in _NAME.findall((enclosed or listed or modules).partition("#")[0]):
            parts = tuple(f"{module}.{name}".strip(".").split("."))
            found[alias or name.partition(".")[0]] = parts if module or alias else parts[:1]
    for name, callee in re.findall(r"(?<![\w.,(])(?<!, )(\w+) = ([\w.]+)\(", doc.code):
        first, *rest = callee.split(".")
        if callee.rpartition(".")[2][:1].isupper():
            found.setdefault(name, (*found.get(first, (first,)), *rest))
    return found


def imported_at(doc: Docstring, at: int) -> Parts:
    """Give the module that a ``from`` import takes this word from, or the page's current one."""
    value = doc.text.value
    for match in _IMPORT.finditer(value, max(at - _REACH, 0), at + _REACH):
        if match[1] and match.end(1) < at < match.end():
            return tuple(match[1].split("."))
    return ()


def current_module(doc: Docstring, at: int) -> Parts:
    *_, last = "", *_MODULE.findall(doc.text.value, 0, at)
    return tuple(last.split(".")) if last else ()
