"""Witnesses that there is no such result as a section describes."""

from __future__ import annotations

from sphinxext_opdoc.analysis.claims.cues import Cue
from sphinxext_opdoc.analysis.hooks import may_repeat_result
from sphinxext_opdoc.analysis.parameters.type_conflicts import SCALARS
from sphinxext_opdoc.model.behaviour import NOTHING
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.type_words import COMPUTED, members_of
from sphinxext_opdoc.rules.rule import Fault, Flaw
from sphinxext_opdoc.rules.wrong_returns.said import Said

_WHOLE = SCALARS | {"list", "tuple", "dict", "set", COMPUTED}
#: With any of these, a class's section may tell what using an instance gives.
_USES = frozenset({"__call__", "__new__", "__iter__", "__getitem__", "__enter__", "forward"})


def flaw_of(said: Said) -> Flaw:
    return Flaw.UNTIDY if may_repeat_result(said.op, said.project) else Flaw.FALSE


def yields_instead(said: Said) -> Fault | None:
    # A generator with results has a return value of its own to describe.
    if said.op.behaviour.results or said.op.doc.about(Topic.YIELDS):
        return None
    if not said.promises_result or said.has(Cue.LAZY_RESULT):
        return None
    message = "a result is described, but it yields; title the section 'Yields'"
    # Sphinx has no field for what is yielded, so without a type nothing false is said.
    untyped = all(entry.type.empty for entry in said.section.entries)
    hint = said.op.doc.style is Style.FIELDS and untyped
    return Fault(said.section.heading, message, hint=hint, flaw=Flaw.UNTIDY)  # The entries hold.


def returns_nothing(said: Said) -> Fault | None:
    if said.op.behaviour.result_counts != {NOTHING} or not said.promises_result:
        return None
    message = "a result is described, but the code returns nothing"
    # Where a method's annotation promises it too, both tell subclasses what to return.
    is_contract = said.op.kind is Kind.METHOD and "None" not in (said.annotation or "None")
    return Fault(said.section.heading, message, hint=is_contract, flaw=flaw_of(said))


def nothing_is_yielded(said: Said) -> Fault | None:
    """A function may return another's generator, so what it returns must be known."""
    body = said.op.behaviour
    if body.yields or not body.results or not said.promises_result:
        return None
    returned = {result.kind for result in body.results if result.count}
    declared = {member.kind for member in members_of(said.annotation)}
    if not any(kinds and kinds <= _WHOLE for kinds in (returned, declared)):
        return None
    message = "it is said to yield, but it returns its result whole; title the section 'Returns'"
    return Fault(said.section.heading, message, flaw=flaw_of(said))


def constructor_has_result(said: Said) -> Fault | None:
    op = said.op
    if not said.promises_result or op.identity.endswith("__new__") or op.doc.template:
        return None
    if op.kind is Kind.CLASS and not _cannot_be_instance(said):
        return None
    message = "a result is described, but a constructor returns nothing; remove the section"
    # A binding's constructor is a function that does return the instance.
    hint = op.is_bound or _names_its_class(said)
    return Fault(said.section.heading, message, hint=hint, flaw=Flaw.UNTIDY)


def _names_its_class(said: Said) -> bool:
    """Whether it says, truly, that calling the class gives an instance."""
    owner = said.op.identity.split(".")[-2:][0]
    return [value.type.strip("`").rpartition(".")[2] for value in said.values] == [owner]


def _cannot_be_instance(said: Said) -> bool:
    """Whether a class's own section tells neither of an instance, nor of using one."""
    kinds = {member.kind for value in said.values for member in members_of(value.type)}
    if not kinds or not kinds <= SCALARS:
        return False
    cls = said.project.api.lineage(
        said.project.api.scope_of(said.op), said.op.identity.rpartition(".")[2]
    )
    return cls is not None and not (cls.unread or cls.ancestors or cls.members & _USES)
