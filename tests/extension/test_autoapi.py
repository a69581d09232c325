"""A sphinx-autoapi site gets the findings that autodoc would give, and imports nothing."""

import json

import pytest

FOLDS = '''
from typing import overload

def fold(sheet, pleats=2):
    """Fold a sheet.

    Args:
        sheet: The paper.
        pleats: How many folds. Defaults to 3.
    """

@overload
def cut(sheet: int) -> int: ...
@overload
def cut(sheet: str) -> str: ...
def cut(sheet):
    """Cut a sheet in two.

    Args:
        sheet: What to cut.
        blade: The tool.
    """

def _hidden(sheet):
    """Keep it from the reader.

    Args:
        leaf: What to hide.
    """

class Press:
    """Flatten sheets.

    Args:
        weight: The load.
        plates: What holds them.
    """

    def __init__(self, weight):
        """Set the press up.

        Args:
            weight: The load.
            screw: What turns.
        """

    @property
    def load(self):
        """Give the the load."""

    @load.setter
    def load(self, value): ...

    def run(self, sheet):
        """Press one sheet.

        Args:
            sheet: What to press.
        """

class SteamPress(Press):
    """Flatten with steam."""

    def run(self, cloth): ...
'''
PATH = "paper/_folds.py"
AUTOAPI, NAPOLEON, OPDOC = "autoapi.extension", "sphinx.ext.napoleon", "sphinxext_opdoc"


def library(work, *, importable=False):
    trap = "" if importable else "raise SystemExit('it was imported')\n"
    names = "Press, SteamPress, cut, fold"
    exports = f"from paper._folds import {names}\n__all__ = {names.split(', ')}\n"
    work.write("paper/__init__.py", f'"""Paper."""\n{trap}{exports}')
    work.write(PATH, FOLDS)


def site(work, conf="", page=".. toctree::\n", extensions=(AUTOAPI, NAPOLEON, OPDOC)):
    head = "autoapi_dirs = ['../paper']\nautoapi_options = ['members', 'imported-members']\n"
    work.site(page, head + conf, list(extensions))


def at(work, *texts):
    return [work.line_of(PATH, text) for text in texts]


def lines(build):
    assert "Traceback" not in build.err
    assert "nothing-checked" not in build.err
    assert {name for name, _, _ in build.warnings} <= {"_folds.py"}
    return [line for _, line, _ in build.warnings]


@pytest.mark.parametrize(
    ("content", "shown"),
    [("class", ["plates:"]), ("init", ["screw:"]), ("both", ["plates:", "screw:"])],
)
def test_the_findings_are_those_of_autodoc(work, content, shown):
    library(work, importable=True)
    work.site(".. automodule:: paper\n   :members:\n", f"autoclass_content = {content!r}")
    expected = work.build(output="autodoc")
    library(work)
    site(work, f"autoapi_python_class_content = {content!r}")
    build = work.build()
    assert build.warnings == expected.warnings
    assert set(at(work, "Defaults to 3", "blade:", "the the", *shown)) <= set(lines(build))
    unshown = {"leaf:", "plates:", "screw:"}.difference(shown)
    assert set(at(work, *unshown)).isdisjoint(lines(build))


@pytest.mark.parametrize(
    ("extensions", "arguments", "conf"),
    [
        ((OPDOC, NAPOLEON, AUTOAPI), ("-j", "2"), "autoapi_own_page_level = 'method'"),
        ((AUTOAPI, OPDOC), ("-b", "opdoc"), "autoapi_root = 'reference/api'"),
        ((AUTOAPI, "numpydoc", OPDOC), (), "autoapi_keep_files = True"),
    ],
)
def test_an_unchanged_rerun_fails_again_and_an_edit_is_seen(work, extensions, arguments, conf):
    library(work)
    site(work, conf + "\nopdoc_select = ['wrong-default']", extensions=extensions)
    for _ in range(2):
        assert lines(work.build(*arguments)) == at(work, "Defaults to 3")
    work.edit(PATH, "pleats=2", "pleats=3")
    assert lines(work.build(*arguments)) == []


def test_directives_are_checked_for_what_they_show(work):
    library(work)
    page = ".. autoapifunction:: paper.fold\n\n.. autoapiclass:: paper.Press\n"
    site(work, "autoapi_generate_api_docs = False", page)
    assert lines(work.build()) == at(work, "Defaults to 3", "plates:")
    work.edit(PATH, "pleats=2", "pleats=3")
    assert lines(work.build()) == at(work, "plates:")


def test_comments_settings_skipped_members_and_the_baseline(work):
    library(work)
    work.edit(PATH, "pleats=2):", "pleats=2):  # opdoc: ignore[wrong-default]")
    skip = "lambda app, what, name, *rest: name.endswith('Press') or None"
    conf = f"def setup(app): app.connect('autoapi-skip-member', {skip})\n"
    site(work, conf)
    assert lines(work.build()) == at(work, "blade:")
    assert lines(work.build("-D", "opdoc_exclude=paper.cut")) == []
    work.build("-D", "opdoc_update_baseline=1")
    (entry,) = json.loads((work.root / "docs/opdoc-baseline.json").read_text())["findings"]
    assert entry == {"op": "paper._folds.cut", "rule": "unknown-param", "subject": "blade"}
    assert work.build("-W", "-D", "opdoc_baseline=opdoc-baseline.json").status == 0


def test_a_function_may_hide_the_module_that_holds_it(work):
    work.write("paper/__init__.py", '"""Paper."""\nfrom paper.fold import fold\n')
    work.write("paper/fold.py", '"""Folds."""' + FOLDS)
    site(work, "opdoc_select = ['wrong-default', 'unknown-param']")
    build = work.build("-v")
    found = {line for name, line, _ in build.warnings if name == "fold.py"}
    assert {work.line_of("paper/fold.py", text) for text in ("Defaults to 3", "blade:")} <= found
    assert "definition was not found" not in build.out


def test_what_docutils_reports_is_not_repeated(work):
    work.write("paper/__init__.py", '"Paper."\ndef fold():\n    """Fold the ``sheet in two."""\n')
    site(work)
    build = work.build()
    assert "Inline literal start-string" in build.err
    assert build.rules == []
    site(work, "suppress_warnings = ['docutils']")
    assert work.build().warnings == [("__init__.py", 3, "markup")]


def test_generated_signatures_are_not_taken_for_written_ones(work):
    library(work)
    site(work, "opdoc_written_signatures = ['paper']\nopdoc_select = ['signature-line']")
    build = work.build()
    assert build.rules == ["unreadable"]
    assert "no page has a hand-written signature" in build.err


def test_a_site_that_shows_no_operator_says_so(work):
    work.write("paper/__init__.py", '"""Only a size."""\nSIZE = 4\n')
    site(work)
    assert "autoapi rendered no function or class" in work.build().err
