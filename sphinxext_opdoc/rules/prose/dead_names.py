"""The rule on dotted names that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

# A host, a file, or a placeholder for the reader's own name.
_NO_NAME = re.compile(
    r"\.(?:org|com|io|ai|net|dev|readthedocs|github|apache|pydata|py[ci]?|so|h|cc?|cpp|js|json|txt"
    r"|cfg|toml|ya?ml|ini|log|html|rst|md|pdf|png|zip|foo|bar|xxx|my\w*|some\w*|[A-Z])\b"
)
_PAST = re.compile(
    r"deprecat|renam|remov|former|previous|no longer|anymore|version(?:changed|added)|legacy|moved"
    r"|\bold\b|replac|instead|used to|Error\b",
    re.IGNORECASE,
)


def dead_name(op: Operator, project: Project) -> Iterator[Fault]:
    '''A dotted name into the checked package does not resolve.

    What it named was moved or renamed, so links break and examples fail. A name is only dead if
    every module on its way was read, and none of them makes names at run time.

    Bad::

        def negate(data):
            """Flip each sign, like `ops.gone.negate`."""

    Good::

        def negate(data):
            """Flip each sign, like `ops.example.negate`."""
    '''
    top = op.identity.partition(".")[0]
    text = op.doc.text.value
    if f"{top}." not in text or re.search(rf"\b{re.escape(top)} = |\bas {re.escape(top)}\b", text):
        return
    if op.signature and top in op.signature.names:
        return
    seen = set()
    for match in re.finditer(rf"""(?<![\w./'"@<-]){re.escape(top)}(?:\.[A-Za-z]\w*)+""", text):
        if _NO_NAME.search(match[0]) or text[match.end() : match.end() + 1] in ("*", "{", "<", "%"):
            continue
        missing = project.missing_part(op.place.path, match[0])
        before = text[max(0, match.start() - 200) : match.start()].rpartition("\n\n")[2]
        after = text[match.end() : match.end() + 200].partition("\n\n")[0]
        if (
            missing
            and missing.endswith("s")
            and not project.missing_part(op.place.path, missing[:-1])
        ):
            continue  # The plural of a class.
        if missing and match[0] not in seen and not _PAST.search(before + after):
            seen.add(match[0])
            holder, _, part = missing.rpartition(".")
            message = f"'{match[0]}' does not exist: {holder} has no '{part}'; update the name"
            yield Fault(Span(*match.span()), message, match[0], hint=_may_be_a_key(text, match))


def _may_be_a_key(text: str, match: re.Match[str]) -> bool:
    """Whether it reads like a configuration key or a logger's name: ``package.echo``."""
    is_literal = text.endswith("``", 0, match.start()) and text.startswith("``", match.end())
    return is_literal and match[0].islower() and match[0].count(".") == 1
