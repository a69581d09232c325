"""The places where a text names a definition: in its code, its links and its prose."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.examples import Arguments, Break, Variable
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Span

Parts = tuple[str, ...]
#: Among the parts of a name, what calling the part before gives.
INSTANCE = "()"


class Setting(Enum):
    """How a name is set in its text."""

    CODE = "code"
    IMPORT = "import"
    #: In a role for Python objects, or under See Also.
    LINK = "link"
    #: In ``autosummary``, ``automodule`` or their kin.
    DIRECTIVE = "directive"
    #: It is all that a pair of double backticks holds.
    LITERAL = "literal"
    INLINE = "inline code"
    #: It names a logger or a key, or stands in brackets as a made-up instance.
    LABEL = "label"
    #: In another role, or in the text of a docstring's code block, whether or not that parses.
    VERBATIM = "verbatim"
    PROSE = "prose"


class OwnCallee(NamedTuple):
    """A function, class or method that the examples themselves define."""

    name: str
    signature: Signature


class Reference(NamedTuple):
    #: With the text's imports and instances written out.
    parts: Parts
    span: Span
    #: Where the last parts stand, one span for each. An alias stands for the part that it means.
    written: tuple[Span, ...]
    setting: Setting
    #: An import says what the first part is. Otherwise the text takes it for granted.
    imported: bool = False
    passed: Arguments | None = None
    #: The number of names among which the result of the call is unpacked.
    unpacked: int = 0
    #: It is shown to fail, or the code is ready for that.
    guarded: bool = False
    #: The classes and modules in which Sphinx would seek it, the nearest first.
    under: tuple[Parts, ...] = ()
    own: OwnCallee | None = None


class UnsetAttribute(NamedTuple):
    """An attribute of ``self`` that a class of the examples reads, and that they never set."""

    name: str
    span: Span
    owner: str
    #: Those that they do set.
    others: frozenset[str]
    #: The class is shown whole, and all that its bases have is known.
    is_closed: bool


class Script(NamedTuple):
    """All the examples of a text, read from top to bottom as one program."""

    breaks: tuple[Break, ...] = ()
    references: tuple[Reference, ...] = ()
    #: The first binding of each name, and the first use of each name that has none.
    bound: tuple[Variable, ...] = ()
    unbound: tuple[Variable, ...] = ()
    #: The names that are bound and never used.
    unused: frozenset[str] = frozenset()
    #: Each name that is bound, with what it is imported as if it never means anything else.
    names: tuple[tuple[str, Parts], ...] = ()
    #: The modules from which all is imported.
    stars: tuple[Parts, ...] = ()
    unset: tuple[UnsetAttribute, ...] = ()
    #: Where a page's blocks start that are declared as Python, and do not parse.
    skipped: tuple[int, ...] = ()
