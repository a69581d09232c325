"""What a class leaves to the docstrings of its bases."""

from __future__ import annotations

from collections.abc import Iterable

from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.assemble import documented_names


def texts_relied_on(
    own: Iterable[Text], of_bases: Iterable[Text], signature: Signature | None
) -> tuple[Text, ...]:
    """Give the bases' texts if the class lists only what they do not.

    One that repeats some of their entries means to be complete, and relies on none. So does one
    that skips a single parameter in the midst of those that it lists.
    """
    listed = frozenset().union(*map(documented_names, own))
    names = [p.name for p in signature.parameters if not p.variadic] if signature else []
    omitted = [name for name in names if name not in listed]
    skips_one = len(omitted) == 1 and omitted[0] in names[1:-1]
    inherited = tuple(of_bases) if listed and not skips_one else ()
    return inherited if all(listed.isdisjoint(documented_names(t)) for t in inherited) else ()
