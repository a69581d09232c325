"""A syntax tree beside its text, for as long as the file is being summarised."""

from __future__ import annotations

import ast
import contextlib
import io
import tokenize
from functools import cached_property

from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.python.summary import Extent
from sphinxext_opdoc.readers.python.syntax.literals import column_of, literal_text, source_at
from sphinxext_opdoc.readers.python.syntax.nodes import (
    Assignment,
    parse,
    statements,
    target_of,
)


def extent_of(node: ast.expr | ast.stmt) -> Extent:
    return node.lineno, node.col_offset, node.end_lineno or node.lineno, node.end_col_offset or 0


def _joined(line: str, rest: str) -> str:
    """Undo a line break, and the comma that a formatter puts before a closing bracket."""
    if rest.startswith(("]", "}")):
        return line.removesuffix(",") + rest
    is_at_bracket = line.endswith(("(", "[", "{")) or rest.startswith(")")
    return line + rest if is_at_bracket else f"{line} {rest}"


class ParsedFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.has_ignore_comments = "opdoc:" in text
        self.lines = text.split("\n")
        self.tree = parse(text, path)
        self.top_level = list(statements(self.tree.body))

    def place_of(self, node: ast.stmt) -> Place:
        column = column_of(self.lines[node.lineno - 1], node.col_offset)
        return Place(self.path, node.lineno, column)

    def text_of(self, node: ast.Constant) -> Text:
        return literal_text(str(node.value), extent_of(node), self.lines, self.path)

    def source_of(self, node: ast.expr) -> str:
        """Give an expression as it is written, on one line."""
        if isinstance(node, ast.Name):
            return node.id
        *above, joined = source_at(extent_of(node), self.lines)
        for number, line in reversed(list(enumerate(above, node.lineno))):
            comment = self.comments[number][0] if "#" in line and number in self.comments else ""
            joined = _joined(line.removesuffix(comment).rstrip(), joined.lstrip())
        return joined

    def text_after(self, node: ast.expr) -> str:
        """Give the rest of the line on which an expression ends."""
        *_, line, offset = extent_of(node)
        return self.lines[line - 1][column_of(self.lines[line - 1], offset) - 1 :]

    @cached_property
    def comments(self) -> dict[int, tuple[str, Place]]:
        """Map each line that has a comment to its text and place."""
        found = {}
        with contextlib.suppress(tokenize.TokenError):  # It is stricter than the parser at the end.
            for token in tokenize.generate_tokens(io.StringIO(self.text).readline):
                if token.type == tokenize.COMMENT:
                    line, offset = token.start
                    found[line] = token.string, Place(self.path, line, offset + 1)
        return found

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        return {node.name: node for node in self.top_level if isinstance(node, ast.FunctionDef)}

    @cached_property
    def constants(self) -> dict[str, ast.expr]:
        """Map the names that are assigned once, at the top level, to their values."""
        values: dict[str, list[ast.expr | None]] = {}
        for node in self.top_level:
            if isinstance(node, Assignment) and isinstance(target := target_of(node), ast.Name):
                values.setdefault(target.id, []).append(node.value)
        return {name: found[0] for name, found in values.items() if len(found) == 1 and found[0]}
