"""The rule on prose that names a parameter which does not exist."""

from __future__ import annotations

import builtins
import keyword
from collections.abc import Iterator
from dataclasses import dataclass

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.likeness import is_slip, shares_ending
from sphinxext_opdoc.analysis.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.prose import Treatment, Usage
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Passing, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, testifying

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
_BESIDE = 30
_PLAIN_OPERAND = Treatment.COMPARED | Treatment.SWITCHED
_OPERAND = Treatment.MEASURED | Treatment.TESTED
_LOOSE_OPERAND = Treatment.INSPECTED | Treatment.GIVEN
_ACCOUNTED_FOR = Treatment.DEFINED | Treatment.PAST | Treatment.FOREIGN


@dataclass
class Stray:
    """A name in the prose that nothing accounts for."""

    op: Operator
    name: str
    usages: dict[Span, Usage]
    #: The parameter that it is a slip for, and that or else one with the same last word.
    close: str | None
    kin: str | None
    index: Index

    def treated(self, ways: Treatment) -> list[Span]:
        return [span for span, usage in self.usages.items() if usage.treatment & ways]


def stale_reference(op: Operator, project: Project) -> Iterator[Fault]:
    '''Prose names a parameter that does not exist.

    The parameter was renamed, or the sentence came from another operator. A name in backticks
    is reported when neither the docstring nor the code accounts for it, and it is either a slip
    for a real parameter, or plainly treated as an argument, as in "If `x` is True" or in a
    condition under Raises. With less, it is a hint.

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
    if not signature or not signature.parameters or not signature.declared or doc.template:
        return
    names = [
        name for name in doc.mentions if name not in signature.names and _could_be_parameter(name)
    ]
    if not names:
        return
    index = project.derived(Index)
    real = [p.name for p in signature.parameters[:100] if not p.variadic]
    for name in _unaccounted(op, signature, [name for name in names if name not in index.defined]):
        usages = {span: doc.usage(span) for span in doc.mentions[name][:_MOST_MENTIONS]}
        close = next((one for one in real if _is_slip(name, one)), None)
        kin = close or next((other for other in real if shares_ending(name, other)), None)
        stray = Stray(op, name, usages, close, kin, index)
        operands = stray.treated(_PLAIN_OPERAND) or stray.treated(_OPERAND | _LOOSE_OPERAND)
        if not (kin or operands) or stray.treated(_ACCOUNTED_FOR):
            continue
        if _is_callers_argument(op, name, project):
            continue
        may_be_anothers = not close and len(stray.treated(Treatment.AFTER_LINK)) == len(usages)
        sure = () if may_be_anothers else testifying(_DECISIVE, stray)
        if witnesses := sure or (project.wants_hints and testifying(_SUGGESTIVE, stray)):
            advice = f"did you mean '{kin}'?" if kin else "name the one that is meant"
            message = f"the text speaks of '{name}', which is no parameter; {advice}"
            span = (operands or doc.mentions[name])[0]
            yield Fault(span, message, name, hint=not sure, witnesses=witnesses)


def _is_slip(name: str, real: str) -> bool:
    """A compound such as "nodeid" is a thing of its own."""
    added = name[len(real) :] if name.startswith(real) else ""
    is_compound = len(added) > 1 and added not in ("es", "ed") and dictionary.is_word(added)
    return not is_compound and is_slip(name, real)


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
    return [
        name
        for name in names
        if name in renamed
        or not (
            name in known
            or name in op.behaviour.mentioned
            or name in doc.introduced
            or name in doc.remarks.nested_names
        )
    ]


def _is_callers_argument(op: Operator, name: str, project: Project) -> bool:
    """Whether a private helper's text speaks of a parameter of a function that calls it."""
    if op.short_name[:1] != "_" or name in op.doc.documented_names:
        return False
    callers = (
        one for one in project.in_file(op.place.path) if op.short_name in one.behaviour.calls
    )
    return any(name in one.parameter_names for one in callers)


def _is_closed(stray: Stray) -> bool:
    """Whether a parameter is all that the name could be.

    A method's text may speak of its object's settings, and ``**kwargs`` may take anything.
    """
    op = stray.op
    assert op.signature is not None
    is_open = op.kind in _MEMBERS or _takes_any_name(op.signature)
    is_global_flag = stray.name.startswith(op.package + "_")
    return not (is_open or is_global_flag or stray.name in op.doc.code_words)


def _takes_any_name(signature: Signature) -> bool:
    gathers = signature.takes(Passing.VAR_KEYWORD) and signature.gathered is None
    return gathers or bool(signature.unread)


def _is_argument_or_nothing(stray: Stray) -> bool:
    return stray.name in stray.index.parameters or not stray.index.is_in_code(stray.name)


def _is_operand(stray: Stray) -> bool:
    return bool(stray.treated(_PLAIN_OPERAND | _OPERAND))


def has_stale_entry(stray: Stray) -> bool:
    """An entry has the old name too."""
    is_documented = stray.name in stray.op.doc.documented_names
    return bool(stray.kin) and is_documented and stray.op.kind is not Kind.CLASS


def slip_as_operand(stray: Stray) -> bool:
    return bool(stray.close) and _is_operand(stray)


def slip_unheard_of(stray: Stray) -> bool:
    """It is nowhere in the code, and too long and too odd to be like a parameter by chance."""
    if not stray.close or stray.index.is_in_code(stray.name):
        return False
    return (len(stray.name) > 4 or "_" in stray.close) and not dictionary.is_word(stray.name)


def shortened_operand(stray: Stray) -> bool:
    """It is the end of a parameter's name."""
    is_ending = (stray.kin or "").endswith(f"_{stray.name}")
    return is_ending and _is_operand(stray) and _is_closed(stray)


def plainly_an_argument(stray: Stray) -> bool:
    is_plain = len(stray.name) > 1 and bool(stray.treated(_PLAIN_OPERAND))
    return is_plain and _is_argument_or_nothing(stray) and _is_closed(stray)


def listed_among_parameters(stray: Stray) -> bool:
    """It stands between real parameters, and is one of another operator."""
    neighbours = next(iter(stray.usages.values())).neighbours
    signature = stray.op.signature
    between = bool(neighbours and signature and signature.names.issuperset(neighbours))
    return (
        between and bool(stray.kin) and stray.name in stray.index.parameters and _is_closed(stray)
    )


def cause_of_exception(stray: Stray) -> bool:
    """Raises says that its value is checked, and the code has never heard of it."""
    op = stray.op
    assert op.signature is not None
    tests = stray.treated(Treatment.TESTED | Treatment.SWITCHED)
    raises = op.doc.about(Topic.RAISES)
    if not any(section.body.holds(span.start) for section in raises for span in tests):
        return False
    could_be_argument = len(stray.name) > 1 and _is_argument_or_nothing(stray)
    is_built = op.kind is Kind.CLASS and not _takes_any_name(op.signature)
    return could_be_argument and (is_built or _is_closed(stray))


def siblings_name(stray: Stray) -> bool:
    """The entry of a parameter calls it by the like name that it has in another operator."""
    if "_" not in stray.name or stray.name not in stray.index.parameters or not _is_closed(stray):
        return False
    doc = stray.op.doc
    alone = [code.span for code in doc.inline_code if code.span in stray.usages]
    words = set(stray.name.split("_"))
    return any(
        shares_ending(stray.name, name.text) and words < set(name.text.split("_"))
        for name, entry, _ in pair_up(stray.op).pairs
        if any(entry.span.holds(span.start) for span in alone)
    )


def inspected_like_a_parameter(stray: Stray) -> bool:
    """Its shape is spoken of in the same breath as that of a real parameter."""
    op = stray.op
    assert op.signature is not None
    real = (span for name in op.signature.names for span in op.doc.mentions.get(name, ()))
    inspected = stray.treated(Treatment.INSPECTED)
    beside = (
        span for span in real if any(abs(span.start - at.start) < _BESIDE for at in inspected)
    )
    alike = any(op.doc.usage(span).treatment & Treatment.INSPECTED for span in beside)
    return (
        alike and len(stray.name) > 1 and stray.name in stray.index.parameters and _is_closed(stray)
    )


def tested_identifier(stray: Stray) -> bool:
    """It is measured or tested, and is written as only a variable is."""
    doc = stray.op.doc
    is_shown_in_use = any(doc[Span(span.end, span.end + 1)] == "." for span in stray.usages)
    return "_" in stray.name and not is_shown_in_use and operand_of_function(stray)


def said_to_be_given(stray: Stray) -> bool:
    could_be_argument = len(stray.name) > 1 and _is_argument_or_nothing(stray)
    return bool(stray.treated(Treatment.GIVEN)) and could_be_argument and _is_closed(stray)


def operand_of_function(stray: Stray) -> bool:
    """It is measured or tested where only an argument could be. One letter is notation."""
    could_be_argument = len(stray.name) > 1 and _is_argument_or_nothing(stray)
    return could_be_argument and _is_operand(stray) and _is_closed(stray)


def near_a_parameter(stray: Stray) -> bool:
    """It stands by itself somewhere: the head of a path is mostly a module or a folder."""
    doc = stray.op.doc
    is_bare = any(doc[Span(span.end, span.end + 1)] not in (".", "/") for span in stray.usages)
    return is_bare and bool(stray.close) and _is_argument_or_nothing(stray)


_DECISIVE = (
    has_stale_entry,
    slip_as_operand,
    slip_unheard_of,
    shortened_operand,
    plainly_an_argument,
    listed_among_parameters,
    cause_of_exception,
    siblings_name,
    inspected_like_a_parameter,
    tested_identifier,
    said_to_be_given,
)
_SUGGESTIVE = (operand_of_function, near_a_parameter)
WITNESSES = (*_DECISIVE, *_SUGGESTIVE)
