"""Parse the Python in a docstring, whatever it holds."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from sphinxext_opdoc.model.text import Span


class Row(NamedTuple):
    """A line of code, with its offset in the docstring."""

    start: int
    text: str

    def after(self, count: int) -> Row:
        return Row(self.start + min(count, len(self.text)), self.text[count:])

    @property
    def margin(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def span(self) -> Span:
        return Span(self.start + self.margin, self.start + len(self.text))


def parse_code(source: str) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except SyntaxError as error:
        return error.with_traceback(None)  # Its frames would keep the whole folder in memory.
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError()


def parse_rows(rows: Sequence[Row]) -> ast.Module | SyntaxError:
    return parse_code("\n".join(row.text for row in rows))


def is_open_call(call: ast.Call) -> bool:
    """Whether it unpacks arguments, or leaves some to the imagination with ``...``."""
    vague = any(isinstance(a, ast.Starred) or getattr(a, "value", 0) is ... for a in call.args)
    return vague or not all(keyword.arg for keyword in call.keywords)
