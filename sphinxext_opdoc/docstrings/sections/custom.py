"""The sections that a project adds to napoleon's, through ``napoleon_custom_sections``."""

from __future__ import annotations

import re
from collections.abc import Mapping

from sphinxext_opdoc.docstrings.lines import Line, next_filled
from sphinxext_opdoc.docstrings.sections.headings import Heading
from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.docstring import Style

_UNDERLINE = re.compile(r"""[=\-`:'"~^_*+#<>]{2,}""")


def with_custom_headings(
    lines: list[Line], verbatim: set[int], headings: list[Heading], custom: Mapping[str, str]
) -> list[Heading]:
    """Add the headings that `custom` maps, in lower case, to the standard title they stand for."""
    found = {heading.number: heading for heading in headings}
    margin = 0
    for number, line in enumerate(lines[:-1]):
        written = line.text.removesuffix(":")
        if written.lower() in custom and number not in verbatim and line.indent <= margin:
            title = look_up(custom[written.lower()])
            below = next_filled(lines, number + 1)
            if written == line.text and _UNDERLINE.fullmatch(lines[number + 1].text):
                underline = lines[number + 1]
                found[number] = Heading(number, number + 2, written, title, Style.NUMPY, underline)
            elif written != line.text and below < len(lines) and lines[below].indent > line.indent:
                found[number] = Heading(number, number + 1, written, title, Style.GOOGLE)
        if number in found:
            margin = line.indent
    return [found[number] for number in sorted(found)]
