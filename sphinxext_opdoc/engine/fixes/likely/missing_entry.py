"""Write a missing entry, in the docstring's own layout, and in words that the project has."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.fixes.likely.borrowed_words import Described, lenders
from sphinxext_opdoc.engine.fixes.likely.entries import declared_type, margin, type_of_default
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Fix, Replacement
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.type_words import bare_type
from sphinxext_opdoc.rules.rule import Fault

_USUAL_WIDTH = 79
_HAS_LAYOUT = re.compile(r"\n\s*(?:\n|[-*+] |\d+\. )|:\n")
_MARKED = re.compile(r",\s*optional\b")


def additions(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    assert op.signature is not None
    doc, pairing, order = op.doc, pair_up(op), op.signature.parameters.index
    new = next((one for one in pairing.missing if one.name == fault.subject), None)
    # An entry under a wrong name may be the one that seems to be missing.
    if new is None or not pairing.pairs or any(not one.meant for one in pairing.unknown):
        return []
    neighbour = min(pairing.pairs, key=lambda pair: _distance(op, pair.parameter, new))
    indent, sources = margin(doc, neighbour.entry.span.start), lenders(op, new, project)
    if not sources or indent.strip() or len(indent) == neighbour.entry.span.start:
        return []
    text = _laid_out(doc, neighbour, new.name, _type_for(op, new, sources), sources[0])
    gap = next(filter(None, map(_gap_in, (doc, sources[0].op.doc))), "\n") + indent
    # An edit replaces something, so it takes in one character of the neighbour.
    start, end = neighbour.entry.span
    if order(neighbour.parameter) < order(new):
        edit = Replacement(Span(end - 1, end), doc.text.value[end - 1] + gap + text)
    else:
        edit = Replacement(Span(start, start + 1), text + gap + doc.text.value[start])
    return [(edit,)] if text else []


def _distance(op: Operator, other: Parameter, new: Parameter) -> tuple[bool, bool, int]:
    """Prefer one that is passed alike, since keywords may have a section, and then one before."""
    assert op.signature is not None
    ahead = op.signature.parameters.index(new) - op.signature.parameters.index(other)
    return other.passing is not new.passing or other.variadic, ahead < 0, abs(ahead)


def _gap_in(doc: Docstring) -> str:
    entries = doc.parameter_entries
    between = doc[Span(entries[0].span.end, entries[1].span.start)] if len(entries) > 1 else ""
    return "\n" * between.count("\n") if between.isspace() else ""


def _type_for(op: Operator, new: Parameter, sources: Sequence[Described]) -> str:
    typed = [pair for pair in pair_up(op).pairs if not pair.entry.type.empty]
    if not typed:
        return ""
    theirs = " ".join(sources[0].op.doc[sources[0].entry.type].split())
    kind = declared_type(new.annotation) or bare_type(theirs) or type_of_default(new)
    options = [op.doc[pair.entry.type] for pair in typed if pair.parameter.default] or [theirs]
    is_marked = 2 * sum(bool(_MARKED.search(one)) for one in options) >= len(options)
    if kind and new.default and all("default" in one for one in options):
        labels = (re.search(r", default[=: ]+", one) for one in options)
        if label := next(filter(None, labels), None):
            return kind + label[0] + new.default.text
    return f"{kind}, optional" if kind and new.default and is_marked else kind


def _laid_out(doc: Docstring, model: Pair, name: str, kind: str, source: Described) -> str:
    """Imitate the `model` entry, or give nothing if that has a layout of its own."""
    entry, indent = model.entry, margin(doc, model.entry.span.start)
    before = doc[Span(entry.span.start, model.name.span.start)].rstrip("*\\")
    below, tail = _hanging_indent(doc, entry), ""
    if doc.style is Style.FIELDS:
        is_inline = not entry.type.empty and entry.type.start < model.name.span.start
        head = " ".join(filter(None, (before.split()[0], kind if is_inline else "", f"{name}: ")))
        tail = f"\n{indent}:type {name}: {kind}" if kind and not is_inline else ""
    elif before or len(entry.names) > 1:
        return ""
    elif doc.style is Style.GOOGLE:
        gap = "" if doc.text.value[model.name.span.end] == "(" else " "
        head = f"{name}{gap}({kind}): " if kind else f"{name}: "
    elif doc.style is Style.NUMPY:
        colon = ": " if doc.text.value[model.name.span.end] == ":" else " : "
        head = name + (colon + kind if kind else "")
    else:
        return ""
    starts_below = not entry.description.empty and margin(doc, entry.description.start).isspace()
    if starts_below or doc.style is Style.NUMPY:
        return f"{head.rstrip()}\n{_filled(doc, source, below, below)}{tail}"
    return _filled(doc, source, indent + head, below).lstrip() + tail


def _hanging_indent(doc: Docstring, model: Entry) -> str:
    """Find how far the lines below an entry's first stand in, unless they line up with its text."""
    indent = margin(doc, model.span.start)
    for entry in (model, *doc.parameter_entries):
        second = re.search(r"\n([ \t]+)\S", doc[entry.span])
        if second and second[1].startswith(indent) and 0 < len(second[1]) - len(indent) <= 4:
            return second[1]
    return indent + ("\t" if "\t" in indent else "    ")


def _filled(doc: Docstring, source: Described, opening: str, below: str) -> str:
    """Keep the lines as they were broken, unless they are too long here."""
    first, _, rest = source.words.partition("\n")
    lines = [opening + first, *textwrap.indent(textwrap.dedent(rest), below).splitlines()]
    around = (*doc.text.value.split("\n"), *source.op.doc.text.value.split("\n"))
    width = max(_USUAL_WIDTH, *map(len, around))
    if max(map(len, lines)) > width and not _HAS_LAYOUT.search(source.words):
        lines = textwrap.wrap(
            " ".join(source.words.split()),
            width,
            initial_indent=opening,
            subsequent_indent=below,
            break_long_words=False,
            break_on_hyphens=False,
        )
    return "\n".join(line.rstrip() for line in lines)
