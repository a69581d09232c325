"""Docstrings that a call, a decorator or an assignment attaches."""

import json
import os

import pytest

from sphinxext_opdoc.readers.python.conventions import MAY_ATTACH

STUB = """
    from typing import overload
    def add_docstr(target: object, text: str) -> object: ...
    def fold(sheet: list, creases: int = 2) -> list: ...
    @overload
    def trim(page: list) -> list: ...
    @overload
    def trim(page: list, margin: int) -> list: ...
    class Sheet:
        def fold(self, creases: int = 2) -> Sheet: ...
"""
STAND_IN = """
    def add_docstr(target, text):
        target.__doc__ = text
        return target
    def fold(*args, **kwargs): return dispatch(*args, **kwargs)
    def trim(*args, **kwargs): return dispatch(*args, **kwargs)
"""
TEXT = '"""Double it.\n\nArgs:\n    creases (int): how many folds. Default: 3.\n"""'
HEAD = "from paper import _core\nfrom paper._core import add_docstr\n"


@pytest.fixture
def paper(work):
    work.write("paper/__init__.py", "from paper._core import fold, trim\nfrom paper import _docs\n")
    work.write("paper/_core.pyi", STUB)
    return work


def attach(work, source):
    work.write("paper/_docs.py", HEAD + source + "\n")


def told(work, *arguments):
    found = work.findings(*arguments or ["paper"])
    return [(one["op"], one["rule"], one["subject"], one["line"]) for one in found]


def line(work, text):
    return work.line_of("paper/_docs.py", text)


def live(work, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(work.root)}
    return work.run("check", "--import", "paper", *arguments, env=environment)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("add_docstr(_core.fold, TEXT)", "paper._core.fold"),
        ("crease = add_docstr(_core.fold, TEXT)", "paper._docs.crease"),
        ("from paper._core import add_docstr as say\nsay(_core.fold, TEXT)", "paper._core.fold"),
        ("add_newdoc('paper._core', 'fold', TEXT)", "paper._core.fold"),
        ("add_newdoc('paper._core', 'Sheet', ('fold', TEXT))", "paper._core.Sheet.fold"),
        ("add_newdoc('paper._core', 'Sheet', [('fold', TEXT)])", "paper._core.Sheet.fold"),
        ("_core.fold.__doc__ = TEXT", "paper._core.fold"),
        ("_core.Sheet.fold.__func__.__doc__ = TEXT", "paper._core.Sheet.fold"),
        ("setattr(_core.fold, '__doc__', TEXT)", "paper._core.fold"),
        ("for name in ['fold']:\n  add_docstr(getattr(_core, name), TEXT)", "paper._core.fold"),
        ("class Page:\n  bend = add_docstr(_core.Sheet.fold, TEXT)", "paper._docs.Page.bend"),
        (
            "def say(name, doc):\n add_docstr(getattr(_core.Sheet, name), doc)\nsay('fold', TEXT)",
            "paper._core.Sheet.fold",
        ),
        (
            "def say(text):\n  def apply(f):\n    f.__doc__ = text\n    return f\n  return apply\n"
            "@say(TEXT)\ndef bend(creases=2): ...",
            "paper._docs.bend",
        ),
        ("add_doc('bend', TEXT, 'def bend(creases: int = 2) -> list')", "paper._docs.bend"),
        ("add_doc('bend', 'bend($module, creases=2)\\n--\\n\\n' + TEXT)", "paper._docs.bend"),
        ("add_doc('bend', 'bend(creases=2)\\n\\n' + TEXT)", "paper._docs.bend"),
        (
            "ALL = {}\ndef add_doc(name, text):\n  ALL[name] = text.replace('$A', 'creases=2')\n"
            "add_doc('bend', 'bend($A)\\n\\n' + TEXT)",
            "paper._docs.bend",
        ),
    ],
)
def test_each_shape_is_held_against_its_signature(paper, source, name):
    attach(paper, source.replace("TEXT", TEXT))
    found = [one for one in told(paper) if one[1] != "undocumented-param"]
    assert found == [(name, "wrong-default", "creases", line(paper, "Default: 3"))]


@pytest.mark.parametrize(
    "source",
    [
        "add_document('intro', 'A seperate page.')",
        "def doc_note(name, text):\n  return name + text\nNOTE = doc_note('a', 'A seperate page.')",
        "extend_notes_in_docstring(_core.fold, 'A seperate page.')",
        "def later():\n  add_docstr(_core.fold, 'A seperate page.')",
        "print(_core.fold, 'A seperate page.')",
    ],
)
def test_what_attaches_nothing_is_no_operator(paper, source):
    attach(paper, f'{source}\ndef rest():\n  """Do nothing."""')
    report = json.loads(paper.run("check", "--format=json", "paper").out)
    assert (report["checked"], report["findings"]) == (1, [])


def test_what_cannot_be_worked_out_is_named(paper):
    source = """
import os
add_docstr(_core.fold, os.environ["FOLD"])
add_docstr(_core.trim, "Cut a seperate edge.\\n\\nArgs:\\n    " + os.environ["ENTRIES"])
for name in dir(_core):
    add_docstr(getattr(_core, name), "Works on paper.")
"""
    attach(paper, source)
    done = paper.run("check", "-v", "paper")
    shown = done.out + done.err
    assert "skipped paper._core.fold: its docstring is computed" in shown
    assert f"the code at _docs.py:{line(paper, 'Works on')} attaches" in shown
    assert "checked paper._core.trim only in part" in shown
    assert [one[:3] for one in told(paper)] == [("paper._core.trim", "typo", "seperate")]


SHARED = '''
PARTS = {"sheet": "sheet (list): the orignal rows."}
add_docstr(_core.fold, """Double it over, as in :math:`x_{{sheet}}`.

Args:
    {sheet}
    creases (int): how many seperate folds.
""".format(**PARTS))
add_docstr(_core.trim, """Cut the edge.

Args:
    {sheet}  \n""".format(**PARTS))
'''


def test_a_fragment_answers_for_its_own_slip_and_a_user_for_a_misfit(paper):
    attach(paper, SHARED)
    assert [one[1:] for one in told(paper)] == [
        ("typo", "orignal", line(paper, "orignal")),
        ("typo", "seperate", line(paper, "seperate")),
        ("unknown-param", "sheet", line(paper, "{sheet}  ")),
    ]


def test_a_fragment_is_reported_once_for_all_folders(paper):
    attach(paper, SHARED)
    source = "from paper._docs import PARTS\nadd_docstr(_core.bend, 'Bend {sheet}'.format(**PARTS))"
    paper.write("paper/more/__init__.py", HEAD + source)
    for path in ("paper", "paper/more"):
        assert [one[2] for one in told(paper, path)].count("orignal") == 1


def test_a_change_to_a_fragment_in_another_file_is_seen_through_the_cache(paper):
    paper.write("paper/parts/__init__.py", "NOTE = 'the original rows'")
    attach(paper, "from paper.parts import NOTE\nadd_docstr(_core.fold, f'Double {NOTE}.')")
    assert paper.places("paper") == []
    paper.edit("paper/parts/__init__.py", "original", "orignal")
    assert paper.places("paper") == [("__init__.py", 1, "typo")]


def test_only_a_literal_of_the_call_is_fixed(paper):
    attach(paper, SHARED)
    paper.run("check", "--fix", "--unsafe-fixes", "paper")
    expected = HEAD + SHARED.replace("seperate", "separate") + "\n"
    assert (paper.root / "paper/_docs.py").read_text() == expected


@pytest.mark.parametrize(
    "source",
    [
        # The message is shown at run time too.
        "def retired(why):\n  def apply(f):\n    f.__doc__ = f.message = why\n    return f\n"
        "  return apply\n@retired('Use a seperate page.')\ndef bend(): ...",
        # The entry is right for the other user.
        'for one in (_core.fold, _core.trim):\n  add_docstr(one, """Do it.\n\nArgs:\n'
        '    sheet (list): the rows.\n""")',
        # Half of the word is a fragment.
        "END = 'rate page'\nadd_docstr(_core.fold, 'Use a sepe' + END)",
    ],
)
def test_text_that_serves_more_is_not_fixed(paper, source):
    attach(paper, source)
    assert told(paper)
    paper.run("check", "--fix", "--unsafe-fixes", "paper")
    assert (paper.root / "paper/_docs.py").read_text() == f"{HEAD}{source}\n"


def test_a_placeholder_that_is_never_filled(paper):
    source = '''
add_docstr(_core.fold, "Double {what}, not {{what}}.".format(what="it"))
add_docstr(_core.trim, """Cut {what} to the set {rows}, or ``{what}``.

Args:
    {page}
""")'''
    attach(paper, source)
    assert [one[1:] for one in told(paper)] == [
        ("markup", "{what}", line(paper, "Cut")),
        ("markup", "{page}", line(paper, "{page}")),
    ]


def test_a_definitions_own_template_is_filled(paper):
    source = '''
def bend(rows):
    """Bend it.

    Args:
        {entry}
    """
bend.__doc__ = bend.__doc__.format(entry="sheet (list): what is bent.")'''
    attach(paper, source)
    assert [one[:3] for one in told(paper)] == [("paper._docs.bend", "unknown-param", "sheet")]


@pytest.mark.parametrize(
    ("text", "rule", "subject"),
    [
        ("bend(rows, /, turns=1)", "signature-line", "turns"),
        ("bend(rows[, turns, /)", "signature-line", ""),
        ("bend(rows, turns=1, /)\n\nBend it if `turnz` is 1.", "stale-reference", "turnz"),
    ],
)
def test_a_line_is_held_against_the_stub_of_the_package(paper, text, rule, subject):
    paper.write("paper/__init__.pyi", "def bend(__rows, __turns=1): ...")
    attach(paper, f"add_newdoc('paper._compiled', 'bend', {text!r})")
    assert [one[1:3] for one in told(paper)] == [(rule, subject)]


@pytest.mark.parametrize(("strays", "warnings"), [(2, 2), (12, 0)])
def test_stubs_that_often_differ_from_the_lines_are_doubted(paper, strays, warnings):
    names = [f"op{number}" for number in range(strays)]
    stub = [f"def {name}(other): ..." for name in names]
    paper.write("paper/_core.pyi", "\n".join([*stub, "def fold(*, creases=2): ..."]))
    calls = [f"add_docstr(_core.{name}, '{name}(value) -> list')" for name in names]
    attach(paper, "\n".join([*calls, "add_docstr(_core.fold, 'fold(creases=3) -> list')"]))
    assert [one[2] for one in told(paper)] == ["value"] * warnings + ["creases"]
    assert [one[2] for one in told(paper, "paper", "--hints")].count("value") == strays


@pytest.mark.parametrize(("words", "omitted"), [("`creases` times", []), ("over", ["creases"])])
def test_a_list_of_shared_entries_may_leave_a_parameter_to_the_prose(paper, words, omitted):
    paper.write("paper/_C.pyi", "class Sheet:\n    def fold(self, rows, creases): ...")
    text = f"'Double it {words}.\\n\\nArgs:\\n    ' + ROWS"
    attach(paper, f"ROWS = 'rows: The page.'\nadd_newdoc('paper._C', 'Sheet', ('fold', {text}))")
    assert [one[2] for one in told(paper)] == omitted


def test_a_siblings_text_is_sought(paper):
    text = '"""{0}(sheet) -> list\n\nGives the {1} of each row of the sheet.\n"""'
    pairs = [("variance", "variance"), ("entropy", "variance"), ("median", "median")]
    attach(paper, "\n".join(f"add_docstr(_core.{p[0]}, {text.format(*p)})" for p in pairs))
    assert [one[:2] for one in told(paper)] == [("paper._core.entropy", "copy-paste")]


def test_a_stub_that_repeats_the_text_adds_nothing(paper):
    paper.write("paper/_native/__init__.pyi", 'def bend(rows):\n    """A seperate page."""')
    paper.write("paper/__init__.py", "from paper._native import bend")
    attach(paper, "import paper\nadd_docstr(paper.bend, 'A seperate page.')")
    assert paper.places("paper") == [("_docs.py", line(paper, "seperate"), "typo")]


def test_a_comment_on_the_call_or_on_the_fragment_silences(paper):
    source = SHARED.replace("add_docstr(_core.trim", "# opdoc: ignore\nadd_docstr(_core.trim")
    attach(paper, source.replace('rows."}', 'rows."}  # opdoc: ignore[typo]'))
    assert told(paper) == []


def test_an_import_and_a_build_report_at_the_same_places(paper):
    paper.write("paper/_core.py", STAND_IN)
    attach(paper, SHARED)
    expected = paper.places("paper")
    found = json.loads(live(paper, "--format=json").out)["findings"]
    assert [("_docs.py", one["line"], one["rule"]) for one in found] == expected
    paper.site(".. autofunction:: paper.fold\n\n.. autofunction:: paper.trim\n")
    assert sorted(paper.build().warnings) == expected


def test_a_file_that_attaches_only_by_decorators_is_searched():
    assert MAY_ATTACH.search(b"import paper\n@paper.set_doc(TEXT)\ndef bend(rows): ...")
    assert not MAY_ATTACH.search(b"import paper\n@paper.cached(TEXT)\ndef bend(rows): ...")


def test_an_entry_under_the_name_of_the_live_object_still_excuses(paper):
    attach(paper, "bend = add_docstr(_core.paper_bend, 'A seperate page.')")
    entry = {"op": "paper._C.paper_bend", "rule": "typo", "subject": "seperate"}
    stored = {"version": 1, "findings": [entry | {"origin": "generated"}]}
    paper.write("known.json", json.dumps(stored))
    assert told(paper, "paper", "--baseline", "known.json") == []


def test_an_entry_outlasts_an_update_of_the_folder_that_its_name_points_to(paper):
    paper.write("pyproject.toml", "")
    paper.write("paper/_native/__init__.pyi", 'def bend(rows): ...\ndef rest():\n  """Rest."""')
    attach(paper, "from paper import _native\nadd_docstr(_native.bend, 'A seperate page.')")
    for path in ("paper", "paper/_native"):
        paper.run("check", path, "--baseline", "known.json", "--update-baseline")
    assert told(paper, "paper", "--baseline", "known.json") == []


def test_an_entry_for_shared_text_holds_whichever_of_its_users_is_checked(paper):
    paper.write("pyproject.toml", '[tool.opdoc]\nbaseline = "known.json"\n')
    paper.write("paper/_notes.py", 'NOTE = "It takes a seperate sheet."\n')
    for name in ("fold", "trim"):
        call = f'add_docstr(_core.{name}, f"""Change it.\n\n{{NOTE}}\n""")\n'
        paper.write(f"paper/_{name}.py", f"{HEAD}from paper._notes import NOTE\n{call}")
    for updated in ("paper", "paper/_trim.py"):
        paper.run("check", updated, "--update-baseline")
        assert len(json.loads((paper.root / "known.json").read_text())["findings"]) == 1
        for path in ("paper", "paper/_fold.py", "paper/_trim.py"):
            assert "0 findings, 1 in the baseline\n" in paper.run("check", path).out
    paper.edit("paper/_fold.py", "{NOTE}", "A seperate fold.")
    assert [one[1:3] for one in told(paper, "paper/_fold.py")] == [("typo", "seperate")]
