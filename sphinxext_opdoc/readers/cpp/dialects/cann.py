"""CANN and GraphEngine: a Doxygen comment above ``REG_OP(Name).INPUT(...).ATTR(...)``."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.registered.doxygen import parse_doxygen
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Role, Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.chains import Call, Chain
from sphinxext_opdoc.readers.cpp.dialect import Dialect, Result
from sphinxext_opdoc.readers.cpp.tokens import Token, spelling
from sphinxext_opdoc.readers.cpp.values import default_of

_SLOTS = {
    "INPUT": (Role.INPUT, Passing.POSITIONAL),
    "OPTIONAL_INPUT": (Role.INPUT, Passing.POSITIONAL),
    "DYNAMIC_INPUT": (Role.INPUT, Passing.VAR_POSITIONAL),
    "OUTPUT": (Role.OUTPUT, Passing.POSITIONAL),
    "DYNAMIC_OUTPUT": (Role.OUTPUT, Passing.VAR_POSITIONAL),
    "ATTR": (Role.ATTRIBUTE, Passing.KEYWORD_ONLY),
    "REQUIRED_ATTR": (Role.ATTRIBUTE, Passing.KEYWORD_ONLY),
    "GRAPH": (Role.ATTRIBUTE, Passing.KEYWORD_ONLY),
    "DYNAMIC_GRAPH": (Role.ATTRIBUTE, Passing.KEYWORD_ONLY),
}
_END = "OP_END_FACTORY_REG"
_SCALARS = {"Int": "int", "Float": "float", "Bool": "bool", "String": "str", "Type": "dtype"}


def _read(chains: list[Chain]) -> Iterator[Result]:
    for chain in chains:
        written = chain.opener.argument(0)
        if written and written[0].kind == "string":
            yield Skip(written[0].text.strip('"'), Reason.OTHER_DIALECT, "REG_OP", chain.place.path)
        elif len(written) != 1 or not all(call.arguments for call in chain.calls):
            yield unreadable(spelling(written) or "REG_OP", chain.place, "a name is missing")
        elif not chain.named(_END):
            cause = f"the registration breaks off before {_END}"
            yield unreadable(written[0].text, chain.place, cause)
        else:
            yield _operator(written[0].text, chain)


def _operator(name: str, chain: Chain) -> Operator | Skip:
    file, comment = chain.origin.file, chain.comment
    if comment is None:
        return Skip(name, Reason.NO_DOCSTRING, path=file.path)
    symbols = {spelling(call.argument(0)): call.argument(1) for call in chain.named("DATATYPE")}
    parameters = [_parameter(call, symbols) for call in chain.named(*_SLOTS)]
    unique = {(parameter.role, parameter.name): parameter for parameter in parameters}
    signature = Signature(
        tuple(unique.values()), unread=Reason.UNREAD_REGISTRATION if chain.incomplete else None
    )
    # Each branch of an #if may register the same attribute.
    attributes = (one for one in parameters if one.role is Role.ATTRIBUTE)
    signature = signature.with_presets([(p.name, p.default) for p in attributes if p.default])
    text = Text.at(file.text[comment.start : comment.end], file.place(comment.start))
    doc = parse_doxygen(text, signature)
    return Operator(
        name,
        name,
        Kind.REGISTRATION,
        Provenance.REGISTERED,
        chain.place,
        doc,
        (signature,),
        ignored_rules=chain.ignored_rules,
    )


def _parameter(call: Call, symbols: dict[str, list[Token]]) -> Parameter:
    method, name = call.name.text, spelling(call.argument(0))
    role, passing = _SLOTS[method]
    if role is Role.ATTRIBUTE:
        default = default_of(call.argument(2)) if method == "ATTR" else None
        kind = "graph" if "GRAPH" in method else _attribute_type(spelling(call.argument(1)))
        return Parameter(name, passing, default, kind, role)
    tokens = symbols.get(spelling(call.argument(1)).strip('"'), call.argument(1))
    words = [t.text for t in tokens if t.kind == "name" and t.text not in ("TensorType", "ge")]
    shown = [standard_dtype(word) or word.removeprefix("DT_") for word in words]
    # What a family such as NumberType holds is defined outside the tree.
    listed = bool(words) and all(word.startswith("DT_") for word in words)
    return Parameter(
        name,
        passing,
        Default("absent", literal=False) if method == "OPTIONAL_INPUT" else None,
        f"Tensor[{', '.join(shown)}]" if shown and shown != ["ALL"] else "Tensor",
        role,
        dtypes=frozenset(shown) if listed else None,
    )


def _attribute_type(written: str) -> str:
    element = re.sub(r"\A(?:List){0,3}", "", written)
    depth = written.count("List") - element.count("List")
    return "list[" * depth + _SCALARS.get(element, element) + "]" * depth


DIALECT = Dialect({"REG_OP": (*_SLOTS, "DATATYPE", _END)}, _read, closers=(_END,))
