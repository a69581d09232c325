"""The rule on prose that names a parameter which does not exist."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass

from sphinxext_opdoc.analysis.call_forms import call_forms
from sphinxext_opdoc.analysis.claims.nested import nested_names
from sphinxext_opdoc.analysis.names.likeness import is_mistake_for, shares_ending
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.prose import Treatment, Usage
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Passing, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_EVERYDAY = frozenset(
    {
        *dir(builtins),
        *keyword.kwlist,
        "self",
        "cls",
        "args",
        "kwargs",
        "nan",
        "inf",
        "out",
        "output",
        "result",
    }
)
_MEMBERS = (Kind.METHOD, Kind.PROPERTY, Kind.CLASS, Kind.CONSTRUCTOR)
_LONGEST = 40
_MOST_MENTIONS = 50
_PLAIN_OPERAND = Treatment.COMPARED | Treatment.SWITCHED
_OPERAND = Treatment.MEASURED | Treatment.TESTED
_ACCOUNTED_FOR = Treatment.DEFINED | Treatment.PAST | Treatment.FOREIGN


@dataclass
class UnknownName:
    """A name in the prose that nothing accounts for."""

    op: Operator
    name: str
    usages: dict[Span, Usage]
    #: The parameter that it is a mistake for, and that or else one with the same last word.
    close: str | None
    kin: str | None
    index: Index

    def treated(self, ways: Treatment) -> list[Span]:
        return [span for span, usage in self.usages.items() if usage.treatment & ways]


def stale_reference(op: Operator, project: Project) -> Iterator[Fault]:
    '''Prose names a parameter that does not exist.

    The parameter was renamed, or the sentence came from another operator.

    Bad::

        def total(data, keep_rank=False):
            """Add up the elements.

            :param data: The values.
            :param keep_rank: Whether the result has the same rank as `in_tensor`.
            """

    Good::

        def total(data, keep_rank=False):
            """Add up the elements.

            :param data: The values.
            :param keep_rank: Whether the result has the same rank as `data`.
            """
    '''
    signature, doc = op.signature, op.doc
    if not signature or not signature.parameters or doc.template:
        return
    known = signature.names
    if op.attachment:  # Its lines are as good a witness as a stub, and may be the only one.
        shown = (line for form in call_forms(op) for line in form.doc.signature_lines)
        known = known.union(*(line.signature.names for line in shown))
    elif not signature.declared:
        return
    names = [name for name in doc.mentions if name not in known and _could_be_parameter(name)]
    if not names:
        return
    index = project.derived(Index)
    real = [p.name for p in signature.parameters[:100] if not p.variadic]
    for name in _unaccounted(op, signature, [name for name in names if name not in index.defined]):
        usages = {span: doc.usage(span) for span in doc.mentions[name][:_MOST_MENTIONS]}
        close = next((one for one in real if _is_mistake_for(name, one)), None)
        kin = close or next((other for other in real if shares_ending(name, other)), None)
        unknown = UnknownName(op, name, usages, close, kin, index)
        operands = unknown.treated(_PLAIN_OPERAND) or unknown.treated(_OPERAND | Treatment.GIVEN)
        if not (kin or operands) or unknown.treated(_ACCOUNTED_FOR):
            continue
        if _is_element(unknown) or _is_callers_argument(op, name, project):
            continue
        may_be_anothers = not close and len(unknown.treated(Treatment.AFTER_LINK)) == len(usages)
        sure = () if may_be_anothers else matching_witnesses(_DECISIVE, unknown)
        if witnesses := sure or (project.wants_hints and matching_witnesses(_SUGGESTIVE, unknown)):
            advice = f"did you mean '{kin}'?" if kin else "name the one that is meant"
            message = f"the text speaks of '{name}', which is no parameter; {advice}"
            span = (operands or doc.mentions[name])[0]
            meant = (kin,) if kin else ()
            yield Fault(span, message, name, not sure, witnesses=witnesses, candidates=meant)


def _is_mistake_for(name: str, real: str) -> bool:
    """A compound such as "nodeid" is a thing of its own."""
    added = name[len(real) :] if name.startswith(real) else ""
    is_compound = len(added) > 1 and added not in ("es", "ed") and dictionary.is_word(added)
    return not is_compound and is_mistake_for(name, real)


def _could_be_parameter(name: str) -> bool:
    """Capitals are layouts and constants, and "n_rows" or "x_i" is how shapes are written."""
    is_notation = name.startswith("n_") or (len(name) == 3 and name[1] == "_")
    is_constant = len(name) > 1 and name.isupper()
    return len(name) < _LONGEST and not (name in _EVERYDAY or is_notation or is_constant)


def _unaccounted(op: Operator, signature: Signature, names: list[str]) -> list[str]:
    if not names:
        return []
    doc = op.doc
    renamed = {extra.name.text for extra in pair_up(op).unknown if extra.meant}
    known = {n.text for section in doc.sections for e in section.entries for n in e.names}
    known |= signature.other_names | op.call_parameters | op.documented_elsewhere
    # The types of the results and the citations bring in names of their own.
    spans = [e.type for section in doc.about(Topic.RETURNS, Topic.YIELDS) for e in section.entries]
    spans += [section.body for section in doc.about(Topic.REFERENCES)]
    known |= op.behaviour.mentioned.union(*(re.findall(r"\w+", doc[span]) for span in spans))
    known |= nested_names(doc.text.value, Span(0, len(doc.prose)))
    return [name for name in names if name in renamed or name not in known]


def _is_element(unknown: UnknownName) -> bool:
    """Whether it is the singular of a parameter, and stands for one of that one's elements."""
    name, documented = unknown.name, unknown.op.doc.documented_names
    plurals = {f"{name}s", f"{name}es", f"{name[:-1]}ies", f"{name[:-2]}ices"}
    is_singular = name not in documented and plurals & {*documented, *unknown.op.parameter_names}
    return bool(is_singular and unknown.treated(Treatment.ONE_OF_MANY))


def _is_callers_argument(op: Operator, name: str, project: Project) -> bool:
    """Whether a private helper's text speaks of a parameter of a function that calls it."""
    if op.short_name[:1] != "_" or name in op.doc.documented_names:
        return False
    callers = (
        one for one in project.in_file(op.place.path) if op.short_name in one.behaviour.calls
    )
    return any(name in one.parameter_names for one in callers)


def _is_closed(unknown: UnknownName) -> bool:
    """Whether a parameter is all that the name could be.

    A method's text may speak of its object's settings, and ``**kwargs`` may take anything.
    """
    op = unknown.op
    assert op.signature is not None
    is_open = op.kind in _MEMBERS or _takes_any_name(op.signature)
    is_global_flag = unknown.name.startswith(op.package + "_")
    return not (is_open or is_global_flag or unknown.name in op.doc.code_words)


def _takes_any_name(signature: Signature) -> bool:
    gathers = signature.takes(Passing.VAR_KEYWORD) and signature.gathered is None
    return gathers or bool(signature.unread)


def _is_argument_or_nothing(unknown: UnknownName) -> bool:
    return unknown.name in unknown.index.parameters or not unknown.index.is_in_code(unknown.name)


def _is_operand(unknown: UnknownName) -> bool:
    return bool(unknown.treated(_PLAIN_OPERAND | _OPERAND))


def has_stale_entry(unknown: UnknownName) -> bool:
    """An entry has the old name too."""
    is_documented = unknown.name in unknown.op.doc.documented_names
    return bool(unknown.kin) and is_documented and unknown.op.kind is not Kind.CLASS


def mistake_as_operand(unknown: UnknownName) -> bool:
    return bool(unknown.close) and _is_operand(unknown)


def mistake_unheard_of(unknown: UnknownName) -> bool:
    """It is nowhere in the code, and too long and too odd to be like a parameter by chance."""
    if not unknown.close or unknown.index.is_in_code(unknown.name):
        return False
    return (len(unknown.name) > 4 or "_" in unknown.close) and not dictionary.is_word(unknown.name)


def shortened_operand(unknown: UnknownName) -> bool:
    """It is the end of a parameter's name."""
    is_ending = (unknown.kin or "").endswith(f"_{unknown.name}")
    return is_ending and _is_operand(unknown) and _is_closed(unknown)


def plainly_an_argument(unknown: UnknownName) -> bool:
    is_plain = len(unknown.name) > 1 and bool(unknown.treated(_PLAIN_OPERAND))
    return is_plain and _is_argument_or_nothing(unknown) and _is_closed(unknown)


def listed_among_parameters(unknown: UnknownName) -> bool:
    """It stands between real parameters, and is one of another operator."""
    neighbours = next(iter(unknown.usages.values())).neighbours
    signature = unknown.op.signature
    between = bool(neighbours and signature and signature.names.issuperset(neighbours))
    return (
        between
        and bool(unknown.kin)
        and unknown.name in unknown.index.parameters
        and _is_closed(unknown)
    )


def tested_identifier(unknown: UnknownName) -> bool:
    """It is measured or tested, and is written as only a variable is."""
    doc = unknown.op.doc
    is_shown_in_use = any(doc[Span(span.end, span.end + 1)] == "." for span in unknown.usages)
    return "_" in unknown.name and not is_shown_in_use and operand_of_function(unknown)


def said_to_be_given(unknown: UnknownName) -> bool:
    could_be_argument = len(unknown.name) > 1 and _is_argument_or_nothing(unknown)
    return bool(unknown.treated(Treatment.GIVEN)) and could_be_argument and _is_closed(unknown)


def operand_of_function(unknown: UnknownName) -> bool:
    """It is measured or tested where only an argument could be. One letter is notation."""
    could_be_argument = len(unknown.name) > 1 and _is_argument_or_nothing(unknown)
    return could_be_argument and _is_operand(unknown) and _is_closed(unknown)


def near_a_parameter(unknown: UnknownName) -> bool:
    """It stands by itself somewhere: the head of a path is mostly a module or a folder."""
    doc = unknown.op.doc
    is_bare = any(doc[Span(span.end, span.end + 1)] not in (".", "/") for span in unknown.usages)
    return is_bare and bool(unknown.close) and _is_argument_or_nothing(unknown)


_DECISIVE = (
    has_stale_entry,
    mistake_as_operand,
    mistake_unheard_of,
    shortened_operand,
    plainly_an_argument,
    listed_among_parameters,
    tested_identifier,
    said_to_be_given,
)
_SUGGESTIVE = (operand_of_function, near_a_parameter)
