"""Read operators from Python source, importing and running nothing."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path

from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.signature import Form, Signature
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.languages import CYTHON
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.assemble import (
    Declaration,
    assemble,
    documented_attributes,
    documented_names,
    module_document,
    override,
)
from sphinxext_opdoc.readers.python.inheritance import texts_relied_on
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFiles
from sphinxext_opdoc.readers.python.linking.keywords import Keywords
from sphinxext_opdoc.readers.python.linking.members import MemberFinder
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.linking.signatures import (
    SourceSignatures,
    with_decorated_function,
)
from sphinxext_opdoc.readers.python.linking.stubs import (
    combined,
    implementation_of,
    implementing_file,
)
from sphinxext_opdoc.readers.python.summary import Written


class SourceReader:
    def __init__(self, files: SourceFiles) -> None:
        self.files = files
        self.resolver = Resolver(files)
        self._decorators = Decorators(self.resolver)
        self._signatures = SourceSignatures(self.resolver, self._decorators)
        self._keywords = Keywords(self.resolver, self._decorators)
        self._members = MemberFinder(files, self.resolver)

    def read(self, path: str) -> Reading:
        file = self.files.get(path)
        if file is None:
            cause, line = self.files.sources.summary(path)
            name = self.files.packages.module_name(path)
            return Reading(unreadable=[unreadable(name, Place(path, line), cause)])
        reading = self._read(file.definitions)
        if not implementing_file(file, self.files):
            reading.add([module_document(file.module, file.summary.docstring)])
        places = (f"{Path(path).name}:{line}" for line in file.summary.unread_lines)
        reading.skipped += [Skip(file.module, Reason.UNREAD_STATEMENT, place) for place in places]
        if file.language is CYTHON:
            missing = self.files.packages.includes.missing_from(path)
            reading.skipped += [Skip(file.module, Reason.MISSING_INCLUDE, one) for one in missing]
        return reading

    def context(self, path: str, known: Container[str]) -> list[Operator]:
        """Read the documented operators of a file whose identities are not yet `known`."""
        file = self.files.get(path)
        definitions = file.definitions if file and not implementing_file(file, self.files) else []
        wanted = [one for one in definitions if _text(one.written) and one.identity not in known]
        return self._read(wanted).operators

    def _read(self, definitions: list[Definition]) -> Reading:
        reading = Reading()
        for definition in definitions:
            try:
                reading.add(self._results(definition))
            except Exception as error:  # One odd definition must not cost the file its check.
                cause = f"opdoc raised {describe_error(error)}"
                reading.add([unreadable(definition.identity, definition.written.place, cause)])
        return reading

    def _results(self, definition: Definition) -> Iterator[Operator | Skip]:
        written = definition.written
        names = written.decorator_names
        if "setter" in names or "deleter" in names:
            return
        if text := _text(written):
            yield self._operator(definition, text)
        elif "overload" in names or written.is_local or written.internal:
            return
        elif implementing_file(definition.file, self.files):
            return  # The implementation is counted.
        elif written.assigned:
            yield Skip(definition.identity, Reason.COMPUTED_DOCSTRING)
        elif "._" not in f".{written.qualname}":
            yield from self._undocumented(definition)

    def operator(self, definition: Definition, finished: Text | None = None) -> Operator | None:
        """Read one definition, if it has a docstring. `finished` is what that is at run time."""
        if finished:
            return assemble(self._declaration(definition, finished)._replace(template=False))
        text = _text(definition.written)
        return self._operator(definition, text) if text else None

    def _operator(self, definition: Definition, text: Text) -> Operator:
        declaration = self._declaration(definition, text)
        real = implementation_of(definition, self.files, self.resolver)
        if real is None:
            return assemble(declaration)
        # A stub's text is held against the code, and answers to the comments on both.
        of_code = self._declaration(real, text)
        op = assemble(
            declaration._replace(
                signature=combined(declaration.signature, of_code.signature),
                written=definition.written if _is_overload(definition) else real.written,
                members=of_code.members,
            )
        )
        ignored = definition.written.ignored_rules | real.written.ignored_rules
        return replace(op, ignored_rules=ignored, implementation=self.operator(real))

    def _undocumented(self, definition: Definition) -> Iterator[Operator | Skip]:
        written, owner = definition.written, definition.owner
        # autodoc leaves out a class with no docstring, and a decorator may supply one.
        plain = not conventions.is_decorated(written)
        if owner and owner.written.docstring and plain and kind_of(written) is Kind.METHOD:
            for base in self.resolver.bases(owner):
                inherited = base.member(written.name) if isinstance(base, Definition) else None
                if inherited and inherited.written.docstring:
                    yield from self._override(definition, inherited)
                    return
        elif not owner and any(
            (init := definition.member(name)) and init.written.docstring
            for name in ("__init__", "__cinit__")
        ):
            return
        yield Skip(definition.identity, Reason.NO_DOCSTRING)

    def _override(self, definition: Definition, inherited: Definition) -> Iterator[Operator]:
        signature = self._signatures.of_function(definition)
        base = self._signatures.of_function(inherited)
        differs = signature and base and signature.names != base.names
        if differs and (text := _text(inherited.written)):
            original, name = assemble(self._declaration(inherited, text)), definition.identity
            yield from override(original, name, name, definition.written, signature)

    def _declaration(self, definition: Definition, text: Text) -> Declaration:
        written, name = definition.written, definition.identity
        kind = kind_of(written)
        template = bool(written.assigned and written.assigned.template)
        template = template or self._decorators.effect(definition).edits_docstring
        signature = self._keywords.follow(self._signature(definition, kind), definition)
        signature = signature and with_decorated_function(signature, definition)
        partners, calls = self._relatives(definition, kind, text)
        texts = tuple(one.docstring for one in partners if one.docstring)
        if kind in (Kind.CLASS, Kind.CONSTRUCTOR):
            cls = definition if kind is Kind.CLASS else definition.owner
            texts += texts_relied_on((text, *texts), self._texts_of_bases(cls), signature)
        members = None
        if kind is Kind.CLASS and (listed := documented_attributes(text)):
            members = self._members.of(self.resolver.ancestry(definition), listed)
        return Declaration(
            name,
            name,
            kind,
            Provenance.WRITTEN,
            written.place,
            text,
            signature,
            written,
            template,
            texts,
            tuple(one.signature for one in calls if one.signature and kind_of(one) is Kind.METHOD),
            members,
        )

    def _texts_of_bases(self, cls: Definition | None) -> Iterator[Text]:
        for base in self.resolver.bases(cls) if cls else ():
            if isinstance(base, Definition):
                parts = (base, *map(base.member, conventions.CONSTRUCTORS))
                yield from (p.written.docstring for p in parts if p and p.written.docstring)

    def _signature(self, definition: Definition, kind: Kind) -> Signature | None:
        if kind is Kind.CLASS:
            return self._signatures.of_class(definition)
        signature = None if kind is Kind.PROPERTY else self._signatures.of_function(definition)
        owner = definition.owner if kind is Kind.CONSTRUCTOR else None
        if signature and signature.hidden and owner and owner.member("__cinit__"):
            return self._signatures.of_class(owner) or signature  # Both get the same arguments.
        if signature is None or "overload" not in definition.written.decorator_names:
            return signature
        # A stub's text describes its own form, and may describe the parameters of the others.
        names = definition.file.parameters_of_forms[definition.written.qualname]
        return signature.also_taking(names)._replace(form=Form.OVERLOAD)

    def _relatives(
        self, definition: Definition, kind: Kind, text: Text
    ) -> tuple[list[Written], list[Written]]:
        """Find who shares its parameters' documentation, and how its instances are called."""
        if kind is Kind.CONSTRUCTOR and definition.written.owner:
            return [definition.written.owner], []
        if kind is not Kind.CLASS:
            return [], []
        # With no entry nothing is compared, and what the bases say is beside the point.
        bases = self.resolver.bases(definition) if documented_names(text) else []
        ancestry = [definition, *(base for base in bases if isinstance(base, Definition))]

        def nearest(names: tuple[str, ...]) -> list[Written]:
            found = (next(filter(None, (cls.member(n) for cls in ancestry)), None) for n in names)
            return [method.written for method in found if method]

        return nearest(conventions.CONSTRUCTORS), nearest(conventions.CALL_METHODS)


def _text(written: Written) -> Text | None:
    text = written.assigned.text if written.assigned else written.docstring
    return text if text and text.value.strip() else None


def _is_overload(definition: Definition) -> bool:
    return "overload" in definition.written.decorator_names


def kind_of(written: Written) -> Kind:
    if written.shape:
        return Kind.CLASS
    if written.owner is None:
        return Kind.FUNCTION
    names = [name.lower() for name in written.decorator_names]
    if any("propert" in name or name == "getter" for name in names):
        return Kind.PROPERTY
    return Kind.CONSTRUCTOR if written.name in conventions.CONSTRUCTORS else Kind.METHOD
