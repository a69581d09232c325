"""Turn each registration of an ``OpSchema`` into an operator."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from sphinxext_opdoc.docstrings.registered.described import assemble
from sphinxext_opdoc.model.document import Edition, Kind, Provenance
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.chains import Chain
from sphinxext_opdoc.readers.cpp.dialect import Result
from sphinxext_opdoc.readers.cpp.macros import Macros, MalformedError
from sphinxext_opdoc.readers.cpp.schemas.definitions import Definitions
from sphinxext_opdoc.readers.cpp.schemas.evaluation import Evaluator
from sphinxext_opdoc.readers.cpp.schemas.schema import Schema, shown
from sphinxext_opdoc.readers.cpp.schemas.syntax import nested
from sphinxext_opdoc.readers.cpp.schemas.values import GAP, Unknown, Value
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import (
    COMMENT,
    DIRECTIVE,
    STRING,
    CppFile,
    Token,
    comma_joined,
    spelling,
)

#: These take a name, a version and the schema. Each stands for a domain.
_VERSIONED = {
    "ONNX_OPERATOR_SET_SCHEMA": "",
    "ONNX_ML_OPERATOR_SET_SCHEMA": "ai.onnx.ml",
    "ONNX_TRAINING_OPERATOR_SET_SCHEMA": "ai.onnx.training",
    "ONNX_PREVIEW_OPERATOR_SET_SCHEMA": "ai.onnx.preview",
    "ONNX_PREVIEW_TRAINING_OPERATOR_SET_SCHEMA": "ai.onnx.preview.training",
}
_GENERAL = "ONNX_OPERATOR_SET_SCHEMA_EX"
#: These take a name, and the calls follow.
_CHAINED = ("OPERATOR_SCHEMA", "ONNX_OPERATOR_SCHEMA", "ONNX_CONTRIB_OPERATOR_SCHEMA")
OPENERS = dict.fromkeys((*_VERSIONED, _GENERAL, *_CHAINED), ())

_NAMES_ITSELF = re.compile(
    rf"{DIRECTIVE}|{COMMENT}|{STRING}"
    r'|(?<!\) : )\b(?:OpSchema(?:\s+\w+)?|SetName)\s*\(\s*"(?P<name>\w+)"',
    re.MULTILINE,
)


class _Registration(NamedTuple):
    origin: Token
    #: The schema's expression, and those of what the macro adds to it.
    expression: list[Token]
    name: str = ""
    version: list[Token] | None = None
    domain: str | list[Token] = ""
    ignored_rules: frozenset[Ignored] = frozenset()
    incomplete: bool = False
    #: An attribute that does not say is required. In the first releases it was optional.
    requires_unmarked: bool = True


def read_schemas(
    chains: list[Chain], files: Mapping[CppFile, CppSummary], macros: Macros
) -> Iterator[Result]:
    """Read the chains that `OPENERS` start, and count the schemas that use no macro."""
    evaluator = Evaluator(Definitions(files), macros)
    operators = []
    for registration in map(_registration, chains):
        try:
            result = _read(registration, evaluator)
        except MalformedError as error:
            result = unreadable(registration.name, registration.origin.place, str(error))
        if isinstance(result, Operator):
            operators.append(result)
        elif isinstance(result, Skip):
            yield result._replace(path=registration.origin.file.path)
        else:
            yield result
    named = {op.name for op in operators}
    for file in (file for file, summary in files.items() if "OpSchema" in summary.capitalised):
        names = (match["name"] for match in _NAMES_ITSELF.finditer(file.text))
        bare = (name for name in names if name and name not in named)
        yield from (Skip(name, Reason.BARE_SCHEMA, path=file.path) for name in bare)
    # Text that several share is reported for the first: make that the newest version.
    yield from sorted(operators, key=lambda op: (op.name, -op.edition.version if op.edition else 0))


def _registration(chain: Chain) -> _Registration:
    opener = chain.opener
    macro, name = opener.name.text, spelling(opener.argument(0))
    found = _Registration(
        chain.origin, [], name, ignored_rules=chain.ignored_rules, incomplete=chain.incomplete
    )

    def mark(text: str) -> Token:
        return opener.name._replace(kind="name" if text.isalpha() else "other", text=text)

    joined = partial(comma_joined, at=opener.name)
    if macro in _VERSIONED:
        expression, version = joined(opener.arguments[2:]), opener.argument(1)
        return found._replace(expression=expression, version=version, domain=_VERSIONED[macro])
    if macro == _GENERAL:
        expression, version = joined(opener.arguments[5:]), opener.argument(3)
        return found._replace(expression=expression, version=version, domain=opener.argument(2))
    expression = [mark("OpSchema"), mark("("), mark(")")]
    for call in chain.calls:
        expression += [mark("."), call.name, mark("("), *joined(call.arguments), mark(")")]
    return found._replace(expression=expression, requires_unmarked=False)


def _read(registration: _Registration, evaluator: Evaluator) -> Result:
    place, name = registration.origin.place, registration.name
    if not name.isidentifier():
        return unreadable(name or "schema", place, "its name is computed")
    version = evaluator.evaluate(nested(registration.version or ()))
    domain = registration.domain
    domain = domain if isinstance(domain, str) else _domain(evaluator.evaluate(nested(domain)))
    schema = evaluator.evaluate(nested(registration.expression))
    if not isinstance(schema, Schema):
        if isinstance(schema, Unknown) and schema.token.kind == "name":
            return Skip(name, Reason.UNREAD_SCHEMA, _trail([schema.token]))
        return unreadable(name, place, "it is given no OpSchema that opdoc can follow")
    if registration.incomplete:
        schema.lose(registration.origin)
    items = list(schema.items())
    if not (schema.doc or items):
        reason = Reason.UNREAD_SCHEMA if schema.gaps else Reason.NO_DOCSTRING
        return Skip(name, reason, _trail(schema.gaps))
    parameters = [item.parameter for item in items]
    if not registration.requires_unmarked:
        unmarked = {schema.attributes[one].parameter for one in schema.unmarked}
        parameters = [p._replace(default_known=False) if p in unmarked else p for p in parameters]
    version = schema.version if version is None else version
    domain = domain or _domain(schema.domain)
    doc_is_partial = GAP in schema.doc.value if schema.doc else schema.open_ended
    doc = assemble(
        schema.doc and shown(schema.doc), doc_is_partial, items, None, place, Markup.MARKDOWN
    )
    comments = (definition.ignored_rules for definition in evaluator.consulted)
    return Operator(
        name,
        f"{domain}.{name}" if domain else name,
        Kind.REGISTRATION,
        Provenance.REGISTERED,
        place,
        doc,
        (
            Signature(
                tuple(parameters), unread=Reason.UNREAD_REGISTRATION if schema.open_ended else None
            ),
        ),
        ignored_rules=registration.ignored_rules.union(*comments),
        edition=Edition(domain, version if isinstance(version, int) else 1, _trail(schema.gaps)),
    )


def _domain(value: Value) -> str:
    if isinstance(value, Unknown):  # Its constant's name still tells one domain from another.
        return "" if value.token.text in ("ONNX_DOMAIN", "kOnnxDomain") else value.token.text
    return value.value if isinstance(value, Text) else ""


def _trail(gaps: list[Token]) -> str:
    return ", ".join(list(dict.fromkeys(f"'{t.text}' on line {t.place.line}" for t in gaps))[:3])
