"""How people write a value in prose."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.values import evaluate

_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_NUMBER = rf"[-+]?(?:{_THOUSANDS}|\d+(?:_\d+)*(?:\.\d+|\.(?=e-?\d|\)|,))?|\.\d+)(?:e[-+]?\d+)?"
#: A verbose pattern, whose match `read_value` takes.
VALUE = rf"""(?:
      (?::\w+:)?`{{1,2}}(?P<code>[^`]{{1,80}})`{{1,2}}
    | (?P<quoted>'[^'`\n]{{0,80}}'|"[^"`\n]{{0,80}}")
    | [“‘](?P<curly>[^”’\n]{{0,80}})[”’]
    | (?P<bracketed>\([^()\n]{{0,60}}\)|\[[^][\n]{{0,60}}\])
    | (?P<number>{_NUMBER}(?:\ ?(?:\*\*?|[/^])\ ?(?:{_NUMBER}|pi\b)){{0,4}})(?![\w%]|[.,]\d)
    | (?P<word>(?:\w+\.){{1,2}}(?:u?int|b?float|complex)\d+|[A-Za-z_]\w*)(?![\w(-]|\.[a-z_])
)"""
_KINDS = ("code", "quoted", "curly", "bracketed", "number", "word")
_GROUPED_NUMBER = re.compile(rf"[-+]?{_THOUSANDS}")


def read_value(match: re.Match[str]) -> tuple[str, object]:
    """Give the group that holds the value, and the value."""
    kind = next(kind for kind in _KINDS if match[kind] is not None)
    written = match[kind]
    if kind == "curly":
        return kind, written
    if kind == "number" or _GROUPED_NUMBER.fullmatch(written):
        written = written.replace(",", "")
    return kind, evaluate(written)
