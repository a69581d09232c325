"""What an ignore comment switches off."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.model.text import Place, Span

#: In place of a rule's name, stands for all of them.
EVERY_RULE = "*"


class Ignored(NamedTuple):
    """One name in an ignore comment's list, or a whole comment that has no list."""

    rule: str
    place: Place
    #: What follows a comment with no list.
    remark: str = ""
    #: In a page, the part of the text that it is for, unless that is all.
    reach: Span | None = None
