"""Stubs in folders, linked to their implementation."""

import json

import pytest

DOC = '''
    """Fold the recieved sheet.

    Args:
        sheet: The paper.
        creases: How many folds. Defaults to 2.
    """
'''
CODE = f"def fold(sheet, creases=2):{DOC}    return sheet * creases\n"
STUB = f"def fold(sheet: str, creases: int = ...) -> str:{DOC}"


@pytest.mark.parametrize("code", ["paper/ops.py", "paper/ops.pyx", "paper/_ops.py"])
@pytest.mark.parametrize("stub", ["paper/ops.pyi", "paper-stubs/ops.pyi"])
def test_a_slip_in_both_is_reported_in_the_code_and_fixed_in_both(work, code, stub):
    work.write("paper/__init__.py", "")
    if "_ops" in code:
        work.write("paper/ops.py", "from ._ops import fold\n")
    paths = [work.write(code, CODE), work.write(stub, STUB)]
    assert work.places() == [(paths[0].name, 2, "typo")]
    assert work.run("check", "--fix").status == 0
    assert ["received" in path.read_text() for path in paths] == [True, True]


def test_a_stub_that_is_named_alone_has_the_same_findings(work):
    work.write("ops.py", CODE)
    work.write("ops.pyi", STUB.replace("The paper", "The papper"))
    assert work.places("ops.pyi") == [("ops.pyi", 5, "typo")]
    assert work.places() == [("ops.py", 2, "typo"), ("ops.pyi", 5, "typo")]


def test_a_stubs_text_is_held_against_the_code(work):
    work.write("ops.py", "def fold(sheet, creases=3):\n    return sheet\n")
    work.write("ops.pyi", STUB.replace("recieved", "received"))
    assert work.places() == [("ops.pyi", 6, "wrong-default")]


def test_a_comment_in_the_code_silences_the_stub_too(work):
    work.write("ops.py", "# opdoc: ignore[typo]\n" + CODE)
    work.write("ops.pyi", STUB)
    assert work.places() == []


def test_each_definition_is_counted_once(work):
    work.write("ops.py", CODE + "def bare(): pass\n")
    work.write("ops.pyi", STUB + "def bare(): ...\ndef extra(): ...\n")
    report = json.loads(work.run("check", "--format=json").out)
    assert (report["checked"], report["skipped"]) == (1, 1)


def test_a_stub_with_no_code_is_checked_as_it_stands(work):
    cls = 'class Sheet:\n    """Paper.\n\n    Attributes:\n        width: How wide.\n    """\n'
    work.write(
        "ops.pyi", STUB.replace("recieved", "received").replace("creases: int", "pleats: int") + cls
    )
    work.write("broken.pyi", "def fold(:\n")
    assert work.places() == [("broken.pyi", 1, "unreadable"), ("ops.pyi", 6, "unknown-param")]


def test_a_stub_of_a_tree_of_its_own_repeats_nothing(work):
    for folder, name, text in (("src", "ops.py", CODE), ("typings", "ops.pyi", STUB)):
        work.write(f"{folder}/paper/__init__.py", "")
        work.write(f"{folder}/paper/{name}", text)
    assert work.places() == [("ops.py", 2, "typo")]


def test_the_baseline_keeps_a_stubs_entry_when_only_the_code_is_checked(work):
    work.write("pyproject.toml", '[tool.opdoc]\nbaseline = "known.json"\n')
    work.write("ops.py", CODE)
    work.write("ops.pyi", STUB.replace("The paper", "The papper"))
    work.run("check", "--update-baseline")
    work.run("check", "ops.py", "--update-baseline")
    assert "2 in the baseline" in work.run("check").out
