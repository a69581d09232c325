"""Directives, lists, fields and code blocks: what is found, what is not, and what --fix writes."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.rules.markup.directives import (
    directive_within_a_line,
    malformed_directive,
)
from sphinxext_opdoc.rules.markup.layout import broken_layout

LONG = "Each value is compared with the bound that the caller gave and"
CODE = "    y = negate(x)\n    print(y)"
MENDED = [
    ("..math::\n    x", ".. math::\n    x"),
    (".. :math::\n    x", ".. math::\n    x"),
    (".. note:\n    Slow.", ".. note::\n    Slow."),
    (".. note: :\n    Slow.", ".. note::\n    Slow."),
    (".. note\n    Slow.", ".. note::\n    Slow."),
    (".. note::Slow.", ".. note:: Slow."),
    (". note:: Slow.", ".. note:: Slow."),
    ("... note:: Slow.", ".. note:: Slow."),
    (".. see also:: abs", ".. seealso:: abs"),
    (".. versionadded 1.4", ".. versionadded:: 1.4"),
    ("versionadded:: 1.4", ".. versionadded:: 1.4"),
    (".. code-block:: python\n    x = 1", ".. code-block:: python\n\n    x = 1"),
    ("It is slow.\n.. note:: Very.", "It is slow.\n\n.. note:: Very."),
    ("Modes:\n- fast\n- slow", "Modes:\n\n- fast\n- slow"),
    ("It has\ntwo modes:\n  - fast\nPick one.", "It has\ntwo modes:\n\n  - fast\n\nPick one."),
    ("Try it:\n>>> negate(1)", "Try it:\n\n>>> negate(1)"),
    ("- It runs on to\nthe next line.", "- It runs on to\n  the next line."),
    ("1. It runs on to\n the next line.", "1. It runs on to\n   the next line."),
    (f"- {LONG}\n    then kept.", f"- {LONG}\n  then kept."),
    (f"{LONG}\n then kept.", f"{LONG}\nthen kept."),
    (f"It is simple.\n{LONG}\n  then kept.", f"It is simple.\n{LONG}\nthen kept."),
    (":rtype: an int, or else\na float", ":rtype: an int, or else\n    a float"),
    (".. note:: It runs on to\nthe next line.", ".. note:: It runs on to\n   the next line."),
    (f"Use it so:\n\n{CODE}", f"Use it so::\n\n{CODE}"),
    (f"Use it so:\n{CODE}", f"Use it so::\n\n{CODE}"),
    (f"Use it so::\n{CODE}", f"Use it so::\n\n{CODE}"),
    (f"Example:\n{CODE}", f"Example::\n\n{CODE}"),
    (f"So::\n\n{CODE}\nThat is all.", f"So::\n\n{CODE}\n\nThat is all."),
    ("It is::\n\n.. math::\n    x", "It is:\n\n.. math::\n    x"),
    (
        "Args:\n    x: One of:\n        - a\n        - b",
        "Args:\n    x: One of:\n\n        - a\n        - b",
    ),
]
LEFT_TO_THE_AUTHOR = [
    ".. ntoe:: Slow.",
    ".. warn:: Slow.",
    ".. versionaded:: 1.4",
    ".. code_block:: python\n\n    x = 1",
    ".. versionadded::",
    ".. deprecated:: Use the other one.",
    "It is new. .. versionadded:: 1.4",
    ".. code-block:: python\n\nx = 1",
    "Use it so::\n\nx = 1",
    f"Out[1]:\n{CODE}",
    f"In [2]:\n\n{CODE}",
    "- fast\n- slow\nPick one.",
    "- fast\n- slow\n)",
    "1. It runs on to\nthe next line.\n2. It stops.",
]
SOUND = [
    f":``mode``: {LONG}\n    then kept.",
    "Raises\n------\nKeyError\n    Often.\n\n\n.. code::\n\n    for x in y:\n        f(x)",
    f"a) {LONG}\n   then kept.",
    f"{LONG}\n    https://example.org/paper",
    "A. Writer and\nB. Writer wrote it.",
    ".. deprecated:: next",
    ".. versionadded::\n    1.4",
    "Write ``so. .. note:: this`` there.",
    "- .. note:: In a list.",
    ".. note :: reST allows one space.",
    ".. note to self",
    ".. TODO: a comment",
    ".. version-added:: 1.4",
    ".. minigallery:: negate",
    ".. code-block:: python\n    :linenos:\n\n    x = 1",
    "Write::\n\n    .. note: as it is\n    ..math::",
    ">>> f(1,\n... note)",
    "fast\n    Skips the checks.\nslow\n    Makes them.",
    "The result is a\n- b for each pair.",
    "It was so in\n1999. Then it changed.",
    "- fast\n\n  - very\n- slow, and\n  steady",
    "As they say:\n\n    Haste makes waste,\n    and waste makes want.",
    "=== ===\n a   b\n=== ===\n1     2\n\n3    4\n=== ===",
    f"Args:\n    x: {LONG}\n        then kept.\n    y: More.\nReturns:\n    A value.",
    f"Parameters\n----------\nx : int\n    {LONG}\n    then kept.\ny : int\n    More.",
    f":param x: {LONG}\n    then kept.\n:returns: A value.",
]


def docstring(body):
    return "Flip each sign.\n\n" + textwrap.indent(body, "    ") + "\n    "


def defects(value):
    doc = parse_docstring(Text.at(value, Place("ops.py")))
    return [*malformed_directive(doc), *directive_within_a_line(doc), *broken_layout(doc)]


@pytest.mark.parametrize("body", [*SOUND, *(good for _, good in MENDED)])
def test_sound_markup(body):
    assert defects(docstring(body)) == []


@pytest.mark.parametrize("body", LEFT_TO_THE_AUTHOR)
def test_a_slip_with_two_remedies_has_no_repair(body):
    assert [defect.fix for defect in defects(docstring(body))] == [()]


@pytest.mark.parametrize(
    ("body", "weak"),
    [
        (f"Mode: {LONG}\n    then kept.", True),
        (f"- Mode: {LONG}\n    then kept.", False),
        ("It works by\n(1) sorting and\n(2) adding.", True),
        ("It works so:\n(1) Sort.\n(2) Add.", False),
        ("Example::\n    >>> negate(1)", True),
    ],
)
def test_layout_that_may_be_meant_is_weak_evidence(body, weak):
    assert [defect.weak for defect in defects(docstring(body))] == [weak]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_slip_is_one_finding_and_is_mended(work, newline):
    def module(bodies):
        texts = (f'def op{n}(x):\n    """{docstring(b)}"""\n' for n, b in enumerate(bodies))
        return "\n\n".join(texts).replace("\n", newline).encode()

    bad, good = zip(*MENDED, strict=True)
    path = work.root / "ops.py"
    path.write_bytes(module(bad))
    found = work.findings("--select=markup", "ops.py")
    assert [f["op"] for f in found] == [f"ops.op{n}" for n in range(len(bad))]
    work.run("check", "--select=markup", "--fix", "--unsafe-fixes", "ops.py")
    assert path.read_bytes().decode() == module(good).decode()


def test_docutils_runs_no_directive_and_prints_nothing(tmp_path, capsys):
    other = tmp_path / "other.rst"
    other.write_text("- one\ntwo\n")
    assert len(defects(docstring(f".. include:: {other}\n\n- It runs on to\nthe next."))) == 1
    assert capsys.readouterr() == ("", "")


PIECES = ["", "- a", "1. b", "so::", "so:", ".. note::", "..math:", ":a: b", ">>> f()", "x = f(1)"]
PIECES += ["Args:", "Returns:", "Example:", "Notes", "-----", "== ==", "```", LONG, "..", "| a"]


@given(st.lists(st.tuples(st.sampled_from(["", " ", "    ", "\t"]), st.sampled_from(PIECES))))
def test_any_layout_gives_spans_inside_the_text(lines):
    value = "\n".join(margin + text for margin, text in lines)
    for defect in defects(value):
        for span in (defect.span, *(one.span for one in defect.fix)):
            assert 0 <= span.start < span.end <= len(value)


@pytest.mark.parametrize("name", ["deprecated", "versionchanged", "versionremoved"])
def test_the_text_of_a_version_note_is_prose(work, name):
    note = f".. {name}:: 2.0\n        The old funciton is gone."
    work.write("ops.py", f'def flip():\n    """Flip.\n\n    {note}\n    """\n')
    assert work.places() == [("ops.py", 5, "typo")]
