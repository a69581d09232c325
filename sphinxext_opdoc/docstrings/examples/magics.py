"""Put Python in place of the lines that are for IPython or the shell."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.docstrings.examples.python_code import Row

_TARGETS = r"(\w[\w ,]*=)"
_MAGIC = re.compile(
    rf"""(?:%\w+[ ]+)?{_TARGETS}[ ]*[!%] | %\w+[ ]+{_TARGETS}(?!=) | %%?\w | !(?!=) | \?
    | [\w.*]+\?\??$ | (?:pip3?|conda|cd|ls|cat|mkdir|rm)[ ]+[\w./~-]""",
    re.VERBOSE,
)


def without_magics(rows: Iterable[Row]) -> Iterator[Row]:
    """Keep the names that such a line assigns, at their offsets."""
    goes_on = False
    for row in rows:
        magic = None if goes_on else _MAGIC.match(row.text, row.margin)
        if magic:
            group = magic.lastindex
            shift, targets = (magic.start(group) - row.margin, magic[group]) if group else (0, "")
            yield Row(row.start + shift, f"{row.text[: row.margin]}{targets}0")
        else:
            yield Row(row.start, "") if goes_on else row
        goes_on = bool(magic or goes_on) and row.text.endswith("\\")
