"""pybind11 and nanobind sources, through the command and through Sphinx."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.text import Place, Span, Text
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.sources import Sources

MODULE = """
    #include <nanobind/nanobind.h>
    NB_MODULE(paper, m) {
      auto cuts = m.def_submodule("cuts");
      init_folds(cuts);
      auto sheet = make_sheet(m);
      bind_sheet(sheet);
    }
"""
FOLDS = """
    void init_folds(nb::module_& m) {
      m.def(
          "fold",
          [](const std::map<int, Sheet>& sheet, int creases, bool flat) { return creases < 2; },
          nb::arg(),
          "creases"_a = 2,
          nb::kw_only(),
          "flat"_a = false,
          nb::sig("def fold(sheet: Sheet, /, creases: int = 2, *, "
                  "flat: bool = False) -> Sheet"),
          R"doc(
            Fold a sheet along its middle.

            Args:
                sheet (Sheet): The paper to work on.
                creases (int, optional): How many folds to make. Default: ``2``.
                flat (bool, optional): Whether to press the result.
          )doc");
    }
"""
SHEET = r"""
    using SheetClass = py::class_<ns::Sheet, std::shared_ptr<ns::Sheet>>;
    SheetClass make_sheet(py::module &m) {
      return SheetClass(m, "Paper", "A rectangle of paper.");
    }
    void bind_sheet(py::class_<Sheet, std::shared_ptr<Sheet>> &c) {
      c.def(py::init<std::pair<int, int>, float>(),
            "Cut a new one.\n\n"
            ":param size: The width and the height.\n"
            ":param weight: Grams for each square metre.\n",
            py::arg("size"), py::arg_v("weight", 80.0f, "80"))
       .def(py::self + py::self)
       .def_property("colour", &Sheet::colour, &Sheet::paint, "The shade of the front.")
       .def_static("blank", &blank, kBlankDoc, py::return_value_policy::move)
       .def("tear", &Sheet::tear, py::arg("along"), py::pos_only(), py::arg("pieces") = 2,
            tidy(R"DOC(
              @signature def tear(self, along: int, /, pieces: int = 2) -> None:
              Tear it apart.

              Args:
                  along: The direction of the rip.
                  pieces: How many are left afterwards.
            )DOC").data());
    }
"""


@pytest.fixture
def paper(work):
    work.write("src/module.cc", MODULE)
    work.write("src/folds.cc", FOLDS)
    work.write("src/sheet.cc", SHEET)
    work.write("src/texts.h", 'constexpr const char *kBlankDoc = "Make an empty page.";\n')
    return work


def read(root):
    return read_registries(Sources(Store()), sorted(root.rglob("*.[ch]*")))


def summary(findings):
    return [(f["op"], f["rule"], f["subject"]) for f in findings]


def test_names_are_followed_across_functions_and_files(paper):
    operators = {op.name: op for op in read(paper.root).operators}
    assert {name: op.kind.value for name, op in operators.items()} == {
        "paper.cuts.fold": "function",
        "paper.Paper": "class",
        "paper.Paper.__init__": "constructor",
        "paper.Paper.colour": "property",
        "paper.Paper.blank": "method",
        "paper.Paper.tear": "method",
    }
    fold = operators["paper.cuts.fold"].signature.parameters
    assert [(p.name, p.passing.value, p.default and p.default.text) for p in fold] == [
        ("sheet", "positional-only", None),
        ("creases", "positional", "2"),
        ("flat", "keyword-only", "False"),
    ]
    assert paper.findings("src") == []


FOLD, TEAR = "paper.cuts.fold", "paper.Paper.tear"


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("folds.cc", "creases (int", "crease (int", (FOLD, "unknown-param", "crease")),
        ("folds.cc", "``2``", "``3``", (FOLD, "wrong-default", "creases")),
        ("folds.cc", "flat (bool", "flat (str", (FOLD, "wrong-type", "flat")),
        ("folds.cc", "sheet (Sheet", "sheet (Sheet, optional", (FOLD, "wrong-optional", "sheet")),
        ("folds.cc", "def fold(", "def unfold(", (FOLD, "signature-line", "")),
        ("folds.cc", "int = 2", "int = 4", (FOLD, "signature-line", "creases")),
        ("folds.cc", "int = 2", "int ", (FOLD, "signature-line", "creases")),
        ("folds.cc", "Sheet, /, cr", "Sheet, cr", (FOLD, "signature-line", "sheet")),
        ("folds.cc", "/, creases", "/, pleats", (FOLD, "signature-line", "pleats")),
        ("folds.cc", "= False", "= False, wet: int = 0", (FOLD, "signature-line", "wet")),
        ("sheet.cc", "def tear(", "def rip(", (TEAR, "signature-line", "")),
        ("sheet.cc", ", pieces: int = 2)", ") ", (TEAR, "signature-line", "pieces")),
        ("sheet.cc", "The direction", "The directoin", (TEAR, "typo", "directoin")),
        (
            "sheet.cc",
            ":param size",
            ":param area",
            ("paper.Paper.__init__", "unknown-param", "area"),
        ),
        ("sheet.cc", "of the front", "of the the front", ("paper.Paper.colour", "grammar", "the")),
        ("sheet.cc", "A rectangle", "A recieved", ("paper.Paper", "typo", "recieved")),
        ("texts.h", "an empty", "an emtpy", ("paper.Paper.blank", "typo", "emtpy")),
    ],
)
def test_a_slip_is_one_finding_on_its_line(paper, file, old, new, expected):
    paper.edit(f"src/{file}", old, new)
    findings = paper.findings("src")
    assert summary(findings) == [expected]
    assert findings[0]["path"].endswith(file)
    lines = (paper.root / "src" / file).read_text().splitlines()
    assert new in lines[findings[0]["line"] - 1]


def test_a_misbound_keyword_is_not_also_held_against_the_entries(paper):
    paper.edit("src/folds.cc", '"creases"_a', '"craeses"_a')
    assert summary(paper.findings("src")) == [(FOLD, "signature-line", "creases")]


def test_fixes_keep_the_literals_and_line_ends(paper):
    paths = [paper.root / "src" / name for name in ("folds.cc", "sheet.cc")]
    clean = [path.read_bytes().replace(b"\n", b"\r\n") for path in paths]
    for path, content in zip(paths, clean, strict=True):
        spoilt = content.replace(b"creases (", b"craeses (").replace(b"direction", b"directoin")
        path.write_bytes(spoilt.replace(b":param weight", b":param wieght"))
    assert paper.run("check", "--fix", "src").status == 0
    assert [path.read_bytes() for path in paths] == clean


def test_an_ignore_comment_holds_for_one_call_of_a_chain(paper):
    paper.edit("src/sheet.cc", "The shade", "Teh shade")
    paper.edit("src/sheet.cc", "The direction", "The directoin")
    paper.edit("src/sheet.cc", '.def("tear"', '// opdoc: ignore[typo]\n.def("tear"')
    assert summary(paper.findings("src")) == [("paper.Paper.colour", "typo", "Teh")]


def test_the_baseline_holds_whichever_files_are_read(paper):
    paper.write("src/more/folds.cc", FOLDS.replace("``2``", "``3``"))
    (paper.root / "src/folds.cc").unlink()
    paper.run("check", "--update-baseline", "--baseline=known.json", "src")
    assert len(json.loads((paper.root / "known.json").read_text())["findings"]) == 1
    for path in ("src", "src/more", "src/more/folds.cc"):
        assert paper.findings("--baseline=known.json", path) == []


def test_sphinx_checks_and_renders_bindings_under_registries(paper):
    paper.edit("src/folds.cc", "``2``", "``3``")
    paper.site(".. autoop:: paper.*\n", conf="opdoc_registries = ['../src']")
    line = paper.line_of("src/folds.cc", "``3``")
    assert paper.build().warnings == [("folds.cc", line, "wrong-default")]
    page = (paper.root / "out/index.txt").read_text()
    assert "paper.cuts.fold(sheet, /, creases=2, *, flat=False)" in page
    for text in ("Fold a sheet along its middle.", "How many folds", "The width and the height."):
        assert page.count(text) == 1


def test_other_spellings(work):
    work.write(
        "all.cc",
        r"""
        #define BIND(name, text) m.def(#name, &name, "data"_a, text)
        #define SHARED "Args:\n    data: The values.\n"
        PYBIND11_MODULE(kit, m) {
          BIND(grow, "Recieve more.");
          m.def("shrink", &shrink, "rows"_a, "Drop some.\n\n" SHARED);
          m.def("early", &early, "rows"_a, R"(early(cols: int) -> int

              Count them.)");
          m.def("many", [](int first, py::args rest, py::kwargs options) {}, "first"_a,
                "Take any.\n\n:param first: The lead.\n:param speed: A key.\n");
          m.def("nameless", [](int a) {}, "Take one.\n\n:param anything: The one.\n");
          m.def("bare", []() {}, "Take none.\n\n:param gone: No more.\n");
          m.def("twice", &once, "rows"_a);
          m.def("twice", &twice, "cols"_a, "Do so.\n\n:param rows: Down.\n:param cols: Across.\n");
        #if 0
          m.def("dead", &dead, "Recieve.");
        #endif
          py::enum_<Side>(m, "Side").value("Top", Side::Top, "The recieved one.");
          py::class_<Box> box{m, "Box", "Holds.\n\n:param depth: How deep.\n"};
          box.def(py::init([](int width) { return Box(width); }), "width"_a);
          auto again = static_cast<py::class_<Box>>(m.attr("Box"));
          again.def("lid", [](Box &self) {}, "Open it.\n\n:param wide: Fully.\n");
          m.def("typed", [](const std::string &label) {}, "label"_a,
                "Tag it.\n\nArgs:\n    label (float): The tag.\n");
          const char *both = "Scan.\n\n:param path: A file.\n:param text: Or its content.\n";
          m.def("scan_file", &scan_file, "path"_a, both).def("scan", &scan, "text"_a, both);
          py::class_<Bag>(m, "Bag", "Bag(size: int = 3)\n\nHolds more.")
            .def(py::init<int>(), "size"_a = 4);
          m.attr("loose") = py::cpp_function(&loose, "rows"_a, "Recieve some.");
        }
        """,
    )
    assert set(summary(work.findings("all.cc"))) == {
        ("kit.grow", "typo", "Recieve"),
        ("kit.shrink", "unknown-param", "data"),
        ("kit.early", "signature-line", "cols"),
        ("kit.bare", "unknown-param", "gone"),
        ("kit.Side.Top", "typo", "recieved"),
        ("kit.Box", "unknown-param", "depth"),
        ("kit.Box.lid", "unknown-param", "wide"),
        ("kit.typed", "wrong-type", "label"),
        ("kit.Bag", "signature-line", "size"),
        ("kit.loose", "typo", "Recieve"),
    }


def test_what_cannot_be_read_is_counted_and_draws_no_warning(work):
    work.write(
        "all.cc",
        """
        PYBIND11_MODULE(kit, m) {
          m.def("made", &made, "rows"_a, DOC(kit, made));
          m.def("far", &far, "rows"_a, kFarDoc);
          m.def("glued", &glued, "rows"_a, ("Args:\\n    cols: " + more).c_str());
          m.def(name.c_str(), &named, "Some text.");
          m.def("plain", &plain);
          m.def("odd", &odd, nb::sig("def odd(rows: int"), "Some text.");
        }
        """,
    )
    done = work.run("check", "-v", "all.cc")
    assert "1 operator checked, 6 skipped, 0 findings" in done.out
    assert "the docstring of kit.made: it is DOC(kit, made)" in done.err


@pytest.mark.parametrize(
    "broken",
    [
        'm.def("open", &open, "Never closed.";',
        "{" * 300 + "}" * 300,
        "\n#define A0 .def(x)\n"
        + "".join(f"#define A{n + 1} A{n} A{n} A{n} A{n}\n" for n in range(12))
        + "m A12;",
        'm.def("wide", &wide' + ', "x"_a' * 600 + ");",
    ],
    ids=["bracket", "nesting", "macros", "arguments"],
)
def test_a_broken_file_is_unreadable_and_the_others_are_checked(paper, broken):
    paper.write("src/broken.cc", f"void init(py::module &m) {{ {broken} }}")
    paper.edit("src/folds.cc", "``2``", "``3``")
    found = [(name, rule) for name, _, rule in paper.places("src")]
    assert found == [("broken.cc", "unreadable"), ("folds.cc", "wrong-default")]


def test_another_librarys_def_is_no_binding(work):
    work.write("ffi.cc", 'void init() { refl::ObjectDef<Node>().def_ro("a", &Node::a, "Teh"); }')
    assert read(work.root).operators == []


PIECES = """m . def ( ) { } [ ] < > , ; = & :: py::class_ py::init py::arg nb::sig "a" "b"_a ? :
    "def\\x20a(b)" return using typedef namespace NB_MODULE .def( .attr( .def_property( .value(
    py::cpp_function( py::class_<T>(m, .def("a", template"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=25))
def test_any_tokens_are_read_without_an_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.cc"
    path.write_text(f"// pybind11\n{' '.join(pieces)}")
    reading = read_registries(Sources(Store()), [path])
    assert all(op.name.rpartition(".")[2].isidentifier() for op in reading.operators)


@given(st.lists(st.text("ab\n", max_size=5), min_size=1, max_size=4), st.data())
def test_a_part_of_a_text_keeps_its_places(values, data):
    text = Text.join(Text.at(value, Place("f", 10 * n + 1, 3)) for n, value in enumerate(values))
    start = data.draw(st.integers(0, len(text.value)))
    part = text.part(Span(start, data.draw(st.integers(start, len(text.value)))))
    offsets = range(len(part.value))
    assert [part.position(at) for at in offsets] == [text.position(start + at) for at in offsets]


def test_what_is_hidden_or_loose_on_purpose_is_left_alone(work):
    work.write(
        "all.cc",
        """
        void init(py::module &m, py::class_<Box> &c) {
          m.def(old ? "pack_all" : "pack", &pack,
                py::arg("rows"),
                py::arg("tight") = false,  // Deprecated.
                py::arg("mode") = 0,
                // Kept for backwards compatibility.
                py::arg("a") = 0,
                py::arg("b") = 0,
                R"(
                @signature def pack(rows: list, mode: int = 0) -> None:
                Applies a SQRT step.

                Args:
                    rows [positional-only]: What goes in.
                    mode: The manner.
                )");
          c.def(py::init(&make_box), R"(Make one.

                Returns:
                    An empty box.
                )");
        }
        """,
    )
    assert work.findings("all.cc") == []
    work.edit("all.cc", "// Deprecated.", "")
    assert summary(work.findings("all.cc")) == [("pack", "signature-line", "tight")]


def test_a_missing_comma_after_the_docstring_is_reported(paper):
    paper.edit("src/sheet.cc", 'metre.\\n",', 'metre.\\n" "depth"_a,')
    (finding,) = paper.findings("src")
    assert finding["rule"] == "unreadable"
    assert 'joined to the argument "depth"' in finding["message"]


def test_much_text_with_no_sign_of_rest_is_not_held_to_it(work):
    steps = "Goes on.\\n\\nIt takes these steps:\\n- The first.\\n- The second.\\n"
    lines = [
        f'm.def("f{n}", &f, "Gives the value that was stored in slot {n}.");' for n in range(150)
    ]
    work.write("all.cc", f'PYBIND11_MODULE(kit, m) {{ m.def("go", &go, "{steps}");\n}}')
    assert summary(work.findings("all.cc")) == [("kit.go", "markup", "")]
    work.edit("all.cc", "\n}", "\n".join([*lines, "}"]))
    assert work.findings("all.cc") == []
    work.write("pyproject.toml", "[tool.opdoc]\nmarkup = 'rst'\n")
    assert summary(work.findings("all.cc")) == [("kit.go", "markup", "")]


def documented(work, text):
    binding = f'm.def("go", &go, R"(\n{text}\n)");'
    work.write("all.cc", f"PYBIND11_MODULE(kit, m) {{ {binding} }}")
    return [finding["message"] for finding in work.findings("all.cc")]


@pytest.mark.parametrize("mark", [":shown=(n: int) -> Sheet:", ":hide-overloads:"])
def test_a_mark_for_the_projects_own_hook_is_no_broken_field(work, mark):
    assert documented(work, f"{mark}\nGoes on.") == []
    (message,) = documented(work, "Goes on.\n\n:complexity:\nConstant.")
    assert "cuts off the field" in message


def test_a_role_may_follow_a_directives_colons(work):
    assert documented(work, "Goes on.\n\n.. seealso:: :py:func:`stop`") == []
    documented(work, "Goes on.\n\n.. seealso: :func:`stop`")
    work.run("check", "all.cc", "--fix")
    assert ".. seealso:: :func:`stop`" in (work.root / "all.cc").read_text()


def test_a_class_may_list_the_parameters_of_each_constructor(work):
    work.write(
        "all.cc",
        """
        PYBIND11_MODULE(kit, m) {
          py::class_<Box>(m, "Box", R"(
            A container.

            Args:
                width: How far it reaches.

            It can also be closed.

            Args:
                width: How far it reaches.
                lid: What covers it.
            )")
            .def(py::init<int>(), "width"_a)
            .def(py::init<int, Lid>(), "width"_a, "lid"_a);
        }
        """,
    )
    assert work.findings("all.cc") == []
    work.edit("all.cc", "lid: What", "lid: The top.\n        lid: What")
    assert summary(work.findings("all.cc")) == [("kit.Box", "duplicate-param", "lid")]


@pytest.mark.parametrize(
    "unread",
    [
        'PYBIND11_MODULE(kit, m) { m.def("NAME", &go, DOC(go)); }',
        'PYBIND11_MODULE(kit, m) { m.def(name_of(NAME), &go, "Goes."); }',
        "ONNX_OPERATOR_SET_SCHEMA(NAME, 1, OpSchema().FillUsing(Elsewhere()));",
        'void add() { OpDef("NAME").novel("Goes."); }',
        "REG_OP(NAME).INPUT(x, TensorType::ALL()).OP_END_FACTORY_REG(NAME)",
        "NNVM_REGISTER_OP(NAME).set_num_inputs(1);",
    ],
)
def test_a_file_that_is_named_alone_counts_its_own_skips(work, unread):
    read = 'void add(py::module_& m) { m.def("stop", &stop, "Halts."); }'
    work.write("named.cc", f"{unread.replace('NAME', 'Mine')}\n{read}")
    work.write("beside.cc", unread.replace("NAME", "Theirs"))
    result = work.run("check", "named.cc", "-v")
    told = result.out + result.err
    assert "1 operator checked, 1 skipped" in told
    assert "Mine" in told
    assert "Theirs" not in told


@pytest.mark.parametrize("names", ["pad_[xy]", "pad_{x, y}"])
def test_one_entry_may_stand_for_a_family_of_names(work, names):
    text = f"Goes on.\n\nParameters\n----------\nn : int\n    How far.\n{names} : int\n    Slack."
    binding = f'm.def("go", &go, "n"_a, "pad_x"_a, "pad_y"_a, R"({text})");'
    work.write("all.cc", f"PYBIND11_MODULE(kit, m) {{ {binding} }}")
    assert work.findings("all.cc") == []
    work.edit("all.cc", names, "pad_x")
    assert summary(work.findings("all.cc")) == [("kit.go", "undocumented-param", "pad_y")]


@pytest.mark.parametrize(
    ("head", "kind", "is_variadic"),
    [
        ("", "const py::args &", True),
        ("", "::pybind11::args", True),
        ("namespace bind = pybind11;", "bind::args", True),
        ("using namespace pybind11;", "args", True),
        ("using py::args;", "args const &", True),
        ("", "const paper::args &", False),
        ("", "paper::kwargs", False),
        ("", "py::args::size_type", False),
        ("", "args", False),
        ("using namespace py; namespace paper { struct args {}; }", "args", False),
    ],
)
def test_only_the_librarys_own_args_is_variadic(work, head, kind, is_variadic):
    binding = f'm.def("cut", [](int times, {kind} plan) {{}}, py::arg("times"), "Cut.");'
    path = work.write("paper.cc", f"{head}\nPYBIND11_MODULE(paper, m) {{ {binding} }}")
    (op,) = read_registries(Sources(Store()), [path]).operators
    assert bool(op.signature.variadics) == is_variadic
