"""Find what looks like a list of parameters, and has no heading."""

from __future__ import annotations

import re

from sphinxext_opdoc.docstrings.lines import Line, block_end, margin_before, moved
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.rules.section_format.defect import (
    BOTH,
    NEITHER,
    Defect,
)

_ENTRY = re.compile(r"\*{0,2}(\w+)(?:(?P<numpy> : )|(?P<typed> \(.+\): )|: )\S")


def headless_entries(value: str, lines: list[Line], verbatim: set[int], limit: int) -> list[Defect]:
    """Look above line `limit`. Only the signature can tell whether the names are parameters."""
    found = [
        (number, match)
        for number in range(2, limit)
        if not lines[number].indent
        and (match := _ENTRY.match(lines[number].text))
        and number not in verbatim
    ]
    if not found or lines[found[0][0] - 1].text:
        return []
    first, match = found[0]
    if lines[first - 2].text.endswith(":"):
        return []  # The author introduces the list in words of their own.
    line = lines[first]
    end = block_end(lines, found[-1][0] + 1, 0)
    margin = margin_before(value, line)
    described = lines[first + 1 : first + 2] and lines[first + 1].indent
    numpy = bool(match["numpy"] and described)
    title = "Parameters" if numpy else "Args:"
    fix: tuple[Replacement, ...] = ()
    only_entries = sum(bool(one.text) and not one.indent for one in lines[first:end]) == len(found)
    if only_entries and numpy and not any(one.text for one in lines[end:limit]):
        fix = (Replacement(line.span, f"{title}\n{margin}----------\n{margin}{line.text}"),)
    elif only_entries and not match["numpy"]:
        opening = Replacement(line.span, f"{title}\n{margin}    {line.text}")
        fix = (opening, *moved(value, lines[first + 1 : end], 4))
    # Without types they may be notes on some of the parameters, and meant as prose.
    breaks = BOTH if numpy or match["typed"] else NEITHER
    problem = "these entries have no heading, so they are rendered as plain text"
    names = tuple(match[1] for _, match in found)
    remedy = f"put '{title}' above them"
    subject = title.rstrip(":")
    return [Defect(line.span, subject, problem, remedy, breaks, fix, tells_harm=True, names=names)]
