"""Render a schema's Markdown. HTML stays text, and only links to the web become links."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from docutils import nodes

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

_CONTAINERS: dict[str, Callable[[], nodes.Element]] = {
    "paragraph": nodes.paragraph,
    "heading": nodes.rubric,
    "blockquote": nodes.block_quote,
    "bullet_list": nodes.bullet_list,
    "ordered_list": lambda: nodes.enumerated_list(enumtype="arabic", prefix="", suffix="."),
    "list_item": nodes.list_item,
    "em": nodes.emphasis,
    "strong": nodes.strong,
    "thead": nodes.thead,
    "tbody": nodes.tbody,
    "tr": nodes.row,
}
_LINE_BREAK = re.compile(r"<br ?/?>")


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default")


def markdown_nodes(text: str) -> list[nodes.Element]:
    from markdown_it.tree import SyntaxTreeNode

    # Bytes that were no UTF-8 cannot be written out.
    source = inspect.cleandoc(text).encode(errors="replace").decode()
    blocks = _children(SyntaxTreeNode(_parser().parse(source)))
    return [block for block in blocks if isinstance(block, nodes.Element)]


def _children(node: SyntaxTreeNode) -> list[nodes.Node]:
    return [made for child in node.children for made in _converted(child)]


def _converted(node: SyntaxTreeNode) -> Iterator[nodes.Node]:
    match node.type:
        case "text":
            yield nodes.Text(_LINE_BREAK.sub(" ", node.content))
        case "softbreak" | "hardbreak":
            yield nodes.Text(" ")
        case "code_inline":
            yield nodes.literal(node.content, node.content)
        case "fence" | "code_block":
            code = node.content.rstrip("\n")
            yield nodes.literal_block(code, code, language="none")
        case "link" if str(node.attrs["href"]).startswith(("https://", "http://")):
            yield nodes.reference("", "", *_children(node), refuri=node.attrs["href"])
        case "table":
            yield _table(node)
        case "th" | "td":
            yield nodes.entry("", nodes.paragraph("", "", *_children(node)))
        case kind if kind in _CONTAINERS:
            container = _CONTAINERS[kind]()
            container += _children(node)
            if "start" in node.attrs:
                container["start"] = node.attrs["start"]
            yield container
        case _:
            yield from _children(node)


def _table(node: SyntaxTreeNode) -> nodes.table:
    columns = [nodes.colspec(colwidth=1) for _ in node.children[0].children[0].children]
    parts = (
        _children(node) if node.children[1:] else [nodes.tbody("", *_children(node.children[0]))]
    )
    return nodes.table("", nodes.tgroup("", *columns, *parts, cols=len(columns)))
