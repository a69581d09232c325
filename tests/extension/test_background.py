"""A site is judged in a fork while its pages are written. Nothing else may depend on that."""

import sys

import pytest
import sphinx
from conftest import run_module

OPS = '''
def scale(data, factor):
    """Multiply each elemnet.

    Parameters
    ----------
    data : list
        The values.
    factr : float
        The multiplier.
    """
'''
PAGE = ".. automodule:: ops\n   :members:\n\nSee :func:`ops.scales`.\n"
FOUND = [("index.rst", 7, "dead-name"), ("ops.py", 2, "typo"), ("ops.py", 8, "unknown-param")]
#: Notes in which process each judging starts, and lets `in_worker` spoil that of a fork.
WATCH = """
import os, signal, threading
from sphinxext_opdoc.engine.workspace import Workspace

def watched(*arguments, judge=Workspace.judge, build=os.getpid()):
    with open("judges.txt", "a") as file:
        print("build" if os.getpid() == build else "worker", file=file)
    if os.getpid() != build:
        in_worker()
    return judge(*arguments)

def in_worker(): pass
def refuse(): raise BlockingIOError
Workspace.judge = watched
"""
CRASH = """
def crash(*arguments):
    raise RuntimeError("out of ink")

def setup(app):
    app.connect({!r}, crash)
"""
W_KEEPS_GOING = sphinx.version_info >= (8, 1)
STOPS_AT_FIRST = "--exception-on-warning" if W_KEEPS_GOING else "-W"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it may judge in no fork")


@pytest.fixture
def ops(work):
    work.write("ops.py", OPS)
    work.site(PAGE)
    return work


@pytest.fixture
def run_sphinx(work):
    """Build without ``--keep-going``."""
    return lambda flag: run_module("sphinx", flag, "-Nb", "text", "docs", "out", cwd=work.root)


def judges(work):
    return (work.root / "judges.txt").read_text().split()


@on_linux
@pytest.mark.parametrize(
    ("conf", "processes"),
    [
        ("", ["worker"]),
        ("del os.fork", ["build"]),
        ("os.fork = refuse", ["build"]),
        ("threading.Thread(target=signal.pause, daemon=True).start()", ["build"]),
        ("def in_worker(): os.kill(os.getpid(), signal.SIGKILL)", ["worker", "build"]),
        ("def in_worker(): os._exit(0)", ["worker", "build"]),
        ("def in_worker(): raise MemoryError", ["worker", "build"]),
    ],
)
def test_the_verdict_is_the_same_whatever_becomes_of_the_worker(ops, conf, processes):
    ops.site(PAGE, WATCH + conf)
    done = ops.build("-W")
    assert (done.status, done.warnings, judges(ops)) == (1, FOUND, processes)
    assert "1 operator checked, 0 skipped, 3 findings, 2 fixable with" in done.out
    assert "Traceback" not in done.err


@on_linux
def test_a_module_is_imported_in_a_fork_only_under_j(ops):
    ops.site(PAGE, WATCH)
    first, again, parallel = ops.build(), ops.build(), ops.build("-j", "2")
    assert first.warnings == again.warnings == parallel.warnings == FOUND
    assert judges(ops) == ["worker", "build", "worker"]


def test_judging_that_raises_everywhere_fails_the_build(ops):
    ops.site(PAGE, WATCH + "Workspace.judge = lambda *arguments: refuse()")
    done = ops.build()
    assert done.status == 2
    assert "build succeeded" not in done.out


@pytest.mark.parametrize("event", ["env-check-consistency", "doctree-resolved", "build-finished"])
def test_a_build_that_crashes_after_reading_prints_each_finding_once(ops, event):
    ops.site(PAGE, CRASH.format(event))
    done = ops.build("-W")
    assert (done.status, done.warnings) == (2, FOUND)
    assert "out of ink" in done.err


def test_a_build_that_stops_at_its_first_warning(ops, run_sphinx):
    assert run_sphinx("-W").status == (1 if W_KEEPS_GOING else 2)
    done = run_sphinx(STOPS_AT_FIRST)
    assert done.status == 2
    assert "ops.scales" in done.err
    assert "factr" not in done.err


def test_no_finding_takes_the_place_of_what_stopped_the_build(ops, run_sphinx):
    ops.site(PAGE, CRASH.format("doctree-resolved"))
    crashed = run_sphinx(STOPS_AT_FIRST)
    assert crashed.status == 2
    assert "out of ink" in crashed.err
    assert crashed.warnings == ([] if W_KEEPS_GOING else FOUND)
    ops.site(PAGE + "\n.. nonsense::\n")
    warned = run_sphinx(STOPS_AT_FIRST)
    assert warned.status == 2
    assert "nonsense" in warned.err
    assert "ops.scales" not in warned.err


def test_what_later_builds_keep_follows_each_edit(ops):
    first, _, kept = ops.build(), ops.build(), ops.build()
    assert kept.err == first.err
    assert "3 findings, 2 fixable" in kept.out
    assert list((ops.root / "out/.doctrees/opdoc").glob("[0-9a-f]*"))
    ops.edit("ops.py", "def scale(", "def scales(")
    ops.edit("ops.py", "elemnet", "element")
    mended = ops.build()
    assert mended.warnings == [("ops.py", 8, "unknown-param")]
    assert "1 finding, 1 fixable" in mended.out
