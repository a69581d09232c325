"""The Python names that a docstring links to."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.model.text import Span


class Link(NamedTuple):
    span: Span
    #: Such as "func", if it has one.
    role: str
    #: It is an entry of See Also.
    listed: bool
    #: What that entry says of it.
    description: Span
