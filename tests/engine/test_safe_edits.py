"""An edit is made only where the program cannot tell, and the rest of the text stays as it is."""

import json
import os
import pty
import subprocess
import sys
import textwrap

import pytest

CONTROL = '\n\ndef first(rows):\n    """Give the first of the recieved rows."""\n'
DISORDER = '''
    """Limit the values.

    Args:
        high: The ceiling.
        low: The floor.
    """
'''

# Each has a finding, and no flag may edit it.
UNTOUCHABLE = {
    "positional placeholders": '''
        def clamp(low, high):
            """Limit the values.

            Args:
                high: At most %d.
                low: In %s.
            """
        ''',
    "an escaped brace": '''
        def cut(opener="{"):
            """Cut a text.

            Args:
                opener: What starts a group. Default is "{{".
            """
        ''',
    "a word that a helper's helper replaces": '''
        def fill(target, word):
            target.__doc__ = target.__doc__.replace("thereduction", word)
        def named(function):
            fill(function, "the sum")
            return function
        @named
        def total(rows):
            """Take thereduction of each row."""
        ''',
    "a word in a pattern": '''
        import re
        def total(rows):
            """Take the funciton of each row."""
        total.__doc__ = re.sub(r"(?i)funciton", r"*\\g<0>*", total.__doc__)
        ''',
    "a message that a subclass raises": '''
        class Base(Exception):
            def __str__(self):
                return self.__doc__
        class Middle(Base):
            pass
        class Late(Middle):
            """No answer was recieved."""
        ''',
    "a key in a table": '''
        def greet():
            """Say that it was recieved."""
        STEPS = [greet]
        TABLE = {step.__doc__: step for step in STEPS}
        ''',
    "a method found by reflection": '''
        import inspect
        class Shell:
            def match(self, text):
                return [n for n in dir(self) if inspect.getdoc(getattr(self, n)) == text]
            def do_ack(self):
                """Mark the job as recieved."""
        ''',
    "a constant with another use": """
        LATE = "No answer was recieved in time."
        def wait():
            raise TimeoutError(LATE)
        wait.__doc__ = LATE
        """,
    "a constant that two defaults share": '''
        DOC = """Scale it.

        Args:
            gain: The factor. Default is 2.
        """
        def double(gain=2): ...
        def triple(gain=3): ...
        double.__doc__ = DOC
        triple.__doc__ = DOC
        ''',
    "a production": 'def p_call(p):\n    "call : term term"\n',
    "a heading in a doctest's output": '''
        def show():
            """Print a footer.

            >>> show()
            Notes
            ---
            Keep dry.
            """
        ''',
    "aligned columns": '''
        def pad(mode):
            """Pad a row.

            edge   repeats the specifed value   (quick)
            wrap   starts again from the top    (slow)
            """
        ''',
    "an escaped line break": '''
        def count(poem):
            """Count the lines.

            Parameters
            ----------
            poem : str
                The verses, each ending in '\\n'.

            """
        ''',
    "an entry that leans on the one above": '''
        def mix(left, right):
            """Spread a signal.

            Args:
                right: The gain, in decibels.
                left: Same, for the other side.
            """
        ''',
    "an old spelling's entry": '''
        def paint(color):
            """Fill the cells.

            Args:
                colour: Old spelling of `color`.
            """
        ''',
    "an order that another class takes": '''
        class Grid:
            """A grid.

            Args:
                rows: How many there are.
                fill: What each holds.
            """
            def __new__(cls, *args, **kwargs): ...
            def __init__(self, fill, rows): ...
        ''',
    "several things for one": '''
        def merge(table):
            """Merge them.

            Parameters
            ----------
            tables : Table1, Table2, ..., TableN
                What is merged.
            """
        ''',
    "a hanging list": '''
        def water(bed):
            """Water a bed.

            It takes these:
            litres - How much it gets, spread evenly over the whole of the
                     morning and never after noon.
            """
        ''',
    "a leftover underline": '''
        def cut(motto):
            """Cut a line into brass.

            Parameters
            ----------
            motto : str
                The words to cut
            -----
            """
        ''',
    "half a paragraph under Returns": '''
        def share():
            """Share out a cost.

            Returns
            -------
            owed : dict

            The first of them gives a sum: how much each of the guests who
            ate still has to hand over.
            """
        ''',
}


@pytest.mark.parametrize("kind", UNTOUCHABLE)
def test_text_that_is_more_than_prose_keeps_its_warning_and_gets_no_edit(work, kind):
    source = textwrap.dedent(UNTOUCHABLE[kind]).lstrip("\n") + CONTROL
    path = work.write("ops.py", source)
    found = [one for one in work.findings("--warn=markup") if one["op"] != "ops.first"]
    assert found
    assert not any(one["fixable"] or one["unsafely_fixable"] for one in found)
    work.run("check", "--fix", "--unsafe-fixes", "--warn=markup")
    assert path.read_text() == source.replace("the recieved rows", "the received rows")


def test_a_template_has_its_plain_words_mended_and_nothing_moved(work):
    work.write("ops/__init__.py", "")
    work.write("ops/docs.py", "def filled(f):\n    f.__doc__ = f.__doc__.format()\n    return f\n")
    body = DISORDER.replace("the values", "the recieved values")
    source = f"from ops.docs import filled as done\n@done\ndef clamp(low, high):{body}"
    path = work.write("ops/clamps.py", source)
    work.run("check", "--fix", "ops/clamps.py")
    assert path.read_text() == source.replace("recieved", "received")


def test_a_new_comparison_in_a_test_withdraws_a_cached_offer(work):
    work.write("pyproject.toml", "")
    work.write("ops.py", CONTROL)
    assert [one["fixable"] for one in work.findings()] == [True]
    work.write("tests/test_ops.py", "import ops\nassert ops.first.__doc__ == EXPECTED\n")
    assert [one["fixable"] for one in work.findings()] == [False]


def test_a_cached_search_follows_an_edit_to_the_reader_or_to_its_caller(work):
    work.write("pyproject.toml", "")
    work.write("ops.py", CONTROL)
    for reading, handed, fixable in [
        ("f.__doc__.split()", "other", True),
        ("f.__doc__.split()", "first", False),
        ("f.__name__", "first", True),
    ]:
        work.write("tools.py", f"def rules_of(f):\n    return {reading}\n")
        work.write("main.py", f"import ops, tools\ntools.rules_of(ops.{handed})\n")
        assert [one["fixable"] for one in work.findings()] == [fixable]


def test_showing_or_copying_a_docstring_stops_no_edit(work):
    uses = "def kept(f):\n    def inner(): ...\n    inner.__doc__ = f.__doc__\n    return f\n"
    uses += f"def clamp(low, high):{DISORDER}kept(clamp)\nprint(clamp.__doc__ or 'none')\n"
    work.write("ops.py", uses)
    assert [(one["rule"], one["fixable"]) for one in work.findings()] == [("param-order", True)]


def test_a_cpp_constant_that_is_also_a_message_gets_no_edit(work):
    source = """
        const char* kText = "Flips the recieved signs.";
        void Fail() { %s; }
        PYBIND11_MODULE(ops, m) { m.def("negate", &Negate, kText); }
        """
    for use, fixable in (("abort()", True), ("throw Error(kText)", False)):
        work.write("ops.cc", source % use)
        assert [one["fixable"] for one in work.findings()] == [fixable]


@pytest.mark.parametrize("named", [[], ["tails.py", "heads.py"]])
def test_a_link_out_of_the_tree_is_not_written_through(work, named):
    outside = work.write("outside/tails.py", CONTROL)
    inside = work.write("project/heads.py", CONTROL)
    (inside.parent / "tails.py").symlink_to(outside)
    work.root = inside.parent
    done = work.run("check", "--fix", *named)
    assert ("recieved" in outside.read_text(), "recieved" in inside.read_text()) == (True, False)
    assert (done.status, "fixable" in done.out) == (1, False)


def test_likely_edits_are_counted_apart_and_need_their_flag(work):
    source = 'def stack(tables):\n    """Join one more more tables."""\n' + CONTROL
    path = work.write("ops.py", source)
    summary = "2 findings, 1 fixable with opdoc check --fix, 1 more with --unsafe-fixes\n"
    assert work.run("check").out.endswith(summary)
    results = json.loads(work.run("check", "--format=sarif").out)["runs"][0]["results"]
    assert ["fixes" in one for one in results] == [False, True]
    assert work.run("check", "--fix").out.endswith(
        "1 fixable with opdoc check --fix --unsafe-fixes\n"
    )
    assert "more more" in path.read_text()
    assert work.run("check", "--unsafe-fixes").status == 2
    assert work.run("check", "--fix", "--unsafe-fixes").status == 0


def test_an_edit_that_brings_another_fault_to_light_is_unsafe(work):
    entry = "        widht: How much. Default is 3, so a hand is added.\n"
    work.write("ops.py", f'def pad(width=2):\n    """Pad it.\n\n    Args:\n{entry}    """\n')
    (found,) = work.findings()
    assert (found["rule"], found["unsafely_fixable"]) == ("unknown-param", True)
    work.run("check", "--fix", "--unsafe-fixes")
    assert [one["rule"] for one in work.findings()] == ["wrong-default"]


def test_a_title_keeps_its_underline(work):
    path = work.write(
        "ops.py", 'def f():\n    """Wait.\n\n    The mesage\n    ~~~~~~~~~~\n    Go on.\n    """\n'
    )
    work.run("check", "--fix")
    assert "    The message\n    ~~~~~~~~~~~\n" in path.read_text()


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Wire it to an EUT.", None),
        ("Write to the servicers who collect it.", None),
        ("Find the depot that it is sent to to get fuel.", None),
        ("Join JavaScript to JavaScript. Strip the Javasscript.", "the JavaScript."),
    ],
)
def test_right_words_are_not_made_wrong(work, text, mended):
    path = work.write("ops.py", f'def f():\n    """{text}"""\n')
    work.run("check", "--fix")
    assert (mended or text) in path.read_text()


def test_a_diff_goes_to_the_output_file(work):
    work.write("ops.py", CONTROL)
    done = work.run("check", "--diff", "--output", "edits.patch")
    assert (done.status, done.out) == (1, "")
    assert '+    """Give the first of the received' in (work.root / "edits.patch").read_text()


def test_a_diff_does_not_steer_the_terminal(work):
    work.write("ops.py", "# \x1b[8m hides text." + CONTROL[1:])
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "sphinxext_opdoc", "check", "--diff"]
    subprocess.run(command, cwd=work.root, stdout=terminal, stderr=subprocess.DEVNULL, check=False)
    os.close(terminal)
    shown = os.read(screen, 4096)
    os.close(screen)
    assert b"received" in shown
    assert b"\x1b" not in shown


def test_a_default_that_a_callee_may_replace_is_only_edited_unsafely(work):
    entry = "Args:\n        jobs: How many. Default is 4."
    work.write(
        "ops.py", f'def run(jobs=-1):\n    """Run it.\n\n    {entry}\n    """\n    go(jobs)\n'
    )
    assert [(f["rule"], f["unsafely_fixable"]) for f in work.findings()] == [
        ("wrong-default", True)
    ]


def test_a_reader_may_be_handed_a_lambda(work):
    work.write("ops.py", "def key(f):\n    return f.__doc__\nkey(lambda x: x)\n" + CONTROL)
    assert [one["fixable"] for one in work.findings()] == [True]


def test_a_literal_that_starts_with_a_backtick_is_left(work):
    source = 'def query():\n    """To sum ``b``, write ```a a` + b``."""\n'
    path = work.write("ops.py", source)
    work.run("check", "--fix", "--unsafe-fixes")
    assert path.read_text() == source


def test_defaults_that_are_each_others_are_not_rewritten(work):
    entries = (
        "        root: The row's tag. Default is 'row'.\n        row: The top. Default is 'top'.\n"
    )
    head = 'def save(root="top", row="row"):\n    """Save it.\n\n    Args:\n'
    work.write("ops.py", f'{head}{entries}    """\n')
    assert [one["fixable"] for one in work.findings("--select=wrong-default")] == [False, False]
