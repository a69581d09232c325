"""Each rule's file under ``fixtures/rule_cases``, through the real command.

A definition is preceded by ``finds: rule(subject) ...`` in a comment, naming exactly the warnings
that it draws. Those with no such comment are near misses, and must draw none. A file whose comments
say ``hints:`` is held to its own rule's hints as well.
"""

import re

import pytest
from conftest import ROOT
from in_process import findings

from sphinxext_opdoc.rules.catalogue import RULES

CASES = ROOT / "tests/fixtures/rule_cases"
NOTE = re.compile(r"(finds|hints): ([^\n]*).*?(?:def |class |_OP\()(\w+)", re.DOTALL)
SEVERITIES = {"finds": "warning", "hints": "hint"}


def case_file(rule):
    (path,) = CASES.glob(f"{rule.replace('-', '_')}.*")
    return path.name.removesuffix(".txt"), path.read_text(encoding="utf-8")


@pytest.mark.parametrize("rule", [name for name in RULES if name != "outdated-name"])
def test_cases(work, capsys, rule):
    name, text = case_file(rule)
    work.write(f"ops/{name}", text)
    work.write("ops/__init__.py", 'def other():\n    """Do nothing."""\n')
    expected = [
        # A file that cannot be read is reported under its own name.
        (noted if noted == "unreadable" else op, SEVERITIES[verb], noted, subject)
        for verb, notes, op in NOTE.findall(text)
        for noted, subject in re.findall(r"([\w-]+)\((.*?)\)", notes)
    ]
    found = [
        (f["op"].split(".")[-1], f["severity"], f["rule"], f["subject"])
        for f in findings(work, capsys, *["--hints"] * ("hints: " in text))
        if f["severity"] == "warning" or f["rule"] == rule
    ]
    assert rule in {row[2] for row in expected}
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("rule", ["wrong-default", "copy-paste", "signature-line"])
def test_comments_in_a_body_change_no_finding(work, capsys, rule):
    name, text = case_file(rule)
    every_word = " ".join(sorted(set(re.findall(r"\w+", text))))
    bare = re.sub(r" +# .*", "", text)
    commented = re.sub(r'(?m)^( +(?:.*"""|if .*:))$', rf"\1  # {every_word}", bare)
    results = []
    for version in (bare, commented):
        work.write(name, version)
        found = findings(work, capsys, "--hints")
        results.append([(f["op"], f["rule"], f["message"]) for f in found])
    assert commented != bare
    assert results[0] == results[1] != []
