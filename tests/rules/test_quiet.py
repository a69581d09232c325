"""What is correct or harmless draws no warning, and its near miss still does."""

import json
import shutil

from conftest import ROOT
from in_process import findings

RECALL = ROOT / "benchmarks/recall"


def rated(work, capsys, rule, *arguments):
    found = findings(work, capsys, "--hints", f"--select={rule}", *arguments)
    return {(f["op"].rpartition(".")[2], f["subject"]): f["severity"] for f in found}


def test_the_harmless_modules_draw_no_warning(work, capsys):
    for line in (RECALL / "quiet.jsonl").read_text(encoding="utf-8").splitlines():
        shutil.copy(RECALL / json.loads(line)["file"], work.root)
    assert [finding["message"] for finding in findings(work, capsys)] == []


def test_a_live_class_may_leave_parameters_to_its_base(work):
    shutil.copy(RECALL / "cases/subclass_lists_only_new_params.py", work.root / "brushes.py")
    assert work.findings("--import", "brushes") == []
    work.edit("brushes.py", ":param int width: The width of a stroke.", "")
    assert [f["subject"] for f in work.findings("--import", "brushes")] == ["width"]


def test_shorthand_for_a_deeper_class_is_a_hint_unless_it_must_resolve(work, capsys):
    work.write("ops/__init__.py", "")
    work.write("ops/grids/__init__.py", "")
    work.write("ops/grids/core.py", "class Grid:\n    pass\n")
    texts = {
        "plain": "Make an ops.Grid here.",
        "quoted": "Make some `ops.Grids` here.",
        "linked": "Make an :class:`ops.Grid` here.",
        "run": "Make one.\n\n    >>> ops.Grid()\n    ",
        "gone": "Make an ops.Mesh here.",
    }
    work.write("ops/make.py", "".join(f'def {n}():\n    """{t}"""\n' for n, t in texts.items()))
    assert rated(work, capsys, "dead-name") == {
        ("plain", "ops.Grid"): "hint",
        ("quoted", "ops.Grids"): "hint",
        ("linked", "ops.Grid"): "warning",
        ("run", "ops.Grid"): "warning",
        ("gone", "ops.Mesh"): "warning",
    }


def test_a_house_style_tells_against_an_assumed_renderer(work, capsys):
    def write(count):
        doc = '"""Count.\n\n    Rationale\n    ---------\n    Why.\n\n'
        doc += '    Returns\n    -------\n    int\n    """'
        work.write("ops.py", "".join(f"def f{n}():\n    {doc}\n" for n in range(count)))

    write(1)
    assert set(rated(work, capsys, "section-format").values()) == {"warning"}
    write(5)
    assert set(rated(work, capsys, "section-format").values()) == {"hint"}
    work.write("pyproject.toml", '[tool.opdoc]\nrenderer = "numpydoc"\n')
    assert set(rated(work, capsys, "section-format").values()) == {"warning"}


def test_a_copy_that_may_be_true_of_both_is_a_hint(work, capsys):
    shutil.copy(ROOT / "tests/fixtures/rule_cases/copy_paste.py", work.root / "ops.py")
    found = rated(work, capsys, "copy-paste")
    assert found["LineDropped", ""] == "warning"
    doubtful = ("DiskFull", "_list_receipts", "scale_portions")
    assert {name: found.get((name, "")) for name in doubtful} == dict.fromkeys(doubtful, "hint")
