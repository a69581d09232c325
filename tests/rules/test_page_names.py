"""The names, calls and file links of pages are held against the project."""

import pytest

OPS = """
import torch


def fold(sheet, creases=1):
    pass


class Base(torch.nn.Module):
    def __init__(self, bias=True):
        pass


class Press(Base):
    def __init__(self, width, **kwargs):
        super().__init__(**kwargs)

    def forward(self, sheet, force=1):
        pass


class Lenient:
    def __init__(self, **kwargs):
        pass
"""
INIT = """
from typing import TYPE_CHECKING
from paper import ops
from paper.ops import Lenient, Press, fold

_deprecations = {"tear": ("tear was removed", None), "bend": ("use fold", fold)}
if TYPE_CHECKING:
    tear = fold
else:
    __getattr__ = _deprecations.get
"""
DEAD, BROKEN = "dead-name", "broken-example"


@pytest.fixture
def check(work):
    work.write("pyproject.toml", '[project.urls]\nSource = "https://github.com/org/paper"\n')
    work.write("src/paper/__init__.py", INIT)
    work.write("src/paper/ops.py", OPS)
    work.write("src/paper/lazy.py", "def __getattr__(name):\n    pass\n")

    def check(text, name="docs/guide.md"):
        work.write(name, text)
        found = work.findings(name)
        return [(f["rule"], f["subject"]) for f in found if f["rule"] in (DEAD, BROKEN)]

    return check


def blocks(*codes):
    return "\nThen:\n\n".join(f"```python\n{code}\n```\n" for code in codes)


NET = "import torch\nclass Net(torch.nn.Module):\n    def __init__(self):\n        self.a = 1\n"
CODE = [
    (["from paper import gone", "gone(1)"], [(DEAD, "paper.gone")]),
    (["import paper.ops as po", "po.gone(1)\npo.fold(1)"], [(DEAD, "po.gone")]),
    (["%time 1\npaper.tear(1)\npaper.bend(1)\npaper.lazy.any(1)"], [(DEAD, "paper.tear")]),
    (["from paper import fold", "fold(1, pleats=2)"], [(BROKEN, "pleats")]),
    (["m = paper.Press(1).to('cpu')", "m(1, power=2)", "m = other()\nm(z=1)"], [(BROKEN, "power")]),
    (["paper.Press(1, bias=0, group=1)\npaper.Lenient(any=1)"], [(BROKEN, "group")]),
    (["def train():\n    pass", "train(1)"], [(BROKEN, "train")]),
    (
        [NET + "    def forward(self, x):\n        self.eval()", "Net()(1, 2)"],
        [(BROKEN, "Net.forward")],
    ),
    ([NET + "    def forward(self, x):\n        self.layers(x)"], [(BROKEN, "layers")]),
    (["for i in paper.fold(1)\n    print(i)"], [(BROKEN, "")]),
    (["from paper import fold\ndef use(fold):\n    fold(z=1)"], []),
    (["from paper import fold\nif x:\n    fold = other\nfold(z=1)"], []),
    (["from paper import fold", "fold = <yours>", "fold(z=1)"], []),
    (["try:\n    paper.gone()\nexcept AttributeError:\n    pass"], []),
    (["with pytest.raises(TypeError):\n    paper.fold(z=1)"], []),
    (["paper.fold(z=1)  # TypeError"], []),
    (["def f(a, b):\n    pass", "def use(x):\n    return f(x)"], []),
    (["import numpy as np\nnp.gone(1)\npaper.fold(1)\n>>> array(1 2)"], []),
]


@pytest.mark.parametrize(("codes", "expected"), CODE)
def test_a_page_is_one_program(check, codes, expected):
    assert check(blocks(*codes)) == expected


def test_roles_and_directives_follow_the_current_module(check):
    page = """
    .. currentmodule:: paper.ops

    See :func:`fold`, :func:`crumple`, :class:`int`, :class:`numpy.ndarray` and ``paper.ops.rip``.

    .. autosummary::
       :toctree: api

       fold
       unfold

    .. autoclass:: Gone

    .. deprecated:: 1.0
       It was ``paper.ops.older``.
    """
    names = ["crumple", "paper.ops.rip", "unfold", "Gone"]
    assert check(page, "docs/api.rst") == [(DEAD, name) for name in names]


def test_myst_holds_rest(check):
    page = "Use {func}`paper.gone`.\n\n```{eval-rst}\n.. automodule:: paper.lost\n```\n"
    assert check(page) == [(DEAD, "paper.gone"), (DEAD, "paper.lost")]


def test_aliases_come_from_the_project_and_the_site(check, work):
    work.write("README.md", blocks("import paper.ops as po"))
    work.write("code/solo.py", "def one():\n    pass\n")
    conf = "import sys\nsys.path.insert(0, '../code')\ndoctest_global_setup = 'import solo as s'\n"
    work.write("docs/conf.py", conf)
    assert check(blocks("po.gone(1)\ns.two()\ns.one()")) == [(DEAD, "po.gone"), (DEAD, "s.two")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("CHANGELOG.md", "Added `paper.gone`."),
        ("docs/guide.md", "# Guide\n\n## Migrating\n\nCall `paper.gone`."),
        ("docs/guide.md", "Guide\n=====\n\nMigrating\n---------\n\nCall `paper.gone`."),
        ("docs/guide.md", "Take a hypothetical `paper.glue`.\n\nThen call `paper.glue`."),
        ("docs/guide.md", "Edit `paper.toml`.\n\nSet the option `paper.verbose`."),
    ],
)
def test_text_that_means_no_current_name_is_left_alone(check, name, text):
    assert check(text, name) == []


def test_links_to_files_that_are_not_there(check, work):
    page = """
    See [one](src/paper/ops.py), [two](src/paper/gone.py), ![three](out/plot.png), [four](#top),
    [five](https://github.com/org/paper/blob/main/lost.py), [six](../../issues) and
    [seven](https://github.com/other/paper/blob/main/theirs.py).
    """
    work.write(".gitignore", "out/\n")
    assert check(page, "README.md") == [(DEAD, "src/paper/gone.py"), (DEAD, "lost.py")]
    work.write("lost.py", "")
    assert check(page, "README.md") == [(DEAD, "src/paper/gone.py")]
    work.write("PKG-INFO", "Name: paper\n")
    assert check(page, "README.md") == []


def test_a_page_from_a_wheel_may_link_to_what_the_wheel_left_out(work):
    work.write("unpacked/paper/__init__.py", "")
    work.write("unpacked/paper/LICENSE", "")
    work.write("unpacked/paper/README.md", "See the [terms](LICENSE) and the [team](TEAM.md).\n")
    assert work.places("unpacked") == [("README.md", 1, DEAD)]
    work.write("unpacked/paper-1.0.dist-info/METADATA", "Name: paper\n")
    assert work.places("unpacked") == []


def test_an_included_file_is_sought_from_the_page(check):
    page = ".. literalinclude:: ../src/paper/ops.py\n\n.. literalinclude:: ../src/gone.py\n"
    assert check(page, "docs/guide.rst") == [(DEAD, "../src/gone.py")]


def test_a_block_that_does_not_parse_is_counted(check, work):
    assert check(blocks("paper.fold(<sheet>)")) == []
    assert "its Python at line 2 does not parse" in work.run("check", "--verbose", "docs").err


def test_a_folder_may_be_named_like_a_module(check):
    assert check("Plots go to `paper.ops.plots` in the working directory.\n") == []
    assert check("Call `paper.ops.plots` to draw.\n") == [(DEAD, "paper.ops.plots")]


def test_a_project_with_only_a_setup_script_is_found_from_outside(work):
    work.write("unpacked/setup.py", "")
    work.write("unpacked/paper/__init__.py", "")
    work.write("unpacked/docs/guide.md", "Call `paper.gone()`.\n")
    found = work.findings("unpacked/docs")
    assert [(one["op"], one["subject"]) for one in found] == [("docs/guide.md", "paper.gone")]
