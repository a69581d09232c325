"""Read the ``name(args)`` lines that open some docstrings."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.lines import Line, next_filled
from sphinxext_opdoc.model.brackets import with_depth
from sphinxext_opdoc.model.docstring import SignatureLine
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.sections import Name
from sphinxext_opdoc.model.signature import Default, Form, Parameter, Passing, Signature
from sphinxext_opdoc.model.text import Span

_OPENING = re.compile(r"(?:[\w, ]{1,60}= ?)?(?:\w+\.){0,9}(?P<name>[^\W\d]\w*)\(")
_QUOTED = r"""(?:'[^'\n]{0,200}'|"[^"\n]{0,200}")"""
_PARENTHESES = re.compile(_QUOTED + r"|[()]")
_PUNCTUATION = re.compile(_QUOTED + r"|[][(){},]")
_AFTER = re.compile(r"\s*(?:(?:-+>|=>).*|:|\\)?")
_PARAMETER = re.compile(
    r"(?:(?:bool|int|float|double) +)?"
    r"(?P<stars>(?:\\?\*){0,2})(?P<name>[^\W\d][\w-]*)\s*(?::[^=]+)?(?:=\s*(?P<default>.*))?",
    re.DOTALL,
)
_VARIADIC = {1: Passing.VAR_POSITIONAL, 2: Passing.VAR_KEYWORD}
_LONGEST = 4000


def read_signature_lines(value: str, lines: list[Line]) -> tuple[list[SignatureLine], int]:
    """Give the signature lines, and the number of the first line with text after them."""
    found = []
    number = next_filled(lines, 0)
    while number < len(lines) and "(" in lines[number].text:
        opening = _OPENING.match(value, lines[number].start, lines[number].end)
        closing = _closing_bracket(value, opening.end()) if opening else None
        if opening is None or closing is None:
            break
        last = next(i for i in range(number, len(lines)) if lines[i].end > closing)
        parsed = _parameters(value, opening.end(), closing)
        if parsed is None or not _AFTER.fullmatch(value, closing + 1, lines[last].end):
            break
        name = Name(opening["name"], Span(*opening.span("name")))
        found.append(SignatureLine(Span(lines[number].start, lines[last].end), name, *parsed))
        number = next_filled(lines, last + 1)
    return found, number


def _closing_bracket(value: str, start: int) -> int | None:
    marks = with_depth(_PARENTHESES, value, start, start + _LONGEST)
    return next((match.start() for match, depth in marks if depth < 0), None)


def _pieces(value: str, start: int, end: int) -> Iterator[tuple[int, str, bool]]:
    """Split at commas, giving each piece's offset and whether ``[...]`` makes it optional."""
    optional = 0
    for match, depth in with_depth(_PUNCTUATION, value, start, end):
        if depth > optional:
            continue
        mark, piece = match[0], value[start : match.start()]
        subscript = ":" in piece or piece.rstrip().endswith("=")
        # In "subok: bool[, signature]" it is none.
        opens = mark == "[" and (not subscript or value.startswith(",", match.end()))
        if opens or mark == "," or (mark == "]" and depth < optional):
            yield start, piece, optional > 0
            optional += (mark == "[") - (mark == "]")
            start = match.end()
    yield start, value[start:end], False


def _parameters(value: str, start: int, end: int) -> tuple[Signature, tuple[Span, ...]] | None:
    parameters: list[Parameter] = []
    spans = []
    passing = Passing.POSITIONAL
    unread = None
    receivers = frozenset[str]()
    for offset, piece, optional in _pieces(value, start, end):
        text = piece.strip("\\ \t\n")
        if text == "*":
            passing = Passing.KEYWORD_ONLY
        elif text == "/":
            parameters = [p._replace(passing=Passing.POSITIONAL_ONLY) for p in parameters]
        elif text in ("...", "…"):
            unread = Reason.ELIDED_SIGNATURE
        elif text in ("self", "cls"):
            receivers = frozenset({text})
        elif text and text not in ("$self", "$module", "$type"):
            match = _PARAMETER.fullmatch(text)
            if match is None or ("-" in match["name"] and not parameters):
                return None
            stars = match["stars"].count("*")
            written = match["default"] or ("..." if optional else None)
            default = None if written is None else Default(written, literal=False)
            parameters.append(Parameter(match["name"], _VARIADIC.get(stars, passing), default))
            name_start = offset + piece.index(text) + match.start("name")
            spans.append(Span(name_start, name_start + len(match["name"])))
            passing = Passing.KEYWORD_ONLY if stars else passing
    signature = Signature(
        tuple(parameters), receivers=receivers, unread=unread, form=Form.DESCRIBED
    )
    return signature, tuple(spans)
