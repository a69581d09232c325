"""A document: a text with a name and a place."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.cells import Cell
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.model.text import Place, Span, Text


class Kind(Enum):
    FUNCTION = "function"
    METHOD = "method"
    PROPERTY = "property"
    CLASS = "class"
    CONSTRUCTOR = "constructor"
    REGISTRATION = "registration"
    MODULE = "module"
    PAGE = "page"


class Provenance(Enum):
    """How an operator comes to be."""

    #: It is written out, so its `behaviour` is known.
    WRITTEN = "written"
    #: Python code makes it at run time.
    GENERATED = "generated"
    COMPILED = "compiled"
    #: Its docstring is attached from afar, and its code is out of sight.
    ATTACHED = "attached"
    REGISTERED = "registered"
    #: C++ source binds it, with pybind11 or nanobind.
    BOUND = "bound"
    #: It is bound likewise, and its text was read from the compiled object.
    BUILT = "built"
    #: A page describes it by hand, so it has a `description` and no docstring.
    DESCRIBED = "described"


class Edition(NamedTuple):
    """Which of an operator's versions a schema is."""

    domain: str
    version: int
    #: Names the code in it that could not be followed, if any.
    unread: str = ""


@dataclass(frozen=True, eq=False)
class Document:
    """A text at its place, with a name. A page or a module's docstring is no more than this."""

    #: The dotted name by which it was reached.
    name: str
    #: The defining module and qualified name: the same under every alias and front end.
    identity: str
    kind: Kind
    provenance: Provenance
    place: Place
    doc: Docstring
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    #: The texts that it is rendered with, such as a constructor's with its class's.
    partner_texts: tuple[Text, ...] = ()
    #: What comments on it switch off.
    ignored_rules: frozenset[Ignored] = frozenset()
    #: The versions of a schema share one identity, so that a new one disturbs no baseline.
    edition: Edition | None = None
    #: Where its names are looked up, if not in the module of its file.
    scope: Scope | None = None
    #: The parts of a notebook or a script, in order.
    cells: tuple[Cell, ...] = ()
    #: The paths in a page's links that lead to no file of its repository.
    missing_files: tuple[Span, ...] = ()

    @property
    def parameter_names(self) -> frozenset[str]:
        return frozenset()

    @property
    def package(self) -> str:
        """Name the top-level package or module that defines it."""
        if self.scope is not None:
            return next(iter(self.scope.names), "")
        return self.identity.partition(".")[0]

    @property
    def is_blank(self) -> bool:
        return not self.doc.text.value.strip()

    @property
    def is_written(self) -> bool:
        return self.provenance is Provenance.WRITTEN

    @property
    def is_bound(self) -> bool:
        return self.provenance in (Provenance.BOUND, Provenance.BUILT)

    @property
    def in_cpp(self) -> bool:
        """Whether C++ defines it, so that the Python in its folder says nothing of it."""
        return self.kind is Kind.REGISTRATION or self.is_bound

    @property
    def is_from_cpp_source(self) -> bool:
        """Whether it was read there, and not from the compiled object."""
        return self.in_cpp and self.provenance is not Provenance.BUILT

    @property
    def is_public(self) -> bool:
        return self.kind is Kind.PAGE or "._" not in f".{self.name}"

    @property
    def short_name(self) -> str:
        """Name it as messages do."""
        return self.name.rpartition("/")[2]
