"""Make an operator of what either Python reader found out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sphinxext_opdoc.analysis.parameters.attributes import attribute_names, attribute_sections
from sphinxext_opdoc.docstrings.memory import RECENT
from sphinxext_opdoc.model.behaviour import Behaviour
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Document, Kind, Provenance
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.operator import Attachment, Members, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Form, Passing, Signature, Status
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.page_comments import ignored_in
from sphinxext_opdoc.readers.python.conventions import RECEIVERS, is_decorated, is_deprecated
from sphinxext_opdoc.readers.python.summary import ModuleDoc, Written

_GENERIC_NAME = re.compile(r"x\d*")


class Declaration(NamedTuple):
    name: str
    identity: str
    kind: Kind
    provenance: Provenance
    place: Place
    text: Text
    #: What a caller passes, as far as the reader could tell.
    signature: Signature | None
    written: Written | None = None
    #: The reader knows of text that is added at import.
    template: bool = False
    #: For a class, its constructor's docstrings, and for a constructor, its class's.
    partner_texts: tuple[Text, ...] = ()
    #: For a class, how its instances are called.
    calls: tuple[Signature, ...] = ()
    members: Members | None = None
    attachment: Attachment | None = None
    #: In place of `signature`, each way to call it that a stub or a string states.
    overloads: tuple[Signature, ...] = ()
    aliases: tuple[str, ...] = ()
    #: Beside those of what is `written`.
    ignored_rules: frozenset[Ignored] = frozenset()


def assemble(declaration: Declaration) -> Operator:
    doc = RECENT.parsed(declaration.text, declaration.template)
    written = declaration.written
    op = Operator(
        declaration.name,
        declaration.identity,
        declaration.kind,
        declaration.provenance,
        declaration.place,
        doc,
        () if declaration.kind is Kind.PROPERTY else _signatures(declaration, doc),
        _behaviour(written) if written else Behaviour(),
        documented_elsewhere=frozenset().union(*map(documented_names, declaration.partner_texts)),
        partner_texts=declaration.partner_texts,
        call_parameters=frozenset().union(*(call.names for call in declaration.calls)),
        ignored_rules=declaration.ignored_rules.union(written.ignored_rules if written else ()),
        aliases=declaration.aliases,
        attachment=declaration.attachment,
        members=declaration.members,
        internal=bool(written and written.internal),
    )
    return with_fields_as_parameters(op)


def module_document(name: str, written: ModuleDoc) -> Document:
    doc, place = RECENT.parsed(written.text, written.template), written.text.position(0)
    ignored = written.ignored_rules | ignored_in(doc)
    return Document(name, name, Kind.MODULE, Provenance.WRITTEN, place, doc, ignored_rules=ignored)


def with_fields_as_parameters(op: Operator) -> Operator:
    """Take Attributes for the list of parameters, where it is the only list of a class's fields."""
    members, doc = op.members, op.doc
    if not members or members.fields is None or doc.parameter_entries or op.documented_elsewhere:
        return op
    names = op.signature.names if op.signature else members.fields
    if names.isdisjoint(attribute_names(doc)):
        return op
    listing = attribute_sections(doc)
    sections = (s._replace(topic=Topic.PARAMETERS) if s in listing else s for s in doc.sections)
    return replace(
        op,
        doc=replace(doc, sections=tuple(sections)),
        signatures=tuple(one.also_taking(members.found - names) for one in op.signatures),
        documented_elsewhere=names - members.fields,
    )


def override(
    original: Operator, name: str, identity: str, written: Written, signature: Signature | None
) -> Iterator[Operator]:
    """Pair an inherited docstring with the override, if that takes other parameters."""
    base = original.signature
    if base and signature and not signature.hidden and signature.names != base.names:
        gathering = {p.name for p in base.variadics if p.passing is Passing.VAR_POSITIONAL}
        if gathering & original.doc.documented_names - signature.names:
            # The entry for *args describes the positional parameters that spell it out here.
            spelled_out = {p.name for p in signature.parameters if p.positional} - base.names
            signature = signature.also_taking(gathering).marking(spelled_out, Status.STOCK)
        yield replace(
            original,
            name=name,
            identity=identity,
            place=written.place,
            signatures=(signature,),
            inherited_from=base,
            behaviour=original.behaviour._replace(deprecated=is_deprecated(written)),
            ignored_rules=written.ignored_rules,
        )


def documented_names(text: Text) -> frozenset[str]:
    return RECENT.parsed(text, False).documented_names


def documented_attributes(text: Text) -> frozenset[str]:
    return attribute_names(RECENT.parsed(text, False))


def _behaviour(written: Written) -> Behaviour:
    behaviour = written.behaviour
    if is_deprecated(written):
        behaviour = behaviour._replace(deprecated=True)
    if written.shape:
        bases = frozenset(name.rpartition(".")[2] for name in written.shape.bases)
        behaviour = behaviour._replace(bases=bases)
    if written.is_local:  # A factory's inner function serves many operators, and tells of none.
        return behaviour._replace(results=(), yields=False)
    if not is_decorated(written):
        return behaviour
    return behaviour._replace(results=(), yields=False, decorated=True)


def _signatures(declaration: Declaration, doc: Docstring) -> tuple[Signature, ...]:
    """Choose between the signature and the ``name(args)`` lines that open the docstring.

    The lines are the truth for a compiled object, which has no Python code to contradict them,
    and wherever the signature tells nothing.
    """
    if declaration.overloads:
        return declaration.overloads
    signature = declaration.signature
    if signature and signature.hidden and (signature.gathered is None or doc.signature_lines):
        signature = None
    compiled = declaration.provenance in (Provenance.COMPILED, Provenance.ATTACHED)
    if signature and not compiled:
        return (signature,)
    own = (declaration.name.rpartition(".")[2], declaration.identity.rpartition(".")[2], "__init__")
    lines = [line for line in doc.signature_lines if compiled or line.name.text in own]
    forms = [line.signature for line in lines if not line.signature.hidden]
    if len(forms) > 1 and _is_generic(forms[0]):
        del forms[0]
    if not forms:
        return (_described(signature),) if signature else ()
    real = signature.names if signature else ()
    return tuple(_described(f._replace(receivers=RECEIVERS).also_taking(real)) for f in forms)


def _is_generic(form: Signature) -> bool:
    """Whether a machine wrote it, as NumPy writes ``f(x1, x2, /, ...)`` for every ufunc."""
    leading = [p for p in form.parameters if p.passing is Passing.POSITIONAL_ONLY]
    return bool(leading) and all(_GENERIC_NAME.fullmatch(p.name) for p in leading)


def _described(form: Signature) -> Signature:
    shared = {p.name for p in form.parameters if p.default} if _is_generic(form) else set()
    return form.marking(shared, Status.STOCK)._replace(form=Form.DESCRIBED)
