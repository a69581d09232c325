"""Hold the text of a type constraint against the types that it is registered for."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.parameters.pairing import Pair
from sphinxext_opdoc.analysis.siblings.sentences import read_sentences
from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault

_KINDS = ("float", "int", "bool", "string", "complex")
_MOST_SHOWN = 6
_SAID = {
    "float floating double half float16 float32 float64 bfloat16": ("float",),
    "int integer integral bit int8 uint8 int16 int32 uint32 int64 uint64": ("int",),
    "bool boolean": ("bool",),
    "string": ("string",),
    "complex": ("complex",),
    "numeric numerical number": ("float", "int", "complex"),
}
_COVERED = {stem: kinds for words, kinds in _SAID.items() for stem in stems(words)}
#: With one of these, the kinds that it names are not plainly all that it allows.
_QUALIFIERS = frozenset(
    stems("any except excluding non not no including also such if when default")
)


def types_left_out(op: Operator, pair: Pair) -> Iterator[Fault]:
    """Judge the opening sentence, as in "Constrain the input to float tensors"."""
    said = pair.entry.description
    sentences = op.doc.derived(read_sentences)
    opening = next((one.span for one in sentences if said.holds(one.span.start)), said)
    words = stems(op.doc[said])
    is_restriction = stems(op.doc[opening])[:1] == stems("constrain")
    if not is_restriction or _COVERED.keys().isdisjoint(stems(op.doc[opening])):
        return
    if "input" in stems(op.doc[opening])[-2:]:
        return  # "... to bool and the input types" takes in another constraint.
    covered = {kind for word in words for kind in _COVERED.get(word, ())}
    others = [kind for kind in _KINDS if kind not in covered]
    beyond = sorted(one for one in pair.parameter.least_dtypes if any(k in one for k in others))
    if beyond and _QUALIFIERS.isdisjoint(words):
        name, more = pair.name.text, " and more" if beyond[_MOST_SHOWN:] else ""
        shown = ", ".join(beyond[:_MOST_SHOWN]) + more
        message = f"the text of '{name}' leaves out {shown}, which it is registered for"
        yield Fault(opening, f"{message}; widen it", name, witnesses=(types_left_out.__name__,))
