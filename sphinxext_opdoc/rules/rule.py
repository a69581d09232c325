"""What a rule is, and what it yields."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.text import Place, Span


class Flaw(Enum):
    """The kind of a fault, from which `engine.judging.severity` decides how much it matters."""

    #: The text is false: a name, default, type, copy or misspelling.
    FALSE = "false"
    #: Something is left out, is out of order or renders badly, or a hook repeats its caller.
    UNTIDY = "untidy"
    #: Good projects differ on it.
    CONVENTION = "convention"


@dataclass(frozen=True)
class Habit:
    """A way of writing that a fault is one use of. If it prevails, it is house style."""

    #: As the summary calls it.
    name: str
    #: Whether a document is a place for it, so either has the fault or avoids it.
    could_show: Callable[[Any], bool] = field(compare=False)
    #: Tells apart habits of one name.
    kind: str = ""
    #: What the source of each such place has in it.
    word: str = ""
    #: No mistake leads to it, so that a few uses show intent.
    is_chosen: bool = False


class Fault(NamedTuple):
    """A mistake in the document at hand."""

    #: Where in the docstring it is, or else its place in the source.
    span: Span | Place
    message: str
    subject: str = ""
    #: The evidence is too weak for a warning, whatever the `flaw`.
    hint: bool = False
    related: tuple[Related, ...] = ()
    fix: tuple[Replacement, ...] = ()
    #: Faults with the same key are one mistake, of which only the first is reported.
    duplicate_key: Hashable = None
    #: The names of the witnesses that decided it.
    witnesses: tuple[str, ...] = ()
    #: For a copy, the names of the operator and the parameter that the text was written for.
    written_for: tuple[str, ...] = ()
    #: The real parameters, where the mistake cannot be seen without them.
    parameters: tuple[Parameter, ...] = ()
    flaw: Flaw = Flaw.FALSE
    #: For a fault that is not false text, each habit that would account for it.
    habits: tuple[Habit, ...] = ()
    #: If it has no `fix`, the words or names that may be meant, the likeliest first.
    candidates: tuple[str, ...] = ()
    #: The proved edits, where several are likely.
    choices: tuple[tuple[Replacement, ...], ...] = ()


def matching_witnesses(
    witnesses: Iterable[Callable[..., object]], *evidence: object
) -> tuple[str, ...]:
    """Name the witnesses that hold. Each is a function of the evidence."""
    return tuple(witness.__name__ for witness in witnesses if witness(*evidence))


class Rated(NamedTuple):
    rule: Rule
    fault: Fault
    warns: bool


#: It takes an `Operator`, or any `Document` if its rule says so.
Check = Callable[[Any, Project], Iterator[Fault]]


class Rule(NamedTuple):
    """A check, named after its function and explained by that function's docstring."""

    check: Check
    #: Judges an inherited docstring against the override too.
    sees_overrides: bool = False
    #: It never warns unasked. Selecting such a rule by name is asking for its hints.
    only_hints: bool = False
    #: Some of its faults come with a fix.
    fixable: bool = False
    #: Judges what a page describes by hand too, which has no docstring.
    sees_descriptions: bool = False
    #: It needs only text, so it judges what belongs to no operator too.
    sees_documents: bool = False
    #: Its faults matter only where the text is rendered.
    is_of_rendering: bool = False

    def judges(self, document: Document) -> bool:
        if not isinstance(document, Operator):
            return self.sees_documents
        if document.description:
            return self.sees_descriptions
        return self.sees_overrides or not document.inherited_from

    @property
    def name(self) -> str:
        return self.check.__name__.replace("_", "-")

    @property
    def explanation(self) -> str:
        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def plain_explanation(self) -> str:
        text = self.explanation.replace("``", "`")
        return text.replace("\nBad::", "\nBad:").replace("\nGood::", "\nGood:")

    @property
    def summary(self) -> str:
        return self.explanation.partition("\n")[0]
