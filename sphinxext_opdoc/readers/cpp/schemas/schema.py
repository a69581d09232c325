"""What an ``OpSchema`` holds, call by call."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sphinxext_opdoc.docstrings.registered.described import Item
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.signature import ABSENT, Default, Parameter, Passing, Role
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.schemas.values import GAP, Symbol, Unknown, Value, as_text
from sphinxext_opdoc.readers.cpp.tokens import Token

#: The methods that bear on the documentation. Nothing reads the arguments of any other.
METHODS = frozenset(
    {"SetDoc", "Input", "Output", "Attr", "Arg", "TypeConstraint", "FillUsing"}
    | {"SetName", "SetDomain", "SinceVersion", "AllowUncheckedAttributes"}
)
_KINDS = {"INT": "int", "FLOAT": "float", "STRING": "str"}
_TENSOR = re.compile(r"tensor\((\w+)\)")


@dataclass(eq=False)
class Schema:
    name: Value = None
    domain: Value = None
    version: Value = None
    doc: Text | None = None
    inputs: dict[int, Item] = field(default_factory=dict)
    outputs: dict[int, Item] = field(default_factory=dict)
    attributes: dict[str, Item] = field(default_factory=dict)
    constraints: dict[str, Item] = field(default_factory=dict)
    #: The attributes that say neither that they are required nor that they are not.
    unmarked: set[str] = field(default_factory=set)
    #: It may have parameters that were not seen.
    open_ended: bool = False
    #: Where something could not be worked out.
    gaps: list[Token] = field(default_factory=list)

    def lose(self, token: Token) -> None:
        self.gaps.append(token)
        self.open_ended = True

    def record(self, method: Token, arguments: list[Value]) -> None:
        match method.text, arguments:
            case "SetDoc", [doc]:
                self.doc = self._text(doc, method)
            case "SetName", [name]:
                self.name = name
            case "SetDomain", [domain]:
                self.domain = domain
            case "SinceVersion", [version]:
                self.version = version
            case "AllowUncheckedAttributes", []:
                self.open_ended = True
            case "Input" | "Output", [int(index), Text(name), *_] if GAP not in name:
                self._add_operand(method, index, *arguments[1:5])
            case "Attr" | "Arg", [Text(name), _, *_] if GAP not in name:
                if name not in self.attributes:  # As in ONNX, the first one stays.
                    self._add_attribute(method, *arguments[:4])
            case "TypeConstraint", [Text(name), types, said] if GAP not in name:
                self._add_constraint(method, arguments[0], types, said)
            case _:
                self.lose(method)

    def items(self) -> Iterator[Item]:
        yield from (self.inputs[index] for index in sorted(self.inputs))
        yield from self.attributes.values()
        yield from (self.outputs[index] for index in sorted(self.outputs))
        yield from self.constraints.values()

    def _text(self, value: Value, method: Token) -> Text:
        text = Text.at("", method.place) if value is None else as_text(value, method)
        if GAP in text.value:
            self.gaps.append(value.token if isinstance(value, Unknown) else method)
        return text

    def _item(self, parameter: Parameter, name: Text, said: Value, method: Token) -> Item:
        text = self._text(said, method)
        return Item(parameter, name, shown(text), GAP in text.value)

    def _add_operand(
        self,
        method: Token,
        index: int,
        name: Text,
        said: Value = None,
        kind: Value = None,
        option: Value = False,
    ) -> None:
        is_input = method.text == "Input"
        # The first releases took a flag for "optional".
        how = option.name if isinstance(option, Symbol) else "Optional" if option is True else ""
        if isinstance(option, Unknown):
            self.gaps.append(option.token)
        parameter = Parameter(
            name.value,
            Passing.VAR_POSITIONAL if how == "Variadic" else Passing.POSITIONAL,
            ABSENT if how == "Optional" else None,
            kind.value if isinstance(kind, Text) and GAP not in kind.value else "",
            Role.INPUT if is_input else Role.OUTPUT,
            default_known=kind is not None and not isinstance(option, Unknown),
        )
        (self.inputs if is_input else self.outputs)[index] = self._item(
            parameter, name, said, method
        )

    def _add_attribute(self, method: Token, name: Text, said: Value, *rest: Value) -> None:
        kind, given = [*rest, None, None][:2]
        if isinstance(kind, Text):  # It explains how the default is worked out.
            kind, given = given, False
        if given is None:
            self.unmarked.add(name.value)
        default = None if given is None or given is True else _default(given)
        unknown = default is not None and not default.text
        if unknown:
            self.gaps.append(given.token if isinstance(given, Unknown) else method)
        parameter = Parameter(
            name.value,
            Passing.KEYWORD_ONLY,
            default,
            _annotation(kind.name) if isinstance(kind, Symbol) else "",
            Role.ATTRIBUTE,
            default_known=not unknown,
        )
        self.attributes[name.value] = self._item(parameter, name, said, method)

    def _add_constraint(self, method: Token, name: Text, types: Value, said: Value) -> None:
        listed = [as_text(one, method).value for one in types] if type(types) is list else [GAP]
        if GAP in "".join(listed):
            self.gaps.append(types.token if isinstance(types, Unknown) else method)
        elements = [match[1] for one in listed if (match := _TENSOR.fullmatch(one))]
        dtypes = frozenset(standard_dtype(one) or one for one in elements)
        parameter = Parameter(
            name.value,
            Passing.KEYWORD_ONLY,
            None,
            ", ".join(dict.fromkeys(listed)).replace(GAP, "…"),
            Role.CONSTRAINT,
            dtypes=dtypes if len(elements) == len(listed) else None,
            least_dtypes=dtypes,
            default_known=False,
        )
        self.constraints.setdefault(name.value, self._item(parameter, name, said, method))


def shown(text: Text) -> Text:
    return text._replace(value=text.value.replace(GAP, "…"))


def _annotation(kind: str) -> str:
    single = kind.removesuffix("S")
    name = _KINDS.get(single, single.lower())
    return name if single == kind else f"list[{name}]"


def _default(value: Value) -> Default:
    """Write a default as Python. That of an unknown value has no text."""
    if value is False:
        return ABSENT
    if isinstance(value, Symbol):  # Texts give it by name as often as by number.
        return Default(f"{value.owner}.{value.name}", literal=False)
    if isinstance(value, Text) and GAP not in value.value:
        return Default(repr(value.value), literal=True)
    if isinstance(value, (int, float)):
        return Default(repr(value), literal=True)
    if type(value) is list and all(item.literal for item in map(_default, value)):
        return Default(f"[{', '.join(_default(item).text for item in value)}]", literal=True)
    return Default("", literal=False)
