"""Parse a page: a text with no sections of parameters, in a language that its file settles."""

from __future__ import annotations

from sphinxext_opdoc.docstrings.pages import markdown, rest
from sphinxext_opdoc.docstrings.parsed import ParsedDocstring
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import Text


def parse_page(text: Text, markup: Markup) -> Docstring:
    language = markdown if markup is Markup.MARKDOWN else rest
    blocks = tuple(language.blocks_of(text.value))
    prose, inline_code = language.prose_of(text.value, blocks)
    return ParsedDocstring(
        text, Style.PAGE, prose, inline_code=inline_code, verbatim=blocks, markup=markup
    )
