"""The rule on examples that no longer fit their operator. No example is ever run."""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.kinship import name_words, own_name, related
from sphinxext_opdoc.analysis.pairing import similarity
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.examples import Arguments, Call
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Passing, Role, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, testifying

_MOST_CALLS = 50


def stale_example(op: Operator, project: Project) -> Iterator[Fault]:
    '''An example makes a call that the signature rejects, or calls only a sibling.

    Whoever copies it gets an error, or learns about another operator. A call counts only when
    it is plainly to this operator, so ``np.histogram`` in another library's ``histogram`` does
    not, and neither does one that is shown to fail, or is a term of an equation.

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
    if op.kind in (Kind.PROPERTY, Kind.METHOD) or not (code := op.doc.code.lower()):
        return
    names = {own_name(op), op.identity.rpartition(".")[2], *op.registered_aliases}
    if not any(name.strip("_").lower() in code for name in names):
        if op.kind is not Kind.CONSTRUCTOR and not own_name(op).startswith("_") and ">>>" in code:
            yield from _calls_only_sibling(op, project.derived(Index))
    elif own_name(op) in op.behaviour.defines:
        return  # It returns a function of its own name, which is what the example calls.
    elif op.signature and op.signature.declared and not op.doc.template:
        said = set()
        calls = [call for call in op.doc.calls if call.name in names]
        holders = {call.holder for call in calls if call.holder}
        for call in calls[:_MOST_CALLS]:
            passed = None if call.aside else op.doc.arguments(call)
            # Generated operators show real calls as ``clip(x, 1, 8) = [1, 8]``.
            if passed and passed.in_equation and op.is_written:
                continue
            fault = _rejection(op, op.signature, passed) if passed and not passed.fails else None
            if fault and fault.message not in said and _is_ours(op, call, holders):
                said.add(fault.message)
                yield fault


def _is_ours(op: Operator, call: Call, holders: set[str]) -> bool:
    bindings = op.doc.bindings
    if holder := call.holder.rpartition(".")[2]:
        # A module on the way to it, or a capital such as F or R for one.
        leads_here = holder in op.name.split(".")[:-1] or (len(holder) == 1 and holder.isupper())
        return leads_here and holder not in bindings.assigned and len(holders) == 1
    top = op.identity.partition(".")[0].strip("_")
    packages = {
        package.removeprefix("_") for name, package in bindings.imported if name == call.name
    }
    return (
        not hasattr(builtins, call.name) and call.name not in bindings.defined and packages <= {top}
    )


def _rejection(op: Operator, signature: Signature, passed: Arguments) -> Fault | None:
    witnesses = testifying(_OF_REJECTION, op, signature, passed)
    if not witnesses:
        return None
    span = passed.span
    if subject := unknown_keyword(op, signature, passed):
        start = op.doc.text.value.find(subject, span.start + len(own_name(op)))
        span = Span(start, start + len(subject))
        nearest = max(signature.names, key=lambda n: (similarity(subject, n), n), default="")
        close = similarity(subject, nearest) >= 0.5
        advice = f"did you mean '{nearest}'?" if close else "update the call"
        message = f"passes '{subject}', which is no parameter; {advice}"
    elif too_many_arguments(op, signature, passed):
        most = len(_positional(signature))
        message = f"passes {passed.positional} arguments by position, and it takes {most}"
        message += "; update the call"
    else:
        lacking = missing_arguments(op, signature, passed)
        subject, listed = lacking[0], ", ".join(f"'{name}'" for name in lacking)
        message = f"leaves out the required {listed}; update the call"
    return Fault(span, f"the example {message}", subject, witnesses=witnesses)


def unknown_keyword(op: Operator, signature: Signature, passed: Arguments) -> str:
    unknown = (keyword for keyword in passed.keywords if keyword not in signature.names)
    return next((keyword for keyword in unknown if not _may_accept(op, signature, keyword)), "")


def too_many_arguments(op: Operator, signature: Signature, passed: Arguments) -> bool:
    is_more = passed.positional > len(_positional(signature))
    return (
        is_more
        and not signature.takes(Passing.VAR_POSITIONAL)
        and _is_countable(op, signature, passed)
    )


def missing_arguments(op: Operator, signature: Signature, passed: Arguments) -> list[str]:
    given = {*passed.keywords, *_positional(signature)[: passed.positional]}
    lacking = [p.name for p in signature.parameters if p.required and p.name not in given]
    # A decorator may supply one argument itself.
    is_short = len(lacking) > op.behaviour.decorated
    return lacking if is_short and _is_countable(op, signature, passed) else []


def _positional(signature: Signature) -> list[str]:
    return [parameter.name for parameter in signature.parameters if parameter.positional]


def _is_countable(op: Operator, signature: Signature, passed: Arguments) -> bool:
    by_role = any(parameter.role is not Role.ARGUMENT for parameter in signature.parameters)
    is_open = passed.partial or by_role or signature.unread or signature.further_names
    return op.is_written and not is_open


def _may_accept(op: Operator, signature: Signature, keyword: str) -> bool:
    if keyword in signature.other_names or signature.unread:
        return True
    if not signature.takes(Passing.VAR_KEYWORD):
        return False
    # A generated operator takes **kwargs only to hand them to a parser of the listed ones.
    is_generated = not op.is_written and bool(op.doc.parameter_entries)
    kin = any(name.split("_")[0] == keyword.split("_")[0] for name in signature.names)
    return not (is_generated and kin) or keyword in op.doc.documented_names


def _calls_only_sibling(op: Operator, index: Index) -> Iterator[Fault]:
    for call in op.doc.calls:
        other = index.defined.get(call.name)
        if other is None or other.kind is not op.kind or not calls_namesake(op, other, call):
            continue
        if related(op, other) or _is_spoken_of(op, call.name) or _is_explained(op, other):
            continue
        copied = _place_in(other, op, call)
        place = other.doc.text.position(copied) if copied >= 0 else other.place
        yield Fault(
            Span(call.callee.end - len(call.name), call.callee.end),
            f"the example calls {call.name}, never {own_name(op)}; call this one",
            hint=not sibling_has_line(op, other, call),
            related=(Related(place, f"the original, in {other.short_name}"),),
            witnesses=testifying(_OF_SIBLING, op, other, call),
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


def _is_spoken_of(op: Operator, name: str) -> bool:
    """Whether the prose mentions the sibling, as a class does its usual heir."""
    return name in op.doc.prose or any(name in op.doc[code.span] for code in op.doc.inline_code)


def _is_explained(op: Operator, other: Operator) -> bool:
    """Whether the text around the example sets the two side by side, by the words that differ."""
    sections = op.doc.about(Topic.EXAMPLES)
    said = {word for one in sections for word in stems(op.doc.prose[slice(*one.body)])}
    return {*name_words(op)} ^ {*name_words(other)} <= said if said else False


_OF_REJECTION = (unknown_keyword, too_many_arguments, missing_arguments)
_OF_SIBLING = (calls_namesake, sibling_has_line)
WITNESSES = (*_OF_REJECTION, *_OF_SIBLING)
