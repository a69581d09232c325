"""The rule on descriptions that sit on the wrong registration."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def misattached_description(op: Operator, project: Project) -> Iterator[Fault]:
    """A description sits on the wrong registration, or overwrites another.

    Registrations of one name are merged, and the description that is linked last wins.

    Bad::

        NNVM_REGISTER_OP(pool).describe("Pools any input.").set_num_inputs(1);
        NNVM_REGISTER_OP(quantized_pool).set_num_inputs(3);
        NNVM_REGISTER_OP(pool).describe("Pools int8 input only.");

    Good::

        NNVM_REGISTER_OP(pool).describe("Pools any input.").set_num_inputs(1);
        NNVM_REGISTER_OP(quantized_pool).describe("Pools int8 input only.").set_num_inputs(3);
    """
    for place, other, neighbour in op.overwritings:
        message = f"this description and the one at {PurePath(other.path).name}:{other.line}"
        remedy = f"was it meant for {neighbour}, which has none?" if neighbour else "keep one"
        cited = (Related(other, "the other description"),)
        yield Fault(place, f"{message} overwrite each other; {remedy}", related=cited)
