"""Examples that are damaged at random are still read, and at the right places."""

import random

from in_process import findings

LINES = [
    ">>> größe = [1,",
    "...     2]",
    ">>> total = add(größe, stpe=1)",
    ">>> for item in größe:",
    ">>>     print(item)",
    ">>> from ops import add, gone",
    ">> add(1)",
    "low, high = add(1)",
    "    )",
    "```python",
    "```",
    "Example::",
    ">>>",
    "",
]


def test_no_mixture_of_lines_stops_a_rule_or_misplaces_a_name(work, capsys):
    draw = random.Random(5)
    source = "def add(data, step=1):\n    return data\n"
    for number in range(300):
        rows = [row[: draw.choice((99, 99, 99, 9))] for row in draw.choices(LINES, k=7)]
        body = "\n".join(f"    {row}" for row in rows)
        source += f'def f{number}():\n    """Do it.\n\n{body}\n    """\n'
    work.write("ops/__init__.py", source)
    found = findings(work, capsys, "--select=broken-example,unreadable")
    assert {finding["rule"] for finding in found} == {"broken-example"}
    named = [finding for finding in found if finding["subject"] in ("stpe", "gone")]
    assert len(named) > 20
    lines = source.splitlines()
    for one in named:
        assert lines[one["line"] - 1].startswith(one["subject"], one["column"] - 1)
