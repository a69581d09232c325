"""Make an operator of each call form, with the form's entries and the signature that it shows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from keyword import iskeyword

from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import ABSENT, Form, Parameter, Passing, Signature, Status


@lru_cache(maxsize=1024)
def call_forms(op: Operator) -> Sequence[Operator]:
    """Give the operator itself, unless it has several forms, or overloads to choose from."""
    if op.kind is Kind.PROPERTY or op.in_cpp:  # Each overload of a binding is an operator already.
        return (op,)
    docs = op.doc.forms((own_name(op), op.identity.rpartition(".")[2]))
    real = [one for one in op.signatures if one.form is not Form.DESCRIBED]
    if not docs and not (len(real) > 1 and op.doc.signature_lines):
        return (op,)
    docs = docs or [op.doc]
    shown = _names(line for doc in docs for line in _lines(doc))
    # The only list may well serve all the forms.
    shared = shown if sum(bool(doc.parameter_entries) for doc in docs) == 1 else frozenset()
    forms = []
    for index, doc in enumerate(docs):
        # A form with no line of its own speaks for them all.
        lines = _lines(doc) or [line for other in docs for line in _lines(other)]
        if _is_unread(doc, index):
            signatures = []
        elif real:
            signatures = [_best_fit(line, real, shown) for line in lines] or real
        else:
            signatures = [_as_described(line, op) for line in lines] or [*op.signatures]
        signatures = [one.also_taking(shared - _names(lines)) for one in signatures]
        elsewhere = op.documented_elsewhere | _left_to_others(doc, docs, shown, index)
        forms.append(
            replace(op, doc=doc, signatures=tuple(signatures), documented_elsewhere=elsewhere)
        )
    return forms


def _lines(doc: Docstring) -> list[Signature]:
    return [line.signature for line in doc.signature_lines if not line.signature.hidden]


def _is_unread(doc: Docstring, index: int) -> bool:
    """Whether a further form has a line that is not Python."""
    return index > 0 and not doc.signature_lines


def _left_to_others(
    doc: Docstring, docs: Sequence[Docstring], shown: frozenset[str], index: int
) -> frozenset[str]:
    """A form may have no list, or list only what it adds. One that repeats an entry owes all."""
    if not doc.parameter_entries:
        return shown if index or any(one.parameter_entries for one in docs) else frozenset()
    above = frozenset().union(*(one.documented_names for one in docs[:index]))
    return above if above.isdisjoint(doc.documented_names) else frozenset()


def _as_described(line: Signature, op: Operator) -> Signature:
    """Take a line for the truth, with what the reader knew beside the lines."""
    known = op.signatures[0] if op.signatures else line
    return line._replace(receivers=line.receivers | known.receivers).also_taking(
        known.further_names
    )


def _best_fit(line: Signature, overloads: list[Signature], shown: frozenset[str]) -> Signature:
    """Give the overload that a line shows, with what is true of the others that it may show."""
    overloads = _named_like(line, overloads)
    best = min(overloads, key=lambda one: _misfit(line, one))
    peers = [one for one in overloads if _misfit(line, one)[:2] == _misfit(line, best)[:2]]
    always_required = set.intersection(*map(_required, overloads))
    by_position = {p.name for one in overloads for p in one.parameters if p.positional}

    def widened(parameter: Parameter) -> Parameter:
        namesakes = [p for one in peers for p in one.parameters if p.name == parameter.name]
        if len({p.annotation for p in namesakes}) > 1:
            parameter = parameter._replace(annotation="")
        if not (parameter.positional or parameter.variadic) and parameter.name in by_position:
            parameter = parameter._replace(passing=Passing.POSITIONAL)
        defaults = [p.default for p in namesakes]
        if parameter.required and parameter.name not in always_required:
            defaults.append(ABSENT)
        return parameter.also_defaulting_to(defaults)

    fit = best._replace(
        parameters=tuple(map(widened, best.parameters)),
        receivers=best.receivers | line.receivers,
        form=Form.DECLARED,
    )
    gathered = {p.name for p in line.variadics}
    taken = gathered | (line.names & _names(overloads)) | (_names(peers) - shown)
    return fit.marking(shown - line.names, Status.IN_SOME_FORMS).also_taking(taken - fit.names)


def _misfit(line: Signature, overload: Signature) -> tuple[int, ...]:
    """Count the names that it lacks, those that it needs, and then the smaller differences."""
    unshown = overload.names - line.names
    by_keyword = {p.name for p in overload.parameters if not p.positional}
    moved = sum(p.positional and p.name in by_keyword for p in line.parameters)
    return len(line.names - overload.names), len(unshown & _required(overload)), moved, len(unshown)


def _named_like(line: Signature, overloads: list[Signature]) -> list[Signature]:
    """Let a line name a position as it likes, where the overloads do not agree on one name."""
    strangers = line.names - _names(overloads)
    for index, name in enumerate(p.name for p in line.parameters if p.positional):
        there = [p for one in overloads for p in one.parameters[index : index + 1] if p.positional]
        rivals = {p.name for p in there} - line.names
        if name in strangers and (len(rivals) > 1 or (iskeyword(name) and rivals)):
            overloads = [_renamed(one, rivals, index, name) for one in overloads]
    return overloads


def _renamed(signature: Signature, old: set[str], index: int, new: str) -> Signature:
    parameters = (
        p._replace(name=new) if at == index and p.name in old else p
        for at, p in enumerate(signature.parameters)
    )
    return signature._replace(parameters=tuple(parameters)).also_taking(old)


def _names(signatures: Iterable[Signature]) -> frozenset[str]:
    return frozenset().union(*(one.names for one in signatures))


def _required(signature: Signature) -> set[str]:
    return {p.name for p in signature.parameters if p.required}
