"""Read the directives that say what else a page shows: other files, and operators."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.docstrings.pages import parse_page
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Place, Span, Text

_OPENING = r"^[ \t*>-]*(?:\.\. +|(?P<fence>[`~:]{3,}) *\{)"
_INCLUDE = re.compile(
    _OPENING + r"(?P<name>(?:md)?include)(?: ?::|\})\s+(?P<path>\S.*)"
    r"(?P<options>\n[ \t]*---\n(?s:.*?)\n[ \t]*---|(?:\n[ \t]*:\w.*)*)",
    re.MULTILINE,
)
_AUTODOC = re.compile(
    _OPENING + r"auto(?:api)?(?:module|class|exception|function|decorator|method|property|summary"
    r"|op)(?: ?::|\})",
    re.MULTILINE,
)
_OPTION = re.compile(r"^[ \t]*:?([\w-]+):[ \t]*(.*?)[ \t]*$", re.MULTILINE)
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")


class Include(NamedTuple):
    path: str
    markup: Markup
    options: dict[str, str]

    def part_of(self, text: str) -> Span | None:
        """Clip a text as docutils does. It reports an option that it cannot follow."""
        lines, get = text.splitlines(keepends=True), self.options.get
        try:
            first, last = int(get("start-line", 0)), int(get("end-line", len(lines)))
            start, end = (sum(map(len, lines[:count])) for count in (first, last))
            if mark := get("start-after"):
                start = text.index(mark, start, end) + len(mark)
            if mark := get("end-before"):
                end = text.index(mark, start, end)
        except ValueError:
            return None
        return Span(start, end)


def includes(text: str, markup: Markup) -> Iterator[Include]:
    """Give what a text includes as more of the page, and not as code."""
    for match in _in_force(_INCLUDE, text, markup):
        options = dict(_OPTION.findall(match["options"]))
        if match["fence"]:  # MyST reads the values as YAML.
            options = {name: _QUOTED.sub(r"\2", value) for name, value in options.items()}
        parser = options.get("parser") or ("markdown" if match["fence"] else match["name"])
        is_markdown = re.search("md|myst|mark", parser)
        if options.keys().isdisjoint(("literal", "code")):
            language = Markup.MARKDOWN if is_markdown else Markup.REST
            yield Include(match["path"].strip(), language, options)


def renders_operators(text: str, markup: Markup) -> bool:
    return bool(_in_force(_AUTODOC, text, markup))


def _in_force(directive: re.Pattern[str], text: str, markup: Markup) -> list[re.Match[str]]:
    """Leave out those that the page only shows."""
    matches = list(directive.finditer(text))
    blocks = parse_page(Text.at(text, Place("")), markup).verbatim if matches else ()
    code = [block.span for block in blocks if block.kind is BlockKind.CODE]
    return [match for match in matches if not any(span.holds(match.end() - 1) for span in code)]
