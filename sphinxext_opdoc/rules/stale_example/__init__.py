"""The rule on examples that no longer fit their operator. No example is ever run."""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.references import meant_to_run
from sphinxext_opdoc.analysis.parameters.pairing import similarity
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import name_words, own_name, related, speaks_of
from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.api import Found
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.examples import Call
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rejected_calls import Callee, rejection
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses
from sphinxext_opdoc.rules.stale_example.sibling_classes import builds_only_sibling, by_identity

_MOST_CALLS = 50


def stale_example(op: Operator, project: Project) -> Iterator[Fault]:
    '''An example makes a call that the signature rejects, or calls only a sibling.

    Whoever copies it gets an error, or learns about another operator. A call that is shown to fail
    does not count.

    Bad::

        def tile(data, repeats):
            """Repeat a tensor.

            >>> tile([1, 2], reps=3)
            """

    Good::

        def tile(data, repeats):
            """Repeat a tensor.

            >>> tile([1, 2], repeats=3)
            """
    '''
    if op.kind is Kind.PROPERTY or not (code := op.doc.code.lower()):
        return
    names = {own_name(op), op.identity.rpartition(".")[2], *op.registered_aliases}
    is_shown = any(name.strip("_").lower() in code for name in names)
    if is_shown and own_name(op) not in op.behaviour.defines:  # Else the example calls its result.
        yield from _rejected_by_name(op, names)
        yield from _rejected_when_followed(op, project)
    faults: list[Fault] = []
    is_open = op.kind is not Kind.CONSTRUCTOR and not own_name(op).startswith("_")
    if not is_shown and is_open and ">>>" in code:
        faults += _calls_only_sibling(op, project)
    yield from faults or builds_only_sibling(op, project)


def _rejected_by_name(op: Operator, names: set[str]) -> Iterator[Fault]:
    if op.kind is Kind.METHOD or not (op.signature and op.signature.declared) or op.doc.template:
        return
    listed = frozenset() if op.is_written else op.doc.documented_names
    callee = Callee(own_name(op), op.signature, op.behaviour.decorated, op.is_written, listed)
    calls = [call for call in op.doc.calls if call.name in names]
    holders = {call.holder for call in calls if call.holder}
    for call in calls[:_MOST_CALLS]:
        passed = None if call.aside else op.doc.arguments(call)
        # Generated operators show real calls as ``clip(x, 1, 8) = [1, 8]``.
        if not passed or passed.fails or (passed.in_equation and op.is_written):
            continue
        fault = rejection(op, callee, passed, "the example")
        if fault and _is_ours(op, call, holders):
            yield fault


def _rejected_when_followed(op: Operator, project: Project) -> Iterator[Fault]:
    """Judge the calls that imports and instances lead to this operator."""
    for one in project.derived(meant_to_run, op):
        passed, target = one.reference.passed, one.found
        if passed and isinstance(target, Found) and target.signature and one.is_operator(op):
            callee = Callee(own_name(op), target.signature, target.decorated)
            if fault := rejection(op, callee, passed, "the example"):
                yield fault


def _is_ours(op: Operator, call: Call, holders: set[str]) -> bool:
    bindings = op.doc.bindings
    if holder := call.holder.rpartition(".")[2]:
        # A module on the way to it, or a capital such as F or R for one.
        leads_here = holder in op.name.split(".")[:-1] or (len(holder) == 1 and holder.isupper())
        return leads_here and holder not in bindings.assigned and len(holders) == 1
    top = op.package.strip("_")
    packages = {
        package.removeprefix("_") for name, package in bindings.imported if name == call.name
    }
    return (
        not hasattr(builtins, call.name) and call.name not in bindings.defined and packages <= {top}
    )


def _calls_only_sibling(op: Operator, project: Project) -> Iterator[Fault]:
    is_method = op.kind is Kind.METHOD
    for call in op.doc.calls:
        if is_method:
            cls = op.identity.rpartition(".")[0]
            other = project.derived(by_identity).get(f"{cls}.{call.name}")
        else:
            other = project.derived(Index).defined.get(call.name)
        if other is None or other.kind is not op.kind or not calls_namesake(op, other, call):
            continue
        if related(op, other) or speaks_of(op, call.name) or _is_explained(op, other):
            continue
        if is_method and not sibling_has_line(op, other, call):
            continue
        copied = _place_in(other, op, call)
        place = other.doc.text.position(copied) if copied >= 0 else other.place
        yield Fault(
            Span(call.callee.end - len(call.name), call.callee.end),
            f"the example calls {call.name}, never {own_name(op)}; call this one",
            hint=not sibling_has_line(op, other, call),
            related=(Related(place, f"the original, in {other.short_name}"),),
            witnesses=matching_witnesses(_OF_SIBLING, op, other, call),
            written_for=(call.name,),
        )
        return


def calls_namesake(op: Operator, other: Operator, call: Call) -> bool:
    """The two names differ in one word."""
    ours, theirs = name_words(op), name_words(other)
    return len(ours) == len(theirs) and sum(map(str.__ne__, ours, theirs)) == 1


def sibling_has_line(op: Operator, other: Operator, call: Call) -> bool:
    """The other's docstring has the very line, and the names are alike."""
    alike = len(name_words(op)) > 1 or similarity(own_name(op), call.name) > 0.7
    return alike and _place_in(other, op, call) >= 0


def _place_in(other: Operator, op: Operator, call: Call) -> int:
    line = op.doc[Span(call.callee.start, call.statement.source.end)].partition("\n")[0]
    return other.doc.text.value.find(line)


def _is_explained(op: Operator, other: Operator) -> bool:
    """Whether the text around the example sets the two side by side, by the words that differ."""
    sections = op.doc.about(Topic.EXAMPLES)
    said = {word for one in sections for word in stems(op.doc.prose[slice(*one.body)])}
    return {*name_words(op)} ^ {*name_words(other)} <= said if said else False


_OF_SIBLING = (calls_namesake, sibling_has_line)
