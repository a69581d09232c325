"""Signatures that pages write by hand are held against the real objects."""

import json
import re

import pytest

PAPER = """
import sys

def fold(sheet, pleats=2, *, tight=False): ...
def span(start, stop=None, step=1): ...
def load(source, /, mode="r"): ...
def stack(*sheets, **options): return print(**options)
def glue(sheet, **options): return fold(sheet, **options)
def dry(sheet, heat=None, _cache=None): ...

if sys.platform == "abacus":
    def count(beads): ...

class Press:
    def __init__(self, weight, plates=2):
        self.on_done = print
    def run(self, sheet, passes=1): ...
    @staticmethod
    def rate(weight): ...
    @classmethod
    def light(cls, plates=2): ...
    @property
    def load(self): ...
    def __getitem__(self, index): ...

class SteamPress(Press): ...
"""
CONF = "opdoc_written_signatures = ['paper']\n"
TRUE = r"""
.. currentmodule:: paper

.. py:function:: fold(sheet, pleats=2, *, tight=False)
.. function:: span(stop)
              span(start, stop[, step])
.. function:: load(file[, mode]) -> dict[str, int]
.. function:: stack(first, second, sep=" ")
.. function:: glue[T](sheet: list[T], \
                      pleats: int = 2)
.. function:: dry(sheet, heat=40)
.. function:: count(beads)
.. function:: steam(sheet)

   Only available on Windows.

.. class:: Press(weight[, plates])

   .. method:: run(self, sheet, **options)
   .. staticmethod:: rate(weight)
   .. classmethod:: Press.light(plates=2)
   .. method:: __getitem__(key)
   .. method:: on_done(sheet)
   .. attribute:: anything

.. class:: SteamPress(Press)
.. method:: SteamPress.run(sheet, ...)

.. function:: dumps(nothing)
   :module: json
"""
FALSE = [
    (".. function:: fold(sheet, creases=2, *, tight=False)", "did you mean 'pleats'?"),
    (".. function:: span(start, stop=None, step=2)", "'step' the default 2, but it is 1"),
    (".. function:: load([source[, mode]])", "'source' as optional, but it is required"),
    (".. function:: glue(sheet, paste=None)", "has 'paste', which is no parameter"),
    (".. function:: dry(sheet)", "leaves out 'heat';"),
    (".. function:: folds(sheet)", "there is no paper.folds; did you mean 'fold'?"),
    (".. class:: Press(plates, weight)", "out of order; it is 'weight', 'plates'"),
    ("   .. method:: run(sheet, passes=1, speed=3)", "has 'speed', which is no parameter"),
    ("   .. staticmethod:: rate(mass)", "has 'mass'"),
    ("   .. classmethod:: light(plates=1)", "the default 1, but it is 2"),
    ("   .. method:: load()", "it is a property"),
    (".. class:: Roller(width)\n\n   .. method:: turn()", "there is no paper.Roller"),
    (".. function:: paper.gone.wet(sheet)\n   :module:", "there is no paper.gone"),
]


@pytest.fixture
def paper(work):
    work.write("paper/__init__.py", PAPER)
    return work


def test_true_signatures_in_every_manner_pass(paper):
    paper.site(TRUE, CONF)
    build = paper.build("-W", "-v")
    assert (build.status, build.err) == (0, "")
    assert "undocumented-param" not in paper.build("-D", "opdoc_hints=1").out
    assert "12 operators checked, 4 skipped" in build.out
    assert "skipped py:paper.count: there is no paper.count here" in build.out


def test_each_slip_is_reported_once_at_its_line(paper):
    paper.site(".. module:: paper\n\n" + "\n\n".join(text for text, _ in FALSE), CONF)
    build = paper.build()
    lines = [paper.line_of("docs/index.rst", text.split("\n")[0]) for text, _ in FALSE]
    assert build.warnings == [("index.rst", line, "signature-line") for line in lines]
    for (_, message), warning in zip(FALSE, build.err.splitlines(), strict=True):
        assert message in warning


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_line_is_that_of_the_form_or_the_parameter(paper, start, newline):
    paper.site(".. include:: part.inc\n", CONF)
    part = """.. function:: paper.span(stop)
              paper.span(start, stop, stride=1)

.. function:: paper.fold(sheet, pleats=2, \\
                         tight=False)
"""
    (paper.root / "docs/part.inc").write_bytes((start + part.replace("\n", newline)).encode())
    assert [w[:2] for w in paper.build().warnings] == [("part.inc", 2), ("part.inc", 5)]


def test_a_deprecated_entry_owes_only_what_is_required(paper):
    page = """
        .. function:: paper.dry(sheet)

           .. deprecated:: 2.0

        .. function:: paper.load()

           Deprecated; use ``open``.
        """
    paper.site(page, CONF)
    line = paper.line_of("docs/index.rst", "load")
    assert paper.build().warnings == [("index.rst", line, "signature-line")]


def test_myst(paper):
    paper.site(".. toctree::\n\n   api\n", CONF, ["myst_parser", "sphinxext_opdoc"])
    page = """
        # API

        ```{py:currentmodule} paper
        ```

        ```{py:function} fold(sheet, pleats=3, *, tight=False)
        Folds.
        ```

        ````{py:class} Press(weight, plates=2)
        Flattens.

        ```{py:method} run(cloth, passes=1)
        ```
        ````

        % opdoc: ignore[signature-line]
        ```{py:function} dry(cloth)
        ```

        <!-- opdoc: ignore -->

        ```{py:function} gone()
        ```

        ```{eval-rst}
        .. py:function:: load(source, mode="w")
        ```
        """
    paper.write("docs/api.md", page)
    lines = [paper.line_of("docs/api.md", text) for text in ("fold(", "run(", "load(")]
    assert paper.build().warnings == [("api.md", line, "signature-line") for line in lines]


def test_a_change_on_either_side_or_of_the_setting_is_seen(paper):
    paper.site(".. toctree::\n   :glob:\n\n   *\n")
    for number in range(6):
        paper.write(f"docs/page{number}.rst", "Page\n====\n")
    paper.write("docs/api.rst", "API\n===\n\n.. function:: paper.dry(sheet, heat=None)\n")
    assert "list their package in opdoc_written_signatures" in paper.build("-j", "2").err
    arguments = ("-W", "-b", "opdoc", "-D", "opdoc_written_signatures=paper")
    assert paper.build(*arguments).status == 0
    paper.edit("paper/__init__.py", "heat=None", "warmth=None")
    for _ in range(2):
        assert paper.build(*arguments).warnings == [("api.rst", 4, "signature-line")]
    paper.edit("docs/api.rst", "heat", "warmth")
    assert paper.build(*arguments).status == 0


def test_what_autodoc_writes_is_checked_once(work):
    work.write(
        "paper.py", 'def fold(sheet):\n    """fold(leaf)\n\n    Fold it."""\ndef cut(a): ...'
    )
    work.site(".. autofunction:: paper.fold\n\n.. function:: paper.cut(a)\n", CONF)
    assert work.build().warnings == [("paper.py", 2, "signature-line")]


def test_what_cannot_be_checked_is_reported_or_counted(paper):
    paper.write("paper/window.py", "import no_such_toolkit\ndef show(sheet): ...\ndef hide(): ...")
    paper.write("paper/native.py", "from math import hypot\nbiggest = max")
    page = """
        .. function:: paper.window.show(leaf)
        .. function:: paper.window.hide()
        .. function:: paper.native.biggest(a, b)
        .. function:: paper.fold((rows, columns), pleats)
        .. function:: paper.dry(sheet, heat
        """
    paper.site(page, CONF)
    build = paper.build("-v")
    assert build.warnings == [("index.rst", paper.line_of("docs/index.rst", "show"), "unreadable")]
    assert "No module named 'no_such_toolkit'" in build.err
    skipped = re.findall(r"skipped py:paper\.([\w.]+)", build.out)
    assert skipped == ["dry", "fold", "native.biggest", "window.hide", "window.show"]
    assert "WARNING: paper" not in paper.build("-D", "opdoc_exclude=paper.window.*").err
    mocked = paper.build("-D", "autodoc_mock_imports=no_such_toolkit")
    assert mocked.rules == ["signature-line"]


def test_suppression_and_a_baseline_shared_with_the_command(paper):
    page = """
        .. currentmodule:: paper

        .. opdoc: ignore[signature-line]

        .. function:: fold(leaf)
        .. function:: dry(leaf)
        .. function:: glue(leaf)
        .. function:: span(first, stop=None, step=1)
        """
    paper.edit("paper/__init__.py", "_cache=None): ...", "_cache=None): ...  # opdoc: ignore")
    paper.site(page, "opdoc_per_operator_ignores = {'paper.glue': ['signature-line']}")
    paper.write(
        "pyproject.toml", "[tool.opdoc]\nwritten_signatures = ['paper']\nbaseline = 'known.json'"
    )
    paper.edit("paper/__init__.py", "step=1): ...", 'step=1):\n    """Count the sheets."""')
    paper.build("-D", "opdoc_update_baseline=1")
    assert paper.run("check", "--update-baseline", "paper").status == 0
    known = json.loads((paper.root / "known.json").read_text())["findings"]
    assert [(entry["op"], entry["subject"]) for entry in known] == [("py:paper.span", "first")]
    assert paper.build("-W").status == 0
    paper.edit("docs/index.rst", ".. function:: span(first, stop=None, step=1)", "")
    assert "1 baseline entry now fixed" in paper.build().out


@pytest.mark.parametrize("value", ["True", "['paper/folds.py']", "['paper.*']", "[3]"])
def test_a_bad_value_stops_the_build(paper, value):
    paper.site("", f"opdoc_written_signatures = {value}")
    build = paper.build()
    assert build.status == 2
    assert "conf.py: written_signatures: expected" in build.err
    assert "Traceback" not in build.err
