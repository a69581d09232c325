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
        ("@par Outputs:", "@par Ouputs"),
        ("@brief", "@brief:"),
        ("DT_FLOAT16, DT_FLOAT}))\n    .INPUT(tint", "DT_FLOAT16，DT_FLOAT))\n    .INPUT(tint"),
        ("DT_BOOL}))", "DT_BOOL})))"),
        ("    .ATTR(ratio", "#ifdef FAST\n#endif\n    // .INPUT(old, X)\n    .ATTR(ratio"),
        ("@li Images are", "@li hue: Images are"),
    ],
)
def test_loose_writing_reads_the_same(kernels, old, new):
    kernels.edit(HEADER, old, new)
    assert kernels.run("check", "kernels").out == "3 operators checked, 0 skipped, 0 findings\n"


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
    ],
    ids=["cut short", "macro bomb"],
)
def test_what_cannot_be_read_is_one_finding(kernels, source, cause):
    kernels.write("kernels/bad.cc", source)
    (finding,) = kernels.findings("kernels")
    assert (finding["rule"], finding["path"]) == ("unreadable", "kernels/bad.cc")
    assert cause in finding["message"]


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
    kernels.site("See :op:`Blend`.\n", mapping, ["sphinx.ext.intersphinx", "sphinxext_opdoc"])
    assert kernels.build("-W", "-n", "-b", "html").status == 0
    assert (
        "https://lib.example/index.html#op-Blend" in (kernels.root / "out/index.html").read_text()
    )
