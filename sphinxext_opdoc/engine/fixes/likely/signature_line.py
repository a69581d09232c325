"""Bring the names of a ``name(args)`` line into step with the real ones."""

from __future__ import annotations

import re

from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.model.docstring import SignatureLine
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Fix, Replacement
from sphinxext_opdoc.model.signature import Default, Parameter, Passing
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault


def corrections(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    assert op.signature is not None
    if len(op.doc.signature_lines) != 1:
        return []
    (line,), name = op.doc.signature_lines, fault.subject
    if fault.span == line.name.span:
        return [(Replacement(line.name.span, own_name(op)),)]
    pieces = _pieces(op, line)
    if name not in pieces:
        return [_completed(op, line, pieces, name)] if name and pieces else []
    real = next((one for one in op.signature.parameters if one.name == name), None)
    if real:
        is_of_default = real.default and real.default.literal and "=" in op.doc[pieces[name]]
        return [(Replacement(pieces[name], _shown(real)),)] if is_of_default else []
    if omitted := [p for p in op.signature.parameters if p.name not in pieces and not p.variadic]:
        return [(Replacement(pieces[name], _shown(one)),) for one in omitted]
    start, end = pieces[name]
    comma = re.search(r"(?<!\*),\s*\Z", op.doc.text.value[:start])
    is_gone = comma and op.doc.documented_names <= pieces.keys()
    return [(Replacement(Span(comma.start(), end), ""),)] if comma and is_gone else []


def _pieces(op: Operator, line: SignatureLine) -> dict[str, Span]:
    """Place each parameter with its default. A line with types or brackets gives none."""
    pieces = {}
    for parameter, (start, _) in zip(line.signature.parameters, line.parameter_spans, strict=True):
        default = rf"\s*=\s*{re.escape(parameter.default.text)}" if parameter.default else ""
        piece = re.compile(rf"\w+{default}(?=\s*[,)])").match(op.doc.text.value, start)
        if piece is None:
            return {}
        pieces[parameter.name] = Span(*piece.span())
    return pieces


def _completed(op: Operator, line: SignatureLine, pieces: dict[str, Span], name: str) -> Fix:
    """Put a parameter after the one before it."""
    assert op.signature is not None
    real = [one for one in op.signature.parameters if not one.variadic]
    new = next((one for one in real if one.name == name), None) or _described_keyword(op, name)
    if new is None:
        return ()
    earlier = {one.name for one in real[: real.index(new)]} if new in real else pieces
    before = next((p for p in reversed(line.signature.parameters) if p.name in earlier), None)
    if before is None:
        return ()
    opens_keywords = before.positional and not new.positional
    if opens_keywords and line.signature.takes(Passing.KEYWORD_ONLY):
        start, end = pieces[next(p.name for p in line.signature.parameters if not p.positional)]
        return (Replacement(Span(start, end), f"{_shown(new)}, {op.doc[Span(start, end)]}"),)
    last = pieces[before.name]
    joint = ", *, " if opens_keywords else ", "
    return (Replacement(last, op.doc[last] + joint + _shown(new)),)


def _described_keyword(op: Operator, name: str) -> Parameter | None:
    """Only its entry can tell the default of what is taken from ``**kwargs``."""
    entries = (e for e in op.doc.parameter_entries if [n.text for n in e.names] == [name])
    claims = [claim for entry in entries for claim in stated_defaults(op.doc, entry) if claim.firm]
    if len(claims) != 1:
        return None
    return Parameter(name, Passing.KEYWORD_ONLY, Default(op.doc[claims[0].span], literal=True))


def _shown(parameter: Parameter) -> str:
    return parameter.name + (f"={parameter.default.text}" if parameter.default else "")
