"""What a dialect provides, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.readers.cpp.chains import Chain

Result = Operator | Skip | Finding


class Dialect(NamedTuple):
    #: Each name that starts a chain, with the methods at which a broken one is picked up again.
    openers: Mapping[str, Collection[str]]
    #: Turns all of a tree's chains that start so, in the order of the files, into operators.
    read: Callable[[list[Chain]], Iterator[Result]]
    #: The methods that end a chain, with or without a semicolon.
    closers: Collection[str] = ()
    #: The openers that are classes, and so may declare a variable.
    classes: Collection[str] = ()
