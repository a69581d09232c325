"""ONNX schemas, through the reader, the command and Sphinx."""

import shutil

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.sources import Sources

CREASE = "schemas/crease.cc"
TEXTS = """
    #ifndef NO_TEXTS
    const char kPleat[] = R"DOC(
    Pleats the {side} edge of a sheet.
    )DOC";
    const char* const kAlias = kPleat;
    #else
    const char kPleat[] = "";
    #endif
    """
HEADER = """
    std::function<void(OpSchema&)> Pleats(const char* side, bool deep = false, int count = 3);
    """
GENERATOR = """
    std::function<void(OpSchema&)> Pleats(const char* side, bool deep, int count) {
      return [=](OpSchema& schema) {
        std::string doc;
        POPULATE_OP_DOC_STR(doc = kAlias; ReplaceAll(doc, "{side}", side););
        schema.SetDoc(doc.c_str());
        schema.Input(0, "draft", "Replaced below.", "T");
        schema.Input(0, "sheet", "The paper.", "T");
        schema.Attr("count", "How many.", AttributeProto::INT, static_cast<int64_t>(count));
        schema.Attr("count", "Dropped.", AttributeProto::INT, static_cast<int64_t>(9));
        if (deep) schema.Attr("depth", "How far.", AttributeProto::FLOAT, OPTIONAL_VALUE);
        else { schema.Output(0, "rest", "What is left.", "T", OpSchema::Variadic); }
      };
    }
    """
DEFS = """
    ONNX_OPERATOR_SET_SCHEMA(Pleat, 2, OpSchema().FillUsing(Pleats("left")));
    ONNX_ML_OPERATOR_SET_SCHEMA(Pleat, 2, OpSchema().FillUsing(Pleats("right", true, 2 * 4)))
    ONNX_OPERATOR_SET_SCHEMA(Pleat, 11, OpSchema().FillUsing(Pleats("top", true)));
    """


@pytest.fixture
def crease(work):
    shutil.copytree(ROOT / "example_docs/schemas", work.root / "schemas")
    return work


@pytest.fixture
def pleats(work):
    for name, text in {"texts.cc": TEXTS, "a/gen.h": HEADER, "a/gen.cc": GENERATOR}.items():
        work.write(f"defs/{name}", text)
    work.write("defs/a/defs.cc", DEFS)
    return work


def read(work):
    return read_registries(Sources(Store()), [*work.root.rglob("*.cc"), *work.root.rglob("*.h")])


def outline(op):
    written = (
        "*" * p.variadic + p.name + (f"={p.default.text}" if p.default else "")
        for p in op.signature.parameters
    )
    return f"{op.doc[op.doc.summary]} ({', '.join(written)})"


def test_generators_and_constants_are_followed_across_files(pleats):
    assert {(op.identity, op.edition.version): outline(op) for op in read(pleats).operators} == {
        ("Pleat", 2): "Pleats the left edge of a sheet. (sheet, count=3, *rest)",
        ("Pleat", 11): "Pleats the top edge of a sheet. (sheet, count=3, depth=None)",
        ("ai.onnx.ml.Pleat", 2): "Pleats the right edge of a sheet. (sheet, count=8, depth=None)",
    }


@pytest.mark.parametrize(
    "source",
    [
        'OPERATOR_SCHEMA(Tear).NumInputs(1).SetDoc("Tears it.").Attr("at", "Where.", INT, 2);',
        'ONNX_OPERATOR_SCHEMA(Tear).SinceVersion(3).SetDoc("Tears" " it.").FillUsing(Fill);\n'
        'void Fill(OpSchema& s) { s.Attr("at", "Where.", AttributeProto::INT, (int64_t)2); }',
        '#define DOC(x) "Tears " #x "."\n#define AT .Attr("at", "Where.", AttributeProto::INT, 2)\n'
        "#define MINE(n, s) ONNX_OPERATOR_SET_SCHEMA_EX(n, My, kMy, 1, true, s)\n"
        "MINE(Tear, OpSchema().SetDoc(DOC(it)) AT);",
        'static const std::string kA("Tears"); constexpr int64_t kAt{2}; string_view kB{" it."};\n'
        "OpSchema Make() { OpSchema s; s.SetDoc(kA + std::string(kB));\n"
        'for (auto n : {"at"}) s.Attr(n, "Where.", AttributeProto::INT, kAt); return s; }\n'
        "ONNX_OPERATOR_SET_SCHEMA(Tear, 1, Make());",
        'const auto kFill = [](OpSchema& s) { s.Attr("at", "Where.", AttributeProto::INT, 2); };\n'
        '#if 0\nconst char* kDoc = "No.";\n#else\nconst char* kDoc = "Tears it.";\n#endif\n'
        "ONNX_OPERATOR_SET_SCHEMA(Tear, 1, ::onnx::OpSchema().SetDoc(kDoc).FillUsing(kFill));",
    ],
)
def test_other_spellings_give_the_same_schema(work, source):
    work.write("tear.cc", source)
    (op,) = read(work).operators
    assert (op.name, outline(op), op.edition.unread) == ("Tear", "Tears it. (at=2)", "")


@pytest.mark.parametrize(
    ("old", "new", "rule", "subject"),
    [
        ("Defaults to 1", "Defaults to 2", "wrong-default", "times"),
        (
            "fold. Defaults to 1",
            "fold each one of the rows onto itself, default is 2",
            "wrong-default",
            "times",
        ),
        (
            "One of left (default) or right",
            "Sides: left, `right`(default)",
            "wrong-default",
            "side",
        ),
        ("left (default) or right", "right (default) or left", "wrong-default", "side"),
        ("One of left (default) or right", "Must be either UP or DOWN", "wrong-choices", "side"),
        ('"The rows to fold."', '"(Optional) The rows."', "wrong-optional", "sheet"),
        ('"The shorter rows."', '""', "missing-description", "folded"),
        ('"tensor(double)"', '"tensor(int32)"', "wrong-choices", "T"),
        ("onto itself.", "as the attribute 'sides' says.", "stale-reference", "sides"),
        ("onto itself.", "onto its {part}.", "markup", ""),
        ("onto itself.", "in the two ways below:\n\n1. Up\n2. Down\n3. Over", "wrong-count", ""),
    ],
)
def test_a_slip_is_found_once_on_its_line(crease, old, new, rule, subject):
    line = crease.line_of(CREASE, old)
    crease.edit(CREASE, old, new)
    (found,) = crease.findings("schemas")
    assert (found["op"], found["rule"], found["subject"]) == ("Crease", rule, subject)
    assert found["line"] == line


def test_markdown_and_integer_flags_are_no_slips(crease):
    markdown = "onto [itself](Fodling.md).<br>\n\n```\nteh = x\n```\n\n    y[i] = fucntion(x, 2)\n"
    crease.edit(CREASE, "onto itself.", markdown)
    crease.edit(CREASE, "How often to fold.", "Boolean. Whether to fold.")
    assert crease.run("check", "schemas").out == "1 operator checked, 0 skipped, 0 findings\n"


def test_fixes_reach_constants_and_seams_and_spare_a_right_text(pleats):
    pleats.edit("defs/texts.cc", "of a sheet", "of the the sheet")
    pleats.edit("defs/a/gen.cc", '"The paper."', '"The paper that is not"\n"folded."')
    side = (
        'schema.Attr("way", "One of upward (default) or flat.", AttributeProto::STRING, "upwrd");'
    )
    pleats.edit("defs/a/gen.cc", "std::string doc;", f"std::string doc; {side}")
    assert len(pleats.findings("defs")) == 3
    pleats.run("check", "--fix", "defs")
    assert pleats.line_of("defs/texts.cc", "edge of the sheet") == 3
    assert pleats.line_of("defs/a/gen.cc", '"The paper that is not "') == 7
    assert pleats.places("defs") == [("gen.cc", 3, "wrong-default")]


def test_shared_text_is_silenced_where_it_stands_or_by_the_baseline(pleats):
    pleats.edit("defs/texts.cc", "of a sheet", "of the the sheet")
    pleats.edit("defs/a/gen.cc", "The paper.", "The documnet.")
    pleats.edit(
        "defs/texts.cc", "#ifndef NO_TEXTS\n", "#ifndef NO_TEXTS\n// opdoc: ignore[grammar]\n"
    )
    assert pleats.places("defs") == [("gen.cc", 7, "typo")]
    assert pleats.run("check", "--update-baseline", "defs").status == 0
    pleats.edit("defs/a/defs.cc", "Pleat, 11", "Pleat, 12")
    assert pleats.findings("--baseline", "opdoc-baseline.json", "defs") == []


def test_texts_that_are_not_found_are_counted_and_draw_nothing(pleats):
    pleats.write("defs/a/old.cc", "ONNX_OPERATOR_SET_SCHEMA(Pleat, 1, OpSchema().SetDoc(kOld));")
    done = pleats.run("check", "-v", "defs/a")
    assert done.status == 0
    assert "0 findings; 2 checked only in part" in done.out
    assert "its schema rests on" in done.out + done.err


def test_what_cannot_be_read_is_told(work):
    doubling = "\n".join(f"const string k{n} = k{n - 1} + k{n - 1};" for n in range(1, 19))
    work.write(
        "odd.cc",
        f"""const string k0 = "{"word " * 40}";\n{doubling}
        ONNX_OPERATOR_SET_SCHEMA(Huge, 1, OpSchema().SetDoc(k18));
        ONNX_OPERATOR_SET_SCHEMA(Made, 1, Elsewhere());
        ONNX_OPERATOR_SET_SCHEMA(Filled, 1, OpSchema().FillUsing(Elsewhere()));
        THEIR_SCHEMA(Wrapped, 1, OpSchema().SetDoc("Wraps it."));
        void Add() {{ Register(OpSchema().SetName("Bare").SetDoc("Bares it.")); }}
        void Maybe(OpSchema& s) {{ if (Flag()) s.Input(0, "x", "Values.", "T"); }}
        ONNX_OPERATOR_SET_SCHEMA(Part, 1, OpSchema().SetDoc("Parts it.").FillUsing(Maybe));
        """,
    )
    reading = read(work)
    assert {one.op for one in reading.unreadable} == {"Huge", "THEIR_SCHEMA(Wrapped)"}
    assert {skip.name: skip.reason for skip in reading.skipped} == {
        "Made": Reason.UNREAD_SCHEMA,
        "Filled": Reason.UNREAD_SCHEMA,
        "Bare": Reason.BARE_SCHEMA,
    }
    (part,) = reading.operators
    assert part.signature.unread
    assert "'if'" in part.edition.unread


WORDS = (
    's doc F k "a" 1 2.5 . , ; = += + - * / ? : :: < > ! && if else for return auto string vector '
    "ReplaceAll OpSchema .SetDoc .Attr .Input .FillUsing .TypeConstraint .insert "
    "POPULATE_OP_DOC_STR"
)
CODE = st.recursive(
    st.sampled_from(WORDS.split()),
    lambda inner: st.builds(
        lambda pair, parts: pair[0] + " ".join(parts) + pair[1],
        st.sampled_from(["()", "{}", "[]", "  "]),
        st.lists(inner, max_size=6),
    ),
    max_leaves=25,
)


@given(CODE, CODE)
def test_any_code_leaves_the_schema_accounted_for(tmp_path_factory, body, constant):
    path = tmp_path_factory.getbasetemp() / "any.cc"
    path.write_text(
        f'auto k = {constant};\nvoid F(OpSchema& s) {{ string doc = "a"; {body}; }}\n'
        "ONNX_OPERATOR_SET_SCHEMA(Any, 1, OpSchema().SetDoc(k).FillUsing(F));"
    )
    reading = read_registries(Sources(Store()), [path])
    assert len(reading.operators + reading.skipped + reading.unreadable) == 1


def test_autoop_renders_the_newest_version_unless_asked(crease):
    crease.edit(CREASE, "onto itself.", "<script>x</script> **twice** [up](javascript:x).")
    page = (
        ":op:`Crease` :op:`Crease-1`\n\n.. autoop:: Crease\n\n.. autoop:: Crease\n   :version: 3\n"
    )
    crease.site(page, conf='opdoc_registries = ["../schemas"]\nnitpicky = True')
    build = crease.build("-W", "-b", "html")
    assert (build.status, build.err) == (0, "")
    newest, oldest = (crease.root / "out/index.html").read_text().split('id="op-Crease')[1:]
    assert ("times" in newest, "times" in oldest) == (True, False)
    for part in ("&lt;script&gt;", "<strong>twice</strong>", "<table", "tensor(double)"):
        assert part in newest
    assert 'href="javascript' not in newest


@pytest.mark.parametrize(("other", "mended"), [(4, "Default is 2."), (3, "Default is 3.")])
def test_a_shared_text_is_fixed_only_if_that_suits_all_who_show_it(work, other, mended):
    path = work.write(
        "tear.cc",
        """
        std::function<void(OpSchema&)> Tears(int at) {
          return [=](OpSchema& s) {
            s.Attr("at", "The recieved place. Default is 2.", AttributeProto::INT, at);
          };
        }
        ONNX_OPERATOR_SET_SCHEMA(Tear, 1, OpSchema().FillUsing(Tears(3)));
        ONNX_OPERATOR_SET_SCHEMA(Rip, 1, OpSchema().FillUsing(Tears(OTHER)));
        """.replace("OTHER", str(other)),
    )
    done = work.run("check", "--fix")
    assert f"The received place. {mended}" in path.read_text()
    assert (done.status, "fixable" in done.out) == (int(other != 3), False)


def test_a_stray_return_costs_only_its_own_schema(work):
    stray = "ONNX_OPERATOR_SET_SCHEMA(Rip, 1, a return b);"
    work.write("tear.cc", f'{stray}\nONNX_OPERATOR_SET_SCHEMA(Tear, 1, OpSchema().SetDoc("A."));')
    reading = read(work)
    assert [op.name for op in reading.operators] == ["Tear"]
    assert ["'return' outside" in one.message for one in reading.unreadable] == [True]
