"""What a page says of an object by hand, in place of its docstring."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.model.docstring import SignatureLine
from sphinxext_opdoc.model.text import Text


def identity_of(name: str) -> str:
    """Keep a description apart from the docstring, so that a baseline never confuses the two."""
    return f"py:{name}"


class WrittenForm(NamedTuple):
    """One way to call an object. The spans of `line` are in `text`."""

    text: Text
    line: SignatureLine


class Absence(NamedTuple):
    #: The dotted name that leads nowhere: the object's own, or that of its class or module.
    name: str
    #: A like name that does exist there, if any.
    nearest: str


class Description(NamedTuple):
    forms: tuple[WrittenForm, ...]
    absence: Absence | None = None
    #: It has further forms, which could not be read.
    is_partial: bool = False
    is_deprecated: bool = False
