"""The Bad and Good examples in each rule's explanation."""

import re
import textwrap

import pytest
from in_process import findings

from sphinxext_opdoc.rules.catalogue import RULES


def example(name, label):
    block = re.search(rf"^{label}::\n\n((?:    .*\n?|\n)+)", RULES[name].explanation, re.MULTILINE)
    return textwrap.dedent(block[1]).rstrip() + "\n"


def lay_out(work, name, label):
    work.write("ops/other.py", 'def other():\n    """Do nothing."""\n')
    work.write("ops/__init__.py", "")
    if "Before::" in RULES[name].explanation:
        work.write("ops/example.py", example(name, "Before"))
        work.write("pyproject.toml", '[tool.opdoc]\nsince = "HEAD"\n')
        work.commit()
    code = example(name, label)
    return work.write("ops/example.cc" if "REG" in code else "ops/example.py", code)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("label", ["Bad", "Good"])
def test_the_bad_example_fires_and_the_good_one_does_not(work, capsys, name, label):
    lay_out(work, name, label)
    found = findings(work, capsys, "ops", "--hints")
    rules = {f["rule"] for f in found if f["severity"] == "warning" or f["rule"] == name}
    assert rules == ({name} if label == "Bad" else set())
    assert any(f["fixable"] for f in found if f["rule"] == name) == (
        label == "Bad" and RULES[name].fixable
    )


@pytest.mark.parametrize("name", [name for name, rule in RULES.items() if rule.fixable])
def test_fixing_the_bad_example_gives_the_good_one(work, capsys, name):
    path = lay_out(work, name, "Bad")
    findings(work, capsys, "ops", "--hints", "--fix", f"--select={name}")
    assert path.read_text(encoding="utf-8") == example(name, "Good")
