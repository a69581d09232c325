"""What became of a project's names between an earlier commit and now."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.api import Api
from sphinxext_opdoc.model.text import Place


class Thing(Enum):
    PARAMETER = "parameter"
    #: A function, class, method or registered operator.
    DEFINITION = "definition"
    ATTRIBUTE = "attribute"
    MODULE = "module"


class Change(NamedTuple):
    """A name that was renamed, moved or removed."""

    thing: Thing
    old: str
    #: The same for what only moved, and empty for what was removed.
    new: str
    #: The identity of what held it, then and now: a parameter's function, a function's module.
    old_holder: str
    new_holder: str
    #: Where it, or else its holder, is now.
    place: Place | None = None
    #: Other new names that may as well have come of it.
    rivals: tuple[str, ...] = ()
    #: It was registered in C++, and no registration has the name now.
    is_unregistered: bool = False
    #: Its holder's code still has the word, as for a parameter that became a variable.
    lingers: bool = False

    @property
    def old_identity(self) -> str:
        return f"{self.old_holder}.{self.old}".lstrip(".")

    @property
    def new_identity(self) -> str:
        return f"{self.new_holder}.{self.new}".lstrip(".")


class ChangedDefault(NamedTuple):
    #: The identity of the function, or of the class that it constructs.
    holder: str
    name: str
    #: As Python text.
    old: str
    new: str
    place: Place


class Changes(NamedTuple):
    names: Sequence[Change]
    defaults: Sequence[ChangedDefault]
    #: Answers for the earlier commit.
    api: Api
