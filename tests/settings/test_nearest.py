"""Each file takes the settings of its nearest table."""

import json

import pytest

OPS = '''
def scale(data, factor):
    """Multiply each elemnet.

    :param data: The values.
    """
'''


def found(work, *arguments):
    return [(finding["path"], finding["rule"]) for finding in work.findings(*arguments)]


@pytest.fixture
def two(work):
    for name in "ab":
        work.write(f"{name}/{name}_ops.py", OPS)
    return work


def test_packages_are_judged_together_as_they_are_apart(two):
    two.write("pyproject.toml", "[tool.opdoc]\nignore = ['typo', 'undocumented-param']\n")
    two.write("ops.py", OPS)
    two.write("a/pyproject.toml", "[tool.opdoc]\nignore = ['typo']\n")
    two.write("b/pyproject.toml", "[tool.opdoc]\n")
    two.write("template/pyproject.toml", "{% if name %}\n")
    both = [("a/a_ops.py", "undocumented-param")]
    both += [("b/b_ops.py", "typo"), ("b/b_ops.py", "undocumented-param")]
    assert found(two, "a") + found(two, "b") == both
    assert found(two) == found(two, "b", "a") == found(two, ".", "a/a_ops.py", "b") == both
    assert found(two, "--changed", "a/a_ops.py", "b/b_ops.py", "ops.py") == both
    assert found(two, "--ignore=undocumented-param") == [("b/b_ops.py", "typo")]
    assert two.run("check", "--fix").status == 1
    assert ["elemnet" in (two.root / n / f"{n}_ops.py").read_text() for n in "ab"] == [True, False]


def test_each_package_keeps_its_own_baseline(two):
    for name in "ab":
        two.write(f"{name}/pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    assert two.run("check", "--update-baseline").status == 0
    for name in "ab":
        rows = json.loads((two.root / name / "known.json").read_text())["findings"]
        assert [row["op"] for row in rows] == [f"{name}_ops.scale"] * 2
    done = two.run("check", "--changed", "a/a_ops.py", "b/b_ops.py")
    assert done.out == "2 operators checked, 0 skipped, 0 findings, 4 in the baseline\n"
    assert "recorded 4" in two.run("check", "--baseline=all.json", "--update-baseline").err
    assert two.run("check", "--baseline=all.json").out == done.out


def test_a_bad_inner_table_is_named(two):
    two.write("b/pyproject.toml", "[tool.opdoc]\nignore = [\n")
    done = two.run("check")
    assert (done.status, "b/pyproject.toml: cannot be read" in done.err) == (2, True)


def test_selecting_an_ignored_rule_says_so(two):
    two.write("pyproject.toml", "[tool.opdoc]\nignore = ['typo']\n")
    done = two.run("check", "--select=typo")
    assert (done.status, "no rule ran" in done.err, "typo" in done.err) == (0, True, True)
    done = two.run("check", "--select=typo,undocumented-param")
    assert (done.status, "no rule ran" in done.err, "typo" in done.err) == (1, False, True)
