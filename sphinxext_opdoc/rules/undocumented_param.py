"""The rule on parameters without an entry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sphinxext_opdoc.analysis.claims.remarks import defers
from sphinxext_opdoc.analysis.parameters.omissions import is_left_out_by_habit
from sphinxext_opdoc.analysis.parameters.pairing import (
    describes_instances,
    pair_up,
    renamed_by_override,
)
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.dictionary import american
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw

#: From this many omissions on, a list that has fewer entries is taken for notes on a few.
_MANY_OMITTED = 5


@each_form
def undocumented_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has no entry, although the docstring lists others.

    Readers take the list to be complete, so they never learn of the parameter. It is a hint where
    the list looks short on purpose.

    Bad::

        def max_pool(data, size):
            """Keep the largest value of each window.

            Parameters
            ----------
            data : Tensor
                The values to pool.
            """

    Good::

        def max_pool(data, size):
            """Keep the largest value of each window.

            Parameters
            ----------
            data : Tensor
                The values to pool.
            size : int
                The length of a window.
            """
    '''
    if op.signature is None:
        return
    omission = partial(Fault, flaw=Flaw.UNTIDY, parameters=op.signature.parameters)
    if not op.doc.parameter_entries:
        if not project.wants_hints:
            return
        wanted = [p.name for p in op.signature.parameters if p.ordinary and not p.variadic]
        if wanted and not (op.doc.template or op.documented_elsewhere or op.inherited_from):
            message = f"no parameter has an entry; add a section for {', '.join(wanted)}"
            yield omission(op.doc.summary, message, flaw=Flaw.CONVENTION)
        return
    missing = pair_up(op).missing
    if op.inherited_from:
        missing = [p for p in missing if p.name not in op.inherited_from.names]
    if not missing or defers(op.doc) or describes_instances(op):
        return
    sections = op.doc.about(Topic.PARAMETERS)
    headings = {section.role: section.heading for section in reversed(sections)}
    is_selection = len(missing) >= max(_MANY_OMITTED, len(op.doc.documented_names) + 1)
    for parameter in missing:
        what = f"{parameter.role.value} '{parameter.name}'"
        heading = headings.get(parameter.role, sections[0].heading)
        is_habit = bool(parameter.default) and is_left_out_by_habit(op, parameter.name, project)
        if op.inherited_from:
            inherited = (Related(op.doc.text.place(heading), "the inherited docstring"),)
            message = f"{what} has no entry in the inherited docstring; give the override its own"
            hint = is_habit or parameter.name in renamed_by_override(op).values()
            yield omission(op.place, message, parameter.name, hint, inherited)
        else:
            owner = op.identity.rpartition(".")[0] if op.kind is Kind.CONSTRUCTOR else op.identity
            duplicate_key = (owner, parameter.role, parameter.name)
            message = f"{what} has no entry; add one"
            hint = is_selection or _is_ignored(op, parameter) or _may_be_supplied(op, parameter)
            hint = hint or is_habit or _is_other_spelling(op, parameter)
            hint = hint or _is_left_to_prose(op, parameter)
            yield omission(heading, message, parameter.name, hint, duplicate_key=duplicate_key)


def _is_ignored(op: Operator, parameter: Parameter) -> bool:
    """Whether it is an option that is only accepted, as to fit an interface."""
    body, names = op.behaviour, op.parameter_names
    if op.kind is Kind.CLASS or parameter.required or body.decorated or "locals" in body.calls:
        return False
    # A body that leaves most of its parameters alone is a stand-in, and tells nothing.
    read = {name for name in names if body.use_of(name).read}
    return parameter.name not in read and 2 * len(read) > len(names) > 3


def _is_other_spelling(op: Operator, parameter: Parameter) -> bool:
    """Whether it is ``color`` beside a ``colour`` that has an entry, or the other way round."""
    described = op.doc.documented_names & op.parameter_names
    return american(parameter.name) in {american(name) for name in described - {parameter.name}}


def _is_left_to_prose(op: Operator, parameter: Parameter) -> bool:
    """Whether an attached text shows it, and it is the operand or the entries are all shared."""
    doc = op.doc
    shown = [p.name for line in doc.signature_lines for p in line.signature.parameters]
    if op.attachment is None or not (parameter.name in shown or parameter.name in doc.mentions):
        return False
    starts = (doc.text.anchor(entry.span.start) for entry in doc.parameter_entries)
    is_operand = shown[:1] == [parameter.name] and parameter.required
    return is_operand or not any(map(op.attachment.owns, starts))


def _may_be_supplied(op: Operator, parameter: Parameter) -> bool:
    assert op.signature is not None
    is_first = parameter == op.signature.parameters[0] and parameter.required
    return is_first and op.kind is Kind.FUNCTION and op.behaviour.decorated
