"""Where the names of a text are looked up."""

from __future__ import annotations

import os
from typing import NamedTuple


class Module(NamedTuple):
    """A module or package below `root`, the folder that would be on ``sys.path``."""

    root: str
    name: str

    @property
    def stem(self) -> str:
        return self.root.rstrip(os.sep) + f".{self.name}".replace(".", os.sep)


class Scope(NamedTuple):
    #: The top-level packages that a dotted name may start with.
    packages: tuple[Module, ...] = ()
    #: The path of the module in which bare names are looked up, if any.
    module: str = ""
    #: For a page, the root of its project, whose files show the usual aliases.
    root: str = ""
    #: What the site imports for every page, by name and by star.
    imports: tuple[tuple[str, tuple[str, ...]], ...] = ()
    stars: tuple[tuple[str, ...], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(package.name for package in self.packages))
