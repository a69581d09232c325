"""Edits that move, remove and rename whole entries."""

from __future__ import annotations

import re

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.sections import Entry, Name, Replacement
from sphinxext_opdoc.model.text import Span


def renaming(doc: Docstring, name: Name, new: str) -> tuple[Replacement, ...]:
    if not new.isidentifier():
        return ()  # A registration may declare anything, but an entry could not name it.
    spans = [name.span]
    if doc.style is Style.FIELDS:
        fields = re.finditer(f":type ({re.escape(name.text)}):", doc.text.value)
        spans += [Span(*field.span(1)) for field in fields]
    return tuple(Replacement(span, new) for span in spans)


def removal(doc: Docstring, entry: Entry) -> tuple[Replacement, ...]:
    """Remove an entry with the gap above it, which leaves the gap below as it was."""
    above = entry.span.start
    while above and doc.text.value[above - 1].isspace():
        above -= 1
    if above not in doc.entry_ends:
        return ()
    return (Replacement(Span(above, entry.span.end), ""),)


def reordering(doc: Docstring, listed: list[Entry], wanted: list[Entry]) -> tuple[Replacement, ...]:
    # Text such as "as above", or an entry indented differently, depends on where it stands.
    columns = {
        entry.span.start - doc.text.value.rfind("\n", 0, entry.span.start) for entry in listed
    }
    positional = any(has_cue(doc, entry, Cue.POINTS_AROUND) for entry in listed)
    if positional or (len(columns) > 1 and doc.style is not Style.REGISTERED):
        return ()
    pairs = zip(listed, wanted, strict=True)
    return tuple(Replacement(slot.span, entry.span) for slot, entry in pairs if slot != entry)


def unburying(
    value: str, host: Entry, starts: list[int], *, move_host: bool
) -> tuple[Replacement, ...]:
    """Line the entries up, if nothing but they and their descriptions follows the first."""
    offset = value.rfind("\n", 0, host.span.start) + 1
    rows = []
    for text in value[offset : host.span.end].split("\n"):
        if text.strip():
            rows.append(Span(offset, offset + len(text) - len(text.lstrip(" "))))
        offset += len(text) + 1
    sunk = [row for row in rows if row.end >= min(starts)]
    if not sunk or sunk[0].end != min(starts) or "\t" in value[rows[0].start : host.span.end]:
        return ()
    level = sunk[0].end - sunk[0].start
    depths = ((row.end in starts, row.end - row.start) for row in sunk)
    if not all(depth == level if is_entry else depth > level for is_entry, depth in depths):
        return ()
    shift = level - (rows[0].end - rows[0].start)
    own = rows[: -len(sunk)]
    moving, shift = (own, shift) if move_host else (sunk, -shift)
    # Where the descriptions are already in place, only the first lines move.
    heads = [row for row in moving if row == own[0] or row.end in starts]
    hanging = min((row.end - row.start for row in own[1:]), default=0)
    below = min((row.end - row.start for row in sunk if row.end not in starts), default=0)
    if hanging > level and (move_host or hanging == below):
        moving = heads
    return tuple(Replacement(row, " " * (row.end - row.start + shift)) for row in moving)
