"""Which faults warn, which are hints, and what `warn` changes."""

import json

import pytest

LEFT_OUT = '''"""Blend two signals.

{0}    Args:
{0}        left: The first.
{0}    """
{0}    return left + right
'''
GHOST = LEFT_OUT.replace(
    "left: The first.", "left: One.\n{0}        right: Two.\n{0}        mix: Share."
)
UNMARKED = '''
    def total(data, axis=0):
        """Add up the elements.

        Args:
            data (list): The values.
            axis (int): The direction.
        """
        data.sort(axis)
'''


def function(name, body=LEFT_OUT):
    return f"def {name}(left, right):\n    {body.format('')}\n\n"


def method(owner, name):
    return (
        f"class {owner}:\n    def {name}(self, left, right):\n        {LEFT_OUT.format('    ')}\n\n"
    )


def rated(work, *arguments):
    return sorted((f["op"], f["rule"], f["severity"]) for f in work.findings(*arguments))


def test_an_omission_warns_only_on_a_public_definition(work):
    parts = [function("shown"), function("_hidden"), function("_false", GHOST)]
    parts += [method("A", "__call__"), method("B", "_step"), method("_C", "step")]
    work.write("ops/_core.py", "".join(parts))
    work.write("ops/__init__.py", "from ops._core import A, B, shown\n")
    assert rated(work, "--hints", "--ignore=missing-returns,copy-paste") == [
        ("ops._core.A.__call__", "undocumented-param", "warning"),
        ("ops._core.B._step", "undocumented-param", "hint"),
        ("ops._core._C.step", "undocumented-param", "hint"),
        ("ops._core._false", "unknown-param", "warning"),
        ("ops._core._hidden", "undocumented-param", "hint"),
        ("ops._core.shown", "undocumented-param", "warning"),
    ]


@pytest.mark.parametrize(
    ("arguments", "severities"),
    [
        ([], []),
        (["--hints"], ["hint"]),
        (["--select=missing-optional"], ["hint"]),
        (["--warn=missing-optional"], ["warning"]),
        (["--warn=missing-optional", "--ignore=missing-optional"], []),
        (["--warn=missing-optional", "--select=typo"], []),
    ],
)
def test_a_convention_warns_only_on_request(work, arguments, severities):
    work.write("ops.py", UNMARKED)
    assert [severity for *_, severity in rated(work, *arguments)] == severities


def test_the_flag_adds_to_the_setting_and_meets_the_cache_and_the_fixes(work):
    work.write("ops.py", UNMARKED)
    work.write("more.py", function("_hidden"))
    assert work.run("check").status == 0
    work.write("pyproject.toml", '[tool.opdoc]\nwarn = ["undocumented-param"]\n')
    assert rated(work, "--warn=missing-optional") == [
        ("more._hidden", "undocumented-param", "warning"),
        ("ops.total", "missing-optional", "warning"),
    ]
    assert work.run("check", "ops.py", "--warn=missing-optional", "--fix").status == 0
    assert work.line_of("ops.py", "axis (int, optional)")
    refused = work.run("check", "--warn=missing-optinal")
    assert (refused.status, "did you mean 'missing-optional'" in refused.err) == (2, True)


def test_what_sphinx_renders_is_public(work):
    work.write("ops.py", function("_hidden") + function("shown"))
    work.site(".. autofunction:: ops._hidden\n", conf='opdoc_warn = ["missing-returns"]\n')
    assert sorted(work.build().rules) == ["missing-returns", "undocumented-param"]


def test_a_baseline_keeps_an_entry_while_its_fault_stands_as_a_hint(work):
    work.write("ops.py", UNMARKED)
    work.write("more.py", function("_hidden"))
    strict = "--warn=undocumented-param,missing-optional"

    def recorded(*arguments):
        done = work.run("check", "--update-baseline", "--baseline=known.json", *arguments)
        assert done.status == 0
        rows = json.loads((work.root / "known.json").read_text(encoding="utf-8"))["findings"]
        return [row["subject"] for row in rows]

    assert recorded(strict) == recorded() == recorded("--hints") == ["right", "axis"]
    assert work.run("check", "--baseline=known.json", strict).status == 0
    work.edit("more.py", "left: The first.", "left: The first.\n        right: The second.")
    assert recorded() == ["axis"]
