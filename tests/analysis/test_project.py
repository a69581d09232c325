"""Rules that look beyond one operator: siblings, the package's names, the user's words."""

import pytest

LOW = 'def min_pool(data):\n    """Keep the minimum of each window."""\n'
HIGH = LOW.replace("min_pool", "max_pool")


def test_the_copy_is_blamed_once_and_the_original_cited_by_every_front_end(work):
    work.write("pkg/__init__.py", "")
    work.write("pkg/low.py", LOW)
    work.write("pkg/high.py", HIGH)
    (finding,) = work.findings("pkg")
    assert (finding["path"], finding["rule"]) == ("pkg/high.py", "contradiction")
    assert [(one["path"], one["line"]) for one in finding["related"]] == [("pkg/low.py", 2)]
    assert work.findings("pkg/high.py") == work.findings("--import", "pkg.high") == [finding]
    work.site(".. autofunction:: pkg.high.max_pool\n")
    assert work.build().warnings == [("high.py", 2, "contradiction")]


def test_editing_an_operator_updates_its_sibling_on_another_page(work):
    original = 'def ogive_curve(data):\n    """Fit an ogive curve to the samples."""\n'
    work.write("one.py", original)
    work.write("two.py", original.replace("ogive_curve(data", "spline_curve(data, knots"))
    work.site(".. toctree::\n\n   other\n\n.. autofunction:: one.ogive_curve\n")
    work.write("docs/other.rst", "Other\n=====\n\n.. autofunction:: two.spline_curve\n")
    assert work.build().warnings == [("two.py", 2, "copy-paste")]
    work.edit("one.py", "Fit an ogive curve to the samples.", "Draw a cumulative curve.")
    assert work.build().warnings == []


def test_users_add_their_own_opposites(work):
    work.write("ops.py", 'def warm_start(model):\n    """Begin from a cold state."""\n')
    assert work.findings() == []
    work.write("pyproject.toml", "[tool.opdoc]\nopposites = [['warm', 'cold']]\n")
    assert work.places() == [("ops.py", 2, "contradiction")]


@pytest.mark.parametrize(
    ("name", "core", "dead"),
    [
        ("pkg.core.Tensor", "class Tensor: ...", False),
        ("pkg.core.Tensor.anything", "class Tensor: ...", False),
        ("pkg.core.Tensors", "class Tensor: ...", False),
        ("pkg.core.Tensor", "class Array: ...", True),
        ("pkg.Tensor", "class Array: ...", True),
        ("pkg.core.Tensor", "from elsewhere import *", False),
        ("pkg.core.Tensor", "def __getattr__(name): ...", False),
        ("pkg.core.Tensor", "for name in NAMES:\n    locals()[name] = 1", False),
        ("pkg.org", "", False),
    ],
)
def test_a_name_is_dead_only_if_all_on_its_way_was_read(work, name, core, dead):
    work.write("pkg/__init__.py", "")
    work.write("pkg/core.py", core)
    work.write("pkg/ops.py", f'def wrap(data):\n    """Make a `{name}`."""\n')
    assert [f["subject"] for f in work.findings("pkg")] == [name] * dead
