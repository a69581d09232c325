"""Read from source the docstrings that a site shows, as the live reader does from objects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python.assemble import override
from sphinxext_opdoc.readers.python.conventions import CONSTRUCTORS
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.reader import SourceReader


class Shown(NamedTuple):
    """The name under which a page shows an object, and where the object is to be found."""

    name: str
    path: str
    qualname: str
    #: The line of its header, which tells apart the definitions of one name.
    line: int
    has_text: bool


class ShownReader:
    def __init__(self, files: SourceFiles, class_content: str) -> None:
        """`class_content` says whose text a class shows: "class", "init" or "both"."""
        self._files = files
        self._reader = SourceReader(files)
        self._class_content = class_content

    def read(self, shown: Shown) -> Reading:
        file = self._files.get(shown.path)
        if file is None:
            return self._reader.read(shown.path)  # It says why.
        reading = Reading()
        try:
            reading.add(self._results(shown, file))
        except Exception as error:  # One odd definition must not cost the site its check.
            cause = f"opdoc raised {describe_error(error)}"
            reading.add([unreadable(shown.name, Place(shown.path, shown.line or 1), cause)])
        return reading

    def _results(self, shown: Shown, file: SourceFile) -> list[Operator | Skip]:
        if not shown.has_text:
            return [Skip(shown.name, Reason.NO_DOCSTRING)]
        holder, _, last = shown.qualname.rpartition(".")
        own = _meant(file.named(shown.qualname), shown.line)
        owner = own.owner if own else _meant(file.named(holder), 0)
        if own and own.written.shape:
            found = list(self._of_class(shown.name, own))
        elif own and own.written.docstring:
            found = list(self._named(shown.name, own))
        else:
            found = list(self._inherited(shown.name, own, owner, last)) if owner else []
        is_heir = owner or (own and own.written.shape)
        reason = Reason.INHERITED_DOCSTRING if is_heir else Reason.UNSEEN_DEFINITION
        return [*found] or [Skip(shown.name, reason)]

    def _named(self, name: str, definition: Definition) -> Iterator[Operator]:
        if definition.written.docstring and (op := self._reader.operator(definition)):
            # Of a stub and its implementation, the site shows only one.
            yield replace(op, name=name, implementation=None)

    def _of_class(self, name: str, cls: Definition) -> Iterator[Operator]:
        constructor = None
        if self._class_content in ("init", "both"):
            nearest = (next(self._members(cls, one), None) for one in CONSTRUCTORS)
            constructor = next((one for one in nearest if one and one.written.docstring), None)
        if constructor:
            yield from self._named(f"{name}.{constructor.written.name}", constructor)
        if not (constructor and self._class_content == "init"):
            yield from self._named(name, cls)

    def _inherited(
        self, name: str, own: Definition | None, owner: Definition, member: str
    ) -> Iterator[Operator]:
        """Read the docstring that an override shows, against both of its signatures."""
        base = next((one for one in self._members(owner, member) if one.written.docstring), None)
        for original in self._named(name, base) if base else ():
            yield original
            if own and (heir := self._reader.operator(own, original.doc.text)):
                yield from override(original, name, own.identity, own.written, heir.signature)

    def _members(self, cls: Definition, name: str) -> Iterator[Definition]:
        for one in self._reader.resolver.ancestry(cls):
            if isinstance(one, Definition) and (member := one.member(name)):
                yield member


def _meant(namesakes: list[Definition], line: int) -> Definition | None:
    """Choose among overloads, a property's parts and the branches of an ``if``."""

    def rank(definition: Definition) -> tuple[bool, ...]:
        written = definition.written
        names = written.decorator_names
        return (
            "setter" not in names and "deleter" not in names,
            written.docstring is not None,
            "overload" not in names,
            written.first_line <= line <= written.place.line,
        )

    return max(reversed(namesakes), key=rank, default=None)
