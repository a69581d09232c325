"""The workspace: one parse for each file, unsaved text, and rules that raise."""

import ast
import gc
import shutil
from collections import Counter
from pathlib import Path

import pytest
from conftest import ROOT

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.reports import text_format
from sphinxext_opdoc.reports.source_view import SourceView
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.settings.schema import Settings

BASE = "class Base:\n    def __init__(self, units): ...\n"
HEIR = '''from pkg.base import Base

class Heir(Base):
    """Hold units, like `pkg.base.Base`.

    :param units: How many.
    """
'''
SCALE = (
    'def scale(factor=2):\n    """Grow.\n\n    :param factor: How much. Default is {}.\n    """\n'
)


def check(workspace, *paths):
    return workspace.check(workspace.walk(paths))


@pytest.fixture
def parsed(monkeypatch):
    """Count how often each file is parsed."""
    counts, parse = Counter(), ast.parse

    def counting(source, filename="<unknown>", **options):
        if filename.endswith(".py"):
            counts[Path(filename).name] += 1
        return parse(source, filename, **options)

    monkeypatch.setattr(ast, "parse", counting)
    return counts


def test_a_broken_example_leaves_no_cycle_that_holds_its_folder(work):
    work.write("ops.py", 'def lone_sum(a):\n    """Add.\n\n    >>> lone_sum(1))\n    """\n')
    with collector_paused():  # As it is for the whole of a command.
        report = check(Workspace(Settings()), work.root)
        alive = [
            op.name for one in gc.get_objects() if type(one) is Project for op in one.operators
        ]
    assert [finding.rule for finding in report.findings] == ["broken-example"]
    assert "ops.lone_sum" not in alive


def test_a_file_is_parsed_once_and_again_only_when_its_content_changes(work, parsed):
    work.write("pkg/__init__.py", "")
    work.write("pkg/base.py", BASE)
    for folder in ("one", "two"):
        work.write(f"pkg/{folder}/__init__.py", "")
        work.write(f"pkg/{folder}/{folder}.py", HEIR)
    assert check(Workspace(Settings(), cache=work.root / ".cache"), work.root).findings == []
    assert parsed == {"__init__.py": 3, "base.py": 1, "one.py": 1, "two.py": 1}
    parsed.clear()
    work.edit("pkg/base.py", "units", "width")
    report = check(Workspace(Settings(), cache=work.root / ".cache"), work.root)
    assert [finding.subject for finding in report.findings] == ["units", "units"]
    assert parsed == {"base.py": 1}


def test_findings_fixes_and_excerpts_see_unsaved_text(work):
    path = work.write("ops.py", SCALE.format(2))
    workspace = Workspace(Settings(), cache=work.root / ".cache")
    assert check(workspace, path).findings == []
    workspace.lay_over(path, "# Größe\n" + SCALE.format(3))
    report = check(workspace, path)
    assert [(finding.rule, finding.line) for finding in report.findings] == [("wrong-default", 5)]
    view = SourceView(workspace.sources)
    assert "Default is 3." in text_format.render(report, view, Settings(), colour=False)
    (fixed,) = workspace.fixer(workspace.walk([path]), bool).fix(report.findings)
    assert fixed.content.decode() == "# Größe\n" + SCALE.format(2)
    assert len(check(workspace, path).findings) == 1
    workspace.lay_over(path, None)
    assert check(workspace, path).findings == []
    assert path.read_text() == SCALE.format(2)


def test_unsaved_text_counts_for_other_files_and_needs_no_file(work):
    work.write("pkg/__init__.py", "")
    heir = work.write("pkg/heir.py", HEIR)
    workspace = Workspace(Settings())
    assert [finding.rule for finding in check(workspace, heir).findings] == ["dead-name"]
    workspace.lay_over(work.root / "pkg/base.py", BASE.replace("units", "width"))
    assert [finding.rule for finding in check(workspace, heir).findings] == ["unknown-param"]


def test_a_rule_that_raises_is_named_and_costs_no_other_finding(work, monkeypatch):
    def param_order(op, project):
        raise KeyError("lost")

    monkeypatch.setitem(RULES, "param-order", RULES["param-order"]._replace(check=param_order))
    report = check(Workspace(Settings()), work.write("ops.py", SCALE.format(3)))
    assert [finding.rule for finding in report.findings] == ["unreadable", "wrong-default"]
    assert "the rule param-order raised KeyError: 'lost'" in report.findings[0].message


def test_a_baseline_of_version_1_still_excuses_its_findings(work):
    shutil.copytree(ROOT / "tests/fixtures/baselines/version_1", work.root, dirs_exist_ok=True)
    done = work.run("check", "--baseline=opdoc-baseline.json")
    assert done.status == 0
    assert "0 findings, 6 in the baseline" in done.out


def test_an_entry_recorded_from_a_compiled_object_excuses_its_binding(work):
    shutil.copytree(ROOT / "tests/fixtures/baselines/version_1", work.root, dirs_exist_ok=True)
    assert work.places("lanes.cc") == [("lanes.cc", 2, "typo")]
    assert work.places("lanes.cc", "--baseline=opdoc-baseline.json") == []
    work.edit("opdoc-baseline.json", ', "origin": "generated"', "")
    assert work.places("lanes.cc", "--baseline=opdoc-baseline.json") == [("lanes.cc", 2, "typo")]
