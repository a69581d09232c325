"""Operators registered in C++, through the command and through Sphinx."""

import shutil

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.cpp.tokens import CppFile, string_text, tokenize
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.sources import Sources

HEADER = "kernels/blend_ops.h"


@pytest.fixture
def kernels(work):
    shutil.copytree(ROOT / "example_docs/kernels", work.root / "kernels")
    return work


@pytest.mark.parametrize(
    ("old", "new", "rule", "subject"),
    [
        ("@li ratio:", "@li ration:", "unknown-param", "ration"),
        ("Defaults to 0.25", 'Defaults to "0.5"', "wrong-default", "ratio"),
        ("An optional float", "An optional bool", "wrong-type", "ratio"),
        ("float16 or float32", "float16 or int8", "wrong-type", "base"),
        ("An optional tensor", "A required tensor", "wrong-optional", "mask"),
        ("Three inputs", "Five inputs", "wrong-count", ""),
        (
            'mix: A tensor with the same shape as "base"',
            'mix: Same shape as "x1"',
            "stale-reference",
            "x1",
        ),
        ("image underneath", "image undernaeth", "typo", "undernaeth"),
    ],
)
def test_a_slip_in_a_comment_is_found_on_its_line(kernels, old, new, rule, subject):
    kernels.edit(HEADER, old, new)
    (finding,) = kernels.findings("kernels")
    assert (finding["op"], finding["rule"], finding["subject"]) == ("Blend", rule, subject)
    assert finding["line"] == kernels.line_of(HEADER, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Three inputs", "Two inputs"),
        ("Three inputs", "2 or 3 inputs"),
        ("@li base: A", "@libase：A"),
        (
            "@li base: A tensor of type float16 or float32. The image underneath.",
            "base：底层图像，必选。",
        ),
        ("@par Outputs:", "@par Outputs"),
        ("@brief", "@brief:"),
        ("DT_FLOAT16, DT_FLOAT}))\n    .INPUT(tint", "DT_FLOAT16，DT_FLOAT))\n    .INPUT(tint"),
        ("DT_BOOL}))", "DT_BOOL})))"),
        ("    .ATTR(ratio", "#ifdef FAST\n#endif\n    // .INPUT(old, X)\n    .ATTR(ratio"),
        ("REG_OP(Blend)\n", "// NOLINTNEXTLINE\nREG_OP(Blend)\n"),
        ("REG_OP(Blend)\n", "\n/// Since 2.0.\n// Slow.\n\n/* See the guide. */\nREG_OP(Blend)\n"),
        ("@li Images are", "@li hue: Images are"),
    ],
)
def test_loose_writing_reads_the_same(kernels, old, new):
    kernels.edit(HEADER, old, new)
    assert kernels.run("check", "kernels").out == "3 operators checked, 0 skipped, 0 findings\n"


def test_a_misspelled_heading_is_read_and_only_its_spelling_reported(kernels):
    kernels.edit(HEADER, "@par Outputs:", "@par Ouputs")
    assert [(f["rule"], f["subject"]) for f in kernels.findings("kernels")] == [("typo", "Ouputs")]


@pytest.mark.parametrize(
    ("old", "new"),
    [("first rows", "first rwos"), ("The rows", "The rwos"), ("``step`` rows", "``step`` rwos")],
)
def test_a_word_keeps_its_place_through_literals_and_macros(kernels, old, new):
    kernels.edit("kernels/fold.cc", old, new.replace("rwos", "colunms"))
    (finding,) = kernels.findings("kernels")
    line = (kernels.root / finding["path"]).read_text().splitlines()[finding["line"] - 1]
    assert line[finding["column"] - 1 :].startswith("colunms")


def test_macros_and_structs_are_followed_across_files_even_for_one_file(work):
    work.write("pyproject.toml", "")
    struct = 'namespace {} {{ TVM_DECLARE_ATTRS(Attrs, "") {{ TVM_ATTR_FIELD({}).describe("A"); }}'
    work.write("include/old.h", struct.format("old", "axes"))
    work.write("include/new.h", struct.format("fresh", "axis"))
    work.write(
        "include/macros.h",
        """
        #define UNARY(__op$) \\
          TVM_REGISTER_OP("nn." #__op$).add_argument("data", "Tensor", "The input.")
        """,
    )
    work.write(
        "src/ops.cc",
        """
        namespace fresh {
        UNARY(roll).set_attrs_type<Attrs>().describe(R"doc(Rotates. // not a comment

        Example::

          roll(x, axis=1)
          roll(x, axes=1)
        )doc");
        TVM_REGISTER_OP("nn.roll").set_num_inputs(2);
        }
        """,
    )
    expected = [("ops.cc", 7, "stale-example"), ("ops.cc", 9, "wrong-count")]
    assert work.places() == work.places("src/ops.cc") == expected


def test_twins_under_if_and_a_wrappers_stock_text_overwrite_nothing(work):
    work.write(
        "ops.cc",
        """
        #define STOCK(name) NNVM_REGISTER_OP(name).describe("Some operator.")
        STOCK(pad).describe("Adds a border.")
        #if FAST
          .add_argument("data", "NDArray", "The input.")
        #else
          .add_argument("data", "NDArray", "The input.")
        #endif
          .set_num_inputs(1);
        #if 0
        NNVM_REGISTER_OP(pad).describe("Is switched off.");
        #endif
        """,
    )
    assert work.run("check").out == "1 operator checked, 0 skipped, 0 findings\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('NNVM_REGISTER_OP(pad).describe("Adds", ', "the file ends"),
        (
            "#define TWICE0 NNVM_REGISTER_OP(a);\n"
            + "".join(f"#define TWICE{n + 1} TWICE{n} TWICE{n}\n" for n in range(40))
            + "TWICE40",
            "expand to over",
        ),
        (
            "#define A0(n) NNVM_REGISTER_OP(n);\n"
            + "".join(f"#define A{n + 1}(n) A{n}(n) A{n}(n)\n" for n in range(40))
            + "A40(a)",
            "expand to over",
        ),
        ("/** Pads.\nREG_OP(Pad).OP_END_FACTORY_REG(Pad)\n", "comment is not closed"),
        ('ELSE(pad).describe("Pads.");\nELSE(cut).describe("Cuts.");', "ELSE is defined in none"),
        ('ELSE(pad)\nALIAS(x)\n.set_attr<F>("f", g).set_num_inputs(1);', "ELSE is defined in none"),
        ('#define MINE(n) ELSE(n)\nMINE(pad).describe("Pads.");', "ELSE is defined in none"),
        ('#define MINE(n) ELSE(n).describe("Pads.")\nMINE(pad);', "ELSE is defined in none"),
        ('REGISTER_ONE_OP(pad, "Adds a border.");', "REGISTER_ONE_OP is defined in none"),
        ("REG_OP(A).OP_END_FACTORY_REG(A)\nELSE(B).INPUT(x, T)\n", "ELSE is defined in none"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_one_finding(kernels, source, cause):
    kernels.write("kernels/bad.cc", source)
    (finding,) = kernels.findings("kernels")
    assert (finding["rule"], finding["path"]) == ("unreadable", "kernels/bad.cc")
    assert cause in finding["message"]


@pytest.mark.parametrize("name", ["UNOP", "U", "unary"])
def test_a_wrapper_may_have_any_name(work, name):
    wrapper = f'#define {name}(n) NNVM_REGISTER_OP(n).add_argument("data", "NDArray", "The input.")'
    work.write("include/wrap.h", wrapper)
    work.write("src/ops.cc", f'{name}(pad).describe("Adds colunms.");')
    assert work.places() == [("ops.cc", 1, "typo")]


def test_a_wrapper_is_followed_through_the_list_that_it_is_handed_to(work):
    work.write(
        "ops.cc",
        """
        #define UNOP(n, text) NNVM_REGISTER_OP(n).describe(text);
        #define EACH(F) F(pad, "Adds a border.") \\
          F(cut, "Drops colunms.")
        EACH(UNOP)
        """,
    )
    assert work.places() == [("ops.cc", 3, "typo")]


def test_a_short_wrapper_stays_in_its_own_file_and_ends_at_undef(work):
    wrapper = '#define OP(n) NNVM_REGISTER_OP(n).describe("Works.")\n'
    work.write("a.cc", wrapper + 'OP(pad);\n#include "list.inc"\n#undef OP\nOP(late);')
    work.write("list.inc", "OP(cut);")
    work.write("b.cc", "template <class OP> void apply() {\n  OP(value);\n}")
    assert work.run("check").out == "2 operators checked, 0 skipped, 0 findings\n"


def test_a_short_wrapper_of_another_file_counts_where_a_description_follows(work):
    work.write("a.cc", '#define OP(n) NNVM_REGISTER_OP(n)\nOP(pad).describe("Pads.");')
    work.write("b.cc", 'OP(cut)\n.describe("Cuts colunms.");')
    assert work.places() == [("b.cc", 2, "typo")]


def test_a_comment_that_runs_into_the_next_is_reported_and_the_next_is_read(work):
    work.write(
        "ops.h",
        """
        /** @brief Pads.
        REG_OP(Pad).OP_END_FACTORY_REG(Pad)

        /** @brief Cuts colunms. */
        REG_OP(Cut).OP_END_FACTORY_REG(Cut)

        /** @brief Described the old one's colunms. */
        // REG_OP(Old).OP_END_FACTORY_REG(Old)
        REG_OP(New).OP_END_FACTORY_REG(New)
        /*
        REG_OP(Older).OP_END_FACTORY_REG(Older)
        */
        """,
    )
    assert work.places() == [("ops.h", 1, "unreadable"), ("ops.h", 4, "typo")]


def test_an_undefined_macro_is_counted_if_only_its_name_suggests_an_operator(kernels):
    kernels.write(
        "kernels/more.cc",
        """
        REGISTER_UNARY_OP(relu);
        REGISTER_ITERATOR(csv).describe("Reads rows.").set_body(make);
        CHECK_EQ(a, b);
        """,
    )
    done = kernels.run("check", "-v", "kernels")
    assert (done.status, "3 operators checked, 1 skipped" in done.out) == (0, True)
    assert "skipped REGISTER_UNARY_OP(relu): its macro REGISTER_UNARY_OP is" in done.out + done.err


def test_reflected_defaults_and_aliases_of_fields_are_read(work):
    work.write(
        "ops.cc",
        """
        refl::ObjectDef<FlipAttrs>()
          .def_ro("axis", &FlipAttrs::axis, "Where. Defaults to 1.", refl::default_value(0))
          .def_ro("step", &FlipAttrs::step, "How far. Defaults to 1.", refl::DefaultValue(2));
        TVM_REGISTER_OP("flip").describe("Reverses.").set_attrs_type<FlipAttrs>();

        DMLC_DECLARE_PARAMETER(RollParam) {
          DMLC_DECLARE_FIELD(shift).set_default(1).describe("How far.");
          DMLC_DECLARE_ALIAS(shift, offset);
        }
        NNVM_REGISTER_OP(roll).add_arguments(RollParam::__FIELDS__()).describe(R"(Rotates.

        Example::

          roll(offset=1)
          roll(amount=1)
        )");
        """,
    )
    found = [(f["rule"], f["subject"]) for f in work.findings()]
    assert found == [
        ("wrong-default", "axis"),
        ("wrong-default", "step"),
        ("stale-example", "amount"),
    ]


def test_a_required_field_does_not_shift_as_the_start_of_a_range_does(work):
    work.write(
        "ops.cc",
        """
        DMLC_DECLARE_PARAMETER(SpanParam) {
          DMLC_DECLARE_FIELD(low).describe("The first value. Defaults to 0.");
          DMLC_DECLARE_FIELD(high).set_default(dmlc::optional<int>()).describe("The last.");
        }
        NNVM_REGISTER_OP(span).describe("Counts.").add_arguments(SpanParam::__FIELDS__());
        """,
    )
    assert [(f["rule"], f["subject"]) for f in work.findings()] == [("wrong-default", "low")]


PIECES = [
    "REG_OP(A)",
    "NNVM_REGISTER_OP(a)",
    'TVM_REGISTER_OP("a")',
    ".INPUT(x,",
    ".describe(",
    "\n",
]
PIECES += [
    "(",
    ")",
    '"',
    'R"(',
    ')"',
    "/**",
    "*/",
    "//",
    "\\",
    "#define WRAPS(a) ",
    "WRAPS(",
    "ELSE(b)",
    "#define W(a) REG_OP(a)\n",
    "W(",
    "#",
    "##",
]
PIECES += ["@par Inputs:", "@li x:", ",", ";", "<", "é", " ", ".OP_END_FACTORY_REG(A)", "#else"]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(soup)
def test_every_token_and_literal_stands_where_it_says(source):
    lines = source.split("\n")
    for token in tokenize(CppFile("ops.h", lambda: source)):
        assert token.is_written
        if token.kind == "string" and (text := string_text(token)).value[:1] == "é":
            place = text.position(0)
            assert lines[place.line - 1][place.column - 1] == "é"


@given(soup)
def test_any_source_is_read_without_an_exception(tmp_path_factory, source):
    path = tmp_path_factory.getbasetemp() / "soup.h"
    path.write_text(source, encoding="utf-8")
    reading = read_registries(Sources(Store()), [path])
    places = [op.place for op in reading.operators] + [f.place for f in reading.unreadable]
    assert all(1 <= place.line <= source.count("\n") + 1 for place in places)


CONF = "opdoc_registries = ['../kernels']\n"


def test_a_build_notices_edited_added_and_removed_headers(kernels):
    kernels.site(".. autoop:: B*\n", CONF)
    page = kernels.root / "out/index.txt"
    assert kernels.build("-W").status == 0
    kernels.edit(HEADER, "Float, 0.25", "Float, 0.75")
    assert kernels.build("-W").rules == ["wrong-default"]
    assert "ratio=0.75" in page.read_text()
    other = kernels.write(
        "kernels/b.h", "/** @brief Softens. */\nREG_OP(Blur).OP_END_FACTORY_REG(Blur)"
    )
    kernels.build()
    assert "Softens." in page.read_text()
    other.unlink()
    kernels.build()
    assert "Softens." not in page.read_text()


def test_a_pattern_that_matches_nothing_fails_every_build(kernels):
    kernels.site(".. autoop:: Blnd\n", CONF)
    for _ in range(2):
        build = kernels.build("-W")
        assert (build.status, "did you mean 'Blend'?" in build.err) == (1, True)


def test_comment_text_stays_text(kernels):
    kernels.edit(HEADER, "Mixes two images", "Mixes *two |images| `and <b>x</b> ref_ .. raw:: html")
    kernels.site(".. autoop:: Blend\n\nAfter it.\n", CONF)
    assert kernels.build("-W", "-b", "html").status == 0
    page = (kernels.root / "out/index.html").read_text()
    assert "Mixes *two |images| `and &lt;b&gt;x&lt;/b&gt; ref_ .. raw:: html" in page
    assert "<p>After it.</p>" in page


def test_operators_are_linked_indexed_and_searchable(kernels):
    kernels.site("See :op:`Blend`.\n\n.. autoop:: Blend\n", CONF)
    assert kernels.build("-W", "-n", "-b", "html", output="first").status == 0
    assert 'href="#op-Blend"' in (kernels.root / "first/index.html").read_text()
    assert "Blend (operator)" in (kernels.root / "first/genindex.html").read_text()
    assert '"op-Blend"' in (kernels.root / "first/searchindex.js").read_text()
    mapping = "intersphinx_mapping = {'lib': ('https://lib.example/', '../first/objects.inv')}"
    mapping += "\nsuppress_warnings = ['opdoc.nothing-checked']"
    kernels.site("See :op:`Blend`.\n", mapping, ["sphinx.ext.intersphinx", "sphinxext_opdoc"])
    assert kernels.build("-W", "-n", "-b", "html").status == 0
    assert (
        "https://lib.example/index.html#op-Blend" in (kernels.root / "out/index.html").read_text()
    )


def test_only_an_empty_optional_is_shown_as_none(work):
    work.write(
        "src/pick.cc",
        """
        struct PickParam : public dmlc::Parameter<PickParam> {
          dmlc::optional<int> axis;
          dmlc::optional<int> limit;
          DMLC_DECLARE_PARAMETER(PickParam) {
            DMLC_DECLARE_FIELD(axis).set_default(dmlc::optional<int>(-1)).describe("The axis.");
            DMLC_DECLARE_FIELD(limit).set_default(dmlc::optional<int>()).describe("The most.");
          }
        };
        NNVM_REGISTER_OP(pick).describe("Picks some.").add_arguments(PickParam::__FIELDS__());
        """,
    )
    work.site(".. autoop:: pick\n", conf="opdoc_registries = ['../src']")
    assert work.build().warnings == []
    assert "axis=-1, limit=None" in (work.root / "out/index.txt").read_text()
