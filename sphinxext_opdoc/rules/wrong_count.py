"""Rules on what only a registration states: counts, and which description is attached."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def wrong_count(op: Operator, project: Project) -> Iterator[Fault]:
    """A stated number of inputs, outputs or attributes is not the registered one.

    Readers cannot tell whether the number or the list is right. In a schema, a number that
    announces a numbered list is held against that list.

    Bad::

        /**
         * @brief Multiplies two vectors crosswise.
         * @par Inputs:
         * One input, including:
         * @li x1: A tensor.
         * @li x2: A tensor.
         */
        REG_OP(Cross).INPUT(x1, "T").INPUT(x2, "T").OP_END_FACTORY_REG(Cross)

    Good::

        /**
         * @brief Multiplies two vectors crosswise.
         * @par Inputs:
         * Two inputs, including:
         * @li x1: A tensor.
         * @li x2: A tensor.
         */
        REG_OP(Cross).INPUT(x1, "T").INPUT(x2, "T").OP_END_FACTORY_REG(Cross)
    """
    if op.signature is None or op.signature.unread:
        return
    for span, role, number, items in op.doc.counts:
        if items is not None:
            if items != number:
                yield Fault(span, f"{op.doc[span]} are announced, but {items} follow; correct it")
            continue
        registered = [p for p in op.signature.parameters if p.role is role]
        required = sum(parameter.required for parameter in registered)
        if not registered or any(parameter.variadic for parameter in registered):
            continue
        listed = sum(len(entry.names) for entry in op.doc.parameter_entries if entry.role is role)
        pairing = pair_up(op)
        explained = number == listed and bool(
            pairing.missing or pairing.unknown or pairing.repeated
        )
        if number not in (len(registered), required) and not explained:
            names = ", ".join(parameter.name for parameter in registered)
            message = f"the number of {role.value}s is given as {op.doc[span].lower()}, but"
            yield Fault(span, f"{message} {len(registered)} are registered ({names}); correct it")


def misattached_description(op: Operator, project: Project) -> Iterator[Fault]:
    """A description sits on the wrong registration, or overwrites another.

    Registrations of one name are merged, and whichever description is linked last wins. One
    that was meant for the operator above replaces the text of an operator that it only extends.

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
