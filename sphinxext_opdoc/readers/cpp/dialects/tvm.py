"""TVM: ``RELAY_REGISTER_OP``, ``TVM_REGISTER_OP`` and ``OpDef``, with attribute structs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sphinxext_opdoc.model.signature import Default, Role
from sphinxext_opdoc.readers.cpp.chains import Call, Chain, is_computed, literal, plain_literal
from sphinxext_opdoc.readers.cpp.described import Draft, read_described
from sphinxext_opdoc.readers.cpp.dialect import Dialect, Result
from sphinxext_opdoc.readers.cpp.dialects import tvm_opdef
from sphinxext_opdoc.readers.cpp.structs import Struct, Structs
from sphinxext_opdoc.readers.cpp.tokens import name_text
from sphinxext_opdoc.readers.cpp.values import default_of

_REGISTER = ("RELAY_REGISTER_OP", "TVM_REGISTER_OP")
_STRUCT, _FIELD, _REFLECTION = "TVM_DECLARE_ATTRS", "TVM_ATTR_FIELD", "ObjectDef"
_DEFAULT_TRAITS = frozenset({"DefaultValue", "default_value"})
# The Python front end fills the struct, and may well have a default of its own.
_UNSTATED = Default("", literal=False)


def _read(chains: list[Chain]) -> Iterator[Result]:
    structs = Structs()
    registrations = []
    for chain in chains:
        opener = chain.opener.name.text
        if opener in _REGISTER:
            registrations.append(chain)
        elif opener == tvm_opdef.OPENER:
            for found in tvm_opdef.registrations(chain):
                if isinstance(found, Chain):
                    registrations.append(found)
                else:
                    yield found
        elif opener in (_STRUCT, _REFLECTION):
            declared = structs.declare(chain)
            for call in chain.named("def_ro", "def_rw"):
                _add_reflected(declared, call)
        elif opener == _FIELD and (struct := structs.holding(chain)) and chain.opener.argument(0):
            defaults = [default_of(call.argument(0)) for call in chain.named("set_default")]
            said = next((call.argument(0) for call in chain.named("describe")), [])
            struct.add(name_text(chain.opener.arguments[0][0]), defaults or [_UNSTATED], said)
    yield from read_described(registrations, _name, partial(_fill, structs))


def _add_reflected(struct: Struct, call: Call) -> None:
    defaults, said = [], []
    for tokens in call.arguments[2:]:
        texts = [token.text for token in tokens]
        if "(" in texts and _DEFAULT_TRAITS.intersection(texts[: texts.index("(")]):
            defaults.append(default_of(tokens[texts.index("(") + 1 : -1]))
        elif not is_computed(tokens):
            said = tokens
    if name := literal(call.argument(0)):
        struct.add(name, defaults or [_UNSTATED], said)


def _name(chain: Chain) -> str | None:
    return text.value if (text := plain_literal(chain.opener.argument(0))) else None


def _fill(structs: Structs, draft: Draft) -> None:
    for _, call in draft.calls("add_argument"):
        draft.add_argument(call, Role.INPUT)
    for chain, call in draft.calls("set_attrs_type")[-1:]:
        draft.add_struct(structs, call.argument(0), chain)
    tvm_opdef.fill(draft, structs)


_OPENERS = (*_REGISTER, tvm_opdef.OPENER, _STRUCT, _FIELD, _REFLECTION)
DIALECT = Dialect(dict.fromkeys(_OPENERS, ()), _read, classes=(tvm_opdef.OPENER,))
