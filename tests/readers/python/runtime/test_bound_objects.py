"""The live objects of pybind11 and nanobind, with and without their source."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.readers.python.runtime.bound_docs import split_overloads

SOURCE = """\
#include <pybind11/pybind11.h>
#include "texts.h"
namespace py = pybind11;
using namespace py::literals;
struct Sheet {};
enum class Side { FRONT, BACK };

PYBIND11_MODULE(ops, m) {
  py::enum_<Side>(m, "Side").value("FRONT", Side::FRONT).value("BACK", Side::BACK);
  m.def("fold", [](int creases, Side side) {}, "creases"_a = 2, "side"_a = Side::BACK, R"(
      Fold by a count.

      Args:
          creases (int): How many folds. Defaults to 3.
          side: Where to start.
  )");
  m.def("fold", [](float angle, float slack) {}, "angle"_a, "slack"_a = 0.1f, R"(
      Fold to an angle.

      Args:
          angel (float): How far to bend.
          slack (float): The play that is left. Defaults to 0.1.
  )");
  m.attr("bend") = m.attr("fold");
  m.def("stack", [](int) {}, R"(
      Pile up paper.

      Args:
          height: The number of layers.
  )");
  // opdoc: ignore[typo]
  m.def("tear", []() {}, "Tear the paper seperately.");
  m.def("trim", [](int margin) {}, "margin"_a, text_of(1));
  py::class_<Sheet>(m, "Sheet", "A piece of paper.")
      .def(py::init<>(), "Start from the begining.")
      .def_static("weigh", [](int grams) {}, "grams"_a, "Give the neccessary postage.")
      .def_property_readonly("area", [](Sheet&) { return 1; }, "The calcualted surface.");
  auto craft = m.def_submodule("craft");
  craft.def("stack", []() {}, "Glue the recieved cards.");
}
"""
TEXTS = 'inline const char* text_of(int) { return "Cut off the unnecesary edge."; }\n'
TO_NANOBIND = {
    "PYBIND11_": "NB_",
    "pybind11": "nanobind",
    "def_property_readonly": "def_prop_ro",
}
SLIPS = {
    "Defaults to 3": "wrong-default",
    "angel": "unknown-param",
    "text_of": "typo",
    "begining": "typo",
    "neccessary": "typo",
    "calcualted": "typo",
    "recieved": "typo",
}
PAGE = """
.. autofunction:: ops.fold
.. autofunction:: ops.stack
.. autofunction:: ops.tear
.. autofunction:: ops.trim
.. autoclass:: ops.Sheet
   :members: area
   :special-members: __init__

   .. automethod:: weigh
.. autofunction:: ops.craft.stack
"""


@pytest.fixture(scope="session", params=["pybind11", "nanobind"])
def built(request, tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("g++"):
        pytest.skip("needs g++ on Linux")
    folder = tmp_path_factory.mktemp(request.param)
    tool, source = pytest.importorskip(request.param), SOURCE
    if request.param == "pybind11":
        extra = [f"-I{tool.get_include()}"]
    else:
        for old, new in TO_NANOBIND.items():
            source = source.replace(old, new)
        home = Path(tool.include_dir()).parent
        extra = [f"-I{home}/include", f"-I{home}/ext/robin_map/include"]
        extra.append(f"{home}/src/nb_combined.cpp")
    (folder / "src").mkdir()
    (folder / "src/ops.cpp").write_text(source)
    (folder / "texts.h").write_text(TEXTS)
    command = ["g++", "-O0", "-std=c++17", "-shared", "-fPIC", "-I.", *extra, "src/ops.cpp"]
    subprocess.run(
        [*command, "-I", sysconfig.get_path("include"), "-oops.so"], cwd=folder, check=True
    )
    return folder


@pytest.fixture
def library(built, work):
    shutil.copytree(built, work.root, dirs_exist_ok=True)
    return work


def in_source(work):
    return [("ops.cpp", work.line_of("src/ops.cpp", text), rule) for text, rule in SLIPS.items()]


def test_each_overload_is_held_against_its_own_signature(library):
    found = library.findings("--import", "ops")
    assert {Path(f["path"]).name for f in found} == {"ops.so"}
    assert sorted((f["op"], f["rule"], f["subject"]) for f in found) == [
        ("ops.Sheet.__init__", "typo", "begining"),
        ("ops.Sheet.area", "typo", "calcualted"),
        ("ops.Sheet.weigh", "typo", "neccessary"),
        ("ops.craft.stack", "typo", "recieved"),
        ("ops.fold", "unknown-param", "angel"),
        ("ops.fold", "wrong-default", "creases"),
        ("ops.tear", "typo", "seperately"),
        ("ops.trim", "typo", "unnecesary"),
    ]
    library.site(PAGE)
    assert sorted(library.build().rules) == sorted(f["rule"] for f in found)


def test_the_command_reports_once_in_the_source(library):
    expected = in_source(library)
    assert library.places("src", "--import", "ops") == expected
    library.write("pyproject.toml", '[tool.opdoc]\nregistries = ["src"]\n')
    assert library.places("--import", "ops") == expected
    assert library.places("--import", "ops.craft.stack") == expected[-1:]

    # The mended source is believed, though the module was not built again.
    library.run("check", "src", "--fix")
    unmended = library.places("--import", "ops")
    assert expected[2] in unmended
    assert not set(expected[3:]) & set(unmended)


def test_one_baseline_serves_the_source_and_the_objects(library):
    library.write("pyproject.toml", '[tool.opdoc]\nregistries = ["src"]\nbaseline = "known.json"\n')
    library.run("check", "--import=ops", "--update-baseline")
    recorded = (library.root / "known.json").read_text()
    assert len(json.loads(recorded)["findings"]) == len(SLIPS)
    assert library.findings("src") == []
    # What only the object shows is not taken for fixed.
    library.run("check", "src", "--update-baseline")
    assert (library.root / "known.json").read_text() == recorded
    assert library.findings("src", "--import=ops") == []


def test_a_baseline_of_the_objects_excuses_their_source(library):
    library.run("check", "--import=ops", "--update-baseline", "--baseline=known.json")
    assert library.findings("src", "--import=ops", "--baseline=known.json") == []
    library.edit("src/ops.cpp", "Pile up paper.", "Pile up recieved paper.")
    found = library.findings("src", "--baseline=known.json")
    assert [(f["op"], f["subject"]) for f in found] == [("ops.stack", "recieved")]


def test_a_site_reports_once_in_the_source_and_follows_its_edits(library):
    library.site(PAGE, conf="opdoc_registries = ['../src']")
    assert sorted(library.build().warnings) == in_source(library)
    library.edit("src/ops.cpp", "recieved", "received")
    library.edit("src/ops.cpp", '  m.def("trim"', '  // opdoc: ignore[typo]\n  m.def("trim"')
    assert sorted(library.build().rules) == ["typo"] * 3 + ["unknown-param", "wrong-default"]


def test_a_namesake_in_another_module_is_not_taken_for_the_source(library):
    library.write(
        "other/cards.cpp",
        """
        #include <pybind11/pybind11.h>
        PYBIND11_MODULE(cards, m) { m.def("tear", []() {}, "Split a deck in two."); }
        """,
    )
    assert library.places("other", "--import", "ops.tear") == [("ops.so", 1, "typo")]


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        ("f(a: std::map<int, std::pair<A, B> >, b: E = <E.X: 1>) -> None\n\nText.", [["a", "b"]]),
        ("f(self: m.C, s: str = '<, >)', *, t: int = 1) -> int\n", [["s", "t"]]),
        ("f(a: int) -> int\nf(b: float) -> float\n\nShared.", [["a"], ["b"]]),
        ("f(arg0: int, /, *args, **kwargs) -> int", [["", "args", "kwargs"]]),
        ("f[T](a: T,\n  b: T) -> T\n\nText.", [["a", "b"]]),
        ("Text, with the signatures turned off.", [None]),
        ("f(x) is odd for every x.", [None]),
        (
            "f(*args, **kwargs)\nOverloaded function.\n\n1. f(a: int) -> int\n\n"
            "Steps:\n\n1. cut(it)\n2. glue(it)\n\n2. f(b: str) -> str\n",
            [["a"], ["b"]],
        ),
    ],
)
def test_the_forms_of_a_generated_docstring(doc, expected):
    forms = [overload.signature for overload in split_overloads(doc, "f")]
    assert [form and [p.name for p in form.parameters] for form in forms] == expected


PIECES = [
    "f(",
    ")",
    "a: int",
    " -> ",
    "\n",
    "\n\n",
    "1. ",
    "2. ",
    "``",
    "<",
    ">",
    "'",
    "=1e99",
    "[",
]


@given(st.lists(st.sampled_from([*PIECES, "Overloaded function."])).map("".join))
def test_an_overloads_lines_keep_their_numbers(doc):
    lines = doc.split("\n")
    for name in ("f", None):
        overloads = split_overloads(doc, name)
        assert overloads
        for overload in overloads:
            assert all(map(str.startswith, lines, overload.text.split("\n")))


def test_a_written_signature_may_show_any_overload(library):
    page = """
        .. py:function:: ops.fold(angle, slack=0.1)
        .. py:function:: ops.bend(creases=2, side=Side.BACK)
                         ops.bend(angle, slack=0.5)
        .. py:function:: ops.stack(layers)
        .. py:function:: ops.trim(edge)
        .. py:class:: ops.Sheet()
        """
    library.site(page, conf="opdoc_written_signatures = ['ops']")
    build = library.build()
    assert build.rules == ["signature-line"] * 2
    assert "gives 'slack' the default 0.5, but it is 0.1" in build.err
    assert "has 'edge', which is no parameter; did you mean 'margin'?" in build.err
