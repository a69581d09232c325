"""The rule on the counts that a registration states."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault


def wrong_count(op: Operator, project: Project) -> Iterator[Fault]:
    """A stated number of inputs, outputs or attributes is not the registered one.

    Readers cannot tell whether the number or the list is right. In a schema, a number that
    announces a numbered list must match that list.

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
