"""The baseline follows an operator that moves, and not one that is copied."""

import json

import pytest

import sphinxext_opdoc
from sphinxext_opdoc.command.main import main

SCALE = 'def scale(data):\n    """Multiply each elemnet."""\n'
OTHER = 'def shift(data):\n    """Move each value."""\n'
METHOD = 'class Grid:\n    def scale(self):\n        """Multiply each elemnet."""\n'
CPP = "REG_OP({})\n    .OP_END_FACTORY_REG({})\n"
LANGUAGES = {
    "py": (SCALE, OTHER),
    "h": (
        "/**\n * @brief Multiply each elemnet.\n */\n" + CPP.format("Scale", "Scale"),
        "/**\n * @brief Move each value.\n */\n" + CPP.format("Shift", "Shift"),
    ),
}


@pytest.fixture
def check(work, capsys, monkeypatch):
    """Run the command. Give the files of the new findings, and the number of fixed entries."""
    work.write("pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    work.write("pkg/__init__.py", "")
    monkeypatch.chdir(work.root)
    monkeypatch.setattr("sphinxext_opdoc.command.check.stop_collecting", lambda: None)

    def run(*arguments):
        assert main(["check", "--format=json", "--jobs=1", *arguments]) in (0, 1)
        report = json.loads(capsys.readouterr().out)
        return [f["path"].rpartition("/")[2] for f in report["findings"]], report["fixed"]

    return run


def recorded(work):
    rows = json.loads((work.root / "known.json").read_text())["findings"]
    return [row.get("origin", row["op"]) for row in rows]


@pytest.mark.parametrize(("suffix", "entry"), [("py", "pkg.new"), ("h", "new.h")])
def test_a_copy_is_new_and_a_move_is_not(work, check, suffix, entry):
    moving, staying = LANGUAGES[suffix]
    old, new = f"pkg/old.{suffix}", f"pkg/new.{suffix}"
    work.write(old, moving + staying)
    check("--update-baseline")
    before = recorded(work)
    work.write(new, moving)
    assert check() == check(new) == ([f"new.{suffix}"], 0)
    work.write(old, staying)
    assert check() == check(new) == check(old) == ([], 0)
    check(old, "--update-baseline")
    assert recorded(work) == before
    check(new, "--update-baseline")
    assert [one.removesuffix(".scale") for one in recorded(work)] == [entry]
    work.write(new, moving.replace("elemnet", "element"))
    assert check() == ([], 1)


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_recording_a_copy_keeps_the_original(work, check, suffix):
    work.write(f"pkg/old.{suffix}", LANGUAGES[suffix][0])
    check("--update-baseline")
    work.write(f"pkg/new.{suffix}", LANGUAGES[suffix][0])
    check(f"pkg/new.{suffix}", "--update-baseline")
    assert (len(recorded(work)), check()) == (2, ([], 0))


@pytest.mark.parametrize(
    ("old", "new", "module"),
    [
        ("pkg/sub/old.py", "pkg/sub/new.py", "pkg.sub.new"),
        ("pkg/sub", "pkg/part", "pkg.part.old"),
        ("pkg", "lib", "lib.sub.old"),
    ],
)
def test_a_renamed_file_or_folder(work, check, old, new, module):
    work.write("pkg/sub/__init__.py", "")
    work.write("pkg/sub/old.py", SCALE + METHOD)
    check("--update-baseline")
    (work.root / old).rename(work.root / new)
    assert check() == check(new) == ([], 0)
    check("--update-baseline")
    assert recorded(work) == [f"{module}.Grid.scale", f"{module}.scale"]


@pytest.mark.parametrize(
    ("before", "after", "settings"),
    [
        (SCALE, "def scale(data): ...\n", ""),
        (SCALE, "def broken(:\n", ""),
        (SCALE, SCALE, "exclude_paths = ['old.py']\n"),
        (METHOD, "", ""),
    ],
    ids=["undocumented", "unreadable", "excluded", "a method"],
)
def test_what_is_no_move(work, check, before, after, settings):
    work.write("pkg/old.py", before)
    check("--update-baseline")
    work.edit("pyproject.toml", "baseline", f"{settings}baseline")
    work.write("pkg/old.py", after)
    work.write("pkg/new.py", SCALE)
    assert check("pkg/new.py") == (["new.py"], 0)


def test_an_entry_follows_one_move_and_takes_no_other_entrys_finding(work, check):
    for name in ("a", "b"):
        work.write(f"pkg/{name}.py", SCALE + OTHER)
    check("--update-baseline")
    work.write("pkg/a.py", OTHER)
    assert check() == check("pkg/a.py") == ([], 1)
    for name in ("c", "d"):
        work.write(f"pkg/{name}.py", SCALE)
    assert check() == (["d.py"], 0)


def test_sphinx_and_the_api_follow_it_too(work, check, monkeypatch):
    work.write("moving_from.py", SCALE)
    check("--update-baseline")
    work.write("moving_to.py", SCALE)
    work.site(".. autofunction:: moving_to.scale\n")
    monkeypatch.syspath_prepend(work.root)
    scale = __import__("moving_to").scale
    assert [f.rule for f in sphinxext_opdoc.check(scale)] == work.build().rules == ["typo"]
    work.write("moving_from.py", "from moving_to import scale\n")
    assert sphinxext_opdoc.check(scale) == work.build().rules == []
    work.build("-D", "opdoc_update_baseline=1")
    assert recorded(work) == ["moving_to.scale"]
