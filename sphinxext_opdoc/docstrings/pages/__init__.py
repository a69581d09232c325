"""Parse a page: a text with no sections of parameters, in a language that its file settles."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from sphinxext_opdoc.docstrings.pages import markdown, rest
from sphinxext_opdoc.docstrings.pages.own_words import own_words
from sphinxext_opdoc.docstrings.pages.titles import Title
from sphinxext_opdoc.docstrings.pages.versions import read_other_versions, tells_of_change
from sphinxext_opdoc.docstrings.parsed import ParsedDocstring
from sphinxext_opdoc.docstrings.prose.masking import mask
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.lazy import cached_property
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span, Text

_JINJA_LINE = re.compile(r"^[ \t]*\{%", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class _Page(ParsedDocstring):
    titles: Sequence[Title] = ()

    @cached_property
    def other_versions(self) -> Sequence[Span]:
        return tuple(read_other_versions(self.text.value, self.titles))

    def tells_of_past(self, dotted_name: Span) -> bool:
        return tells_of_change(self.text.value, dotted_name)


def parse_page(text: Text, markup: Markup) -> Docstring:
    language = markdown if markup is Markup.MARKDOWN else rest
    blocks = tuple(language.blocks_of(text.value))
    shown = mask(text.value, (block.span for block in blocks))
    prose, inline_code = language.prose_of(text.value, blocks)
    titles = markdown.titles_of(shown) if language is markdown else rest.titles_of(text.value)
    return _Page(
        text,
        Style.PAGE,
        own_words(prose, text.value, titles),
        inline_code=inline_code,
        verbatim=blocks,
        # What Jinja fills in decides how reST reads the lines around it.
        template=language is rest and "{%" in shown and bool(_JINJA_LINE.search(shown)),
        markup=markup,
        titles=titles,
    )


def code_in(value: str, markup: Markup) -> list[str]:
    """Give a page's code blocks and formulas, less their margins."""
    language = markdown if markup is Markup.MARKDOWN else rest
    spans = (one.content for one in language.blocks_of(value) if one.kind is not BlockKind.OTHER)
    lines = (value[value.rfind("\n", 0, start) + 1 : end] for start, end in spans if start < end)
    return [textwrap.dedent(one).strip("\n") for one in lines]
