"""One docstring that shows several ways to call."""

import json
import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Form
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.rules.catalogue import RULES

FIRST = """\
fold(sheet, *, out=None) -> Sheet

Fold once.

Args:
    sheet: The paper.

Keyword args:
    out: Where the result goes.

"""
LINE = "fold(sheet, creases, flat=False, *, out=None) -> Sheet"
SECOND = """
Fold as often as `creases` says.

Args:
    sheet: The paper.
    creases: How many folds.
    flat: Whether to press it. Default: ``False``.

Keyword args:
    out: Where the result goes.
"""
OPENINGS = [
    f".. function:: {LINE}\n   :noindex:\n{SECOND}",
    f".. py:method:: Sheet.{LINE}\n    :no-index:\n{SECOND}",
    f".. function:: {LINE.replace(' *,', chr(10) + '    *,')}\n{SECOND}",
    f".. function:: {LINE.replace('creases', 'int creases')}\n{SECOND}",
    f".. function:: {LINE}\n   :noindex:\n{textwrap.indent(SECOND, '   ')}",
    f"{LINE}\n{SECOND}",
]
DOC = FIRST + OPENINGS[0]
HIDDEN, REAL = "*args, **kwargs", "sheet, creases=None, flat=False, *, out=None"
SLIPS = {
    ("creases: How", "pleats: How"): ("unknown-param", "pleats"),
    ("    creases: How many folds.\n", ""): ("undocumented-param", "creases"),
    ("``False``", "``True``"): ("wrong-default", "flat"),
    ("How many folds.", "How many folds.\n    creases: The count."): ("duplicate-param", "creases"),
    ("paper.\n\nKey", "paper.\n    flat: Whether to press.\n\nKey"): ("unknown-param", "flat"),
    ("as often", "as recieved often"): ("typo", "recieved"),
}


def module(doc, parameters=HIDDEN):
    body = textwrap.indent(f'"""{doc}"""\nreturn _native(locals())\n', "    ")
    return f"def fold({parameters}):\n{body}"


def found(work, doc, *arguments, parameters=HIDDEN):
    work.write("ops.py", module(doc, parameters))
    return [(one["rule"], one["subject"]) for one in work.findings(*arguments)]


def summary(work):
    done = work.run("check")
    return done.out + done.err


@pytest.mark.parametrize("parameters", [HIDDEN, REAL])
@pytest.mark.parametrize("second", OPENINGS)
def test_each_form_has_its_own_entries(work, second, parameters):
    assert found(work, FIRST + second, parameters=parameters) == []
    slip = FIRST + second.replace("creases: How", "pleats: How")
    assert found(work, slip, parameters=parameters) == [("unknown-param", "pleats")]


@pytest.mark.parametrize("edit", SLIPS)
def test_a_slip_is_found_in_its_form_and_once(work, edit):
    assert found(work, DOC.replace(*edit)) == [SLIPS[edit]]


def test_the_forms_are_one_operator_that_is_checked_in_full(work):
    work.write("ops.py", module(DOC))
    report = json.loads(work.run("check", "--format=json").out)
    assert report["checked"] == 1
    assert "in part" not in summary(work)


def test_an_import_and_a_build_see_the_same_forms(work):
    slip = DOC.replace("creases: How", "pleats: How")
    assert found(work, slip, "--import", "ops") == [("unknown-param", "pleats")]
    work.site()
    warnings = [line for line in work.build().err.splitlines() if "opdoc" in line]
    assert len(warnings) == 1
    assert f"ops.py:{work.line_of('ops.py', 'pleats')}:" in warnings[0]


def test_a_fix_edits_only_its_own_form(work):
    work.write("ops.py", module(DOC.replace("creases: How", "craeses: How")))
    work.run("check", "--fix")
    assert (work.root / "ops.py").read_text() == module(DOC)


@pytest.mark.parametrize(
    "doc",
    [
        f"{FIRST}.. function:: {LINE}\n\nFold several times.\n",
        f"{FIRST}.. function:: {LINE}\n\nArgs:\n    creases: How many.\n    flat: Whether flat.\n",
        f"fold(sheet, side)\n\nFold once.\n\n.. function:: {LINE}\n"
        + SECOND.replace("How many folds.", "How many folds.\n    side: Which half is on top."),
        FIRST.replace("Args:", "It is short for\n\nfold(sheet)\n\nArgs:"),
        FIRST.replace("Args:", ".. method:: unfold(times)\n\nArgs:"),
    ],
    ids=["no list", "only additions", "one list for all", "a call in passing", "a member"],
)
def test_what_is_no_slip(work, doc):
    assert found(work, doc) == []


def test_a_line_that_is_not_python_leaves_it_checked_in_part(work):
    assert found(work, DOC.replace("creases, flat", "<creases>, flat")) == []
    assert "in part" in summary(work)


def test_an_example_may_call_any_overload_of_a_stubs_constructor(work):
    work.write(
        "paper/__init__.py", '"""Paper.\n\n>>> import paper.kinds\n>>> paper.kinds.Size("A4")\n"""'
    )
    forms = ("name: str", "width: int, height: int")
    overloads = "".join(f"    @overload\n    def __init__(self, {one}): ...\n" for one in forms)
    work.write("paper/kinds.pyi", f"from typing import overload\nclass Size:\n{overloads}")
    assert work.places() == []


def parsed(value):
    return parse_docstring(Text.at(value, Place("ops.py")))


def against(doc, *overloads):
    lines = (parsed(f"fold({one})").signature_lines[0].signature for one in overloads)
    signatures = tuple(line._replace(form=Form.OVERLOAD) for line in lines)
    op = Operator("fold", "fold", Kind.FUNCTION, Provenance.COMPILED, Place(""), parsed(doc), ())
    op = replace(op, signatures=signatures)
    rules = ("unknown-param", "undocumented-param", "wrong-optional", "signature-line")
    return [(name, one.subject) for name in rules for one in RULES[name].check(op, Project([op]))]


def test_each_form_is_held_against_the_overload_that_fits_it():
    short, long = "sheet, *, out=None", "sheet, creases, flat=False, *, out=None"
    assert against(DOC, long, "sheets", short) == []
    assert against(DOC, short, long.replace("flat", "pressed")) == [
        ("unknown-param", "flat"),
        ("signature-line", "flat"),
    ]
    assert against(DOC, f"{short}, damp=False", long) == [
        ("undocumented-param", "damp"),
        ("signature-line", "damp"),
    ]


def test_one_line_may_stand_for_several_overloads():
    doc = "fold(sheet, where)\n\nFold.\n\nArgs:\n    sheet: Paper.\n    where (optional): A place."
    assert against(doc, "sheet", "sheet, count", "sheet, marks") == []
    assert ("signature-line", "where") in against(doc, "sheet", "sheet, count")


@given(st.lists(st.sampled_from([*DOC.split("\n"), LINE, "\t.. method:: fold(", "   x", ""])))
def test_the_entries_of_a_form_stand_where_the_whole_text_has_them(lines):
    doc = parsed("\n".join(lines))
    for form in doc.forms(["fold"]):
        assert len(form.prose) == len(doc.text.value)
        assert all(doc[n.span] == n.text for entry in form.parameter_entries for n in entry.names)
