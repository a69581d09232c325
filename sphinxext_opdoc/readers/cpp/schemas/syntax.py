"""Tokens nested by their brackets."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from sphinxext_opdoc.readers.cpp.macros import MalformedError
from sphinxext_opdoc.readers.cpp.tokens import CLOSERS, Token

_IN_TEMPLATE = frozenset({"::", ",", "*", "&", "<>", "()"})
_DOUBLED = frozenset({"==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "->", "++", "--"})
_LONGEST_TEMPLATE = 20
_DEEPEST = 100


class Group(NamedTuple):
    #: The pair of brackets, such as "()".
    text: str
    nodes: list[Node]
    opener: Token
    closer: Token
    kind: str = "group"


Node = Token | Group


def nested(tokens: Iterable[Token]) -> list[Node]:
    nodes: list[Node] = []
    around: list[tuple[Token, list[Node]]] = []
    for token in tokens:
        text = token.text
        if token.kind != "other":
            if token.kind != "directive":
                nodes.append(token)
        elif text in CLOSERS:
            around.append((token, nodes))
            nodes = []
            if len(around) > _DEEPEST:
                raise MalformedError(f"its brackets nest over {_DEEPEST} deep")
        elif text in ")}]":
            if not around or CLOSERS[around[-1][0].text] != text:
                raise MalformedError(f"the '{text}' on line {token.place.line} closes nothing")
            opener, outer = around.pop()
            outer.append(Group(opener.text + text, nodes, opener, token))
            nodes = outer
        elif not (_doubles(nodes, token) or (text == ">" and _closes_template(nodes, token))):
            nodes.append(token)
    if around:
        opener = around[-1][0]
        raise MalformedError(f"the '{opener.text}' on line {opener.place.line} is not closed")
    return nodes


def _doubles(nodes: list[Node], token: Token) -> bool:
    last = nodes[-1] if nodes else None
    if not isinstance(last, Token) or last.text + token.text not in _DOUBLED:
        return False
    nodes[-1] = last._replace(text=last.text + token.text)
    return True


def _closes_template(nodes: list[Node], closer: Token) -> bool:
    for index in range(len(nodes) - 1, max(0, len(nodes) - _LONGEST_TEMPLATE), -1):
        node = nodes[index]
        if isinstance(node, Token) and node.text == "<" and nodes[index - 1].kind == "name":
            nodes[index:] = [Group("<>", nodes[index + 1 :], node, closer)]
            return True
        if node.kind != "name" and node.text not in _IN_TEMPLATE and not node.text.isdigit():
            break
    return False


def flat(nodes: Iterable[Node]) -> Iterator[Token]:
    for node in nodes:
        if isinstance(node, Group):
            yield node.opener
            yield from flat(node.nodes)
            yield node.closer
        else:
            yield node


def first_token(node: Node) -> Token:
    return node.opener if isinstance(node, Group) else node


def find(nodes: Sequence[Node], texts: Collection[str], start: int = 0) -> int:
    """Give the index of the first node that is one of `texts`, or else the length."""
    return next((i for i in range(start, len(nodes)) if nodes[i].text in texts), len(nodes))


def split(nodes: Sequence[Node]) -> list[list[Node]]:
    """Cut at the commas. A trailing one adds nothing."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.text == ",":
            parts.append([])
        else:
            parts[-1].append(node)
    return parts if parts[-1] else parts[:-1]
