"""The part of ``stale-example`` on an example that came along when a class was copied."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.references import meant_to_run
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import name_words, own_name, related, speaks_of
from sphinxext_opdoc.model.api import Found
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def by_identity(project: Project) -> dict[str, Operator]:
    return {op.identity: op for op in project.operators}


def builds_only_sibling(op: Operator, project: Project) -> Iterator[Fault]:
    if op.kind not in (Kind.CLASS, Kind.METHOD, Kind.CONSTRUCTOR):
        return
    identity = op.identity if op.kind is Kind.CLASS else op.identity.rpartition(".")[0]
    name = identity.rpartition(".")[2]
    if name.startswith("_") or name in op.doc.code_words:
        return
    known = project.derived(by_identity)
    cls = known.get(identity)
    # A class that its own example does not build is a base, or comes from elsewhere.
    if cls is None or (op is not cls and cls.doc.code and name not in cls.doc.code_words):
        return
    names = project.derived(meant_to_run, op)
    if any(isinstance(one.found, Found) and one.found.identity == identity for one in names):
        return  # It goes by an alias.
    for one in names:
        target = one.found
        if not (one.reference.passed and isinstance(target, Found)):
            continue
        other = known.get(target.identity)
        if other is None or other.kind is not Kind.CLASS or related(cls, other):
            continue
        counterpart = other.identity + op.identity[len(identity) :]
        original = known.get(counterpart, other)
        if speaks_of(op, own_name(other)):
            continue
        ours = project.api.resolve(project.api.scope_of(op), tuple(identity.split(".")))
        if not isinstance(ours, Found) or not _are_siblings(cls, ours, other, target):
            continue
        if shares_example(op, original, own_name(other)):
            yield Fault(
                one.reference.span,
                f"the example builds {own_name(other)}, never {name}; use this class",
                related=(Related(original.place, f"the sibling, {original.short_name}"),),
                witnesses=(shares_example.__name__,),
                written_for=(own_name(other),),
            )
            return


def _are_siblings(cls: Operator, ours: Found, other: Operator, theirs: Found) -> bool:
    if ours.identity in theirs.ancestors or theirs.identity in ours.ancestors:
        return False
    is_alike = name_words(cls)[-1:] == name_words(other)[-1:]
    return is_alike or bool(ours.ancestors and ours.ancestors == theirs.ancestors)


def shares_example(op: Operator, original: Operator, sibling: str) -> bool:
    """The sibling's docstring builds it too, and has most of the example's lines."""
    ours, theirs = ({row.strip() for row in one.doc.code.splitlines()} for one in (op, original))
    return sibling in original.doc.code_words and 2 * len(ours & theirs) >= len(ours)
