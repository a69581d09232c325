"""Work out which values a parameter allows, from all that the code says of it."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.choices import Basis, ValueSet, annotated_values
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Parameter

_NO_STRINGS = frozenset(
    {"int", "float", "bool", "complex", "list", "tuple", "dict", "set", "callable", "type"}
    | {"ndarray", "tensor", "array", "nonetype", "mapping"}
)


class Allowed(NamedTuple):
    basis: Basis
    values: tuple[object, ...]
    synonyms: tuple[str, ...] = ()
    #: No other string will do.
    exact: bool = True
    #: The set is defined elsewhere, and other operators may support more of it.
    shared: bool = False


def allowed_values(op: Operator, parameter: Parameter, project: Project) -> list[Allowed]:
    """Give each restriction that holds, that which is enforced first."""
    found = []
    if parameter.choices:
        found.append(Allowed(Basis.REGISTRATION, parameter.choices))
    if guard := op.behaviour.use_of(parameter.name).accepted:
        found += _resolved(op, guard, project)
    if parameter.annotation and not parameter.choices:
        found += _resolved(op, annotated_values(parameter.annotation), project)
    return found


def _resolved(op: Operator, written: ValueSet, project: Project) -> list[Allowed]:
    whole, basis = written._replace(names=()), written.basis
    for name in written.names:
        part = (
            None
            if _holds_no_strings(name)
            else project.api.value_set(project.api.scope_of(op), name)
        )
        if part and part.basis is Basis.ENUM and len(part.values) == 1:
            continue  # It only makes a sentinel.
        whole = whole.joined(part or ValueSet(basis, names=(name,)))
        basis = Basis.ENUM if part and part.basis is Basis.ENUM else basis
    others = {name for name in whole.names if not _holds_no_strings(name)}
    # In ``Mode | str`` the string is a member's value.
    if others - {"str"} or (others and basis is not Basis.ENUM):
        return []
    if all(value is None or isinstance(value, bool) for value in whole.values):
        return []
    shared = len(whole.values) > len(written.values)
    return [Allowed(basis, whole.values, whole.synonyms, not others, shared)]


def _holds_no_strings(name: str) -> bool:
    return name.rpartition(".")[2].lower() in _NO_STRINGS
