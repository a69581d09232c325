"""Formulas that TeX would refuse or garble."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from sphinxext_opdoc.english.words import words_of
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, IN_MARKDOWN, MarkupDefect
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of

_ESCAPES = dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))
_CONTROL = re.compile(r"[\a\b\f\v\t\r\n]([A-Za-z]+)")
_ROLE = re.compile(r":math:`([^`\0]+)`")
_DOLLARS = re.compile(r"\$\$?([^$\0]{1,1000})\$")
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\\\([A-Za-z]{2,})|\\.|[{}]", re.DOTALL)
_PAIRS = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
# TeX lowers or raises one character. Two letters may be an index and a factor, as in P_kx.
_LONG_SCRIPT = re.compile(r"(?<!\\)(?:_[a-z]{3,}|[_^](?:\d\d+|-\w+|\((?=[^()]+\))))")
_NOT_MATHS = re.compile(
    r"\\(?:text\w*|math(?:rm|tt|it|sf)|operatorname|mbox|label|tag)\s*\{[^{}]*\}"
    r"|\\verb(\W).*?\1|^ *:\w+:.*",
    re.MULTILINE,
)
# A percent sign starts no comment if it is escaped, in text or an address, or a template's gap.
_COMMENT = re.compile(
    r"\\(?:text\w*|mbox|url|href)\s*\{[^{}]*\}|\\verb(\W).*?\1|\\%%|\\.|%(?:\(\w+\))?[sd]\b"
    r"|(?P<comment>%.*)"
)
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


def _uncommented(formula: str) -> str:
    return _COMMENT.sub(
        lambda match: " " * len(match[0]) if match["comment"] else match[0], formula
    )


def escaped_macro(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find the macros whose first letter a string that is not raw took for an escape."""
    text = doc.text
    for offset in (anchor.offset - 1 for anchor in text.anchors[1:]):
        match = _CONTROL.match(text.value, max(offset, 0))
        if not match or text.position(offset).line != text.position(offset + 1).line:
            continue
        name = _ESCAPES[match[0][0]] + match[1]
        anchor = text.anchor(offset)
        if not (_is_macro(name) and anchor.exact) or anchor.width > 1:  # JSON's escapes are meant.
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
        return  # One remedy fixes them all.


def broken_formula(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    defects = [defect for span in _formulas(doc) for defect in _mistakes(value, span)]
    if "$" in value and "\\" in value:
        for match in _DOLLARS.finditer(inline_text_of(doc).loose):
            if "\\" in match[1] and "\n\n" not in match[1]:
                found = _mistakes(value, Span(*match.span(1)))
                defects += [defect._replace(breaks=IN_MARKDOWN) for defect in found]
    # A macro that is repeated is one mistake.
    yield from {doc[d.span] if d.witness else d.span: d for d in reversed(defects)}.values()


def unbalanced_display(doc: Docstring) -> Iterator[MarkupDefect]:
    """Judge only the pairs in a Markdown page, since each renderer has its own macros."""
    formulas = [code.span for code in doc.inline_code if code.role == "math"]
    formulas += [block.content for block in doc.verbatim if block.kind is BlockKind.MATHS]
    for formula in formulas:
        defects = _mistakes(doc.text.value, formula)
        yield from (one._replace(breaks=IN_MARKDOWN) for one in defects if not one.witness)


def unbraced_script(doc: Docstring) -> Iterator[MarkupDefect]:
    """Find the first subscript or exponent of each formula that needs braces, and has none."""
    for formula in _formulas(doc):
        maths = _NOT_MATHS.sub(lambda match: " " * len(match[0]), _uncommented(doc[formula]))
        if match := _LONG_SCRIPT.search(maths):
            sign, first = match[0][0], match[0][1]
            moves = "lowers" if sign == "_" else "raises"
            message = f"in the formula '{excerpt(doc[formula])}', '{sign}' {moves} only '{first}'"
            remedy = "put braces around what belongs there"
            if first.isalpha():
                remedy += ", or write '\\_' in a name"
            span = Span(formula.start + match.start(), formula.start + match.end())
            yield MarkupDefect(span, f"{message}; {remedy}")


@lru_cache(maxsize=1)
def _defined(value: str) -> frozenset[str]:
    return frozenset(_DEFINITION.findall(value))


def _mistakes(value: str, formula: Span) -> Iterator[MarkupDefect]:
    text = _uncommented(value[formula.start : formula.end])
    tokens = list(_TOKEN.finditer(text))

    def place(token: re.Match[str]) -> Span:
        return Span(formula.start + token.start(), formula.start + token.end())

    has_rows = "&" in text or "\\begin" in text
    for token in (token for token in tokens if token[2] and _is_macro(token[2])):
        # A row may start with letters that spell a macro.
        if not has_rows or (len(token[2]) > 2 and text.startswith(("{", "_"), token.end())):
            message = f"{token[0]} is a line break and then plain letters; write \\{token[2]}"
            yield MarkupDefect(place(token), message, witness="doubled_backslash")
            break  # One habit doubles them all.
    for token in tokens:
        span, name = place(token), token[1]
        if name and not _is_macro(name) and name not in _defined(value):
            message = f"TeX has no macro \\{name}; correct it, or list it in math_macros"
            yield MarkupDefect(span, message, witness="unknown_macro", macro=name)
    if any(control in text for control in "\r\b"):
        return  # They were the start of a \right or a \begin.
    for opening, closing in _PAIRS:
        if lone := _without_partner(tokens, opening, closing):
            lacking = closing if lone[0] == opening else opening
            problem = f"the formula '{excerpt(text)}' has a '{lone[0]}' with no '{lacking}'"
            yield MarkupDefect(place(lone), f"{problem}; balance them")
            return


def _without_partner(
    tokens: list[re.Match[str]], opening: str, closing: str
) -> re.Match[str] | None:
    opened = []
    for token in tokens:
        if token[0] == opening:
            opened.append(token)
        elif token[0] == closing:
            if not opened:
                return token
            opened.pop()
    return opened[0] if opened else None
