"""An operator: a definition, its signatures and its documentation."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from sphinxext_opdoc.model.behaviour import Behaviour
from sphinxext_opdoc.model.description import Description
from sphinxext_opdoc.model.docstring import SignatureLine
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.signature import Signature, merged
from sphinxext_opdoc.model.text import Anchor, Place, Text


class Overwriting(NamedTuple):
    """A description that competes with `other`, and the undescribed operator above it, if any."""

    place: Place
    other: Place
    neighbour: str


class StatedSignature(NamedTuple):
    """A binding's hand-written signature, which stands apart from its docstring."""

    text: Text
    line: SignatureLine
    #: It shows only one of several ways to call.
    is_overload: bool = False
    #: The arguments as they are bound. A nameless one has an empty name.
    bound: Signature | None = None
    #: The other overloads that it may speak for.
    others: tuple[Signature | None, ...] = ()


class Attachment(NamedTuple):
    """How a docstring that is written apart from its object gets there."""

    #: The whole call, decorator or assignment. Text from outside it may serve others too.
    place: Place
    #: The dotted name of the object, which the statement may bind to another.
    target: str
    #: The strings in it serve nothing but documentation.
    is_editable: bool
    #: The placeholders that were meant to be filled, and are still in the text.
    unfilled: frozenset[str]
    #: The definition's docstring, if that is the template.
    own_docstring: Place | None = None
    #: The identities of the stubs that declare it, and whether they repeat its text.
    declared_as: tuple[str, ...] = ()
    is_repeated: bool = False
    #: Its signatures come from a stub or a string, which may be as wrong as the text.
    has_second_hand_signature: bool = False

    def owns(self, anchor: Anchor) -> bool:
        """Whether that text is written for this object, and is no fragment."""
        return any(one and one.holds(anchor) for one in (self.place, self.own_docstring))


class Members(NamedTuple):
    """What is known of the attributes that a class's docstring lists."""

    #: Those that it has, or may have through what was not read.
    found: frozenset[str]
    #: It also gains attributes whose names its source does not show.
    computed: bool
    #: If its annotations make its constructor, its own fields that no comment or string describes.
    fields: frozenset[str] | None


@dataclass(frozen=True, eq=False)
class Operator(Document):
    """A document with a definition to hold it against."""

    #: Each way to call it. There is none when that cannot be known.
    signatures: tuple[Signature, ...]
    #: Empty unless it is written out.
    behaviour: Behaviour = field(default_factory=Behaviour)
    #: Further names that its own definition gives it, by which examples may call it.
    registered_aliases: tuple[str, ...] = ()
    #: For a class or constructor, the parameters that the other's docstring answers for.
    documented_elsewhere: frozenset[str] = frozenset()
    #: For a class, the parameters of calling an instance.
    call_parameters: frozenset[str] = frozenset()
    members: Members | None = None
    #: For an override that shows its base's docstring, the signature that it was written for.
    inherited_from: Signature | None = None
    overwritings: tuple[Overwriting, ...] = ()
    stated_signatures: tuple[StatedSignature, ...] = ()
    #: Python cannot call it, whatever its name.
    internal: bool = False
    #: For what a stub declares, the implementation, if that has a docstring too.
    implementation: Operator | None = None
    description: Description | None = None
    attachment: Attachment | None = None

    @cached_property
    def signature(self) -> Signature | None:
        """Give what the entries are held against: all signatures in one."""
        return merged(self.signatures) if self.signatures else None

    @property
    def parameter_names(self) -> frozenset[str]:
        """Give those that are known, which is none without a signature."""
        return self.signature.names if self.signature else frozenset()

    @property
    def is_public(self) -> bool:
        """Whether users are meant to call it, by any of its names."""
        if self.kind is Kind.REGISTRATION:  # Front ends rename these: "_contrib_x" is "contrib.x".
            return True
        # A compiled module may be named like a private class, as "_C" is.
        names = (self.short_name if self.attachment else self.name, *self.aliases)
        return not self.internal and any(_is_public(name, self.kind) for name in names)

    @property
    def is_special(self) -> bool:
        """Whether it is a special method of the kind that manuals leave out."""
        if self.attachment:  # Nobody goes to that trouble for a text that is not shown.
            return False
        name = self.name.rpartition(".")[2]
        return name[:2] == name[-2:] == "__" and name not in ("__init__", "__new__", "__call__")

    @property
    def short_name(self) -> str:
        """Name it without its module."""
        if self.kind is Kind.REGISTRATION:
            return self.name
        parts = 1 if self.kind in (Kind.FUNCTION, Kind.CLASS) else 2
        return ".".join(self.name.split(".")[-parts:])


def _is_public(name: str, kind: Kind) -> bool:
    """Judge a name and the classes around it. Packages re-export from their private modules."""
    parts = name.split(".")
    own = 1 if kind in (Kind.FUNCTION, Kind.CLASS) else 2
    classes = takewhile(lambda part: part.lstrip("_")[:1].isupper(), reversed(parts[:-own]))
    is_private = any(p.startswith("_") and not p.endswith("__") for p in (*parts[-own:], *classes))
    return not is_private and "<locals>" not in parts
