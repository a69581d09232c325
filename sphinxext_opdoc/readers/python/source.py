"""Read operators from Python source, importing and running nothing."""

from __future__ import annotations

import ast
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Kind, Operator, Provenance, Reading
from sphinxext_opdoc.model.signature import Form
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.assigned_docs import assigned_docs
from sphinxext_opdoc.readers.python.bodies import read_body
from sphinxext_opdoc.readers.python.decorators import TRANSPARENT, Decorators, decorator_names
from sphinxext_opdoc.readers.python.namespaces import Resolver
from sphinxext_opdoc.readers.python.source_file import Definition
from sphinxext_opdoc.readers.python.source_files import SourceFiles
from sphinxext_opdoc.readers.python.source_signatures import SourceSignatures, written_signature


class SourceReader:
    def __init__(self, files: SourceFiles) -> None:
        self.files = files
        self.resolver = Resolver(files)
        self._decorators = Decorators(self.resolver)
        self._signatures = SourceSignatures(self.resolver, self._decorators)

    def read(self, path: Path, leave_out: Container[str] = ()) -> Reading:
        """Read a file's definitions, apart from those whose identities are in `leave_out`."""
        reading = Reading()
        file = self.files.get(path)
        if file is None:
            error = self.files.errors[str(path)]
            place = Place(str(path), getattr(error, "lineno", 1) or 1)
            cause = error.msg if isinstance(error, SyntaxError) else str(error)
            if type(error) is not ValueError:  # Those are opdoc's own refusals, in plain words.
                cause = f"{type(error).__name__}: {cause}"
            return Reading(unreadable=[unreadable(self.files.module_name(path), place, cause)])
        for definition in file.definitions:
            if definition.identity in leave_out:
                continue
            try:
                reading.add(self._results(definition))
            except Exception as error:  # One odd definition must not cost the file its check.
                cause = f"opdoc raised {describe_error(error)}"
                reading.unreadable.append(unreadable(definition.identity, definition.place, cause))
        return reading

    def _results(self, definition: Definition) -> Iterator[Operator | Skip]:
        names = decorator_names(definition)
        if "setter" in names or "deleter" in names:
            return
        if "overload" in names:
            # A stub with text of its own describes its own form.
            if op := self._operator(definition):
                yield _as_overload(op, definition)
        elif op := self._operator(definition):
            yield op
        elif definition.qualname in definition.file.derived(assigned_docs):
            yield Skip(definition.identity, Reason.COMPUTED_DOCSTRING)
        elif not any(part.startswith("_") for part in definition.qualname.split(".")):
            yield from self._undocumented(definition)

    def _undocumented(self, definition: Definition) -> Iterator[Operator | Skip]:
        owner, name = definition.owner, definition.node.name
        # autodoc leaves out a class with no docstring, and a decorator may supply one.
        plain = TRANSPARENT.issuperset(decorator_names(definition))
        if owner and owner.docstring_node and plain and _kind(definition) is Kind.METHOD:
            for base in self.resolver.bases(owner):
                inherited = base.member(name) if isinstance(base, Definition) else None
                if inherited and inherited.docstring_node:
                    yield from self._override(definition, inherited)
                    return
        elif not owner and (init := definition.member("__init__")) and init.docstring_node:
            return
        yield Skip(definition.identity, Reason.NO_DOCSTRING)

    def _override(self, definition: Definition, inherited: Definition) -> Iterator[Operator]:
        signature = self._signatures.of_function(definition)
        base = self._signatures.of_function(inherited)
        differs = signature and base and signature.names != base.names
        if differs and (original := self._operator(inherited)):
            yield from conventions.override(original, definition.identity, definition, signature)

    def _operator(self, definition: Definition) -> Operator | None:
        assigned = definition.file.derived(assigned_docs).get(definition.qualname)
        text = assigned.text if assigned else definition.docstring
        if text is None or not text.value.strip():
            return None
        template = bool(assigned and assigned.template)
        template = template or self._decorators.effect(definition).edits_docstring
        doc = parse_docstring(text, template=template)
        kind = _kind(definition)
        signature = None
        if kind is Kind.CLASS:
            signature = self._signatures.of_class(definition)
        elif kind is not Kind.PROPERTY:
            signature = self._signatures.of_function(definition)
        signature = conventions.settle(signature, doc, definition.node.name)
        name = definition.identity
        body, ignored = read_body(definition), definition.ignored_rules
        op = Operator(
            name,
            name,
            kind,
            Provenance.WRITTEN,
            definition.place,
            doc,
            (signature,) if signature else (),
            body,
            ignored_rules=ignored,
        )
        if kind is Kind.CLASS:
            return self._with_class_facts(op, definition)
        if kind is Kind.CONSTRUCTOR and definition.owner:
            return replace(op, documented_elsewhere=_documented_by(definition.owner))
        return op

    def _with_class_facts(self, op: Operator, cls: Definition) -> Operator:
        if not op.doc.parameter_entries:
            lineage = [cls]  # Nothing is compared, so no other file needs reading.
        else:
            lineage = [cls, *(b for b in self.resolver.bases(cls) if isinstance(b, Definition))]

        def nearest(names: tuple[str, ...]) -> Iterator[Definition]:
            for name in names:
                if method := next(filter(None, (base.member(name) for base in lineage)), None):
                    yield method

        calls = [m for m in nearest(conventions.CALL_METHODS) if _kind(m) is Kind.METHOD]
        elsewhere = map(_documented_by, nearest(conventions.CONSTRUCTORS))
        return replace(
            op,
            documented_elsewhere=frozenset().union(*elsewhere),
            call_parameters=frozenset().union(*(written_signature(m).names for m in calls)),
        )


def _documented_by(definition: Definition) -> frozenset[str]:
    text = definition.docstring
    return parse_docstring(text).documented_names if text else frozenset()


def _as_overload(op: Operator, stub: Definition) -> Operator:
    """Let one form's text describe the parameters of the others too."""
    forms = [form for form in stub.file.by_name[stub.qualname] if _kind(form) is op.kind]
    names = frozenset().union(*(written_signature(form).names for form in forms))
    signature = op.signature and op.signature.also_taking(names)._replace(form=Form.OVERLOAD)
    return replace(op, signatures=(signature,) if signature else ())


def _kind(definition: Definition) -> Kind:
    if isinstance(definition.node, ast.ClassDef):
        return Kind.CLASS
    if definition.owner is None:
        return Kind.FUNCTION
    names = [name.lower() for name in decorator_names(definition)]
    if any("propert" in name or name == "getter" for name in names):
        return Kind.PROPERTY
    return Kind.CONSTRUCTOR if definition.node.name in conventions.CONSTRUCTORS else Kind.METHOD
