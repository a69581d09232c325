"""MXNet: ``NNVM_REGISTER_OP(name).describe(...)``, with ``dmlc::Parameter`` structs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sphinxext_opdoc.model.signature import Default, Role
from sphinxext_opdoc.readers.cpp.chains import Chain, literal
from sphinxext_opdoc.readers.cpp.described import Draft, read_described
from sphinxext_opdoc.readers.cpp.dialect import Dialect, Result
from sphinxext_opdoc.readers.cpp.structs import Struct, Structs
from sphinxext_opdoc.readers.cpp.tokens import Token, name_text, spelling
from sphinxext_opdoc.readers.cpp.values import default_of

_REGISTER = ("NNVM_REGISTER_OP", "MXNET_REGISTER_OP_PROPERTY")
_STRUCT, _FIELD, _ALIAS = "DMLC_DECLARE_PARAMETER", "DMLC_DECLARE_FIELD", "DMLC_DECLARE_ALIAS"
# Every generated front end takes these as well.
_ALWAYS_TAKEN = frozenset({"out", "name", "num_args"})


def _read(chains: list[Chain]) -> Iterator[Result]:
    structs = Structs()
    for chain in chains:
        if chain.opener.name.text == _STRUCT:
            structs.declare(chain)
        elif chain.opener.name.text == _FIELD and (struct := structs.holding(chain)):
            _add_field(struct, chain)
        elif chain.opener.name.text == _ALIAS and (struct := structs.holding(chain)):
            struct.aliases.add(spelling(chain.opener.argument(1)))
    registrations = [chain for chain in chains if chain.opener.name.text in _REGISTER]
    return read_described(registrations, _name, partial(_fill, structs))


def _name(chain: Chain) -> str | None:
    written = chain.opener.argument(0)
    return written[0].text if len(written) == 1 else None


def _add_field(struct: Struct, chain: Chain) -> None:
    if len(chain.opener.argument(0)) != 1:
        return
    choices = {
        spelling(call.argument(1)): text.value
        for call in chain.named("add_enum")
        if (text := literal(call.argument(0)))
    }
    defaults = []
    for call in chain.named("set_default"):
        choice = choices.get(spelling(call.argument(0)))
        default = Default(repr(choice), literal=True) if choice else default_of(call.argument(0))
        if not choice and (choices or chain.incomplete):
            default = default._replace(literal=False)  # A number that stands for a name.
        defaults.append(default)
    said = next((call.argument(0) for call in reversed(chain.named("describe"))), [])
    names = (text.value for call in chain.named("add_enum") if (text := literal(call.argument(0))))
    allowed = () if chain.incomplete else tuple(dict.fromkeys(names))
    struct.add(name_text(chain.opener.arguments[0][0]), defaults, said, allowed)


def _fill(structs: Structs, draft: Draft) -> None:
    draft.further_names = _ALWAYS_TAKEN
    documented: list[Struct] = []
    for chain, call in draft.calls("add_argument", "add_arguments"):
        if call.name.text == "add_argument":
            kind = spelling(call.argument(1))
            draft.add_argument(
                call, Role.INPUT if "NDArray" in kind or "Symbol" in kind else Role.ATTRIBUTE
            )
        elif struct := structs.find(_before(call.argument(0), "::"), chain):
            if struct not in documented:
                documented.append(struct)
                draft.items += struct.items
                draft.further_names |= struct.aliases
        else:
            draft.open_ended = True
    # Internal operators need no list of attributes.
    is_public = draft.calls("describe") and (
        draft.name[0] != "_" or draft.calls("add_alias") or documented
    )
    for chain, call in draft.calls("set_attr_parser"):
        parsed = structs.find(_before(call.argument(0), ">"), chain)
        draft.further_names |= parsed.aliases if parsed else set()
        if parsed and parsed not in documented and is_public and not draft.open_ended:
            listed = {item.parameter for struct in documented for item in struct.items}
            taken = [item.parameter for item in (*draft.items, *parsed.items)]
            own = {item.parameter for item in parsed.items}
            draft.parameters = [
                p for p in taken if (p not in listed or p in own) and p.name != "num_args"
            ]


def _before(tokens: list[Token], mark: str) -> str:
    """Give the name before the last `mark`, as in ``Param::__FIELDS__`` or ``Parser<Param>``."""
    texts = [token.text for token in tokens]
    return next((texts[i - 1] for i in range(len(texts) - 1, 0, -1) if texts[i] == mark), "")


DIALECT = Dialect(dict.fromkeys((*_REGISTER, _STRUCT, _FIELD, _ALIAS), ()), _read)
