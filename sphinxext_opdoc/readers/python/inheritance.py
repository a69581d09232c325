"""What a class leaves to the docstrings of its bases."""

from __future__ import annotations

from collections.abc import Iterable

from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.assemble import documented_names


def texts_relied_on(own: Iterable[Text], of_bases: Iterable[Text]) -> tuple[Text, ...]:
    """Give the bases' texts if the class lists only what they do not.

    One that repeats some of their entries means to be complete, and relies on none.
    """
    listed = frozenset().union(*map(documented_names, own))
    inherited = tuple(of_bases) if listed else ()
    return inherited if all(listed.isdisjoint(documented_names(t)) for t in inherited) else ()
