"""Most tests run in a fork, so a fork has to behave as a new interpreter does."""

import os
import sys

import pytest
import warm_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

OPS = 'def scale(data):\n    """Multiply each elemnet by é."""\n'


def test_the_command_answers_as_a_fresh_one_does(work):
    work.write("ops.py", OPS)
    for status, arguments in [(1, ["check", "--no-cache"]), (2, ["check", "--no-such-flag"])]:
        fresh = work.run(*arguments, fresh=True)
        forked = warm_process.run("sphinxext_opdoc", arguments, work.root)
        assert forked == (status, fresh.out, fresh.err)
        assert fresh.status == status


def test_sphinx_answers_as_a_fresh_one_does(work):
    work.write("ops.py", OPS)
    work.site()
    forked, fresh = work.build("-qW"), work.build("-qW", output="other", fresh=True)
    assert (forked, forked.rules) == (fresh, ["typo"])


def test_what_changes_how_python_starts_is_not_forked(work):
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert warm_process.run("sphinxext_opdoc", ["rules"], work.root, env) is None
    work.write("argparse.py", "")
    assert warm_process.run("sphinxext_opdoc", ["rules"], work.root) is None
