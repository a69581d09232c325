"""The rule on parameters without an entry."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from sphinxext_opdoc.analysis.claims.remarks import defers
from sphinxext_opdoc.analysis.parameters.explanations import (
    described_by_its_class,
    is_explained_in_prose,
    lists_only_options,
)
from sphinxext_opdoc.analysis.parameters.pairing import (
    describes_instances,
    pair_up,
    renamed_by_override,
)
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.english.dictionary import american
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit

#: From this many omissions on, a list that has fewer entries is taken for notes on a few.
_MANY_OMITTED = 5
#: Its operands are passed by syntax, and under no name.
_OPERATOR = re.compile(r"__(?!call__)\w+__")


@each_form
def undocumented_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has no entry, although the docstring lists others.

    Readers take the list to be complete. It is a hint where the list looks short on purpose.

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
    # Names and types alone make a sketch.
    is_selection |= op.is_written and all(e.description.empty for e in op.doc.parameter_entries)
    is_selection |= op.kind is Kind.METHOD and bool(_OPERATOR.fullmatch(own_name(op)))
    for parameter in missing:
        what = f"{parameter.role.value} '{parameter.name}'"
        heading = headings.get(parameter.role, sections[0].heading)
        fault = partial(omission, habits=tuple(_habits(op, parameter, project)))
        hint = op.behaviour.deprecated or _is_left_to_its_class(op, parameter, project)
        if op.inherited_from:
            inherited = (Related(op.doc.text.place(heading), "the inherited docstring"),)
            message = f"{what} has no entry in the inherited docstring; give the override its own"
            hint = hint or parameter.name in renamed_by_override(op).values()
            yield fault(op.place, message, parameter.name, hint, inherited)
        else:
            owner = op.identity.rpartition(".")[0] if op.kind is Kind.CONSTRUCTOR else op.identity
            duplicate_key = (owner, parameter.role, parameter.name)
            message = f"{what} has no entry; add one"
            hint = hint or is_selection or _is_ignored(op, parameter, project)
            hint = hint or _may_be_supplied(op, parameter) or _is_other_spelling(op, parameter)
            hint = hint or _is_left_to_prose(op, parameter) or _needs_no_entry(op, parameter)
            yield fault(heading, message, parameter.name, hint, duplicate_key=duplicate_key)


def _habits(op: Operator, parameter: Parameter, project: Project) -> Iterator[Habit]:
    name = parameter.name

    def habit(about: str, is_place: Callable[[Operator], object], word: str = "") -> Habit:
        def could_show(one: Operator) -> bool:
            return bool(one.signature and one.doc.parameter_entries and is_place(one))

        return Habit(f"no entry for {about}", could_show, word=word)

    yield habit(f"'{name}'", lambda one: name in one.parameter_names, name)
    if name in project.derived(_inherited, op):
        yield habit("inherited parameters", lambda one: project.derived(_inherited, one))
    if op.signature and parameter == op.signature.parameters[0]:
        yield habit("first parameters", lambda one: len(one.parameter_names) > 1)


def _inherited(project: Project, op: Operator) -> frozenset[str]:
    return project.api.overridden_parameters(op) & op.parameter_names


def _is_left_to_its_class(op: Operator, parameter: Parameter, project: Project) -> bool:
    overrides = op.kind is Kind.METHOD and (op.inherited_from or project.derived(_inherited, op))
    return bool(overrides) and parameter.name in described_by_its_class(op, project)


def _is_ignored(op: Operator, parameter: Parameter, project: Project) -> bool:
    """Whether it is an option that is only accepted, as to fit an interface."""
    body, names = op.behaviour, op.parameter_names
    if op.kind is Kind.CLASS or body.decorated or "locals" in body.calls or not op.is_written:
        return False
    # A body that leaves most of its parameters alone is a stand-in, and tells nothing.
    read = {name for name in names if body.use_of(name).read}
    if parameter.name in read:
        return False
    if parameter.name in project.derived(_inherited, op):
        return True
    is_telling = 2 * len(read) > len(names) > 3 or (bool(read) and _may_override(op, project))
    return is_telling and not parameter.required


def _may_override(op: Operator, project: Project) -> bool:
    """Whether it is a method of a class whose base is out of sight."""
    if op.kind is not Kind.METHOD:
        return False
    lineage = project.api.lineage(project.api.scope_of(op), op.identity.split(".")[-2])
    return bool(lineage and lineage.unread)


def _is_other_spelling(op: Operator, parameter: Parameter) -> bool:
    """Whether it is ``color`` beside a ``colour`` that has an entry, or the other way round."""
    described = op.doc.documented_names & op.parameter_names
    return american(parameter.name) in {american(name) for name in described - {parameter.name}}


def _needs_no_entry(op: Operator, parameter: Parameter) -> bool:
    """Whether the list is only for options, or a sentence explains this one."""
    assert op.signature is not None
    is_operand = parameter.positional and parameter == op.signature.parameters[0]
    if (parameter.required or is_operand) and lists_only_options(op.doc):
        return True
    required = {one for one in op.signature.parameters if one.required}
    if parameter.required and len(required) > 1 and required <= {*pair_up(op).missing}:
        return not pair_up(op).unknown  # One may be forgotten, but hardly all.
    return not parameter.required and is_explained_in_prose(op.doc, parameter.name)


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
