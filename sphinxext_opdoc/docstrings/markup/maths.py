"""Formulas that TeX would refuse or garble."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from sphinxext_opdoc.docstrings.markup.inline_text import excerpt, inline_text_of
from sphinxext_opdoc.english.words import words_of
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, MarkupDefect
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span

_ESCAPES = dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))
_CONTROL = re.compile(r"[\a\b\f\v\t\r\n]([A-Za-z]+)")
_ROLE = re.compile(r":math:`([^`\0]+)`")
_DOLLARS = re.compile(r"\$\$?([^$\0]{1,1000})\$")
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\\\([a-z]{3,})(?=[{_])|\\.|[{}]", re.DOTALL)
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|let|DeclareMathOperator)\*?\s*\{?\\(\w+)")


@cache
def _symbols() -> frozenset[str]:
    from docutils.utils.math import tex2unichar

    tables = (table for name, table in vars(tex2unichar).items() if not name.startswith("_"))
    return frozenset(name for table in tables if isinstance(table, dict) for name in table)


@cache
def _is_macro(name: str) -> bool:
    return name in words_of("tex_macros.txt") or name in _symbols()


def _formulas(doc: Docstring) -> list[Span]:
    if "math" not in doc.text.value:
        return []
    inline_text = inline_text_of(doc)
    roles = _ROLE.finditer(inline_text.text)
    # One that is never closed would take in the prose up to the next span.
    spans = [Span(*m.span(1)) for m in roles if inline_text.loose[m.end() - 1] == "\0"]
    return spans + [block.content for block in inline_text.blocks if block.kind is BlockKind.MATHS]


def escaped_macro(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find the macros whose first letter a string that is not raw took for an escape."""
    text = doc.text
    for offset in (anchor.offset - 1 for anchor in text.anchors[1:]):
        match = _CONTROL.match(text.value, max(offset, 0))
        if not match or text.position(offset).line != text.position(offset + 1).line:
            continue
        name = _ESCAPES[match[0][0]] + match[1]
        if not _is_macro(name):
            continue
        if match[0][0] in "\t\r\n":  # These are often meant.
            inline = (*_ROLE.finditer(text.value), *_DOLLARS.finditer(text.value))
            formulas = (*_formulas(doc), *(Span(*found.span(1)) for found in inline))
            is_within = any(span.start - 1 <= offset < span.end for span in formulas)
            if len(name) < 4 and not is_within:
                continue
            if not is_within and not text.value.startswith(("{", "_"), match.end()):
                continue
        message = (
            f"the \\{name[0]} of \\{name} becomes a control character; "
            "make the string raw, or double the backslash"
        )
        yield MarkupDefect(Span(*match.span()), message, breaks=IN_BOTH)
        return  # One remedy mends them all.


def broken_formula(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    seen: set[str] = set()
    for formula in _formulas(doc):
        opened: list[Span] = []
        surplus: list[Span] = []
        sides = {"left": 0, "right": 0}
        for token in _TOKEN.finditer(value, *formula):
            span, name = Span(*token.span()), token[1]
            if token[0] == "{":
                opened.append(span)
            elif token[0] == "}" and opened:
                opened.pop()
            elif token[0] == "}":
                surplus.append(span)
            elif name in sides:
                sides[name] += 1
            elif token[2] and _is_macro(token[2]) and "doubled" not in seen:
                seen.add("doubled")
                message = f"{token[0]} is a line break and then plain letters; write \\{token[2]}"
                yield MarkupDefect(span, message, witness="doubled_backslash")
            elif name and not _is_macro(name) and name not in seen:
                seen.add(name)
                if name not in _DEFINITION.findall(value):
                    message = f"TeX has no macro \\{name}; correct it, or list it in math_macros"
                    yield MarkupDefect(span, message, witness="unknown_macro", macro=name)
        shown = excerpt(doc[formula])
        if opened or surplus:
            problem = "a '}' that closes nothing" if surplus else "a '{' that is never closed"
            message = f"the formula '{shown}' has {problem}; balance its braces"
            yield MarkupDefect((surplus or opened)[0], message)
        elif sides["left"] != sides["right"] and not re.search("[\r\b\f]", doc[formula]):
            message = (
                f"the formula '{shown}' has {sides['left']} \\left and {sides['right']} \\right"
            )
            yield MarkupDefect(Span(formula.start, formula.start + 1), f"{message}; pair them")
