"""Read a module's operators together with the docstrings that it attaches."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.signature import Form
from sphinxext_opdoc.model.text import Place, Span, Text
from sphinxext_opdoc.readers.python.assemble import Declaration, assemble
from sphinxext_opdoc.readers.python.attached.signatures import Declared, Targets, stated_signature
from sphinxext_opdoc.readers.python.attached.texts import AttachedText, AttachedTexts
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.reader import SourceReader, kind_of
from sphinxext_opdoc.readers.sources import Sources


def read_modules(sources: Sources, paths: Sequence[Path]) -> Reading:
    reader, reading = ModuleReader(SourceFiles(sources)), Reading()
    for path in paths:  # One kind of work at a time keeps its code in the processor's cache.
        reader.files.get(path)
    for path in paths:
        reading.extend(reader.read(str(path)))
    return reading


class ModuleReader(SourceReader):
    def __init__(self, files: SourceFiles) -> None:
        super().__init__(files)
        self.attached = AttachedTexts(files, self.resolver)
        self._targets = Targets(self.resolver)

    def read(self, path: str) -> Reading:
        reading, attached = super().read(path), Reading()
        attached.add(self._attached_in(path, ()))
        # A definition's own text stays where nothing better was worked out.
        replaced = {op.identity for op in attached.operators}
        reading.operators = [op for op in reading.operators if op.identity not in replaced]
        counted = {skip.name for skip in attached.skipped if not skip.detail}
        reading.skipped = [s for s in reading.skipped if s.detail or s.name not in counted]
        reading.extend(attached)
        return reading

    def context(self, path: str, known: Container[str]) -> list[Operator]:
        attached = [one for one in self._attached_in(path, known) if isinstance(one, Operator)]
        replaced = {op.identity for op in attached}
        return [op for op in super().context(path, known) if op.identity not in replaced] + attached

    def _attached_in(self, path: str, known: Container[str]) -> Iterator[Operator | Skip | Finding]:
        file = self.files.get(path)
        if file is None or not file.summary.attachers:
            return
        try:
            for one in self.attached.of(file):
                if isinstance(one, Skip):
                    yield one
                    continue
                declaration = None if one.name in known else self.declaration_of(one, file)
                if declaration and declaration.identity not in known:
                    yield assemble(declaration)
        except Exception as error:  # It must not cost the file's definitions their check.
            yield unreadable(file.module, Place(path), f"opdoc raised {describe_error(error)}")

    def declaration_of(self, one: AttachedText, file: SourceFile) -> Declaration | None:
        """Give None where the definition's summary has the text, or as much of it."""
        code, stubs = self._declared(one, file)
        own = code.written.docstring if code else None
        assigned = code.written.assigned if code else None
        is_in_summary = assigned and not assigned.template and _is_same(assigned.text, one.text)
        if is_in_summary or (own and one.has_gaps):
            return None
        attachment = one.attachment._replace(
            own_docstring=own.place(Span(0, len(own.value))) if own else None,
            declared_as=tuple({stub.identity for stub in stubs}),
            is_repeated=any(_is_same(stub.written.docstring, one.text) for stub in stubs),
        )
        place = Place(*attachment.place[:3])
        known = code or next(iter(stubs), None)
        kind = kind_of(known.written) if known else _kind(one)
        declaration = Declaration(
            one.name, one.name, kind, Provenance.ATTACHED, place, one.text, None
        )
        if code:
            is_same = one.name == attachment.target or one.name == code.identity
            written = self._declaration(code, one.text)
            declaration = written._replace(
                name=one.name,
                identity=code.identity if is_same else one.name,
                place=written.place if code.file is file else place,
                template=self._is_edited_later(code, one),
            )
        if not code or not declaration.signature or declaration.signature.hidden:
            is_method = kind is Kind.METHOD
            stated = stated_signature(one.stated, is_method=is_method) if one.stated else None
            overloads = self._targets.overloads(stubs) or ([stated] if stated else [])
            if overloads:
                form = Form.DECLARED if len(overloads) == 1 else Form.OVERLOAD
                attachment = attachment._replace(has_second_hand_signature=True)
                declaration = declaration._replace(
                    provenance=Provenance.ATTACHED,
                    written=None,
                    overloads=tuple(signature._replace(form=form) for signature in overloads),
                )
        ignored = one.ignored_rules.union(*(d.written.ignored_rules for d in (code, *stubs) if d))
        template = declaration.template or one.has_gaps
        return declaration._replace(attachment=attachment, ignored_rules=ignored, template=template)

    def _declared(self, one: AttachedText, file: SourceFile) -> Declared:
        for name in dict.fromkeys((one.attachment.target, one.name)):
            if any(found := self._targets.find(name, file)):
                return found
        return Declared(None, [])

    def _is_edited_later(self, code: Definition, one: AttachedText) -> bool:
        """Whether other decorators may have had a hand in the text too."""
        file, written = code
        is_decorator = written.first_line <= one.attachment.place.line < written.place.line
        editors = sum(self._decorators.edits_docstring(file, d) for d in written.decorators)
        return editors > (1 if is_decorator else 0)


def _is_same(written: Text | None, attached: Text) -> bool:
    return written is not None and written.value.split() == attached.value.split()


def _kind(one: AttachedText) -> Kind:
    *_, holder, name = f".{one.name}".split(".")
    if holder.lstrip("_")[:1].isupper() or one.is_member:
        return Kind.METHOD
    return Kind.CLASS if name.lstrip("_")[:1].isupper() else Kind.FUNCTION
