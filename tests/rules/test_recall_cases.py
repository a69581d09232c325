"""Each small module of the recall benchmark draws just the finding that its manifest names."""

import re
import shlex
import subprocess
import sys

import pytest
from conftest import ROOT

RECALL = ROOT / "benchmarks/recall"


@pytest.mark.parametrize("manifest", ["reports.jsonl", "quiet.jsonl"])
def test_every_case_is_right(manifest):
    opdoc = shlex.join([sys.executable, "-m", "sphinxext_opdoc"])
    score = [sys.executable, RECALL / "score.py", RECALL / manifest]
    done = subprocess.run([*score, "--opdoc", opdoc], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.findall(r"cases/\S+", done.stdout) == []
