"""TVM's OpDef, through the reader, the command and Sphinx."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.sources import Sources

ATTRS = """
    struct FoldAttrs {
      int creases;
      static void RegisterReflection() {
        refl::ObjectDef<FoldAttrs>().def_ro(
            "creases", &FoldAttrs::creases, "How many folds. Defaults to 2.",
            refl::DefaultValue(2));
      }
    };
    """
FOLD = """
    TVM_FFI_STATIC_INIT_BLOCK() {
      OpDef("paper.fold", "Folds a sheet.")
          .signature(sig::arg("sheet", "The rows to fold."),
                     sig::var_args<PrimExpr>("marks", "Where to fold."),
                     sig::ty_arg("T", "The type of the result."), sig::call_attrs<FoldAttrs>())
          .set_native_fn_attr<&InferFold<false>>(attr::kInferType);
    }
    """
SHEET = ("input", "sheet", "The rows.")
GRAIN = ("type argument", "T", "The grain.")
CREASES = ("attribute", "creases", "How many folds. Defaults to 2.")


def read(work, text):
    paths = [work.write("attrs.h", ATTRS), work.write("ops.cc", text)]
    return read_registries(Sources(Store()), paths)


def entries(op):
    listed = op.doc.parameter_entries
    return [(e.role.value, e.names[0].text, op.doc[e.description]) for e in listed]


@pytest.mark.parametrize(
    "calls",
    [
        '.arg<Expr>("sheet", "The rows.").ty_arg<Type>("T", "The grain.")'
        ".call_attrs_type<FoldAttrs>()",
        '.arg("sheet", Schema(1, 2), "The rows.").ty_arg("T", "{}", "The " "grain.")'
        ".template call_attrs_type<paper::FoldAttrs>()",
        '.set_num_inputs(1).arg("sheet", "The rows.").ty_arg("T", "The grain.")'
        ".attrs_type<FoldAttrs>()",
        '.attrs_type<FoldAttrs>().add_arg("sheet", "The rows.").add_ty_arg("T", "The grain.")',
        '.signature(tvm::sig::arg<Pair<A, B>>("sheet", "The rows."),'
        ' sig::var_ty_args("T", "The grain."), sig::call_attrs<FoldAttrs>{})',
    ],
)
def test_each_spelling_gives_the_same_operator(work, calls):
    reading = read(work, f'tvm::OpDef("paper.fold", "Folds."){calls}.set_attr<bool>("Pure", 1);')
    (op,) = reading.operators
    assert (op.name, op.doc[op.doc.summary]) == ("paper.fold", "Folds.")
    assert entries(op) == [SHEET, GRAIN, CREASES]
    assert (op.signature.unread, reading.skipped, reading.unreadable) == (None, [], [])


def test_a_later_description_or_signature_replaces_the_earlier(work):
    text = """
        OpDef("fold", "Bends.").arg("old", "Gone.").attrs_type<FoldAttrs>().set_attr("a", 1);
        OpDef("fold", "Folds.").signature(sig::arg("sheet", "The rows."));
        OpDef("fold").add_ty_arg("T", "The grain.").set_attr("b", 2);
        """
    (op,) = read(work, text).operators
    assert (op.doc[op.doc.summary], entries(op)) == ("Folds.", [SHEET, GRAIN])
    assert work.places(".") == [("ops.cc", 1, "misattached-description")]


def test_names_come_from_macros_and_loops_and_their_text_is_reported_once(work):
    text = """
        #define UNARY(name) OpDef("paper." #name).signature(sig::arg("x", "The the rows."))
        void Register() {
          UNARY(curl).set_attr("a", 1);
          UNARY(tear);
          for (const char* name : {"paper.cut", "paper.trim"}) {
            Prepare(name);
            OpDef(name).arg("x", "A edge.");
          }
          OpDef(name).arg("x", "Past the loop.");
        }
        """
    reading = read(work, text)
    names = sorted(op.name for op in reading.operators)
    assert names == ["paper.curl", "paper.cut", "paper.tear", "paper.trim"]
    assert [skip.name for skip in reading.skipped] == ["name"]
    assert work.places(".") == [("ops.cc", 1, "grammar"), ("ops.cc", 7, "grammar")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('OpDef("fold").operand("x", "The rows.");', ".operand()"),
        ('OpDef("fold").signature(kUnary);', "could not be read"),
        ('OpDef("fold").signature(sig::keyword("x", "The rows."));', "could not be read"),
        ('OpDef made("fold"); made.signature(sig::arg("x", "The rows."));', "variable"),
        ('auto made = OpDef(name); made.arg("x", "The rows.");', "variable"),
        ('OpDef(prefix + "fold", "Folds.").set_attr("a", 1);', "computed"),
        ('OpDef("fold").set_attr("a", 1);', "no docstring"),
    ],
)
def test_other_forms_are_counted(work, text, why):
    reading = read(work, text)
    (skip,) = reading.skipped
    assert why in skip.why
    assert (reading.operators, reading.unreadable) == ([], [])


@pytest.mark.parametrize(
    "rest", ['.operand("y")', '.set_attrs_type_key("k")', ".arg(name, doc)", ' arg("y")']
)
def test_an_unknown_step_leaves_it_checked_in_part(work, rest):
    (op,) = read(work, f'OpDef("fold").arg("sheet", "The rows."){rest};').operators
    assert (entries(op), op.signature.unread) == ([SHEET], Reason.UNREAD_REGISTRATION)


def test_an_undefined_wrapper_is_unreadable(work):
    work.write("ops.cc", 'PAPER(fold).signature(sig::arg("x"));\nKEY(a).signature(b);\n')
    assert work.places(".") == [("ops.cc", 1, "unreadable")]


def test_the_class_and_its_namesakes_are_no_registrations(work):
    text = """
        class OpDef {
          explicit OpDef(const String& name, const String& doc);
          OpDef(const OpDef&) = delete;
          OpDef& arg(const String& name);
        };
        OpDef Lookup(const OpDef& other) { OpDef copy(other); return OpDef(copy).name(); }
        Fold::Fold(const char* name) : OpDef(name) {}
        """
    reading = read(work, text)
    assert (reading.operators, reading.skipped, reading.unreadable) == ([], [], [])


@pytest.mark.parametrize(
    ("calls", "rules"),
    [
        (').signature(sig::arg("sheet"), sig::arg("edge", ""))', []),
        (', "").arg("sheet", "The rows.")', []),
        (
            ', "Folds.").signature(sig::arg("sheet"), sig::var_args("rest"))',
            ["missing-description"],
        ),
        (
            ').set_num_inputs(2).arg("sheet", "The rows.").ty_arg("T", "The grain.")',
            ["wrong-count"],
        ),
        (').set_num_inputs(2).arg("sheet", "The rows.").allow_extra_args()', []),
        (').arg("sheet", "The rows.").arg("sheet", "The edges.")', ["duplicate-param"]),
        (').arg("sheet", "The rows.").ty_arg("sheet", "The grain.")', []),
        (').arg<PrimExpr>("count", "Integer number of folds.")', []),
        (').arg("input_scale", "The output scale.")', ["contradiction"]),
    ],
)
def test_rules(work, calls, rules):
    work.write("ops.cc", f'OpDef("fold"{calls};')
    assert [f["rule"] for f in work.findings(".")] == rules


def test_fixes_suppression_and_the_baseline(work):
    header = work.write("attrs.h", ATTRS)
    source = work.write("ops.cc", FOLD)
    clean = header.read_text(), source.read_text()
    assert work.places(".") == []
    work.edit("attrs.h", "Defaults to 2", "Defaults to 3")
    work.edit("ops.cc", "Where to fold", "Where to to fold")
    assert work.places(".") == [("attrs.h", 5, "wrong-default"), ("ops.cc", 4, "grammar")]
    assert work.run("check", "--fix", ".").status == 0
    assert (header.read_text(), source.read_text()) == clean

    work.edit("ops.cc", "Where to fold", "Where to to fold")
    work.edit("ops.cc", "  OpDef(", "  // opdoc: ignore[grammar]\n  OpDef(")
    assert work.places(".") == []
    work.edit("ops.cc", "  // opdoc: ignore[grammar]\n", "")
    assert work.run("check", "--baseline=known.json", "--update-baseline", ".").status == 0
    work.edit("ops.cc", "The rows to", "An sheet to")
    assert work.places("--baseline=known.json", ".") == [("ops.cc", 3, "grammar")]


def test_autoop(work):
    work.write("src/attrs.h", ATTRS)
    work.write("src/ops.cc", FOLD)
    work.site(".. autoop:: paper.*\n", 'opdoc_registries = ["../src"]')
    assert work.build("-W").status == 0
    page = " ".join((work.root / "out/index.txt").read_text().split())
    assert "paper.fold(sheet, *marks, creases=2) Folds a sheet." in page
    assert "**marks** : PrimExpr, any number Where to fold." in page
    assert "Type arguments: **T** The type of the result." in page


PIECES = ["OpDef", "(", ")", '"a"', ".signature", ".arg", "sig::arg", "<", ">", ",", "{", "}"]
PIECES += ['OpDef("a")', ".signature(", "sig::call_attrs", " n", ";", 'for (auto n : {"a"})', "="]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_damage_never_costs_an_earlier_registration(tmp_path_factory, pieces):
    path = tmp_path_factory.mktemp("ops") / "ops.cc"
    path.write_text('OpDef("fold").arg("sheet", "The rows.");\n' + "".join(pieces))
    reading = read_registries(Sources(Store()), [path])
    assert [entries(op) for op in reading.operators if op.name == "fold"] == [[SHEET]]
