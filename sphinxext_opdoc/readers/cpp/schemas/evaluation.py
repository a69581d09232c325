"""Work out the C++ that fills a schema: constants, calls, lambdas and branches on known flags.

Nothing is run. Whatever lies outside this small subset is `Unknown`, as is all that it may change.
"""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from sphinxext_opdoc.files.limits import MOST_SCHEMA_CALLS_DEEP, MOST_SCHEMA_STEPS
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.macros import Macros, MalformedError
from sphinxext_opdoc.readers.cpp.schemas import library
from sphinxext_opdoc.readers.cpp.schemas.definitions import Definition, Definitions
from sphinxext_opdoc.readers.cpp.schemas.schema import METHODS, Schema
from sphinxext_opdoc.readers.cpp.schemas.statements import (
    CONTROL,
    has_return,
    matching_colon,
    parameters_of,
    statement_end,
)
from sphinxext_opdoc.readers.cpp.schemas.syntax import (
    Group,
    Node,
    find,
    first_token,
    flat,
    nested,
    split,
)
from sphinxext_opdoc.readers.cpp.schemas.values import (
    GAP,
    Unknown,
    Value,
    as_text,
    combined,
    replaced,
    truth,
)
from sphinxext_opdoc.readers.cpp.stream import Stream
from sphinxext_opdoc.readers.cpp.tokens import Token, string_text

Scope = ChainMap[str, Value]

_PRECEDENCE = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/"))
_SIGNS = frozenset(sign for level in _PRECEDENCE for sign in level)
_NUMBER = re.compile(r"(\d{1,20})[uUlL]*|((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFlL]?")
_NOT_EXPANDED = frozenset({"POPULATE_OP_DOC_STR", "GET_OP_DOC_STR", "OPTIONAL", "ONNX_NAMESPACE"})
_IN_TYPE = frozenset({"::", "<>", "*", "&", "&&", "[]"})
_CHANGES = frozenset({"=", "+=", "-=", "++", "--", ".", "<"})
_CHARACTERS_PER_STEP = 100


class Function(NamedTuple):
    #: Each name, with its default.
    parameters: list[tuple[str, list[Node]]]
    body: list[Node]
    scope: Scope


class _Return(Exception):
    def __init__(self, value: Value) -> None:
        self.value = value


class Evaluator:
    def __init__(self, definitions: Definitions, macros: Macros) -> None:
        self._definitions = definitions
        self._macros = macros
        self._stream_of = cache(partial(Stream, macros=macros))
        self._lists: dict[tuple[Definition, ...], list[Value]] = {}
        self._steps = self._depth = 0
        #: The constants and functions that the latest `evaluate` went through.
        self.consulted: set[Definition] = set()

    def evaluate(self, nodes: list[Node]) -> Value:
        """Give the value of a registration, or raise `MalformedError`."""
        self._steps = self._depth = 0
        self.consulted = set()
        try:
            return self._value(nodes, ChainMap())
        except _Return:
            raise MalformedError("it has a 'return' outside any function") from None
        except RecursionError:
            raise MalformedError("its expressions nest too deeply") from None

    def _spend(self, value: Value = None, steps: int = 1) -> Value:
        if isinstance(value, Text):
            steps += len(value.value) // _CHARACTERS_PER_STEP + len(value.anchors) // 10
        self._steps += steps + (len(value) if type(value) is list else 0)
        if self._steps > MOST_SCHEMA_STEPS:
            raise MalformedError(f"it takes over {MOST_SCHEMA_STEPS:,} steps to work out")
        return value

    def _expanded(self, nodes: list[Node]) -> list[Node]:
        for node in nodes:
            if isinstance(node, Token) and node.kind == "name" and self._macros.find(node):
                if node.text in _NOT_EXPANDED:
                    continue
                kept = (
                    t._replace(kind="kept") if t.text in _NOT_EXPANDED else t for t in flat(nodes)
                )
                tokens = self._stream_of(node.file).expanded(list(kept))
                return nested(t._replace(kind="name") if t.kind == "kept" else t for t in tokens)
        return nodes

    def _value(self, nodes: list[Node], scope: Scope) -> Value:
        self._spend(steps=len(nodes) // 10)
        return self._spend(self._operation(self._expanded(nodes), scope))

    def _operation(self, nodes: list[Node], scope: Scope) -> Value:
        if not nodes:
            return None
        if (asks := find(nodes, ("?",))) < len(nodes):
            holds = truth(self._value(nodes[:asks], scope))
            colon = matching_colon(nodes, asks)
            if holds is None:
                return Unknown(first_token(nodes[0]))
            return self._value(nodes[asks + 1 : colon] if holds else nodes[colon + 1 :], scope)
        signs = [
            at
            for at in range(1, len(nodes) - 1)
            if nodes[at].text in _SIGNS and nodes[at - 1].text not in _SIGNS
            if nodes[0].text != "[]" and not _is_cast(nodes[at - 1])
        ]
        for level in _PRECEDENCE if signs else ():
            if cuts := [at for at in signs if nodes[at].text in level]:
                value = self._value(nodes[: cuts[0]], scope)
                for at, end in zip(cuts, [*cuts[1:], len(nodes)], strict=True):
                    right = self._value(nodes[at + 1 : end], scope)
                    value = self._spend(combined(value, first_token(nodes[at]), right))
                return value
        head = nodes[0]
        if isinstance(head, Token) and head.text in ("!", "-", "+"):
            operand = self._value(nodes[1:], scope)
            if head.text != "!":
                return combined(0, head, operand)
            return Unknown(head) if truth(operand) is None else not truth(operand)
        if _is_cast(head) and len(nodes) > 1:
            return library.converted(_words(head), self._value(nodes[1:], scope))
        return self._postfix(nodes, scope)

    def _postfix(self, nodes: list[Node], scope: Scope) -> Value:
        value, at = self._primary(nodes, scope)
        variable = nodes[0].text if at == 1 and nodes[0].text in scope else None
        while at < len(nodes):
            match nodes[at : at + 3]:
                case [Token(text="." | "->"), Token() as method, Group("()", given)]:
                    at += 3
                    if isinstance(value, Schema):
                        self._call_method(value, method, given, scope)
                    elif not isinstance(value, Unknown):
                        value, owner = library.member(value, method, self._each(given, scope))
                        if variable:
                            _assign(scope, variable, self._spend(owner))
                case [Group("()", given, opener), *_]:
                    at += 1
                    value = self._call(value, self._each(given, scope), opener)
                case _:
                    lost = first_token(nodes[at])
                    if not isinstance(value, Schema):
                        self._forget(nodes, scope)
                        return Unknown(lost)
                    value.lose(lost)  # A macro in mid-chain that was not found.
                    at = find(nodes, (".",), at + 1)
        return value

    def _primary(self, nodes: list[Node], scope: Scope) -> tuple[Value, int]:
        """Give the value that an expression starts with, and how many nodes it takes."""
        head = nodes[0]
        if isinstance(head, Group):
            if head.text == "[]":
                return self._lambda(nodes, scope)
            if head.text == "{}":
                return self._each(head.nodes, scope), 1
            return self._value(head.nodes, scope), 1
        if head.kind == "string" or (nodes[1:] and nodes[1].kind == "string"):
            end = find(nodes, (".",))
            parts = (
                string_text(t) if t.kind == "string" else as_text(None, t)
                for t in flat(nodes[:end])
            )
            return Text.join(parts), end
        if number := _NUMBER.fullmatch(head.text.replace("'", "") if head.text[0] != "'" else ""):
            return int(number[1]) if number[1] else float(number[2]), 1
        if head.kind != "name" and head.text != "::":
            return Unknown(head), 1
        return self._named(nodes, scope)

    def _named(self, nodes: list[Node], scope: Scope) -> tuple[Value, int]:
        end = 1
        while end < len(nodes) and (nodes[end].text in ("::", "<>") or nodes[end - 1].text == "::"):
            end += 1
        names = [node for node in nodes[:end] if isinstance(node, Token) and node.kind == "name"]
        if not names:
            return Unknown(first_token(nodes[0])), end
        name, qualifiers = names[-1], [one.text for one in names[:-1]]
        if end == 1 and name.text in scope:
            return scope[name.text], 1
        group = nodes[end] if end < len(nodes) else None
        if not isinstance(group, Group) or group.text == "[]":
            return self._global(name, qualifiers), end
        arguments = self._each(group.nodes, scope)
        if name.text == "ReplaceAll" and len(arguments) == 3 and group.nodes[0].text in scope:
            _assign(scope, group.nodes[0].text, self._replace_all(name, *arguments))
            return Unknown(name), end + 1
        template = [word for node in nodes[:end] if node.text == "<>" for word in _words(node)]
        value = library.called(name, template, arguments, group.text == "{}")
        if value == Unknown(name) and not template:
            value = self._call_named(name, qualifiers, arguments)
        return library.family(name) if value == Unknown(name) else value, end + 1

    def _call_named(self, name: Token, qualifiers: Sequence[str], arguments: list[Value]) -> Value:
        if arguments:
            return self._call(self._function(name, qualifiers, arguments), arguments, name)
        # Hundreds of schemas ask for the same few lists of types.
        key = tuple(self._definitions.find(name, qualifiers))
        if key not in self._lists:
            value = self._call(self._function(name, qualifiers, []), [], name)
            if type(value) is not list:
                return value
            self._lists[key] = value
        return self._lists[key]

    def _replace_all(self, name: Token, text: Value, old: Value, new: Value) -> Value:
        if not isinstance(text, Text):
            return text
        if not isinstance(old, Text) or not old.value or GAP in old.value:
            return Unknown(name)
        new = as_text(new, name)
        for _ in range(text.value.count(old.value)):
            self._spend(new, len(text.anchors) // 10 + 1)
        return replaced(text, old.value, new)

    def _each(self, nodes: list[Node], scope: Scope) -> list[Value]:
        return [self._value(part, scope) for part in split(nodes)]

    def _global(self, name: Token, qualifiers: Sequence[str]) -> Value:
        if not isinstance(value := library.constant(name, qualifiers), Unknown):
            return value
        found = self._definitions.find(name, qualifiers)
        for definition in found:
            nodes = definition.nodes
            is_given_text = len(nodes) == 1 and any(t.kind == "string" for t in flat(nodes))
            if nodes[0].text == "()" and not is_given_text:
                return self._function(name, qualifiers, None)
            self.consulted.add(definition)
            value = self._call(Function([], _returning(name, nodes), ChainMap()), [], name)
            homes = [(one.file, one.scopes) for one in found[:2]]
            if isinstance(value, (int, float)) and homes[1:] == homes[:1]:
                return Unknown(name)  # Each branch of an #if defines it.
            # A string may be initialised in braces.
            is_string = type(value) is list and len(value) == 1 and not definition.is_list
            return value[0] if is_string else value
        return library.tensor_type(name, qualifiers)

    def _function(self, name: Token, qualifiers: Sequence[str], given: list[Value] | None) -> Value:
        """Find the overload for the `given` arguments, with the defaults from its header."""
        found = [
            one for one in self._definitions.find(name, qualifiers) if one.nodes[0].text == "()"
        ]
        heads = [parameters_of(one.nodes[0]) for one in found]
        for definition, own in zip(found, heads, strict=True):
            body = definition.nodes[-1]
            if not isinstance(body, Group) or body.text != "{}":
                continue
            declared = [
                h for h, one in zip(heads, found, strict=True) if one.nodes[-1].text != "{}"
            ]
            alike = [own, *(head for head in declared if len(head) == len(own))]
            parameters = [
                (one, next((head[at][1] for head in alike if head[at][1]), []))
                for at, (one, _) in enumerate(own)
            ]
            least = sum(not default for _, default in parameters)
            if given is None or (least <= len(given) <= len(own) and _fits(definition, given)):
                self.consulted.add(definition)
                return Function(parameters, body.nodes, ChainMap())
        held = self._global(name, qualifiers) if not found else None
        return held if isinstance(held, Function) else Unknown(name)

    def _lambda(self, nodes: list[Node], scope: Scope) -> tuple[Value, int]:
        captures, body = nodes[0], nodes[min(end := find(nodes, ("{}",)), len(nodes) - 1)]
        if not (isinstance(captures, Group) and isinstance(body, Group) and body.text == "{}"):
            return Unknown(first_token(captures)), len(nodes)
        own = {
            part[0].text: self._value(part[2:], scope)
            for part in split(captures.nodes)
            if len(part) > 2 and part[1].text == "="
        }
        parameters = parameters_of(nodes[1]) if nodes[1].text == "()" else []
        return Function(parameters, body.nodes, scope.new_child(own)), end + 1

    def _call(self, function: Value, arguments: list[Value], at: Token) -> Value:
        if not isinstance(function, Function) or self._depth >= MOST_SCHEMA_CALLS_DEEP:
            lost = function.token if isinstance(function, Unknown) else at
            for argument in arguments:
                if isinstance(argument, Schema):
                    argument.lose(lost)
            return Unknown(lost)
        scope = function.scope.new_child()
        self._depth += 1
        try:
            for index, (name, default) in enumerate(function.parameters):
                is_given = index < len(arguments)
                scope[name] = arguments[index] if is_given else self._value(default, scope)
            self._run(function.body, scope)
        except _Return as returned:
            return returned.value
        finally:
            self._depth -= 1
        return None

    def _call_method(self, schema: Schema, method: Token, given: list[Node], scope: Scope) -> None:
        if method.text == "FillUsing":
            if (filler := self._value(given, scope)) is not None:
                self._call(filler, [schema], method)
        elif method.text in METHODS:
            # What follows an operand's option does not bear on its documentation.
            schema.record(method, [self._value(part, scope) for part in split(given)[:5]])

    def _run(self, nodes: list[Node], scope: Scope) -> None:
        nodes = self._expanded(nodes)
        at = 0
        while at < len(nodes):
            end = statement_end(nodes, at)
            self._spend()
            self._statement(nodes[at:end], scope)
            at = end

    def _statement(self, nodes: list[Node], scope: Scope) -> None:
        if nodes[-1].text == ";" and nodes[0].text not in CONTROL:
            nodes = nodes[:-1]
        match nodes:
            case [] | [Token(text="using" | "typedef"), *_]:
                pass
            case [Group("{}", body)] | [Token(text="POPULATE_OP_DOC_STR"), Group("()", body)]:
                self._run(body, scope.new_child())
            case [Token(text="do"), Group("{}", body), _, Group("()", [Token(text="0" | "false")])]:
                self._run(body, scope.new_child())
            case [Token(text="return"), *rest]:
                raise _Return(self._value(rest, scope))
            case [Token(text="if"), Group("()", condition), *rest] if rest:
                end = statement_end(rest, 0)
                if (holds := truth(self._value(condition, scope))) is None:
                    self._forget(nodes, scope)
                else:
                    self._run(rest[:end] if holds else rest[end + 1 :], scope.new_child())
            case [Token(text="for"), Group("()", head), *body]:
                colon = find(head, (":",))
                items = self._value(head[colon + 1 :], scope)
                if type(items) is not list or {"break", "continue"} & set(_words(*body)):
                    self._forget(nodes, scope)
                else:
                    for item in items:
                        self._run(body, scope.new_child({head[colon - 1].text: item}))
            case [Token(text="if" | "while" | "switch" | "do" | "try"), *_]:
                self._forget(nodes, scope)
            case _:
                self._simple_statement(nodes, scope)

    def _simple_statement(self, nodes: list[Node], scope: Scope) -> None:
        """Follow a declaration, an assignment or a call."""
        sign = find(nodes, ("=", "+="))
        head = nodes[:sign]
        given = head.pop() if sign == len(nodes) and head[-1].text in ("()", "{}") else None
        names = [node for node in head if isinstance(node, Token) and node.kind == "name"]
        is_plain = all(node.kind == "name" or node.text in _IN_TYPE for node in head)
        if is_plain and len(names) > 1 and head[head.index(names[-1]) - 1].text != "::":
            if sign < len(nodes):
                value = self._value(nodes[sign + 1 :], scope)
            else:
                arguments = self._each(given.nodes, scope) if isinstance(given, Group) else []
                value = library.called(
                    names[-2], (), arguments, given is None or given.text == "{}"
                )
            scope[names[-1].text] = value
        elif len(head) == 1 and sign < len(nodes) and head[0].text in scope:
            value, token = self._value(nodes[sign + 1 :], scope), first_token(nodes[sign])
            if token.text == "+=":
                value = combined(scope[head[0].text], token._replace(text="+"), value)
            _assign(scope, head[0].text, self._spend(value))
        elif sign < len(nodes):
            self._forget(nodes, scope)
        else:
            self._value(nodes, scope)
            if given and nodes[0].text not in (*scope, "ReplaceAll"):
                self._forget_strings(given, scope)

    def _forget_strings(self, arguments: Node, scope: Scope) -> None:
        """A function that is called for its effect may change what it is handed."""
        for part in split(arguments.nodes) if isinstance(arguments, Group) else ():
            if len(part) == 1 and type(scope.get(part[0].text)) in (Text, list):
                _assign(scope, part[0].text, Unknown(first_token(part[0])))

    def _forget(self, nodes: list[Node], scope: Scope) -> None:
        """Give up on code that cannot be followed, and on all that it may change."""
        tokens = list(flat(nodes))
        self._spend(steps=len(tokens) // 10)
        texts = ["", *(token.text for token in tokens), ""]
        for at, token in enumerate(tokens, 1):
            if token.text not in scope or texts[at - 1] in (".", "::"):
                continue
            if isinstance(schema := scope[token.text], Schema):
                if texts[at + 1] != "." or not METHODS.isdisjoint(texts):
                    schema.lose(tokens[0])
            elif texts[at + 1] in _CHANGES or "ReplaceAll" in texts[max(0, at - 2) : at]:
                _assign(scope, token.text, Unknown(tokens[0]))
        if has_return(nodes):
            for value in scope.values():
                if isinstance(value, Schema):
                    value.lose(tokens[0])
            raise _Return(Unknown(tokens[0]))


def _fits(function: Definition, arguments: list[Value]) -> bool:
    """Tell an overload for one string from that for a vector of them."""
    head = function.nodes[0]
    parts = split(head.nodes) if isinstance(head, Group) else []
    return not any(
        type(value) is list and value[1:] and any(node.text == "string" for node in part)
        for part, value in zip(parts, arguments, strict=False)
    )


def _returning(name: Token, initialiser: list[Node]) -> list[Node]:
    return [name._replace(text="return"), *initialiser[initialiser[0].text == "=" :]]


def _assign(scope: Scope, name: str, value: Value) -> None:
    next(one for one in scope.maps if name in one)[name] = value


def _words(*nodes: Node) -> list[str]:
    return [token.text for token in flat(nodes) if token.kind == "name"]


def _is_cast(node: Node) -> bool:
    return (
        isinstance(node, Group)
        and node.text == "()"
        and len(node.nodes) == 1
        and (library.is_number_type(node.nodes[0].text))
    )
