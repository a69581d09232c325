"""One list of all that a document names, with what each name leads to."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.api import Absent, Answer, Found, Unknown
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.references import Parts, Reference, Setting
from sphinxext_opdoc.model.text import Span

_MOST_IN_DOCSTRING = 300
_OF_OTHER_VERSIONS = re.compile(
    r"(?<![a-z])(?:change[-_]?logs?|changes(?:ets?)?|history|news|releases?|release[-_]?notes?"
    r"|relnotes|whats?[-_]?(?:is[-_])?new|upgrad[a-z]+|migrat[a-z]+|deprecat[a-z]+|porting"
    r"|transition|breaking|design[a-z]*|rfcs?|adrs?|proposals?|roadmap|(?!dep)[a-z]eps?|blogs?"
    r"|posts|archived?|legacy|old|todo|v?\d+[._]\d+[._][\dx]+|v\d+\.\d+)(?![a-z])"
)


class Resolved:
    """A reference, which is followed when that is first asked for."""

    def __init__(self, project: Project, document: Document, reference: Reference) -> None:
        self._project, self._document, self.reference = project, document, reference
        self._scope = project.api.scope_of(document)

    @property
    def implied(self) -> bool:
        """Whether the text does not say where the name comes from."""
        return not self.reference.imported and self.reference.parts[0] not in self._scope.names

    @property
    def nicknamed(self) -> bool:
        """Whether it starts with a nickname, which readers may know for another module."""
        first = self.parts[len(self.parts) - len(self.reference.parts)]
        return self.implied and first != self.reference.parts[0]

    @cached_property
    def parts(self) -> Parts:
        """Give the name from the top of its package, or nothing if that cannot be told."""
        reference, resolve = self.reference, self._project.api.resolve
        if reference.own or not self.implied:
            return () if reference.own else reference.parts
        first, *rest = reference.parts
        holders = [one for one in reference.under if one[0] in self._scope.names]
        for holder in holders:
            if not isinstance(resolve(self._scope, (*holder, first)), Absent):
                return (*holder, first, *rest)
        if reference.setting is not Setting.DIRECTIVE and (rest or not holders):
            meaning = self._project.derived(_implied_name, self._document, first)
            if meaning:
                return (*meaning, *rest)
        return (*holders[0], first, *rest) if holders and not _is_pythons(first) else ()

    @cached_property
    def found(self) -> Answer:
        return self._project.api.resolve(self._scope, self.parts) if self.parts else Unknown()

    def steps(self) -> Iterator[tuple[Span, Answer]]:
        """Give each part that is spelled out here, with what the name up to it leads to."""
        written = self.reference.written[-len(self.parts) :] if self.parts else ()
        for length, span in enumerate(written, len(self.parts) - len(written) + 1):
            if self._document.doc[span] == self.parts[length - 1]:
                yield span, self._project.api.resolve(self._scope, self.parts[:length])

    @property
    def is_of_other_version(self) -> bool:
        """Whether it stands in a page, or a part of one, that is about the past or the future."""
        spans = self._project.derived(other_versions, self._document)
        return any(span.holds(self.reference.span.start) for span in spans)

    def is_operator(self, document: Document) -> bool:
        is_constructor = document.kind is Kind.CONSTRUCTOR
        own = document.identity.rpartition(".")[0] if is_constructor else document.identity
        return isinstance(self.found, Found) and self.found.identity == own


def references(project: Project, document: Document) -> list[Resolved]:
    """List them all. A docstring's example may give a name twice: as code, and as text."""
    return [*project.derived(in_code, document), *project.derived(in_text, document)]


def in_code(project: Project, document: Document) -> list[Resolved]:
    if document.kind is Kind.REGISTRATION or document.doc.template or not document.doc.verbatim:
        return []
    return [Resolved(project, document, one) for one in document.doc.script.references]


def in_text(project: Project, document: Document) -> list[Resolved]:
    return [Resolved(project, document, one) for one in document.doc.named]


def meant_to_run(project: Project, document: Document) -> list[Resolved]:
    """List the references of the examples that are not shown to fail."""
    most = None if document.kind is Kind.PAGE else _MOST_IN_DOCSTRING
    names = (one for one in project.derived(in_code, document)[:most] if not one.reference.guarded)
    return [one for one in names if not one.is_of_other_version]


def other_versions(project: Project, document: Document) -> list[Span]:
    if document.kind is not Kind.PAGE:
        return []
    if _OF_OTHER_VERSIONS.search(document.name.lower()):
        return [Span(0, len(document.doc.text.value))]
    return list(document.doc.other_versions)


def _is_pythons(name: str) -> bool:
    return hasattr(builtins, name) or name in sys.stdlib_module_names


def _implied_name(project: Project, document: Document, name: str) -> Parts:
    """Work out a name that the text takes for granted, as doctest and a reader would."""
    signature = document.signature if isinstance(document, Operator) else None
    if (signature and name in signature.names | signature.receivers) or _is_pythons(name):
        return ()
    scope = project.api.scope_of(document)
    for star in reversed((*scope.stars, *document.doc.script.stars)):
        found = project.api.resolve(scope, (*star, name))
        if not isinstance(found, Absent):
            return (*star, name) if isinstance(found, Found) else ()
    return project.api.full_name(scope, name)
