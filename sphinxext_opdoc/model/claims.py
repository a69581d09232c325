"""What a docstring claims about parameters and results."""

from __future__ import annotations

from typing import NamedTuple


class Claims(NamedTuple):
    """What one entry says."""


class Remarks(NamedTuple):
    """What a docstring says of its entries as a whole."""

    #: The names of the entry-like lines anywhere in the text.
    nested_names: frozenset[str]
