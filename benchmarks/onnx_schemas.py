"""Compare what opdoc reads from the installed onnx wheel's sources with its compiled schemas.

Usage: python benchmarks/onnx_schemas.py
"""

import math
import sys
from collections import Counter
from pathlib import Path

import onnx
import onnx.defs

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.values import evaluate
from sphinxext_opdoc.readers.languages import REGISTRIES, family_of
from sphinxext_opdoc.readers.sources import Sources

GOAL = 0.97
REQUIRED, ABSENT = "<required>", "<absent>"


def compiled_default(attribute):
    if attribute.required:
        return REQUIRED
    if not attribute.default_value.type:
        return ABSENT
    value = onnx.helper.get_attribute_value(attribute.default_value)
    if isinstance(value, list):
        return [one.decode() if isinstance(one, bytes) else one for one in value]
    return value.decode() if isinstance(value, bytes) else value


def read_default(parameter):
    default = parameter.default
    if default is None or default.text == "None":
        return ABSENT if default else REQUIRED
    if default.text.startswith("TensorProto."):  # opdoc keeps the member's name.
        return getattr(onnx.TensorProto, default.text.partition(".")[2])
    return evaluate(default.text) if default.literal else default


def same(one, other):
    if isinstance(one, float) and isinstance(other, (int, float)):
        return math.isclose(one, other, rel_tol=1e-6)  # The compiled one is a float32.
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other


def option(parameter):
    return "Variadic" if parameter.variadic else "Optional" if parameter.default else "Single"


def differences(schema, op):
    """Name the aspects in which the two differ."""
    read = {role: [p for p in op.signature.parameters if p.role is role] for role in Role}
    for role, operands in ((Role.INPUT, schema.inputs), (Role.OUTPUT, schema.outputs)):
        real = [(one.name, one.option.name) for one in operands]
        if real != [(p.name, option(p)) for p in read[role]]:
            yield "signature"
    defaults = {p.name: read_default(p) for p in read[Role.ATTRIBUTE]}
    if set(defaults) != set(schema.attributes) or not all(
        same(compiled_default(one), defaults[name]) for name, one in schema.attributes.items()
    ):
        yield "signature"
    types = {p.name: set(p.annotation.split(", ")) for p in read[Role.CONSTRAINT]}
    constraints = schema.type_constraints
    if types != {
        c.type_param_str: set(", ".join(c.allowed_type_strs).split(", ")) for c in constraints
    }:
        yield "types"
    described = (*schema.inputs, *schema.outputs, *schema.attributes.values(), *constraints)
    texts = [schema.doc or "", *(one.description for one in described)]
    spans = [op.doc.sections[0].body, *(entry.description for entry in op.doc.parameter_entries)]
    if sorted(text.strip() for text in texts) != sorted(op.doc[span].strip() for span in spans):
        yield "texts"


def main():
    paths = [p for p in Path(onnx.defs.__file__).parent.rglob("*") if family_of(p) is REGISTRIES]
    reading = REGISTRIES.link(Sources(Store()), paths)
    read = {(op.edition.domain, op.name, op.edition.version): op for op in reading.operators}
    schemas = onnx.defs.get_all_schemas_with_history()
    wrong = Counter()
    for schema in schemas:
        op = read.pop((schema.domain, schema.name, schema.since_version), None)
        aspects = set(differences(schema, op)) if op else {"signature", "types", "texts"}
        wrong.update(aspects)
        label = f"{schema.name}-{schema.since_version}"
        if aspects:
            print(f"{label}: differs in {', '.join(sorted(aspects))}" if op else f"{label}: unread")
        if op and op.edition.unread:
            print(f"{label}: read in part, because of {op.edition.unread}")
    for key in read:
        print(f"{key}: read, but not compiled")
    total = len(schemas)
    print(f"onnx {onnx.__version__}, {total} schemas")
    print(f"names, roles and defaults agree: {total - wrong['signature']}")
    print(f"allowed types agree: {total - wrong['types']}")
    print(f"all texts agree: {total - wrong['texts']}")
    print(f"read in part: {sum(bool(op.edition.unread) for op in reading.operators)}")
    return int(wrong["signature"] > (1 - GOAL) * total)


if __name__ == "__main__":
    sys.exit(main())
