"""Contradictions that need no word list: conversions run backwards, and miscounted shapes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.kinship import own_name
from sphinxext_opdoc.analysis.passages import Passage, Slot
from sphinxext_opdoc.english.stems import hints_at, stems, telling
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

_CONVERSION = re.compile(
    r"^_*(?:convert_)?([a-z0-9]{2,})(?:_to_|(?<=[a-z])2(?=[a-z]{2}))([a-z0-9]+)"
)
_SHAPE = re.compile(
    r"\b([1-9])-?D(?: tensor)?,? (?:with|of) shape\s+"
    r"`{0,2}[\[(]([\w\s,]{1,300})[\])]`{0,2}(?=\.|\s*$)",
    re.IGNORECASE,
)


def reversed_conversions(op: Operator, passages: list[Passage]) -> Iterator[Fault]:
    match = _CONVERSION.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", own_name(op)).lower())
    ends = [stems(end) for end in match.groups()] if match else []
    if not match or any(len(end) != 1 for end in ends) or ends[0] == ends[1]:
        return
    (source,), (target,) = ends
    given = {passage.key for passage in passages if passage.slot is Slot.ENTRY}
    for passage in passages:
        said = " ".join(stems(op.doc.prose[slice(*passage.span)]))
        if not passage.opens or re.search("invers|revers|undo|back", said):
            continue
        backwards = _runs(target, source, said) and not _runs(source, target, said)
        # The result is described in the very words of the argument.
        as_given = passage.slot is Slot.RESULT and passage.key in given and bool(telling([source]))
        unconverted = as_given and source in passage.words and not hints_at(target, passage.words)
        if backwards or unconverted:
            message = f"{passage.label} has the direction wrong: it is {match[1]} to {match[2]}"
            yield Fault(passage.span, f"{message}; reword it", passage.subject, slip=passage.slip)


def _runs(start: str, end: str, said: str) -> bool:
    """Whether stems tell of a conversion. In "the file to log messages to", they do not."""
    noun = "imag|color|spac|tensor|array|format|transform|convers"
    filler = rf"(?:(?:{noun}|to be|convert|the|an?) ){{0,4}}"
    return bool(re.search(rf"\b{start} {filler}(?:in)?to {filler}{end}(?: (?:{noun})|$)", said))


def miscounted_shapes(passages: list[Passage]) -> Iterator[Fault]:
    for passage in passages:
        match = _SHAPE.search(passage.text) if "shape" in passage.key else None
        axes = [axis for axis in match[2].split(",") if axis.strip()] if match else []
        if match and len(axes) > 1 and len(axes) != int(match[1]):
            span = Span(passage.span.start + match.start(), passage.span.start + match.end())
            message = (
                f"{passage.label} announces {match[1]} axes and lists {len(axes)}; correct one"
            )
            yield Fault(span, message, passage.subject, slip=passage.slip)
