"""What is kept of a Python file once its syntax tree is gone. Nothing in it rests on another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from sphinxext_opdoc.model.behaviour import Behaviour
from sphinxext_opdoc.model.choices import ValueSet
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.signature import Default, Parameter, Signature
from sphinxext_opdoc.model.text import Place, Text

#: As `ast` gives them: the first line and byte offset, and the last.
Extent = tuple[int, int, int, int]
NO_BEHAVIOUR = Behaviour()
#: The values that a decorator may pass, each with the name of the parameter.
Presets = tuple[tuple[str, Default], ...]


class Decorator(NamedTuple):
    #: For ``partial(jit, ...)``, that of what is applied.
    name: str
    #: The strings and keywords among its arguments.
    strings: tuple[str, ...] = ()
    keywords: frozenset[str] = frozenset()
    #: Some argument is a variable, which may hold more of them.
    takes_variables: bool = False
    presets: Presets = ()

    @property
    def last_name(self) -> str:
        return self.name.rpartition(".")[2]


class ClassShape(NamedTuple):
    #: Dotted names. One that is called ends in brackets, and any other is an empty string.
    bases: tuple[str, ...]
    metaclasses: tuple[str, ...]
    #: Each annotated field's parameter, or None if a constructor would not take it.
    fields: tuple[tuple[str, Parameter | None], ...]
    #: Whether it is a dataclass or a named tuple, and whether that makes its constructor.
    is_record: bool
    generates_constructor: bool
    assigns_constructor: bool
    #: The fields that have a comment or a string of their own.
    described_fields: frozenset[str] = frozenset()
    #: What its body binds, what its methods use of their receiver, and any attribute they set.
    members: frozenset[str] = frozenset()


class Forwarding(NamedTuple):
    """All that a function does with its ``**kwargs``, and with its ``*args``."""

    keys: frozenset[str]
    #: The dotted names that it passes them on to. One that is computed is an empty string.
    callees: frozenset[str]


class AssignedDoc(NamedTuple):
    """What the file makes of a definition's ``__doc__``."""

    #: None when none of the text is written out.
    text: Text | None
    template: bool


@dataclass(eq=False)
class Written:
    """A ``def`` or a ``class``."""

    #: As in ``__qualname__``.
    qualname: str
    place: Place
    #: That of its first decorator.
    first_line: int
    #: The class that it stands in.
    owner: Written | None
    docstring: Text | None
    decorators: tuple[Decorator, ...]
    ignored_rules: frozenset[Ignored]
    #: For a function, the parameters as they are written, the receiver included.
    signature: Signature | None
    #: For a class.
    shape: ClassShape | None
    behaviour: Behaviour = NO_BEHAVIOUR
    #: The parameters of the functions in it that take ``*args`` or ``**kwargs``, as wrappers do.
    wrapper_parameters: frozenset[str] = frozenset()
    #: What it would pass, if it were used as a decorator.
    presets: Presets = ()
    assigned: AssignedDoc | None = None
    #: None if it takes no ``**kwargs``, or does more with them.
    forwarding: Forwarding | None = None
    #: Only C can reach it.
    internal: bool = False

    @property
    def name(self) -> str:
        return self.qualname.rpartition(".")[2]

    @property
    def is_local(self) -> bool:
        return "<locals>" in self.qualname

    @property
    def decorator_names(self) -> list[str]:
        return [decorator.last_name for decorator in self.decorators]


class Import(NamedTuple):
    module: str
    #: The number of leading dots.
    level: int = 0
    member: str | None = None


class Namespace(NamedTuple):
    """The names that a file binds at its top level."""

    #: None stands for a value that cannot be told.
    bindings: dict[str, Written | Import | None]
    stars: tuple[Import, ...]
    #: It gains names at run time that its source does not show.
    dynamic: bool
    #: It gains some by a loop over values that are computed, so not even its stub has them all.
    fills_itself: bool
    #: Its ``__getattr__`` may answer for any name.
    answers_all: bool
    #: The names in its ``__all__``, or None if that is computed.
    listed: frozenset[str] | None


class ModuleDoc(NamedTuple):
    #: Empty if the module has no docstring.
    text: Text
    template: bool
    ignored_rules: frozenset[Ignored]


class FileSummary(NamedTuple):
    #: In the order of the source.
    definitions: tuple[Written, ...]
    by_name: dict[str, list[Written]]
    namespace: Namespace
    value_sets: dict[str, ValueSet]
    #: Every identifier, and the strings that are no definition's docstring.
    names: frozenset[str]
    strings: frozenset[str]
    #: The strings that are long enough to become a docstring at run time.
    long_strings: tuple[tuple[str, Extent], ...]
    #: The attributes that it assigns on anything but ``self``.
    set_on_others: frozenset[str]
    docstring: ModuleDoc
    #: The callees that may attach a docstring here, and ``__doc__`` if that is assigned.
    attachers: frozenset[str]
    #: The lines of the statements of which only the names are known.
    unread_lines: tuple[int, ...] = ()
