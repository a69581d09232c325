"""TVM's ``OpDef("name", "text")`` builder, in the spellings that it is known to have had.

They are those of TVM's commit 053571e8, and of scattered other revisions of its main branch.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from sphinxext_opdoc.docstrings.registered.described import Item
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.signature import Parameter, Passing, Role
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.chains import Call, Chain, is_computed, literal, plain_literal
from sphinxext_opdoc.readers.cpp.described import Draft
from sphinxext_opdoc.readers.cpp.macros import Arguments
from sphinxext_opdoc.readers.cpp.structs import Structs
from sphinxext_opdoc.readers.cpp.tokens import (
    Token,
    code_of,
    comma_joined,
    spelling,
    tokenize_macro,
)

OPENER = "OpDef"
_OPERANDS = {
    "arg": (Role.INPUT, Passing.POSITIONAL),
    "add_arg": (Role.INPUT, Passing.POSITIONAL),
    "var_args": (Role.INPUT, Passing.VAR_POSITIONAL),
    "ty_arg": (Role.TYPE_ARGUMENT, Passing.POSITIONAL),
    "add_ty_arg": (Role.TYPE_ARGUMENT, Passing.POSITIONAL),
    "var_ty_args": (Role.TYPE_ARGUMENT, Passing.VAR_POSITIONAL),
}
_ATTRIBUTES = ("call_attrs", "call_attrs_type", "attrs_type")
_DECLARING = (*_OPERANDS, *_ATTRIBUTES, "signature", "allow_extra_args")
#: The methods that add neither text nor a parameter.
_INERT = r"(?:re)?set_\w*attr|set_validator|set_num_inputs"
_OWN_METHOD = re.compile("|".join((*_DECLARING, _INERT)))
_KNOWN_METHOD = re.compile(rf"{_OWN_METHOD.pattern}|describe|op")
_ASSIGNED = re.compile(r"(\w+)\s*=\s*(?:\w*::)*\Z")
#: How far a loop's header may stand before a registration, or its variable's use after it.
_REACH = 4000


def registrations(chain: Chain) -> Iterator[Chain | Skip]:
    """Give the chain once for each name that it registers, with its text as a ``describe``."""
    written, said = chain.opener.argument(0), chain.opener.argument(1)
    given = plain_literal(written)
    is_continued = _is_continued(chain)
    # Other libraries have classes of this name, and the class has its own declarations.
    if not (given or is_continued or any(_OWN_METHOD.fullmatch(n) for n in _methods(chain))):
        return
    label = given.value if given else spelling(written)
    text = literal(said)
    if said and (is_computed(said) or (text and text.value)):
        describe = Call(said[0]._replace(text="describe"), [said], chain.opener.alternative)
        chain = replace(chain, calls=[describe, *chain.calls])
    unknown = [name for name in _methods(chain) if not _KNOWN_METHOD.fullmatch(name)]
    declares = bool(chain.named("describe", *_DECLARING))
    path = chain.place.path
    if is_continued and not declares:
        yield Skip(label, Reason.UNKNOWN_FORM, "a builder that is kept in a variable", path)
    elif unknown and not declares:
        yield Skip(label, Reason.UNKNOWN_FORM, f".{unknown[0]}()", path)
    elif names := [written] if given else _looped_names(chain):
        incomplete = chain.incomplete or is_continued or bool(unknown)
        for name in names:
            yield replace(
                chain, opener=chain.opener._replace(arguments=[name]), incomplete=incomplete
            )
    elif declares:
        yield Skip(label, Reason.UNKNOWN_FORM, "a name that is computed", path)


def fill(draft: Draft, structs: Structs) -> None:
    chains = [chain for chain in draft.chains if chain.opener.name.text == OPENER]
    steps: list[tuple[Chain, Call | None]] = []
    for chain in chains:
        for call in chain.named(*_DECLARING):
            if call.name.text == "signature":  # It replaces all that came before.
                steps = [(chain, descriptor) for descriptor in _descriptors(call)]
            else:
                steps.append((chain, call))
    for _, step in steps:
        if step is None or step.name.text not in _DECLARING:
            draft.open_ended = True
        elif step.name.text in _OPERANDS:
            # The text comes last: a schema may stand between it and the name.
            said = step.arguments[-1] if len(step.arguments) > 1 else []
            draft.add(step, *_OPERANDS[step.name.text], spelling(step.template), said)
        elif step.name.text == "allow_extra_args":
            name = Text.at("extra_args", step.name.place, exact=False)
            rest = Parameter(name.value, Passing.VAR_POSITIONAL, role=Role.INPUT)
            draft.items.append(Item(rest, name, None, computed=False))
    typed = [(chain, step) for chain, step in steps if step and step.name.text in _ATTRIBUTES]
    for chain, step in typed[-1:]:
        draft.add_struct(structs, step.template, chain)
    described = [chain for chain in chains if chain.named("describe")]
    first_branch = [chain for chain in described if not chain.opener.alternative]
    draft.main = next(reversed(first_branch or described or [c for c, _ in steps]), None)


def _methods(chain: Chain) -> list[str]:
    return [call.name.text for call in chain.calls]


def _descriptors(signature: Call) -> Iterator[Call | None]:
    """Read each ``sig::name<T>(arguments)``, and give None for whatever else stands there."""
    # The chain was split at every comma, even between angle brackets.
    for part in _split(comma_joined(signature.arguments, signature.name), angles=True):
        texts = [token.text for token in part]
        opening = next((i for i, text in enumerate(texts) if text in ("(", "{")), 0)
        head = texts.index("<") if "<" in texts[:opening] else opening
        if head and texts[-1] in (")", "}") and "?" not in texts[:head]:
            arguments = _split(part[opening + 1 : -1], angles=False)
            yield Call(part[head - 1], arguments, template=part[head + 1 : opening - 1])
        else:
            yield None


def _split(tokens: list[Token], *, angles: bool) -> Arguments:
    parts: Arguments = [[]]
    depth = angle_depth = 0
    for token in tokens:
        depth += (token.text in ("(", "{", "[")) - (token.text in (")", "}", "]"))
        if angles and not depth:
            angle_depth += (token.text == "<") - (token.text == ">")
        if token.text == "," and not depth and angle_depth <= 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _is_continued(chain: Chain) -> bool:
    """Whether the builder is kept in a variable, on which later statements call its methods."""
    text, start = chain.origin.file.text, chain.origin.offset
    assigned = _ASSIGNED.search(text, max(0, start - 100), start)
    variable = chain.variable or (assigned[1] if assigned else "")
    use = rf"\b{re.escape(variable)}\s*\.\s*(?:template\s+)?(?:{_OWN_METHOD.pattern})\s*[(<]"
    return bool(variable) and re.search(use, text[start : start + _REACH]) is not None


def _looped_names(chain: Chain) -> Arguments:
    """Give the names in the ``for (name : {"a", "b"})`` around a registration, if there is one."""
    file, end = chain.origin.file, chain.origin.offset
    variable = re.escape(spelling(chain.opener.argument(0)))
    header = re.compile(rf"\bfor\s*\([\w\s:*&]{{0,80}}?\b{variable}\s*:\s*\{{([^{{}}]*)\}}\s*\)")
    for loop in list(header.finditer(file.text, max(0, end - _REACH), end))[-1:]:
        between = code_of(file.text[loop.end() : end]).lstrip(' \t\r\n"')
        depths = accumulate((char == "{") - (char == "}") for char in between)
        is_inside = all(depths) if between.startswith("{") else ";" not in between
        names = _split(list(tokenize_macro(file, *loop.span(1))), angles=False)
        if is_inside and not any(map(is_computed, names)):
            return names
    return []
