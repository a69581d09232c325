"""An operator's sentences, each knowing what it describes."""

from __future__ import annotations

from pathlib import PurePath
from typing import NamedTuple

from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.analysis.siblings.sentences import Slot, Wording, read_sentences, read_wording
from sphinxext_opdoc.english.stems import Words, generic_words, stems
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span

_SHORT_PHRASE = 6


class Passage(NamedTuple):
    """A `Sentence` of an operator."""

    op: Operator
    slot: Slot
    #: The parameter that it describes, if any.
    subject: str
    #: What its entry calls that parameter, which may be an old name.
    written: str
    span: Span
    whole: Span
    key: str
    #: What nearly equal summaries share; other sentences must be equal.
    gist: str

    @property
    def text(self) -> str:
        return self.op.doc[self.span]

    @property
    def words(self) -> Words:
        return stems(self.key)

    @property
    def prose_words(self) -> Words:
        """Give the words that are not set as code."""
        return stems(self.op.doc.prose[self.span.start : self.span.end])

    @property
    def other_words(self) -> Words:
        """Give the prose of the docstring's other parts."""
        prose = self.op.doc.prose
        return stems(prose[: self.whole.start]) + stems(prose[self.whole.end :])

    @property
    def wording(self) -> Wording:
        return read_wording(self.text)

    @property
    def holders(self) -> tuple[str, ...]:
        """Name the operator and the parameter that it describes."""
        return own_name(self.op), self.subject

    def gives_source_of(self, name: Words) -> set[str]:
        """Gather the words after a name's "from" that this tells of as a result, as others may."""
        source = name[name.index("from") :] if "from" in name else ()
        return set(source).intersection(self.words if self.slot is Slot.RESULT else self.words[:1])

    def is_same_source(self, other: Passage) -> bool:
        """Whether the two are one piece of source that both show, such as a struct's field."""
        place = self.op.doc.text.place(self.span)
        return bool(place.end_line) and place == other.op.doc.text.place(other.span)

    @property
    def opens(self) -> bool:
        return self.span.start == self.whole.start

    @property
    def is_short(self) -> bool:
        """Whether its whole text is a phrase that anyone might write again."""
        return len(stems(self.op.doc[self.whole])) <= _SHORT_PHRASE

    @property
    def label(self) -> str:
        return f"the text of '{self.written}'" if self.written else f"the {self.slot.value}"

    @property
    def title(self) -> str:
        """Name it from the outside: its place, and its parameter if entry and code agree."""
        place = self.op.doc.text.position(self.span.start)
        is_real = self.written in self.op.parameter_names
        whose = f"{self.op.short_name}'s '{self.written}'" if is_real else self.op.short_name
        return f"{whose} ({PurePath(place.path).name}:{place.line})"

    @property
    def duplicate_key(self) -> tuple[str, Span]:
        """Tell the mistake: a summary or description is copied, and corrected, as a whole."""
        return self.op.identity, self.whole

    def cited(self, note: str = "the original") -> Related:
        return Related(self.op.doc.text.place(self.span), f"{note}, in {self.op.short_name}")


def passages_of(op: Operator) -> list[Passage]:
    meant = {extra.entry.span: extra.meant.name for extra in pair_up(op).unknown if extra.meant}
    passages = []
    for slot, span, whole, key, entry in op.doc.derived(read_sentences):
        written = entry.names[0].text if entry else ""
        subject = meant.get(entry.span, written) if entry else ""
        gist = _gist(key) if slot is Slot.SUMMARY and span.start == whole.start else key
        passages.append(Passage(op, slot, subject, written, span, whole, key, gist))
    return passages


def _gist(summary: str) -> str:
    generic = generic_words()
    kept = [word for word in stems(summary) if word not in generic]
    return "\0".join(kept) if len(kept) > 1 else summary
