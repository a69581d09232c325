"""What no fix may change in a page: its code blocks and formulas."""

from __future__ import annotations

from sphinxext_opdoc.docstrings.pages import code_in
from sphinxext_opdoc.model.markup import Markup


def code_of_rest(text: str) -> list[str]:
    return code_in(text, Markup.REST)


def code_of_markdown(text: str) -> list[str]:
    return code_in(text, Markup.MARKDOWN)
