"""An update drops an entry only when the run could have seen its fault, and did not."""

import json
import random

import pytest

from sphinxext_opdoc.command.main import main
from sphinxext_opdoc.engine.baseline.file import load

STRUCT = """
struct RollParam : public dmlc::Parameter<RollParam> {
  DMLC_DECLARE_PARAMETER(RollParam) {
    DMLC_DECLARE_FIELD(shift).set_default(1).describe("How far each row moves.");
  }
};
"""
ROLL = """
NNVM_REGISTER_OP(roll_rows)
    .describe(R"(Rotates the specifed rows.

Example::

   roll_rows(x, step=2)
)")
    .add_argument("data", "NDArray-or-Symbol", "The rows to rotate.")
    .add_arguments(RollParam::__FIELDS__());
"""
FILL = """
/**
 * @brief Paints the specifed picture.
 * @par Attributes:
 * ink: An optional string. Defaults to "white".
 */
REG_OP(Fill).ATTR(ink, String, "#fff").OP_END_FACTORY_REG(Fill)
"""
SMOOTH = '''
from tides.limits import WINDOW

def smooth(signal, window=WINDOW):
    """Average the specifed samples.

    :param signal: The samples.
    :param window: How many are averaged. Default is 3.
    """
'''
HEAD = 'def head(rows):\n    """Keep the specifed rows."""\n'
PRIVATE = 'def _cut(rows, count):\n    """Cut them.\n\n    :param rows: The rows.\n    """\n'
FILES = {
    "pyproject.toml": "[tool.opdoc]\nbaseline = 'known.json'\n",
    "include/roll.h": STRUCT,
    "src/roll.cc": ROLL,
    "src/fill/ops.h": FILL,
    "other/ops.h": FILL.replace("Fill", "Tint"),
    "tides/__init__.py": "",
    "tides/limits.py": "WINDOW = 5\n",
    "tides/smooth.py": SMOOTH,
    "tides/rows.py": HEAD + PRIVATE,
    "tides/rows.pyi": HEAD.replace("rows.", "rows seperately."),
    "tides/extras/attached.py": 'def tail(rows): ...\nsetattr(tail, "__doc__", "A specifed end.")',
    "a/utils.py": HEAD + PRIVATE,
    "b/utils.py": HEAD + PRIVATE,
}
STRICT = ("--warn=wrong-default,undocumented-param",)
FULL_RUNS = [(), STRICT, ("--import=tides",)]


@pytest.fixture
def check(work, capsys, monkeypatch):
    """Lay out the project. Give what runs the command, and tells whether it passed."""
    for name, text in FILES.items():
        work.write(name, text)
    monkeypatch.chdir(work.root)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setattr("sphinxext_opdoc.command.check.stop_collecting", lambda: None)

    def run(*arguments):
        status = main(["check", "--jobs=1", "--changed", *arguments])
        said = capsys.readouterr()
        assert status in (0, 1), said.err
        return status == 0

    return run


def entries(work, rule):
    return [(one.op, one.origin) for one in load(work.root / "known.json") if one.rule == rule]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_partial_update_a_full_run_that_passed_still_passes(work, check, seed):
    draw = random.Random(seed)
    for run in draw.sample(FULL_RUNS, len(FULL_RUNS)):
        check("--update-baseline", *run)
    sources = sorted(FILES.keys() - {"pyproject.toml"})
    places = sorted({*sources, *(name.rpartition("/")[0] for name in sources), "--import=tides"})
    flags = [(), (), STRICT, ("--hints",), ("--select=typo",), ("--ignore=wrong-default",)]
    for _ in range(4):
        mended = work.root / draw.choice(sources)
        mended.write_text(mended.read_text().replace("specifed", "specified"))
        passing = [run for run in FULL_RUNS if check(*run)]
        assert passing
        update = (*draw.choice(flags), *draw.sample(places, draw.randint(1, 2)))
        check("--update-baseline", *update)
        assert [run for run in passing if not check(*run)] == [], update


def test_a_cpp_subfolder_keeps_what_rests_on_the_rest_of_the_tree(work, check):
    check("--update-baseline")
    check("--update-baseline", "src")
    assert entries(work, "stale-example") == [("roll_rows", "roll.cc")]
    work.edit("src/roll.cc", "step", "shift")
    check("--update-baseline", "src")
    assert entries(work, "stale-example") == []


@pytest.mark.parametrize("path", ["src/fill/ops.h", "a", "tides/rows.py"])
def test_the_entry_of_a_hint_stays_wherever_the_update_is_made(work, check, path):
    check("--update-baseline", *STRICT)
    before = (work.root / "known.json").read_text()
    check("--update-baseline", path)
    assert (work.root / "known.json").read_text() == before


@pytest.mark.parametrize("mixed", [(), ("tides",)])
def test_what_only_an_import_shows_is_dropped_only_by_an_import(work, check, mixed):
    check("--update-baseline", "--import=tides", *mixed)
    work.edit("tides/smooth.py", "specifed", "specified")
    check("--update-baseline", "tides")
    assert entries(work, "wrong-default") == [("tides.smooth.smooth", "import")]
    assert "tides.smooth.smooth" not in dict(entries(work, "typo"))
    work.edit("tides/smooth.py", "is 3", "is 5")
    check("--update-baseline", "--import=tides", *mixed)
    assert entries(work, "wrong-default") == []


def test_the_source_can_tell_that_an_imported_operator_is_gone(work, check):
    check("--update-baseline", "--import=tides")
    work.write("tides/smooth.py", "")
    check("--update-baseline")
    assert entries(work, "wrong-default") == []


def test_a_build_and_the_command_keep_each_others_entries(work, check):
    page = ".. autofunction:: tides.rows.head\n.. autofunction:: tides.smooth.smooth\n"
    work.site(page)
    check("--update-baseline")
    work.build("-D", "opdoc_update_baseline=1")
    assert entries(work, "wrong-default") == [("tides.smooth.smooth", "build")]
    assert check()
    check("--update-baseline")
    assert work.build("-W").status == 0


def test_a_modules_own_entry_stays_while_its_docstring_is_not_judged(work, check):
    row = {"op": "tides.limits", "rule": "typo", "subject": "specifed"}
    work.write("tides/limits.py", '"""The specifed limits."""\nWINDOW = 5\n')
    work.write("known.json", json.dumps({"version": 1, "findings": [row]}))
    check("--update-baseline", "tides")
    assert ("tides.limits", "") in entries(work, "typo")
