"""The parts of a notebook or an example script, whose page is put together from them."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span


class Spelling(Enum):
    """How a cell's text stands in its file."""

    CODE = "code"
    #: Prose in a Python string.
    STRING = "string"
    #: Prose with a comment sign before each line.
    COMMENT = "comment"
    #: Prose in JSON strings.
    JSON = "json"


class Cell(NamedTuple):
    #: In the page's text. What lies between cells has no source.
    span: Span
    spelling: Spelling
    #: Its place in a notebook, from 1. The cells of a script have none.
    number: int = 0
