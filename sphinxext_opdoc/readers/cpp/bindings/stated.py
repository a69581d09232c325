"""Signatures that are written by hand: in ``nb::sig``, a docstring's first line or a tag."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.sections.signature_lines import read_signature_lines
from sphinxext_opdoc.model.operator import StatedSignature
from sphinxext_opdoc.model.signature import Default, Parameter
from sphinxext_opdoc.model.text import Span, Text
from sphinxext_opdoc.model.values import UNKNOWN, evaluate

_TAG = re.compile(
    r"^[ \t]*@(?P<tag>signature|overload)[ \t]+(?=def\b)(?P<line>.*)\n?", re.MULTILINE
)
_DEF = re.compile(r"(?:^|\n)\s*def\s+")
_ANNOTATION = re.compile(r"\s*:([^=]*)")
_RETURNS = re.compile(r"\)\s*->([^\n]*?):?\s*\Z")


def read_stated(text: Text, *, is_overload: bool = False) -> StatedSignature | None:
    """Read ``def name(parameters) -> result``, which decorators may precede."""
    if start := _DEF.search(text.value):
        text = text.part(Span(start.end(), len(text.value)))
    return next(_opening_lines(text, is_overload=is_overload), None)


def split_doc(doc: Text, names: Collection[str]) -> tuple[Text, list[StatedSignature | None]]:
    """Take the signatures out of a docstring. None stands for one that could not be read."""
    stated: list[StatedSignature | None] = []
    kept, done = [], 0
    for tag in _TAG.finditer(doc.value):
        line = doc.part(Span(*tag.span("line")))
        stated.append(read_stated(line, is_overload=tag["tag"] == "overload"))
        kept.append(Span(done, tag.start()))
        done = tag.end()
    if kept:
        doc = Text.join(doc.part(span) for span in (*kept, Span(done, len(doc.value))))
    lines = list(_opening_lines(doc))
    # A formula may open a docstring too, so a line under another name must look like code.
    if lines and all(one.line.name.text in names or _is_typed(one) for one in lines):
        several = len(lines) > 1
        stated += [one._replace(is_overload=several) for one in lines]
        doc = doc.part(Span(lines[-1].line.span.end, len(doc.value)))
    return doc, stated


def _is_typed(stated: StatedSignature) -> bool:
    return any(parameter.annotation for parameter in stated.line.signature.parameters)


def _opening_lines(text: Text, *, is_overload: bool = False) -> Iterator[StatedSignature]:
    value = text.value
    for line in read_signature_lines(value, split_lines(value))[0]:
        ends = [*(span.start for span in line.parameter_spans[1:]), line.span.end]
        result = _RETURNS.search(value, *line.span)
        ends[-1] = result.start() + 1 if result else ends[-1]
        parameters = (
            _with_details(parameter, value[span.end : end])
            for parameter, span, end in zip(
                line.signature.parameters, line.parameter_spans, ends, strict=False
            )
        )
        detailed = tuple(parameters)
        own = bool(detailed) and detailed[0].name in ("self", "cls")  # With an annotation.
        signature = line.signature._replace(
            parameters=detailed[own:], returns=result[1].strip() if result else ""
        )
        read = line._replace(signature=signature, parameter_spans=line.parameter_spans[own:])
        yield StatedSignature(text, read, is_overload)


def _with_details(parameter: Parameter, following: str) -> Parameter:
    """Add the annotation, from the text between this name and the next."""
    match = _ANNOTATION.match(following)
    annotation = match[1].rstrip(" \t\n,*/:") if match else ""
    if annotation.count(")") > annotation.count("("):
        annotation = annotation.removesuffix(")").rstrip(" \t\n,*/")
    default = parameter.default
    if default:
        default = Default(default.text, literal=evaluate(default.text) is not UNKNOWN)
    return parameter._replace(annotation=" ".join(annotation.split()), default=default)
