"""``--statistics``, and the advice that ends a report."""

import json
import re
import shlex

import pytest

OP = '''
def op{}(data, {}):
    """Compute it.

    Parameters
    ----------
    data : int
        The values.
    """
'''
MIXED = '''
def scale(data, factor=2, axis=0):
    """Multiply each elemnet.

    Parameters
    ----------
    data : int
        The values.
    factor : int
        How much. Default is 3.
    axis : int
        Where.
    """
'''


def write_ops(work, parameters):
    work.write("ops.py", "\n".join(OP.format(*pair) for pair in enumerate(parameters)))


def test_statistics_stand_in_for_text_and_beside_other_formats(work):
    write_ops(work, ["stream", "stream, axis"])
    work.write("more.py", MIXED)
    done = work.run("check", "--statistics", "--ignore=wrong-default")
    assert (done.status, done.out.splitlines()) == (
        1,
        [
            "findings  fixable  rule",
            "       3        0  undocumented-param",
            "       1        1  typo",
            "",
            "findings  fixable  subject",
            "       2        0  stream",
            "       1        0  axis",
            "       1        1  elemnet",
            "",
            "3 operators checked, 0 skipped, 4 findings,"
            " 1 fixable with opdoc check --fix --ignore wrong-default",
        ],
    )
    as_json = work.run("check", "--statistics", "--ignore=wrong-default", "--format=json")
    assert (len(json.loads(as_json.out)["findings"]), as_json.err) == (4, done.out)


@pytest.mark.parametrize(
    ("parameters", "said"),
    [
        (["stream"] * 19 + ["axis"], "19 of the 20 findings are about 'stream';"),
        (["device, dtype"] * 8 + list("abcdefgh"), "16 of the 24 findings are about 'device' and"),
        (["stream"] * 19, None),
        (["stream"] * 10 + list("abcdefghij"), None),
    ],
)
def test_the_subjects_of_most_findings_are_named(work, parameters, said):
    write_ops(work, parameters)
    work.write("pyproject.toml", "[tool.opdoc]\nhouse_style = false\n")
    last = work.run("check").out.splitlines()[-1]
    assert ("ignore_params" in last) == bool(said)
    if said:
        work.site()
        assert said in last
        assert said in work.build().out
        globs = re.search(r"\[.*\]", last)[0]
        work.write("pyproject.toml", f"[tool.opdoc]\nignore_params = {globs}\n")
        silenced, total = map(int, re.findall(r"\d+", last))
        assert len(work.findings()) == total - silenced


def test_a_misspelling_is_no_parameter(work):
    work.write("ops.py", "".join(f'def f{n}():\n    """Recieve it."""\n' for n in range(30)))
    out = work.run("check", "--warn=typo").out
    assert ("30 findings" in out, "ignore_params" in out) == (True, False)


def run_offer(work, said):
    """Run the command that a summary names. Give how many it claimed, and how many it made."""
    claimed, command = re.search(r"(\d+) fixable with opdoc (.*?)(?:, |; |$)", said, re.M).groups()
    made = re.search(r"made (\d+) fix", work.run(*shlex.split(command)).err)[1]
    return int(claimed), int(made)


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (["my ops"], 2),
        (["my ops", "--hints"], 3),
        (["--select=typo,missing-optional"], 4),
        (["ops.py", "--warn=missing-optional", "--ignore=typo"], 2),
        (["--import", "ops"], 2),
        (["my ops", "--hints", "--import", "ops"], 6),
    ],
)
def test_the_command_that_is_named_fixes_as_many(work, arguments, count):
    work.write("ops.py", MIXED)
    work.write("my ops/more.py", MIXED)
    assert run_offer(work, work.run("check", *arguments).out) == (count, count)
    assert "fixable" not in work.run("check", *arguments).out


def test_a_build_names_its_own_choice_of_rules(work):
    work.write("ops.py", MIXED)
    work.write("unrendered.py", MIXED)
    work.site(conf="opdoc_hints = True\nopdoc_ignore = ['typo']")
    assert run_offer(work, work.build().out) == (2, 2)


def test_what_only_a_live_object_shows_is_not_fixable(work):
    text = MIXED.replace("elemnet", "element").replace("=2", "=3") + "scale.__defaults__ = (2, 0)\n"
    work.write("ops.py", text)
    assert [(f["rule"], f["fixable"]) for f in work.findings("--import", "ops")] == [
        ("wrong-default", False)
    ]


def test_it_says_that_the_baseline_is_mended_too(work):
    work.write("ops.py", MIXED)
    work.run("check", "--select=typo", "--update-baseline")
    said = "1 fixable with opdoc check --fix --baseline opdoc-baseline.json, which also fixes"
    assert said in work.run("check", "--baseline=opdoc-baseline.json").out
