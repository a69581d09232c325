"""The nodes of a registered operator's entry.

They are built directly, never by parsing reST, so a comment's text cannot be taken for markup.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.extension.markdown_nodes import markdown_nodes
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import ABSENT, Parameter, Passing, Role
from sphinxext_opdoc.model.text import Span

_TITLES = {
    Role.ARGUMENT: "Parameters",
    Role.INPUT: "Inputs",
    Role.TYPE_ARGUMENT: "Type arguments",
    Role.ATTRIBUTE: "Attributes",
    Role.OUTPUT: "Outputs",
    Role.CONSTRAINT: "Type constraints",
}
_DIRECTIVE_LINE = re.compile(r"^[ \t]*\.\. ([\w-]+) ?::", re.MULTILINE)
_BULLET = re.compile(r"[@\\]li\b|^[ \t]*- (?=\S)", re.MULTILINE)
_STRONG = re.compile(r"(?<![\w*])\*\*(\w+)\*\*(?![\w*])")
_COUNT_LEAD = re.compile(
    r"\s*(?:[\w ]{0,30}(?:in|out)puts?|[\w ]{0,30}attributes?)?[\s,.:]*(?:includ\w+)?\W*", re.I
)


def signature_nodes(op: Operator) -> list[nodes.Node]:
    parameters = op.signature.parameters if op.signature else ()
    if op.kind is not Kind.REGISTRATION:
        shown = [_call_form(parameters)] if op.signature else []
        return [addnodes.desc_name(op.name, op.name), *shown]
    listed = addnodes.desc_parameterlist()
    inputs = [p for p in parameters if p.role is Role.INPUT]
    attributes = [p for p in parameters if p.role is Role.ATTRIBUTE]
    for parameter in (*inputs, *attributes):
        if attributes and parameter is attributes[0] and not any(p.variadic for p in inputs):
            listed += addnodes.desc_parameter("", "", addnodes.desc_sig_operator("", "*"))
        node = addnodes.desc_parameter("", "", addnodes.desc_sig_name("", _starred(parameter)))
        if default := _default(parameter):
            node += addnodes.desc_sig_operator("", "=")
            node += nodes.inline("", default, classes=["default_value"])
        listed += node
    outputs = ", ".join(_starred(p) for p in parameters if p.role is Role.OUTPUT)
    result = [addnodes.desc_returns("", outputs)] if outputs else []
    return [addnodes.desc_name(op.name, op.name), listed, *result]


def _call_form(parameters: tuple[Parameter, ...]) -> nodes.Node:
    """List a binding's parameters as Python would."""
    parts = []
    for before, parameter in zip((None, *parameters), (*parameters, None), strict=True):
        was, now = (one.passing if one else None for one in (before, parameter))
        if was is Passing.POSITIONAL_ONLY and now is not was:
            parts.append("/")
        if now is Passing.KEYWORD_ONLY and was not in (now, Passing.VAR_POSITIONAL):
            parts.append("*")
        if parameter:
            stars = parameter.passing.value if parameter.variadic else ""
            default = f"={parameter.default.text}" if parameter.default else ""
            parts.append(f"{stars}{parameter.name}{default}")
    return addnodes.desc_parameterlist("", "", *(addnodes.desc_parameter(p, p) for p in parts))


def _starred(parameter: Parameter) -> str:
    return f"*{parameter.name}" if parameter.passing is Passing.VAR_POSITIONAL else parameter.name


def _default(parameter: Parameter) -> str:
    default = parameter.default
    if default is None:
        return ""
    return "None" if parameter.role is Role.INPUT and not default.literal else default.text


def content_nodes(op: Operator) -> list[nodes.Node]:
    doc = op.doc
    remarks = [s for s in doc.about(Topic.OTHER, Topic.REFERENCES) if not s.body.empty]
    lead = next((section.body for section in remarks if section.heading.empty), doc.summary)
    if op.kind is not Kind.REGISTRATION:
        listed = doc.about(Topic.PARAMETERS) if op.signature else []
        remarks = [section for section in doc.sections if section not in listed]
        starts = (section.heading.start for section in doc.sections)
        lead = Span(0, min(starts, default=len(doc.text.value)))
    fields = nodes.field_list()
    if op.edition:
        domain = f" of {op.edition.domain}" if op.edition.domain else ""
        fields += _field("Version", [nodes.paragraph("", f"{op.edition.version}{domain}")])
    for role, title in _TITLES.items():
        if body := list(_role_nodes(op, role)):
            fields += _field(title, body)
    for section in remarks:
        if not section.heading.empty:
            words = re.sub(r"^[@\\] ?(?:par)?|[:：]", "", doc[section.heading]).split()
            words = [word for word in words if word.strip("-")]  # Less NumPy's underline.
            title = " ".join(words[words[:1] == ["attention"] and len(words) > 1 :])
            fields += _field(title[:1].upper() + title[1:], list(_blocks(doc, section.body)))
    return [*_blocks(doc, lead), *([fields] if fields.children else [])]


def _field(title: str, body: list[nodes.Node]) -> nodes.field:
    return nodes.field("", nodes.field_name("", title), nodes.field_body("", *body))


def _role_nodes(op: Operator, role: Role) -> Iterator[nodes.Node]:
    doc, pairing = op.doc, pair_up(op)
    for section in doc.about(Topic.PARAMETERS):
        end = section.entries[0].span.start if section.entries else section.body.end
        lead = Span(section.body.start, end)
        if section.role is role and not _COUNT_LEAD.fullmatch(doc[lead]):
            yield from _blocks(doc, lead)
    # A misnamed entry still has the right words.
    said = {extra.meant: extra.entry for extra in pairing.unknown + pairing.repeated}
    said.update({pair.parameter: pair.entry for pair in pairing.pairs})
    items = nodes.definition_list()
    for parameter in op.signature.parameters if op.signature else ():
        if parameter.role is not role:
            continue
        item = nodes.definition_list_item("", nodes.term("", "", nodes.strong("", parameter.name)))
        if kind := _kind(parameter):
            item += nodes.classifier("", kind)
        text = _blocks(doc, said[parameter].description) if parameter in said else ()
        item += nodes.definition("", *text)
        items += item
    if items.children:
        yield items


def _kind(parameter: Parameter) -> str:
    parts = [parameter.annotation]
    if parameter.variadic:
        parts.append("any number")
    elif parameter.default and (
        parameter.role is not Role.ATTRIBUTE or parameter.default == ABSENT
    ):
        parts.append("optional")
    elif default := _default(parameter):
        parts.append(f"default {default}")
    return ", ".join(filter(None, parts))


def _blocks(doc: Docstring, span: Span) -> Iterator[nodes.Element]:
    """Render a stretch of text as paragraphs, lists, code and maths."""
    if doc.markup is Markup.MARKDOWN:
        yield from markdown_nodes(doc[span])
        return
    for block in doc.blocks(span):
        if block.kind is BlockKind.PROSE:
            yield from _paragraphs(doc, block.span)
            continue
        start = block.content.start
        margin = doc.text.value[doc.text.value.rfind("\n", 0, start) + 1 : start]
        source = textwrap.dedent((margin if margin.isspace() else "") + doc[block.content])
        if block.kind is BlockKind.CODE:
            yield nodes.literal_block(source, source, language="none")
        else:
            node = nodes.math_block(source, source, number=None, label=None, nowrap=False)
            node["no-wrap"] = False
            yield node


def _paragraphs(doc: Docstring, span: Span) -> Iterator[nodes.Element]:
    for match in re.compile(r"\S.*?(?=\n\s*\n|\Z)", re.DOTALL).finditer(doc.text.value, *span):
        line_start = max(span.start, doc.text.value.rfind("\n", 0, match.start()) + 1)
        marks = list(_BULLET.finditer(doc.text.value, line_start, match.end()))
        ends = [*(mark.start() for mark in marks), match.end()]
        if ends[0] > match.start():
            yield _paragraph(doc, Span(match.start(), ends[0]))
        if marks:
            spans = (Span(mark.end(), end) for mark, end in zip(marks, ends[1:], strict=True))
            yield nodes.bullet_list("", *(nodes.list_item("", _paragraph(doc, s)) for s in spans))


def _paragraph(doc: Docstring, span: Span) -> nodes.paragraph:
    value = doc.text.value
    paragraph = nodes.paragraph()
    done = span.start
    for (start, end), role in doc.inline_code:
        if done <= start and end <= span.end:
            before = value[done:start].rstrip("`")
            paragraph += _plain(before.removesuffix(f":{role}:") if role else before)
            code = " ".join(value[start:end].split())
            paragraph += nodes.math(code, code) if role == "math" else nodes.literal(code, code)
            done = end + (2 if value.startswith("``", end) else 1)
    paragraph += _plain(re.sub(r"::\s*$", ":", value[done : span.end]))
    return paragraph


def _plain(text: str) -> list[nodes.Node]:
    text = _DIRECTIVE_LINE.sub(lambda match: f"{match[1].capitalize()}:", text)
    # Bytes that were no UTF-8 cannot be written out.
    text = re.sub(r"\s+", " ", text).encode(errors="replace").decode()
    parts = _STRONG.split(re.sub(r" \.(?= |$)", ".", text))
    return [nodes.strong("", p) if index % 2 else nodes.Text(p) for index, p in enumerate(parts)]
