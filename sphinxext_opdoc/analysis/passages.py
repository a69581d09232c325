"""Cut a docstring into sentences, each knowing what it describes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum
from pathlib import PurePath
from typing import NamedTuple

from sphinxext_opdoc.analysis.pairing import pair_up
from sphinxext_opdoc.english.stems import stems, word_list
from sphinxext_opdoc.model.docstring import NOT_PROSE
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.text import Span

_BREAK = re.compile(r"(?<!\.[eg])(?<!\.\.)[.:]\s+(?=[A-Z`\0])|\n\s*\n\s*")
_LINE = re.compile(rf"[A-Z][^{NOT_PROSE}\n]{{13,}}\n?")
#: Text that speaks of another operator on purpose.
REFERS = re.compile(
    r"\b(?:see|alias|same(?: \w+){0,3} as|similar|like|unlike|equivalent|wrapp\w+|instead|variant"
    r"|deprecated|(?:version|output|inverse) of|opposite|counterpart|refer|helper|as in|passed to"
    r"|used (?:by|in|for)|(?:returned|created|produced|given) by)\b"
    r"|:(?:py:)?(?:func|meth|class|obj|ref):",
    re.IGNORECASE,
)
_LONGEST = 400
_MOST_SENTENCES = 4


class Slot(Enum):
    SUMMARY = "summary"
    ENTRY = "entry"
    RESULT = "result"
    OTHER = "text"


class Passage(NamedTuple):
    op: Operator
    slot: Slot
    #: The parameter that it describes, if any.
    subject: str
    span: Span
    #: The whole summary or description that it is a sentence of.
    whole: Span
    #: The same for sentences that differ only in spacing, case or a full stop.
    key: str

    @property
    def text(self) -> str:
        return self.op.doc[self.span]

    @property
    def words(self) -> tuple[str, ...]:
        return stems(self.key)

    @property
    def gist(self) -> str:
        """Give what nearly equal summaries share; other sentences must be equal."""
        if self.slot is not Slot.SUMMARY or not self.opens:
            return self.key
        generic = word_list("generic.txt")
        kept = [word for word in self.words if word not in generic]
        return "\0".join(kept) if len(kept) > 1 else self.key

    def is_same_source(self, other: Passage) -> bool:
        """Whether the two are one piece of source that both show, such as a struct's field."""
        place = self.op.doc.text.place(self.span)
        return bool(place.end_line) and place == other.op.doc.text.place(other.span)

    @property
    def opens(self) -> bool:
        return self.span.start == self.whole.start

    @property
    def label(self) -> str:
        return f"the text of '{self.subject}'" if self.subject else f"the {self.slot.value}"

    @property
    def title(self) -> str:
        """Name it from the outside, with where it stands."""
        place = self.op.doc.text.position(self.span.start)
        whose = f"{self.op.short_name}'s '{self.subject}'" if self.subject else self.op.short_name
        return f"{whose} ({PurePath(place.path).name}:{place.line})"

    @property
    def slip(self) -> tuple[str, Span]:
        """Tell the mistake: a summary or description is copied, and mended, as a whole."""
        return self.op.identity, self.whole

    def cited(self, note: str = "the original") -> Related:
        return Related(self.op.doc.text.place(self.span), f"{note}, in {self.op.short_name}")


def passages_of(op: Operator) -> list[Passage]:
    doc = op.doc
    found = list(_sentences(op, Slot.SUMMARY, "", doc.summary))
    pairing = pair_up(op)
    meant = {extra.entry: extra.meant.name for extra in pairing.unknown if extra.meant}
    for entry in doc.parameter_entries:
        if entry.names:
            subject = meant.get(entry, entry.names[0].text)
            found += _sentences(op, Slot.ENTRY, subject, entry.description)
    for section in doc.sections:
        if section.topic in (Topic.RETURNS, Topic.YIELDS):
            for entry in section.entries:
                found += _sentences(op, Slot.RESULT, "", entry.description)
        elif section.topic is Topic.EXAMPLES:
            for line in _LINE.finditer(doc.prose, *section.body):
                if line[0].endswith(":\n"):
                    found += _sentences(op, Slot.OTHER, "", Span(line.start(), line.end() - 1))
    return found


def _sentences(op: Operator, slot: Slot, subject: str, whole: Span) -> Iterator[Passage]:
    value = op.doc.text.value
    start = whole.start
    for _ in range(_MOST_SENTENCES):
        if start >= whole.end:
            return
        pause = _BREAK.search(value, start, whole.end)
        end = pause.start() if pause else whole.end
        key = " ".join(value[start:end].split()).rstrip(". :")
        if " " in key and len(key) < _LONGEST and op.doc.prose[start:end].strip(NOT_PROSE):
            yield Passage(op, slot, subject, Span(start, end), whole, key[0].lower() + key[1:])
        start = pause.end() if pause else whole.end
