"""The cache and the workers may change how long a run takes, and nothing else."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import ROOT

BASE = """
class Layer:
    def __init__(self, units):
        pass
"""
DENSE = '''
from pkg.core.base import Layer

class Dense(Layer):
    """Multiply by a matrix, as `pkg.core.extra` does.

    :param units: How many outputs.
    :param bias: Whether to add one.
    """
'''
SCALE = '''
def scale_{0}(data, factor=2):
    """Multiply each element.

    :param data: The values.
    :param factor: How much. Default is 3.
    """
'''
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it finds workers in /proc")


@pytest.fixture
def lib(work):
    for folder in ("pkg", "pkg/core", "pkg/layers"):
        work.write(f"{folder}/__init__.py", "")
    work.write("pkg/core/base.py", BASE)
    work.write("pkg/layers/dense.py", DENSE)
    assert faults(work) == [("dead-name", "pkg.core.extra"), ("unknown-param", "bias")]
    return work


def faults(work, *arguments):
    found = work.findings("pkg", *arguments)
    assert found == work.findings("pkg", "--no-cache", *arguments)
    return [(finding["rule"], finding["subject"]) for finding in found]


def entries(work):
    return sorted((work.root / ".opdoc_cache").glob("[!.]*"))


def test_a_second_run_uses_the_entries_as_they_are(work):
    shutil.copytree(ROOT / "example_docs/drifted/tinyops", work.root / "tinyops")
    first = work.run("check", "--format=sarif", "--hints")
    written = [entry.stat().st_ino for entry in entries(work)]
    assert work.run("check", "--format=sarif", "--hints") == first
    assert written
    assert [entry.stat().st_ino for entry in entries(work)] == written


def test_no_cache_writes_nothing(work):
    work.write("ops.py", SCALE.format(0))
    assert work.run("check", "--no-cache").status == 1
    assert [path.name for path in work.root.iterdir()] == ["ops.py"]


def test_git_does_not_see_it(lib):
    subprocess.run(["git", "init", "-q"], cwd=lib.root, check=True)
    status = subprocess.check_output(["git", "status", "--short"], cwd=lib.root, text=True)
    assert status == "?? pkg/\n"


def test_an_edit_in_another_folder_counts_even_with_the_same_size_and_time(lib):
    base = lib.root / "pkg/core/base.py"
    before = base.stat()
    lib.edit("pkg/core/base.py", "self, units):\n        ", "s,units,bias):\n       ")
    os.utime(base, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert base.stat().st_size == before.st_size
    assert faults(lib) == [("dead-name", "pkg.core.extra")]


def test_a_new_module_counts(lib):
    lib.write("pkg/core/extra.py", "")
    assert faults(lib) == [("unknown-param", "bias")]


def test_a_new_package_above_counts(lib):
    lib.write("__init__.py", "")
    assert ("dead-name", "pkg.core.extra") not in faults(lib)


def test_settings_and_flags_count(lib):
    assert faults(lib, "--select=dead-name") == [("dead-name", "pkg.core.extra")]
    lib.write("pyproject.toml", "[tool.opdoc]\nignore_params = ['bias']\n")
    assert faults(lib) == [("dead-name", "pkg.core.extra")]


def test_a_new_public_name_counts(lib):
    lib.write("pyproject.toml", "[tool.opdoc.per_operator_ignores]\n'pkg.Dense' = '*'\n")
    assert len(faults(lib)) == 2
    lib.write("pkg/__init__.py", "from .layers.dense import Dense\n")
    assert faults(lib) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-5],
        lambda content: b"\xff\x00" + content,
        lambda content: content.replace(b"bias", b"bios"),
    ],
)
def test_a_damaged_entry_is_only_a_miss(lib, damage):
    for entry in entries(lib):
        entry.write_bytes(damage(entry.read_bytes()))
    assert ("unknown-param", "bias") in faults(lib)


def test_a_cache_that_came_with_the_checkout_is_not_believed(lib):
    cache = lib.root / ".opdoc_cache"
    shutil.copytree(cache.rename(lib.root / ".theirs"), cache)
    theirs = [entry.read_bytes() for entry in entries(lib)]
    assert len(faults(lib)) == 2
    assert set(theirs).isdisjoint(entry.read_bytes() for entry in entries(lib))


def believed_in_a_fresh_clone(lib, monkeypatch, written_under, read_under):
    monkeypatch.setenv("OPDOC_CACHE_KEY", written_under)
    faults(lib)
    for name in ("pkg", ".opdoc_cache"):
        old = (lib.root / name).rename(lib.root / f".old{name}")
        shutil.copytree(old, lib.root / name, copy_function=shutil.copyfile)
    restored = [entry.stat().st_mtime_ns for entry in entries(lib)]
    monkeypatch.setenv("OPDOC_CACHE_KEY", read_under)
    assert len(faults(lib)) == 2
    return restored == [entry.stat().st_mtime_ns for entry in entries(lib)]


def test_a_restored_cache_is_used_under_its_key(lib, monkeypatch):
    assert believed_in_a_fresh_clone(lib, monkeypatch, "ours", "ours")
    lib.write("pkg/core/extra.py", "")
    assert faults(lib) == [("unknown-param", "bias")]


@pytest.mark.parametrize("keys", [("theirs", "ours"), ("theirs", ""), ("", "ours"), ("", "")])
def test_a_restored_cache_is_not_believed_without_its_key(lib, monkeypatch, keys):
    assert not believed_in_a_fresh_clone(lib, monkeypatch, *keys)


@pytest.mark.parametrize(
    ("mention", "definition"),
    [
        (":func:`~pkg.Blender`", "class Blender: pass"),
        (":func:`blend_rowz`", "def blend_rowz(): pass"),
    ],
)
def test_a_search_of_the_package_rests_only_on_the_word_sought(lib, mention, definition):
    def messages():
        found = lib.findings("pkg/layers")
        assert found == lib.findings("pkg/layers", "--no-cache")
        return [finding["message"] for finding in found]

    lib.write("pkg/far/__init__.py", "")
    lib.write("pkg/far/away.py", "")
    lib.write("pkg/layers/mix.py", f'def blend_rows():\n    """Mix rows.\n\n    Like {mention}."""')
    before, written = messages(), [entry.stat().st_mtime_ns for entry in entries(lib)]
    lib.write("pkg/far/away.py", "def unrelated(): return Blender")
    assert messages() == before
    assert [entry.stat().st_mtime_ns for entry in entries(lib)] == written
    lib.write("pkg/far/away.py", definition)
    assert messages() != before


def test_a_run_that_the_cache_answers_imports_no_rule_and_no_parser(lib, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = lib.run("check", "pkg").err
    assert "sphinxext_opdoc.engine.running.cache" in imported
    assert "sphinxext_opdoc.rules" not in imported
    assert "sphinxext_opdoc.docstrings" not in imported
    assert "sphinxext_opdoc.model.operator" not in imported


def test_a_link_in_the_cache_is_not_written_through(lib):
    notes = lib.write("notes.txt", "mine")
    for entry in entries(lib):
        entry.unlink()
        entry.symlink_to(notes)
    assert len(faults(lib)) == 2
    assert notes.read_text() == "mine"


def test_a_cache_that_cannot_be_written_is_no_error(lib):
    shutil.rmtree(lib.root / ".opdoc_cache")
    lib.write(".opdoc_cache", "a file in the way")
    assert len(faults(lib)) == 2


def large_library(work, folders=3, operators=20):
    padding = "# Workers start only for this much source.\n" * 4000
    for number in range(folders):
        work.write(f"part{number}/ops.py", padding + "".join(map(SCALE.format, range(operators))))
    return [sys.executable, "-m", "sphinxext_opdoc", "check", "--jobs=2", "--format=json"]


def test_workers_and_runs_side_by_side_give_the_same_report(work):
    command = large_library(work)
    runs = [subprocess.Popen(command, cwd=work.root, stdout=subprocess.PIPE) for _ in range(2)]
    reports = [json.loads(run.communicate()[0])["findings"] for run in runs]
    alone = work.findings("--jobs=1", "--no-cache")
    assert len(alone) == 60
    assert reports == [alone, alone]
    assert work.findings() == alone


def as_in_a_terminal():
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.


def start_with_workers(work):
    command = large_library(work, folders=8, operators=1000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen(command, cwd=work.root, text=True, preexec_fn=as_in_a_terminal, **pipes)
    children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
    while not (workers := children.read_text().split()):
        assert run.poll() is None
        time.sleep(0.01)
    return run, int(workers[-1])


@needs_proc
def test_a_worker_that_dies_is_reported(work):
    run, worker = start_with_workers(work)
    os.kill(worker, signal.SIGKILL)
    out, err = run.communicate(timeout=60)
    assert (run.returncode, out) == (2, "")
    assert "a worker died" in err


@needs_proc
def test_ctrl_c_ends_the_workers_quietly(work):
    run, _ = start_with_workers(work)
    os.killpg(run.pid, signal.SIGINT)
    assert run.communicate(timeout=60) == ("", "")
    assert run.returncode == 130


@needs_proc
def test_workers_do_not_outlive_a_killed_run(work):
    run, _ = start_with_workers(work)
    run.kill()
    assert run.communicate(timeout=60)[0] == ""  # The pipe closes with the last worker.


def test_jobs_must_be_positive(work):
    done = work.run("check", "--jobs=0")
    assert done.status == 2
    assert "from 1 up" in done.err
