"""No renderer is assumed, and no remedy is given that has a rival."""

import pytest
from in_process import findings


def function(name, *lines, parameters="x", body="return x"):
    text = "\n    ".join(lines)
    return f'def {name}({parameters}):\n    """{text}\n    """\n    {body}\n\n\n'


def many(*lines):
    return "".join(function(f"f{n}", *(one.format(n) for one in lines)) for n in range(12))


def warnings(work, capsys, rule):
    return [one["message"] for one in findings(work, capsys, f"--select={rule}")]


NAPOLEON = 'extensions = ["sphinx.ext.napoleon"]'
HANGING = (
    "Work.",
    "",
    "It is slow.",
    "It reads each row of the table that it is given",
    "  twice.",
)
FLUSH = (
    "Work.",
    "",
    "Args:",
    "    x: The rows, which are read in the order in",
    "    which they came.",
)
RETURN_WRAPPED = ("Work.", "", "@param x: The rows.", "@return: The rows, in the", "  same order.")


@pytest.mark.parametrize(
    ("others", "lines", "count"),
    [
        (("Do step {}.", "", "@param x: The rows."), HANGING, 0),
        (("Do step {}.",), HANGING, 0),
        (("Do step {}, like :func:`work`.",), RETURN_WRAPPED, 0),
        (("Do step {}, like :func:`work`.",), HANGING, 1),
    ],
)
def test_only_rest_is_held_to_its_layout(work, capsys, others, lines, count):
    work.write("ops.py", many(*others) + function("work", *lines))
    assert len(warnings(work, capsys, "markup")) == count


@pytest.mark.parametrize(
    ("text", "conf", "count"),
    [("[this](https://example.org)", "", 0), (":func:`work`", "", 1), ("this", NAPOLEON, 1)],
)
def test_a_flush_entry_is_wrong_only_under_sphinx(work, capsys, text, conf, count):
    work.write("ops.py", many(f"Do step {{}}, like {text}.") + function("work", *FLUSH))
    work.write("docs/conf.py", conf)
    assert len(warnings(work, capsys, "section-format")) == count


@pytest.mark.parametrize(("conf", "count"), [("", 0), ('extensions = ["numpydoc"]', 1)])
def test_a_usual_title_of_napoleon_needs_numpydoc_named(work, capsys, conf, count):
    work.write("ops.py", function("work", "Work.", "", "Example", "-------", ">>> 1"))
    work.write("docs/conf.py", conf)
    assert len(warnings(work, capsys, "section-format")) == count


@pytest.mark.parametrize(
    ("summary", "conf", "count"),
    [
        ("Tell the state of the valve: open or shut.", NAPOLEON, 1),
        ("Tell the state of the valve: open or shut.", 'extensions = ["numpydoc"]', 0),
        ("Tell the state of the valve: open or shut.", "", 0),
        ("list of str: The names of the states.", NAPOLEON, 0),
        ("Tell the state of the valve:", NAPOLEON, 0),
    ],
)
def test_napoleon_splits_the_summary_of_a_property(work, capsys, summary, conf, count):
    member = f'    @property\n    def state(self):\n        """{summary}"""\n'
    work.write("ops.py", f"class Valve:\n{member}")
    work.write("docs/conf.py", conf)
    assert len(warnings(work, capsys, "section-format")) == count


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (":cite:p`flow`", "lacks a colon; write :cite:p:`flow`"),
        (":issue`12`", "lacks a colon; write :issue:`12`"),
        ("`meth:`drain`", "lacks a colon; write :meth:`drain`"),
        ("`:func:`drain`", "before the role :func:`drain`; drop it"),
        (":class:Pump``;", "needs a backtick on each side"),
        (":class:`Pump or :class:`Valve", "where the next role starts; close it"),
        ("the pump`s manual", "stands for an apostrophe"),
    ],
)
def test_a_slip_in_a_role_is_named(work, capsys, text, ending):
    work.write("ops.py", function("work", f"Work as {text} says."))
    (message,) = warnings(work, capsys, "markup")
    assert message.endswith(ending)


@pytest.mark.parametrize(
    ("line", "ending"),
    [(r'work("a\n")', "raw"), (r'work(b"\xfe")', "raw"), (r'work("a\\n"', "correct it")],
)
def test_an_escape_that_breaks_an_example_is_named(work, capsys, line, ending):
    work.write("ops.py", function("work", "Work.", "", f">>> {line}"))
    messages = warnings(work, capsys, "broken-example,markup")
    assert messages
    assert all(message.endswith(ending) for message in messages)


@pytest.mark.parametrize(
    ("call", "ending"),
    [
        ("load(paths=[])", "the arguments fit load_all itself"),
        ("load(1, 2, 3)", "the arguments fit load_all itself"),
        ("load(pth=1)", "did you mean 'path'?"),
        ("load(1, name=1)", "update the call"),
    ],
)
def test_a_rejected_call_may_be_to_the_wrong_function(work, capsys, call, ending):
    source = function("load", "Load one.", parameters="path, mode=0")
    source += function("load_all", "Load.", "", f">>> {call}", parameters="paths, a=0, b=0")
    work.write("ops.py", source)
    (message,) = warnings(work, capsys, "broken-example")
    assert message.endswith(ending)


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ((">>> work(self.rows)",), 1),
        ((">>> self.rows = work(self.rows)",), 0),
        ((">>> work(self.rows + more)",), 0),
    ],
)
def test_self_is_unbound_in_a_session_that_would_run(work, capsys, lines, count):
    work.write("ops.py", function("work", "Work.", "", *lines))
    assert len(warnings(work, capsys, "broken-example")) == count


@pytest.mark.parametrize(("others", "count"), [((">>> f{}(rows)",), 0), ((">>> f{}(1)", "1"), 1)])
def test_a_sketch_among_sketches_needs_no_prompts(work, capsys, others, count):
    broken = function("work", "Work.", "", ">>> work(", "    rows)")
    work.write("ops.py", many("Do step {}.", "", *others) + broken)
    assert len(warnings(work, capsys, "broken-example")) == count


@pytest.mark.parametrize(("use", "count"), [("return keys.pop(KEY, 0)", 0), ("print(keys)", 1)])
def test_a_decorator_may_have_keywords_taken_out(work, capsys, use, count):
    wrapper = "@wraps(f)\n    def run(*a, **k):\n        look(k)\n        return f(*a, **k)"
    source = f"from functools import wraps\ndef look(keys):\n    {use}\n"
    source += f"def wrap(f):\n    {wrapper}\n    return run\ndef step(f):\n    return wrap(f)\n"
    work.write("ops.py", f"{source}@step\n" + function("work", "Work.", "", ">>> work(1, label=2)"))
    assert len(warnings(work, capsys, "stale-example")) == count


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("from ops import table\nsetattr(table, name, 1)", 0),
        ("import ops.table as t\nvars(t).update(rows)", 0),
        ("setattr(sys.modules['ops.table'], 'extra', 1)", 0),
        ("from ops import table\nsetattr(table, 'other', 1)", 1),
        ("from ops.table import ROWS\nsetattr(table, name, 1)", 1),
    ],
)
def test_a_module_may_be_filled_from_another(work, capsys, code, count):
    lines = ("Work.", "", ">>> from ops import table as t", ">>> t.extra()")
    work.write("ops/__init__.py", function("work", *lines))
    work.write("ops/table.py", "ROWS = 1\n")
    work.write("ops/filler.py", code)
    assert len(warnings(work, capsys, "broken-example")) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("If any `old_entry` is None, it stops.", 0),
        ("It is given by `old_entry` of :func:`other`.", 0),
        ("It is given by the `old_entry` option to ``other``.", 0),
        ("If `old_entry` is None, it stops.", 1),
    ],
)
def test_an_element_or_anothers_argument_is_not_stale(work, capsys, text, count):
    work.write("ops.py", function("work", "Work.", "", text, parameters="old_entries"))
    assert len(warnings(work, capsys, "stale-reference")) == count


@pytest.mark.parametrize(
    ("more", "count"), [("", 1), (", and vice versa", 0), (", or rgb to hsv again", 0)]
)
def test_a_summary_may_name_both_directions(work, capsys, more, count):
    work.write("ops.py", function("rgb2hsv", f"Map HSV to RGB{more}."))
    assert len(warnings(work, capsys, "contradiction")) == count


@pytest.mark.parametrize(
    ("text", "body", "count"),
    [("Such as '2-5'.", "pass", 0), ("Which.", "isinstance(x, str)", 0), ("Which.", "x + 1", 1)],
)
def test_a_type_that_is_borne_out_only_lacks_the_number(work, capsys, text, body, count):
    lines = ("Work.", "", "Args:", f"    x (str): {text}")
    work.write("ops.py", function("work", *lines, parameters="x=1", body=body))
    assert len(warnings(work, capsys, "wrong-type")) == count


def test_every_value_that_may_be_meant_is_named(work, capsys):
    lines = ("Work.", "", "Args:", "    x (str): One of 'RGB' or 'HSIA'.")
    source = function("work", *lines, parameters="x='RGB'", body="return x == 'HSVA'")
    work.write("ops.py", f"SIZES = {{'HSLA': 4}}\n{source}")
    (message,) = warnings(work, capsys, "wrong-choices")
    assert message.endswith("the code has 'HSLA', 'HSVA'")


def test_sound_english_draws_nothing(work, capsys):
    text = (
        "Move the centerpiece that it is a part of to the acknowledgments. It gives you an index."
    )
    work.write("ops.py", function("work", text))
    assert warnings(work, capsys, "typo,grammar") == []


def test_a_site_of_mkdocs_settles_the_language(work, capsys):
    work.write("ops.py", function("work", *HANGING) + function("other", *FLUSH))
    assert len(warnings(work, capsys, "markup,section-format")) == 2
    work.write("mkdocs.yml", "site_name: ops\n")
    assert warnings(work, capsys, "markup,section-format") == []


@pytest.mark.parametrize(("lead", "count"), [("Work.", 0), ("Work like :func:`print`.", 3)])
def test_text_that_never_keeps_to_rest_is_plain(work, capsys, lead, count):
    item = ("", "- It reads the rows of the", "table in their order.")
    work.write("ops.py", function("work", lead, *item * 3))
    assert len(warnings(work, capsys, "markup")) == count


@pytest.mark.parametrize(("note", "count"), [(".. versionchanged:: 2.0", 0), (".. note::", 1)])
def test_a_note_of_a_change_may_name_what_is_gone(work, capsys, note, count):
    lines = ("Work.", "", note, "", "    - Added :func:`ops.gone` as an alias.")
    work.write("ops/__init__.py", function("work", *lines))
    assert len(warnings(work, capsys, "dead-name")) == count


def test_a_variable_may_hide_the_submodule_that_it_comes_from(work, capsys):
    lines = ("Work.", "", ">>> from ops import pool", ">>> pool.drain()")
    work.write("ops/__init__.py", "from .pool import pool\n" + function("work", *lines))
    work.write("ops/pool.py", "pool = make()\n")
    assert warnings(work, capsys, "broken-example") == []
    work.write("ops/__init__.py", "from . import pool\n" + function("work", *lines))
    assert len(warnings(work, capsys, "broken-example")) == 1


@pytest.mark.parametrize(("variable", "count"), [("total", 0), ("other", 1)])
def test_a_page_may_link_to_a_variable_of_its_examples(work, capsys, variable, count):
    work.write("pyproject.toml", '[project]\nname = "ops"\n')
    work.write("ops/__init__.py", function("work", "Work."))
    page = f".. currentmodule:: ops\n\n>>> {variable} = 1\n\nSee :data:`total`.\n"
    work.write("docs/guide.rst", page)
    assert len(warnings(work, capsys, "dead-name")) == count


@pytest.mark.parametrize(("parameters", "count"), [("listener", 0), ("self", 1)])
def test_a_method_without_a_receiver_only_declares_a_call(work, capsys, parameters, count):
    source = f"class Source:\n    def watch({parameters}):\n        pass\n"
    work.write("ops.py", source + function("work", "Work.", "", ">>> Source().watch(print)"))
    assert len(warnings(work, capsys, "broken-example")) == count


@pytest.mark.parametrize(("first", "count"), [("super().__init__()", 0), ("self.size = 1", 1)])
def test_a_mixin_in_a_page_may_read_what_its_host_has(work, capsys, first, count):
    code = f"class Logged:\n    def __init__(self):\n        {first}\n        self.register()\n"
    work.write("README.md", f"```python\n{code}```\n")
    assert len(warnings(work, capsys, "broken-example")) == count


def test_a_heading_that_opens_its_docstring_says_nothing_of_a_habit(work, capsys):
    entry = ("Args:", "    x: The rows.")
    bare = "".join(function(f"g{n}", "", *entry) for n in range(6))
    work.write("ops.py", many("Do step {}, like :func:`print`.", *entry) + bare)
    assert warnings(work, capsys, "section-format") == []


@pytest.mark.parametrize(("others", "count"), [(":param x: The rows.", 0), ("It is slow.", 1)])
def test_a_folder_of_fields_is_not_for_numpydoc(work, capsys, others, count):
    titled = function("work", "Work.", "", "Returns", "---", "int")
    work.write("ops.py", many("Do step {}, like :func:`print`.", "", others) + titled)
    assert len(warnings(work, capsys, "section-format")) == count
