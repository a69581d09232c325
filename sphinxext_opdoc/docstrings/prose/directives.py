"""Read the directives of a page that name Python objects, in reST and in MyST."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.references import Parts, Reference, Setting
from sphinxext_opdoc.model.text import Span

_NAME = r"[A-Za-z_]\w*(?:\.\w+)*"
_KINDS = r"module|class|exception|function|decorator|data|method|attribute|property"
_DIRECTIVE = re.compile(
    rf"^(?P<margin>[ \t]*)(?:\.\. +|(?P<fence>`{{3,}}|:{{3,}})\{{)(?:py:)?"
    rf"(?P<kind>(?:auto|current)?(?:{_KINDS})|autosummary)(?: ?::|\}})[ \t]*"
    rf"(?:(?P<name>{_NAME})(?=[ \t]*(?:\(|$)))?",
    re.MULTILINE,
)
_LINE = re.compile(r"\n([ \t]*)(.*)")
_ENTRY = re.compile(rf"~?({_NAME})[ \t]*$")
_MEMBERS = re.compile(r":members:[\w, ]+$")
_COMMENT = re.compile(r"\s*(?:<!--|%|\.\.(?!\s+[\w:-]+ ?::))")


def spelled(name: str, start: int, setting: Setting) -> Reference:
    parts = tuple(name.split("."))
    starts = accumulate((len(part) + 1 for part in parts), initial=start)
    written = tuple(Span(at, at + len(part)) for at, part in zip(starts, parts, strict=False))
    return Reference(parts, Span(start, start + len(name)), written, setting)


class Directives:
    def __init__(self, text: str, blocks: Iterable[Block]) -> None:
        self.references: list[Reference] = []
        self._described: set[str] = set()
        #: From each offset on, the classes and modules in which Sphinx seeks a name.
        self._contexts: list[tuple[int, tuple[Parts, ...]]] = [(0, ())]
        hidden = (
            one.span
            for one in blocks
            if one.kind is BlockKind.CODE or _COMMENT.match(text, one.span.start)
        )
        self._text = mask(text, hidden)
        current: Parts = ()
        classes: list[tuple[int, tuple[Parts, ...]]] = []
        for match in _DIRECTIVE.finditer(self._text):
            kind, name = match["kind"], match["name"] or ""
            parts, lines = tuple(name.split(".")), self._body(match)
            end = lines[-1].end() if lines else match.end()
            classes = [one for one in classes if one[0] > match.start()]
            under = (*(classes[-1][1] if classes else ()), *self._contexts[-1][1])
            if kind == "autosummary":
                entries = (_ENTRY.match(self._text, *line.span(2)) for line in lines)
                for entry in filter(None, entries):
                    self._add(entry[1], entry.start(1), under)
            elif name and kind.startswith("auto"):
                self._add(name, match.start("name"), () if kind == "automodule" else under)
            elif kind != "currentmodule":
                self._described.add(parts[-1])
            if kind.endswith("module") and name:
                # Whether automodule changes the current module depends on its options.
                named = () if name == "None" else parts
                current = current if kind == "automodule" else named
                modules = dict.fromkeys(filter(None, (named, current)))
                self._contexts.append((match.start(), tuple(modules)))
            elif kind.endswith(("class", "exception")) and name:
                classes.append((end, (*((*one, *parts) for one in under), parts)))
            if kind == "automodule" and name:
                self._add_members(lines, parts)

    def under(self, span: Span) -> tuple[Parts, ...]:
        return self._contexts[bisect_right(self._contexts, span.start, key=lambda c: c[0]) - 1][1]

    def describes(self, name: str) -> bool:
        """Whether the page gives the name a meaning by hand."""
        return name in self._described

    def _add(self, name: str, start: int, under: tuple[Parts, ...]) -> None:
        self.references.append(spelled(name, start, Setting.DIRECTIVE)._replace(under=under))

    def _add_members(self, lines: list[re.Match[str]], module: Parts) -> None:
        for line in (one for one in lines[:8] if _MEMBERS.match(one[2])):
            for member in list(re.finditer(r"\w+", line[2]))[1:]:
                self._add(member[0], line.start(2) + member.start(), (module,))

    def _body(self, directive: re.Match[str]) -> list[re.Match[str]]:
        lines = []
        for line in _LINE.finditer(self._text, directive.end()):
            if directive["fence"]:
                if line[2].startswith(directive["fence"]):
                    break
            elif line[2] and len(line[1]) <= len(directive["margin"]):
                break
            lines.append(line)
        return lines
