"""Each rule's own examples, and the cases under ``rule_cases``, through the real command.

In a case file, a function or class is preceded by ``# finds: rule(subject) ...``, naming exactly
the warnings that it draws. Those with no such comment are near misses, and must draw none.
"""

import ast
import re
import shutil
import textwrap

import pytest
from conftest import ROOT

from sphinxext_opdoc.rules.catalogue import RULES

CASES = sorted((ROOT / "tests/fixtures/rule_cases").glob("*.py"))


def example(rule, label):
    block = re.search(rf"^{label}::\n\n((?:    .*\n?|\n)+)", rule.explanation, re.MULTILINE)
    return textwrap.dedent(block[1]).rstrip() + "\n"


@pytest.mark.parametrize("name", RULES)
def test_the_bad_example_fires_and_the_good_one_does_not(work, name):
    work.write("ops/other.py", 'def other():\n    """Do nothing."""\n')
    work.write("ops/__init__.py", "")
    for label, expected in (("Bad", {name}), ("Good", set())):
        code = example(RULES[name], label)
        work.write("ops/example.cc" if "REG" in code else "ops/example.py", code)
        found = work.findings("ops", "--hints")
        rules = {f["rule"] for f in found if f["severity"] == "warning" or f["rule"] == name}
        assert rules == expected


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_cases(work, path):
    shutil.copy(path, work.root)
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    expected = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            above = lines[min(part.lineno for part in (node, *node.decorator_list)) - 2]
            if "# finds:" in above:
                expected += [(node.name, *m) for m in re.findall(r"([\w-]+)\((.*?)\)", above)]
    found = [(f["op"].split(".")[-1], f["rule"], f["subject"]) for f in work.findings(path.name)]
    assert sorted(found) == sorted(expected)


SPELLINGS = [
    ("float, default={}", "A step."),
    ("float, default: {}", "A step."),
    ("float, default {}", "A step."),
    ("float, optional (default={})", "A step."),
    ("float = {}", "A step."),
    ("float", "A step. Default is {}."),
    ("float", "A step. The default value is ``{}``."),
    ("float", "A step. Defaults to `{}`."),
    ("float", "A step. Default {}."),
    ("float", "A step. Default: {}"),
    ("float", "A step (default={})."),
    ("float", "A step [default: {}]."),
    ("float", "A step, {} by default."),
    ("float", "A step. By default, {}."),
    ("float", "If {} (default), a small step."),
]


def test_defaults_are_compared_by_value_in_every_spelling(work):
    functions = [
        f'def {name}{number}(eps=0.001):\n    """Move.\n\n    Parameters\n    ----------\n'
        f'    eps : {kind.format(value)}\n        {text.format(value)}\n    """\n'
        for number, (kind, text) in enumerate(SPELLINGS)
        for name, value in (("right", "1e-3"), ("also", "1/1000"), ("wrong", "1e-4"))
    ]
    work.write("ops.py", "\n".join(functions))
    found = [finding["op"] for finding in work.findings("--select=wrong-default")]
    assert found == [f"ops.wrong{number}" for number in range(len(SPELLINGS))]


def test_a_missing_marker_is_a_warning_only_against_the_modules_habit(work):
    def function(name, kind):
        return f'def {name}(axis=0):\n    """Work.\n\n    :param {kind} axis: A side.\n    """\n'

    marked = [function(f"op{number}", "Optional[int]") for number in range(12)]
    work.write("habit.py", "".join([*marked, function("odd", "int")]))
    work.write("mixed.py", "".join([*marked[:3], function("odd", "int")]))
    found = [(f["op"], f["severity"]) for f in work.findings("--hints")]
    assert found == [("habit.odd", "warning"), ("mixed.odd", "hint")]
