"""``--stdin-filename``."""

import json
import subprocess
import sys

import pytest

OPS = 'def scale(data):\n    """Multiply each elemnet by é."""\n'
HEADER = 'NNVM_REGISTER_OP(scale)\n.describe("Multiply each elemnet.");\n'


def pipe(work, content, name, *arguments):
    command = [sys.executable, "-B", "-m", "sphinxext_opdoc", "check", "--stdin-filename", name]
    content = content.encode() if isinstance(content, str) else content
    return subprocess.run([*command, *arguments], cwd=work.root, input=content, capture_output=True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ops.py", OPS.encode()),
        ("new/folder/ops.py", OPS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("ops.py", f"# coding: latin-1\n{OPS}".encode("latin-1")),
        ("ops.pyi", OPS.encode()),
        ("ops.pyx", OPS.replace("def", "cpdef").encode()),
        ("new/ops.cc", HEADER.replace("\n", "\r\n").encode("utf-8-sig")),
    ],
)
def test_it_is_checked_and_mended_as_the_file_would_be(work, name, content):
    piped = json.loads(pipe(work, content, name, "--format=json").stdout)["findings"]
    mended = pipe(work, content, name, "--fix")
    assert (mended.returncode, mended.stdout) == (0, content.replace(b"elemnet", b"element"))
    assert not (work.root / name).exists()
    work.write(name, "").write_bytes(content)
    assert piped == work.findings(name)
    assert [finding["subject"] for finding in piped] == ["elemnet"]


def test_the_file_on_disk_is_neither_read_nor_written(work):
    saved = OPS.replace("Multiply", "Mulitply")
    path = work.write("ops.py", saved)
    before = work.findings()
    assert b"+    " + b'"""Multiply each element' in pipe(work, OPS, "ops.py", "--diff").stdout
    done = pipe(work, OPS, "ops.py", "--fix", "--format=json", "-")
    assert done.stdout.decode() == OPS.replace("elemnet", "element")
    assert b'"findings": []' in done.stderr
    assert (path.read_text(encoding="utf-8"), work.findings()) == (saved, before)


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [("ops.py", "def broken(:\n", 1), ("ops.py", "x = 1\n", 0), ("skipped/ops.py", OPS, 0)],
)
def test_text_with_no_fix_comes_back_whole(work, name, text, status):
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = ['skipped/']\n")
    done = pipe(work, text, name, "--fix")
    assert (done.returncode, done.stdout.decode()) == (status, text)


def test_it_has_its_folder_its_settings_and_its_baseline(work):
    work.write("lib/pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    work.write("lib/pkg/__init__.py", "")
    work.write("lib/pkg/ops.py", OPS)
    work.run("check", "--update-baseline")
    assert b"0 findings, 1 in the baseline" in pipe(work, "\n" + OPS, "lib/pkg/ops.py").stdout
    refers = 'def shift(data):\n    """Move, unlike :func:`pkg.ops.{}`."""\n'
    done = [pipe(work, refers.format(name), "lib/pkg/new.py") for name in ("scale", "gone")]
    assert [one.returncode for one in done] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-"], "name its file with --stdin-filename"),
        (["--stdin-filename=a.py", "b.py"], "leave out b.py"),
        (["--stdin-filename=a.py", "--import=os"], "does not work with --import"),
        (["--stdin-filename=a.py", "--update-baseline"], "records saved files"),
        (["--stdin-filename=a.py", "--output=a.py"], "would replace a.py"),
        (["--stdin-filename=."], "is a folder"),
        (["--stdin-filename=a.txt"], "a.txt: not a Python"),
    ],
)
def test_bad_combinations(work, arguments, said):
    done = work.run("check", *arguments, input=OPS)
    assert (done.status, done.out, said in done.err) == (2, "", True)
