"""Baselines, suppression, the check-only builder and the pre-commit hook."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

from sphinxext_opdoc.files.limits import LARGEST_FILE

OPS = '''
def scale(data, factor):
    """Multiply each element.

    :param data: The values.
    """
'''
OTHER = OPS.replace("scale", "shift").replace("Multiply", "Move")


@pytest.fixture
def lib(work):
    work.write("pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    work.write("pkg/__init__.py", "from .ops import scale\n")
    work.write("pkg/ops.py", OPS)
    work.write("pkg/other.py", OTHER)
    work.site(".. autofunction:: pkg.scale\n.. autofunction:: pkg.other.shift\n")
    return work


def recorded(work):
    rows = json.loads((work.root / "known.json").read_text())["findings"]
    return [(row["op"], row["subject"]) for row in rows]


def test_the_file_is_sorted_with_one_entry_a_line(lib):
    assert lib.run("check", "pkg", "--update-baseline").status == 0
    assert (lib.root / "known.json").read_text() == (
        '{\n  "version": 1,\n  "findings": [\n'
        '    {"op": "pkg.ops.scale", "rule": "undocumented-param", "subject": "factor"},\n'
        '    {"op": "pkg.other.shift", "rule": "undocumented-param", "subject": "factor"}\n'
        "  ]\n}\n"
    )


def test_entries_survive_moved_lines_and_another_folder(lib, tmp_path_factory):
    lib.run("check", "pkg", "--update-baseline")
    lib.edit("pkg/ops.py", "def scale", "\n\n\ndef scale")
    lib.root = shutil.copytree(lib.root, tmp_path_factory.mktemp("moved") / "a b")
    done = lib.run("check", "pkg")
    assert (done.status, "0 findings, 2 in the baseline" in done.out) == (0, True)


def test_a_second_fault_of_the_same_kind_is_new(lib):
    lib.edit("pkg/ops.py", "each element.", "each elemnet.")
    lib.run("check", "pkg", "--update-baseline")
    lib.edit("pkg/ops.py", "The values.", "The elemnet values.")
    lib.edit("pkg/other.py", "factor)", "factor, axis)")
    assert [finding["subject"] for finding in lib.findings("pkg")] == ["elemnet", "axis"]


def test_either_front_end_turns_the_other_green(lib):
    lib.run("check", "pkg", "--update-baseline")
    by_command = (lib.root / "known.json").read_text()
    assert lib.build("-W").status == lib.run("check", "--import", "pkg").status == 0
    (lib.root / "known.json").unlink()
    assert lib.build("-W", "-D", "opdoc_update_baseline=1").status == 0
    assert (lib.root / "known.json").read_text() == by_command
    lib.edit("known.json", "pkg.ops.scale", "pkg.ops.gone")
    assert lib.build("-W").warnings == [("ops.py", 4, "undocumented-param")]


def test_a_partial_update_keeps_what_it_did_not_look_at(lib):
    lib.run("check", "pkg", "--update-baseline")
    both = recorded(lib)
    lib.edit("pkg/other.py", ", factor)", ")")
    lib.run("check", "pkg/ops.py", "--update-baseline")
    lib.run("check", "pkg", "--select=typo", "--update-baseline")
    assert recorded(lib) == both
    assert "1 baseline entry now fixed" in lib.run("check", "pkg").out
    lib.write("pkg/ops.py", "def broken(:\n")
    lib.run("check", "pkg", "--ignore=unreadable", "--update-baseline")
    assert recorded(lib) == [("pkg.ops.scale", "factor")]
    (lib.root / "pkg/ops.py").unlink()
    lib.run("check", "pkg", "--update-baseline")
    assert recorded(lib) == []


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{"version": 1, "findings": [\n<<<<<<< ours\n', "damaged"),
        ('{"version": 1, "findings": [{"op": 3, "rule": "", "subject": ""}]}', "damaged"),
        ("[]", "damaged"),
        ('{"version": 2, "entries": {}}', "upgrade opdoc"),
    ],
)
def test_a_bad_baseline_is_an_error_and_stays_as_it_is(lib, content, said):
    path = lib.write("known.json", content)
    for done in (lib.run("check", "--update-baseline"), lib.build("-D", "opdoc_update_baseline=1")):
        assert (done.status, path.read_text()) == (2, content)
        assert "known.json" in done.err
        assert said in done.err
        assert "Traceback" not in done.err


def test_settings_and_baselines_as_windows_saves_them(lib):
    lib.run("check", "pkg", "--update-baseline")
    for path in (lib.root / "known.json", lib.root / "pyproject.toml"):
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert lib.run("check", "pkg").status == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("factor):", "factor):  # opdoc: ignore[typo, undocumented-param]"),
        ("def scale", "# opdoc: ignore[undocumented-param]\ndef scale"),
        ('values.\n    """', 'values.\n    """  # opdoc: ignore'),
    ],
)
def test_a_comment_silences_its_definition_everywhere(lib, old, new):
    lib.write("pyproject.toml", "")
    lib.edit("pkg/ops.py", old, new)
    left = [("other.py", 4, "undocumented-param")]
    assert lib.places("pkg") == lib.places("--import", "pkg") == lib.build().warnings == left
    assert "opdoc:" not in (lib.root / "out/index.txt").read_text()


def test_a_misspelled_rule_in_a_comment_is_reported(work):
    work.write("ops.py", OPS.replace("factor):", "factor):  # opdoc: ignore[undocumentd-param]"))
    first, second = work.findings()
    assert "did you mean 'undocumented-param'?" in first["message"]
    assert second["rule"] == "undocumented-param"


def test_per_operator_ignores_match_public_names(lib):
    lib.write(
        "pyproject.toml", "[tool.opdoc.per_operator_ignores]\n'pkg.sc*' = ['undocumented-param']"
    )
    assert lib.places("pkg") == lib.build().warnings == [("other.py", 4, "undocumented-param")]


@pytest.mark.parametrize(
    "new",
    [
        "// opdoc: ignore[wrong-count]\nREG_OP(Blend)",
        "REG_OP(Blend)  // opdoc: ignore[wrong-count]",
    ],
)
def test_a_comment_silences_a_registration_and_stays_off_the_page(work, new):
    shutil.copytree(ROOT / "example_docs/kernels", work.root / "kernels")
    work.edit("kernels/blend_ops.h", "Three", "Nine")
    work.edit("kernels/blend_ops.h", "REG_OP(Blend)", new)
    assert work.run("check").out == "3 operators checked, 0 skipped, 0 findings\n"
    work.site(".. autoop:: Blend\n", "opdoc_registries = ['../kernels']")
    assert work.build("-W").status == 0
    assert "opdoc" not in (work.root / "out/index.txt").read_text()


def test_the_builder_writes_no_page_and_runs_no_example(lib):
    lib.write("pyproject.toml", "")
    lib.write("examples/GALLERY_HEADER.rst", "Gallery\n=======\n")
    mark = lib.root / "ran"
    lib.write("examples/plot_it.py", f'"""\nIt\n==\n"""\nopen({str(mark)!r}, "w").close()\n')
    conf = "sphinx_gallery_conf = {'examples_dirs': '../examples', 'image_scrapers': (),"
    conf += " 'reset_modules': ()}"
    extensions = ["sphinx_gallery.gen_gallery", "sphinxext_opdoc"]
    lib.site(".. autofunction:: pkg.scale\n", conf, extensions)
    assert lib.build("-b", "opdoc").warnings == [("ops.py", 4, "undocumented-param")]
    assert not mark.exists()
    assert not list((lib.root / "out").glob("index.*"))
    lib.build("-b", "html", output="html")
    assert mark.exists()


def test_changed_files_pass_when_there_is_nothing_to_check(work):
    work.write("tests/test_ops.py", OPS)
    work.write("script.py", "print(1)\n")
    assert work.run("check", "--changed", "tests/test_ops.py", "script.py").status == 0
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = ['tests/']\n")
    assert work.run("check", "tests/test_ops.py").status == 0


def test_the_hook_with_the_real_pre_commit(lib, tmp_path_factory):
    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copytree(ROOT / "sphinxext_opdoc", hooks / "sphinxext_opdoc")
    for name in (".pre-commit-hooks.yaml", ".gitignore", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, hooks)
    lib.write("pyproject.toml", "")
    lib.write("pkg/tests/test_ops.py", OPS)
    others = ["pkg/one.pyx", "pkg/two.pxi", "pkg/three.pyi"]
    for name in others:
        lib.write(name, OPS)
    pages = ["README.md", "guide.rst"]
    for name in pages:
        lib.write(name, "It is recieved.\n")
    cells = [{"cell_type": "markdown", "source": "It is recieved."}]
    lib.write("tour.ipynb", json.dumps({"cells": cells, "nbformat": 4}))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for folder in (hooks, lib.root):
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run([*git, *step], cwd=folder, check=True)
    command = [sys.executable, "-m", "pre_commit", "try-repo", str(hooks), "--files"]
    command += ["pkg/ops.py", "pkg/tests/test_ops.py", *others, *pages, "tour.ipynb"]
    environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("home"))}
    done = subprocess.run(command, cwd=lib.root, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "pkg/ops.py:4:5: warning: scale: parameter 'factor' has no entry" in done.stdout
    assert "4 operators checked" in done.stdout
    assert all(f"{name}:1:7: warning" in done.stdout for name in pages)
    assert "tour.ipynb:1:" in done.stdout
    assert re.search(r"what this commit made false\)\.*Passed", done.stdout)


def test_an_unreadable_file_is_not_recorded_and_an_old_entry_is_counted(lib):
    lib.run("check", "--update-baseline")
    both = recorded(lib)
    lib.write("pkg/ops.py", "def broken(:\n")
    done = lib.run("check", "--update-baseline")
    assert (done.status, recorded(lib)) == (1, both)
    assert "did not record 1 unreadable file" in done.err
    lib.edit("known.json", "[\n", '[\n{"op": "pkg.ops", "rule": "unreadable", "subject": ""},\n')
    for arguments in ((), ("--update-baseline",), ()):
        done = lib.run("check", "-v", *arguments)
        assert (done.status, "1 operator checked, 1 skipped" in done.out) == (0, True)
        assert "skipped pkg.ops: not checked" in done.err


HEADER = 'NNVM_REGISTER_OP(scale)\n.describe("Multiply each elemnet.");\n'


@pytest.mark.parametrize(("name", "text"), [("utils.py", OPS), ("ops.h", HEADER)], ids=["py", "h"])
@pytest.mark.parametrize("other", ["scale", "shift"])
def test_an_update_keeps_the_entries_of_a_file_of_the_same_name(work, name, text, other):
    work.write("pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    work.write(f"a/{name}", text)
    work.write(f"b/{name}", text.replace("scale", other))
    work.run("check", "a", "--update-baseline")
    (of_a,) = recorded(work)
    work.run("check", "b", "--update-baseline")
    assert len(recorded(work)) == 2
    assert "now fixed" not in work.run("check", "b").out
    mended = text.replace(", factor", "").replace("elemnet", "element")
    work.write(f"b/{name}", mended.replace("scale", "renamed"))
    assert "1 baseline entry now fixed" in work.run("check", "b").out
    assert work.run("check", "--update-baseline", "b").status == 0
    assert recorded(work) == [of_a]


def test_an_update_keeps_the_entries_of_files_that_it_cannot_read(work):
    work.write("a/ops.h", HEADER)
    work.write("b/ops.h", HEADER.replace("scale", "shift"))
    known = work.write("ci/known.json", '{"version": 1, "findings": []}')
    update = ("check", "--update-baseline", "--baseline", known)
    work.run(*update)
    before = known.read_text()
    assert before.count("elemnet") == 2
    work.write("a/ops.h", HEADER + "/" * LARGEST_FILE)
    assert [work.run(*update, folder).status for folder in "ab"] == [1, 0]
    assert known.read_text() == before
