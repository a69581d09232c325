"""Tell the shape of statements and declarations, without working out any value."""

from __future__ import annotations

from sphinxext_opdoc.readers.cpp.schemas.syntax import Group, Node, find, split

CONTROL = frozenset({"if", "for", "while", "switch"})


def statement_end(nodes: list[Node], start: int) -> int:
    if start >= len(nodes):
        return start
    word = nodes[start].text
    if word in CONTROL:
        end = statement_end(nodes, start + 2)
        has_else = word == "if" and end < len(nodes) and nodes[end].text == "else"
        return statement_end(nodes, end + 1) if has_else else end
    if word == "POPULATE_OP_DOC_STR":
        return start + 2
    return start + 1 if word == "{}" else find(nodes, (";",), start) + 1


def matching_colon(nodes: list[Node], asks: int) -> int:
    depth = 0
    for at in range(asks, len(nodes)):
        depth += (nodes[at].text == "?") - (nodes[at].text == ":")
        if not depth:
            return at
    return len(nodes)


def has_return(nodes: list[Node]) -> bool:
    """Whether there is a ``return`` outside any call, and so outside any lambda passed to one."""
    blocks = (node.nodes for node in nodes if isinstance(node, Group) and node.text == "{}")
    return any(node.text == "return" for node in nodes) or any(map(has_return, blocks))


def parameters_of(group: Node) -> list[tuple[str, list[Node]]]:
    found = []
    for part in split(group.nodes) if isinstance(group, Group) else ():
        sign = find(part, ("=",))
        names = [node.text for node in part[:sign] if node.kind == "name"]
        if names != ["void"]:
            found.append((names[-1] if names[1:] else "", part[sign + 1 :]))
    return found
