"""Place the text that an object has at run time in the literal that it came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from sphinxext_opdoc.model.text import Anchor, Place, Text


@lru_cache(maxsize=16)
def filled_lines(value: str) -> list[str]:
    """Reduce text to what dedenting and tab expansion leave alone, for comparison."""
    return [" ".join(words) for line in value.splitlines() if (words := line.split())]


def align(value: str, literal: Text | None, fallback: Place) -> Text:
    """Place run-time text: each line where `literal` has it, and the others at `fallback`."""
    if literal is None:
        return Text.at(value, fallback, exact=False)
    if value == literal.value or _outline(value) == _outline(literal.value):
        return literal
    starts = defaultdict(list)
    for offset, text in _stripped_lines(literal.value):
        starts[text].append(offset)
    nowhere = Anchor(0, fallback.path, fallback.line, fallback.column, exact=False)
    anchors = [nowhere]
    cursor = -1
    for offset, text in _stripped_lines(value):
        found = next((start for start in starts.get(text, ()) if start > cursor), None)
        # An underline or a bracket could be anyone's, so it only follows a placed line.
        if found is None or not (anchors[-1].exact or any(map(str.isalnum, text))):
            anchors.append(nowhere._replace(offset=offset))
            continue
        cursor = found
        point = literal.position(found)
        anchors.append(Anchor(offset, *point[:3], exact=literal.anchor(found).exact))
    return Text(value, tuple(anchors))


def _stripped_lines(value: str) -> Iterator[tuple[int, str]]:
    offset = 0
    for line in value.split("\n"):
        if text := line.strip():
            yield offset + line.index(text), text
        offset += len(line) + 1


def _outline(value: str) -> list[str]:
    return [" ".join(line.split()) for line in value.strip().splitlines()]
